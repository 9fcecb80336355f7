"""Pods for which no node has room: resources and host ports."""

from __future__ import annotations

import re

from kubectl_ready.causes.candidate import Found
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.ownership import pods_on, template_field
from kubectl_ready.causes.rules.pods.node_search import largest_open_node
from kubectl_ready.causes.rules.pods.rejection import FEW_NODES, Rejection
from kubectl_ready.causes.signals import placement
from kubectl_ready.causes.signals.containers import is_active
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.quantities import format_quantity
from kubectl_ready.model.wording import listed


def short_resources(rejection: Rejection) -> list[str]:
    return [name.rstrip(".") for name in re.findall(r"Insufficient ([\w./-]+)", rejection.tally)]


def lacking_resources(rejection: Rejection) -> list[Found]:
    short = short_resources(rejection)
    if not short:
        why = "every node that suits it is at its limit of pods (Too many pods)"
        return rejection.candidate(Code.INSUFFICIENT_RESOURCES, why) if "Too many pods" in rejection.tally else []
    pod, nodes = rejection.pod, rejection.open
    beyond = [
        each for each in short if nodes and largest_open_node(rejection, each)[0] < placement.requested(pod, each)
    ]
    asks = listed(f"{format_quantity(each, placement.requested(pod, each))} {each}" for each in beyond or short)
    if not beyond:
        tied = next(filter(placement.is_tied, rejection.volumes), None)
        suited = f"the nodes that volume {tied.name} allows" if tied else "the nodes that suit it"
        left = f" left{_most_free(rejection, short[0])}" if nodes else ", either free or in all"
        why = f"it requests {asks}, and {suited} have insufficient {listed(short)}{left}"
        return rejection.candidate(Code.INSUFFICIENT_RESOURCES, why)
    resource = beyond[0]
    most, node = largest_open_node(rejection, resource)
    has = f"has more than {format_quantity(resource, most)} allocatable" if most else "offers that resource"
    why = f"it requests {asks}{_defaulted(rejection, resource)}, and no node that suits it {has}, so it can never fit"
    allocatable = from_field(node, f"status.allocatable has {format_quantity(resource, most)} {resource}")
    return rejection.candidate(Code.INSUFFICIENT_RESOURCES, why, "", allocatable)


def _defaulted(rejection: Rejection, resource: str) -> str:
    template = template_field(rejection.ctx, rejection.pod)
    containers = template.obj.each(f"{template.path}.containers")
    if "/" not in resource and any(
        placement.amount(each, "resources.limits", resource)
        and placement.amount(each, "resources.requests", resource) is None
        for each in containers
    ):
        return " (the template sets only a limit, which becomes the request)"
    return (
        " (a LimitRange's default)"
        if resource in rejection.pod.annotations.get("kubernetes.io/limit-ranger", "")
        else ""
    )


def _neighbours(rejection: Rejection) -> dict[str, list[KubeObject]]:
    """The pods on each open node, where there are few enough nodes to ask."""
    return {
        node.name: list(filter(is_active, pods_on(rejection.ctx, node.name)))
        for node in (rejection.open if len(rejection.open) <= FEW_NODES else [])
    }


def _most_free(rejection: Rejection, resource: str) -> str:
    pods = _neighbours(rejection)
    free = [
        (placement.amount(node.status, "allocatable", resource) or 0)
        - sum(placement.requested(pod, resource) for pod in pods[node.name])
        for node in rejection.open
        if node.name in pods
    ]
    # More than it asks for means that not all the pods can be seen.
    if not free or max(free) >= placement.requested(rejection.pod, resource):
        return ""
    return f" (at most {format_quantity(resource, max(0, *free))})"


def _host_ports(pod: KubeObject) -> set[str]:
    return {port.text("hostPort") for each in pod.spec.each("containers") for port in each.each("ports")} - {""}


def taken_ports(rejection: Rejection) -> list[Found]:
    if "free ports" not in rejection.tally:
        return []
    ports = _host_ports(rejection.pod)
    holders = [pod for pods in _neighbours(rejection).values() for pod in pods if ports & _host_ports(pod)]
    held = f", by pod {listed(pod.ref.full_name for pod in holders)}" if holders else ""
    why = f"hostPort {listed(sorted(ports))} is already in use on every node that suits it{held}"
    return rejection.candidate(Code.HOST_PORT_CONFLICT, why)
