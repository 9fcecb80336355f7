"""Nodes that are lost, not ready, under pressure or cordoned, and what that does to their pods."""

from __future__ import annotations

import re

from kubectl_ready.causes.citing import command, from_condition, from_event, from_field, kubectl, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.graph.view import Presence
from kubectl_ready.causes.known_kinds import DAEMON_SET, NODE, POD
from kubectl_ready.causes.pods.status import containers_of, is_active, is_finished
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.selectors import field_selector
from kubectl_ready.model.times import ago

_JOINING_SECONDS = 180
_AGENTS = {
    "network": re.compile(r"cni|calico|cilium|flannel|weave|aws-node|kindnet|antrea|ovn|multus|canal|netd?\b|router"),
    "storage": re.compile(r"csi"),
}


def pods_on(walk: Walk, node: str) -> list[KubeObject]:
    return walk.view.select(POD, None, fields=field_selector({"spec.nodeName": node}))


def broken_agents(walk: Walk, node: str, job: str) -> list[Finding]:
    """The faults of the node's DaemonSet pods that, by their names or images, do this job."""
    agents = [
        pod
        for pod in pods_on(walk, node)
        if pod.controller
        and pod.controller.ref.group_kind == DAEMON_SET
        and is_active(pod)
        and not walk.is_ready(pod)
        and _AGENTS[job].search(" ".join([pod.name, *(each.image for each in containers_of(pod))]))
    ]
    return [finding.guessed() for finding in faults(walk.explain_each(agents)) if finding.culprit.kind != "Node"]


def _steps(node: Ref) -> list[str]:
    return [
        command("describe", node),
        kubectl(None, "get", "pods", "-A", f"--field-selector=spec.nodeName={node.name}"),
    ]


def node_trouble(walk: Walk, node: KubeObject) -> list[Finding]:
    ready = node.condition("Ready")
    if ready and not ready.is_true:
        return _not_ready(walk, node, ready) if ready.is_false else [_unreachable(walk, node, ready)]
    pressures = [
        Finding(
            Code.NODE_PRESSURE if condition.type.endswith("Pressure") else Code.NODE_NOT_READY,
            node.ref,
            f"{node.ref} has had {condition.type} since {ago(condition.since, walk.now)}: "
            f"{quoted(condition.message or condition.reason)}.",
            [from_condition(node, condition)],
            _steps(node.ref),
            note=condition.type,
        )
        for condition in node.conditions
        if condition.is_true and (condition.type.endswith("Pressure") or condition.type == "NetworkUnavailable")
    ]
    return pressures or _cordoned(node)


def _cordoned(node: KubeObject) -> list[Finding]:
    if not node.spec.flag("unschedulable"):
        return []
    return [
        Finding(
            Code.NODE_CORDONED,
            node.ref,
            f"{node.ref} is cordoned (unschedulable) and takes no new pods.",
            [from_field(node, "spec.unschedulable is true")],
            [command("uncordon", node.ref)],
            note="cordoned",
            weight=Weight.CHOICE,
            suspect=Suspect(node, "spec.unschedulable"),
        )
    ]


def _unreachable(walk: Walk, node: KubeObject, ready: Condition) -> Finding:
    return Finding(
        Code.NODE_UNREACHABLE,
        node.ref,
        f"{node.ref} is unreachable: its kubelet stopped posting status, and it was marked NotReady "
        f"{ago(ready.since, walk.now)}. The machine, its kubelet or its network is down.",
        [from_condition(node, ready)],
        _steps(node.ref),
        note="unreachable",
    )


def _not_ready(walk: Walk, node: KubeObject, ready: Condition) -> list[Finding]:
    said = from_condition(node, ready)
    if re.search(r"network|cni", ready.message, re.I) and (agents := broken_agents(walk, node.name, "network")):
        return [
            finding.causing(f"So {node.ref} has no network plugin (CNI) and is NotReady.", said) for finding in agents
        ]
    is_joining = node.created is not None and walk.age(node.created) < _JOINING_SECONDS
    return [
        Finding(
            Code.NODE_NOT_READY,
            node.ref,
            f"{node.ref} {'has just joined and ' if is_joining else ''}is NotReady: "
            f"{quoted(ready.message or ready.reason, 240)}.",
            [said],
            _steps(node.ref),
            note="NotReady",
            weight=Weight.DELAY if is_joining else Weight.FAULT,
        )
    ]


def on_broken_node(walk: Walk, pod: KubeObject) -> list[Finding]:
    name = pod.spec.text("nodeName")
    if not name or (is_finished(pod) and not pod.deleted):
        return []
    node = walk.view.find(NODE, None, name)
    if node.presence is Presence.ABSENT:
        summary = f"{pod.ref} is bound to {node.ref}, which does not exist. The pod collector should soon delete it."
        evidence = [from_field(pod, f"spec.nodeName is {name}")]
        return [Finding(Code.NODE_UNREACHABLE, node.ref, summary, evidence, [command("delete", pod.ref)], "not found")]
    if not node.obj:
        return _reported_lost(walk, pod, node.ref)
    ready = node.obj.condition("Ready")
    if not ready or ready.is_true:
        return []
    # A kubelet that still reports keeps its pods' status true, and a pod that has a fault of its own shows it.
    has_own_fault = any(
        each.waiting.text("reason").endswith(("BackOff", "Error", "Pull")) for each in containers_of(pod)
    )
    if ready.is_false and (has_own_fault or pod.spec.flag("hostNetwork")):
        return []
    effect = "Its pods cannot finish terminating." if pod.deleted else "Its pods count as not ready."
    return [finding.causing(effect) for finding in walk.explain(node.obj)]


def _reported_lost(walk: Walk, pod: KubeObject, node: Ref) -> list[Finding]:
    """Where the node cannot be read, the node controller's event on the pod still tells."""
    event = next(iter(walk.view.events(pod)), None)
    if not event or event.reason != "NodeNotReady":
        return []
    summary = f"{node} was reported not ready {ago(event.last, walk.now)}, and {pod.ref} has been silent since."
    return [Finding(Code.NODE_NOT_READY, node, summary, [from_event(event)], _steps(node), "NotReady", inferred=True)]
