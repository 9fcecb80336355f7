"""Which Service an address means, and which workloads are set up to call a Service."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.evidence import from_log
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import selected_pods, workloads_in
from kubectl_ready.causes.graph.view import Lookup, Presence
from kubectl_ready.causes.signals.addresses import Address, FailedCall, configured_addresses, failed_call
from kubectl_ready.causes.signals.containers import containers_of, serving_specs
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.sources.base import Query


class Caller(NamedTuple):
    workload: KubeObject
    container: str
    address: Address


def service_at(ctx: Context, namespace: str | None, address: Address) -> Lookup | None:
    """None for an address that may be outside the cluster."""
    if name := address.service_name(namespace):
        if name[1] == namespace:
            ctx.view.select(kinds.SERVICE, namespace)  # one list answers for all its neighbours
        lookup = ctx.view.find(kinds.SERVICE, name[1], name[0])
        return lookup if lookup.obj or address.is_surely_inside else None
    if not address.host[0].isdigit():
        return None
    service = _by_cluster_ip(ctx, namespace).get(address.host)
    if not service and not address.host.startswith("127."):
        service = _by_cluster_ip(ctx, None).get(address.host)
    return Lookup(service.ref, Presence.FOUND, service) if service else None


def _by_cluster_ip(ctx: Context, namespace: str | None) -> dict[str, KubeObject]:
    def index() -> dict[str, KubeObject]:
        kind = ctx.view.catalog.find(kinds.SERVICE)
        # Many users may read only their own namespace, and the address may be outside the cluster anyway.
        with suppress(Unreadable):
            return {each.spec.text("clusterIP"): each for each in ctx.view.read(kind, Query(namespace))} if kind else {}
        return {}

    return ctx.once((_by_cluster_ip, namespace), index)


def calls_of(workload: KubeObject) -> list[Caller]:
    pod_spec = workload.child("spec.template.spec")
    own_names = {name for alias in pod_spec.each("hostAliases") for name in alias.texts("hostnames")}
    return [
        Caller(workload, container.text("name"), address)
        for container in serving_specs(pod_spec)
        for address in configured_addresses(container)
        if address.host not in own_names
    ]


def callers_of(ctx: Context, service: KubeObject) -> list[Caller]:
    """Running workloads of its own namespace whose settings name it, apart from those that it selects."""

    def by_service() -> dict[object, list[Caller]]:
        index: dict[object, list[Caller]] = {}
        for workload in workloads_in(ctx, service.namespace):
            for caller in calls_of(workload) if workload.spec.integer("replicas") != 0 else []:
                index.setdefault(caller.address.service_name(service.namespace), []).append(caller)
        return index

    named = ctx.once((callers_of, service.namespace), by_service).get((service.name, service.namespace), [])
    return [each for each in named if not selects(service, each.workload.text_map("spec.template.metadata.labels"))]


def selects(service: KubeObject, labels: Mapping[str, str]) -> bool:
    selector = read_selector(service, "spec.selector")
    return bool(selector) and selector.matches(labels)


def logged_failure(ctx: Context, caller: Caller, service: KubeObject | None) -> tuple[FailedCall, Evidence] | None:
    """A line of the caller's present log that says that it could not reach this address."""
    hosts = {caller.address.host, service.spec.text("clusterIP") if service else ""}
    running = (each for pod in selected_pods(ctx, caller.workload) for each in containers_of(pod) if each.is_running)
    container = next((each for each in running if each.name == caller.container), None)
    for line in reversed(ctx.log(container, previous=False) if container else []):
        call = failed_call(line.text) if line.is_trouble else None
        if container and call and any(each.host in hosts for each in call.addresses):
            return call, from_log(container.pod, line)
    return None
