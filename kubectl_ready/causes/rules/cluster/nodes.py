"""Nodes that are lost, not ready, under pressure or cordoned, and what that does to their pods."""

from __future__ import annotations

import re

from kubectl_ready.causes.advice import command, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Standing, Suspect, amended, causing, edges, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import pods_on
from kubectl_ready.causes.graph.view import Presence
from kubectl_ready.causes.known_kinds import DAEMON_SET, NODE
from kubectl_ready.causes.relations import RELIES_ON_AGENT, RUNS_ON
from kubectl_ready.causes.signals import placement
from kubectl_ready.causes.signals.containers import containers_of, is_active, is_finished
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.times import ago

_JOINING_SECONDS = 180
_AGENTS = {
    "network": re.compile(r"cni|calico|cilium|flannel|weave|aws-node|kindnet|antrea|ovn|multus|canal|netd?\b|router"),
    "storage": re.compile(r"csi"),
}


def broken_agents(ctx: Context, node: str, job: str) -> list[Found]:
    """The faults of the node's DaemonSet pods that, by their names or images, do this job."""
    agents = [
        pod
        for pod in pods_on(ctx, node)
        if pod.controller
        and pod.controller.ref.group_kind == DAEMON_SET
        and is_active(pod)
        and not ctx.is_ready(pod)
        and _AGENTS[job].search(" ".join([pod.name, *(each.image for each in containers_of(pod))]))
    ]
    return guessed(edges(RELIES_ON_AGENT, agents))


def _steps(node: Ref) -> list[str]:
    return [
        command("describe", node),
        kubectl(None, "get", "pods", "-A", f"--field-selector=spec.nodeName={node.name}"),
    ]


def node_trouble(ctx: Context, node: KubeObject) -> list[Found]:
    ready = node.condition("Ready")
    if ready and not ready.is_true:
        return _not_ready(ctx, node, ready) if ready.is_false else [_unreachable(ctx, node, ready)]
    pressures: list[Found] = [
        Candidate(
            Code.NODE_PRESSURE if condition.type.endswith("Pressure") else Code.NODE_NOT_READY,
            node.ref,
            f"{node.ref} has had {condition.type} since {ago(condition.since, ctx.now)}: "
            f"{quoted(condition.message or condition.reason)}.",
            [from_condition(node, condition)],
            _steps(node.ref),
            note=condition.type,
        )
        for condition in node.conditions
        if condition.is_true and (condition.type.endswith("Pressure") or condition.type == "NetworkUnavailable")
    ]
    return pressures or _cordoned(node)


def _cordoned(node: KubeObject) -> list[Found]:
    if not node.spec.flag("unschedulable"):
        return []
    # Some installers cordon the control plane where others taint it.
    is_by_design = placement.is_control_plane(node)
    return [
        Candidate(
            Code.NODE_CORDONED,
            node.ref,
            f"{node.ref} is cordoned (unschedulable) and takes no new pods.",
            [from_field(node, "spec.unschedulable is true")],
            [command("describe", node.ref), *([] if is_by_design else [command("uncordon", node.ref)])],
            note="cordoned",
            severity=Severity.CHOICE,
            fault=("cordon", is_by_design),
            suspect=Suspect(node, "spec.unschedulable"),
        )
    ]


def _unreachable(ctx: Context, node: KubeObject, ready: Condition) -> Candidate:
    return Candidate(
        Code.NODE_UNREACHABLE,
        node.ref,
        f"{node.ref} is unreachable: its kubelet stopped posting status, and it was marked NotReady "
        f"{ago(ready.since, ctx.now)}. The machine, its kubelet or its network is down.",
        [from_condition(node, ready)],
        _steps(node.ref),
        note="unreachable",
    )


def _not_ready(ctx: Context, node: KubeObject, ready: Condition) -> list[Found]:
    said = from_condition(node, ready)
    agents = broken_agents(ctx, node.name, "network") if re.search(r"network|cni", ready.message, re.I) else []
    behind = causing(agents, f"So {node.ref} has no network plugin (CNI) and is NotReady.", said)
    is_joining = node.created is not None and ctx.age(node.created) < _JOINING_SECONDS
    return [
        Candidate(
            Code.NODE_NOT_READY,
            node.ref,
            f"{node.ref} {'has just joined and ' if is_joining else ''}is NotReady: "
            f"{quoted(ready.message or ready.reason, 240)}.",
            [said],
            _steps(node.ref),
            note="NotReady",
            severity=Severity.DELAY if is_joining else Severity.FAULT,
            symptom_of=tuple(behind),
        )
    ]


def on_broken_node(ctx: Context, pod: KubeObject) -> list[Found]:
    return amended(_broken_node(ctx, pod), standing=Standing.DECISIVE)


def _broken_node(ctx: Context, pod: KubeObject) -> list[Found]:
    name = pod.spec.text("nodeName")
    if not name or (is_finished(pod) and not pod.deleted):
        return []
    node = ctx.view.find(NODE, None, name)
    if node.presence is Presence.ABSENT:
        summary = f"{pod.ref} is bound to {node.ref}, which does not exist. The pod collector should soon delete it."
        evidence = [from_field(pod, f"spec.nodeName is {name}")]
        return [
            Candidate(Code.NODE_UNREACHABLE, node.ref, summary, evidence, [kubectl(None, "get", "nodes")], "not found")
        ]
    if not node.obj:
        return _reported_lost(ctx, pod, node.ref)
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
    return edges(RUNS_ON, [node.obj], effect)


def _reported_lost(ctx: Context, pod: KubeObject, node: Ref) -> list[Found]:
    """Where the node cannot be read, the node controller's event on the pod still tells."""
    event = next(iter(ctx.view.events(pod)), None)
    if not event or event.reason != "NodeNotReady":
        return []
    summary = f"{node} was reported not ready {ago(event.last, ctx.now)}, and {pod.ref} has been silent since."
    return [Candidate(Code.NODE_NOT_READY, node, summary, [from_event(event)], _steps(node), "NotReady", inferred=True)]
