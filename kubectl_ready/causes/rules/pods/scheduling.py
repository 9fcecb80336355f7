"""Pods with no node: whether the scheduler has tried, and what it said."""

from __future__ import annotations

import re
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Standing, amended, edges, symptoms
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.controllers import broken_controllers
from kubectl_ready.causes.graph.ownership import template_field, workload_of
from kubectl_ready.causes.relations import REFERS_TO
from kubectl_ready.causes.rules.cluster.claims import unusable_claims
from kubectl_ready.causes.rules.pods.constraints import blocking_constraint
from kubectl_ready.causes.signals.containers import is_finished
from kubectl_ready.causes.signals.placement import requested
from kubectl_ready.causes.signals.scheduler_messages import why_no_new_node
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_NODE_POOL = GroupKind("karpenter.sh", "NodePool")
_NODE_CLAIM = GroupKind("karpenter.sh", "NodeClaim")
_JOIN_SECONDS = 300
_PROMPT_SECONDS = 60
_GATE_SECONDS = 300
_SCALE_UP_SECONDS = 900  # the cluster autoscaler gives a new node this long
_AUTOSCALER_REASONS = ("TriggeredScaleUp", "Nominated", "NotTriggerScaleUp", "FailedScaleUp")


def unscheduled(ctx: Context, pod: KubeObject) -> list[Found]:
    if pod.spec.text("nodeName") or is_finished(pod):
        return []
    if pod.spec.each("schedulingGates"):
        return [_gated(ctx, pod)]
    condition, events = pod.condition("PodScheduled"), ctx.view.events(pod)
    refusals = [event for event in events if event.reason == "FailedScheduling" and not _is_autoscalers(event)][:1]
    if condition and condition.message:
        message = condition.message
        same = [from_event(event) for event in refusals if event.message == message]
        said = same[0] if same else from_condition(pod, condition)
    elif refusals:
        message, said = refusals[0].message, from_event(refusals[0])
    else:
        return symptoms(_unseen(ctx, pod), of=unusable_claims(ctx, pod, "", []))
    constraint = [_with_relief(ctx, pod, each, message) for each in blocking_constraint(ctx, pod, message, said)]
    constraint = [replace(each, next=()) if isinstance(each, Candidate) and each.heals else each for each in constraint]
    constraint = symptoms(constraint, of=_broken_node_pools(ctx, pod) if "Insufficient" in message else [])
    return [*unusable_claims(ctx, pod, message, [said]), *amended(constraint, standing=Standing.SECONDARY)]


def _with_relief(ctx: Context, pod: KubeObject, found: Found, message: str) -> Found:
    """Room may already be on its way."""
    # From 1.35 a node is also nominated while the pod's volumes bind.
    if (node := pod.status.text("nominatedNodeName")) and "PreBind" not in message:
        return replace(found.causing(f"The scheduler is making room on {node}."), heals=True)
    if re.search(r"anti-affinity|free ports|Insufficient", message) and (leaving := _leaving_sibling(ctx, pod)):
        return replace(found.causing(f"Pod {leaving.name} is stopping, which should make room."), heals=True)
    event = next(filter(_is_autoscalers, ctx.view.events(pod)), None)
    if not event:
        return found
    if event.reason not in _AUTOSCALER_REASONS[:2]:
        # While it backs off, it repeats only that. The event of the failure has the cloud's reason.
        failures = (each for each in ctx.view.events(pod) if each.reason == "FailedScaleUp")
        event = next(failures, event) if "backoff" in event.message else event
        refusal = f"The autoscaler will add no node: {quoted(why_no_new_node(event.message), 150)}."
        return found.causing(refusal, from_event(event))
    if isinstance(found, Candidate) and (stalled := _stalled_node_claim(ctx, pod, event)):
        return found.unless(stalled)
    if ctx.age(event.first) > _SCALE_UP_SECONDS:
        return found.causing("The node that the autoscaler asked for has not come.", from_event(event))
    return replace(found.causing("The autoscaler is adding a node.", from_event(event)), heals=True)


def _stalled_node_claim(ctx: Context, pod: KubeObject, event: Event) -> Candidate | None:
    """Karpenter names the NodeClaim that the pod waits for, and its conditions tell how far the node has come."""
    named = re.search(r"nodeclaim/([\w.-]+)", event.message)
    claim = ctx.view.get(_NODE_CLAIM, None, named[1]) if named else None
    steps = filter(None, map(claim.condition, ("Launched", "Registered", "Initialized"))) if claim else ()
    stalled = next((each for each in steps if not each.is_true), None)
    if not claim or not stalled or ctx.age(claim.created) < _JOIN_SECONDS:
        return None
    summary = f"{claim.ref} is still not {stalled.type} after {short_duration(ctx.age(claim.created))}: "
    summary += f"{quoted(stalled.message or stalled.reason)}. So {pod.ref} gets no node."
    evidence = [from_condition(claim, stalled), from_event(event)]
    return Candidate(
        Code.NODE_NOT_READY, claim.ref, summary, evidence, [command("describe", claim.ref)], stalled.reason
    )


def _broken_node_pools(ctx: Context, pod: KubeObject) -> list[Found]:
    """Karpenter passes over a NodePool that is not Ready, and may say nothing on the pod."""
    pools = ctx.view.select(_NODE_POOL)
    effect = f"So Karpenter has no NodePool to add a node from, and {pod.ref} cannot be scheduled."
    return [] if any(map(ctx.is_ready, pools)) else edges(REFERS_TO, pools, effect)


def _leaving_sibling(ctx: Context, pod: KubeObject) -> KubeObject | None:
    """A pod of the same workload that holds a node, and whose grace period has yet to end."""
    selector = read_selector(workload_of(ctx, pod), "spec.selector")
    siblings = ctx.view.select(kinds.POD, pod.namespace, selector) if selector else []
    leaving = (each for each in siblings if each.deleted and not ctx.age(each.deleted) and each.spec.text("nodeName"))
    # A smaller pod may not leave room enough.
    return next(
        (each for each in leaving if all(requested(each, name) >= requested(pod, name) for name in ("cpu", "memory"))),
        None,
    )


def _gated(ctx: Context, pod: KubeObject) -> Candidate:
    gates = listed(gate.text("name") for gate in pod.spec.each("schedulingGates"))
    waited = ctx.age(pod.created)
    return Candidate(
        Code.SCHEDULING_GATED,
        pod.ref,
        f"{pod.ref} has been held for {short_duration(waited)} by scheduling gate {gates}. "
        "The scheduler ignores it until the gate's controller removes that.",
        [from_field(pod, f"spec.schedulingGates: {gates}", pod.created)],
        [command("describe", pod.ref)],
        severity=Severity.FAULT if waited > _GATE_SECONDS else Severity.DELAY,
        fault=(pod.namespace, gates),
        suspect=template_field(ctx, pod, "schedulingGates"),
    )


def _unseen(ctx: Context, pod: KubeObject) -> list[Found]:
    scheduler, waited = pod.spec.text("schedulerName") or "default-scheduler", ctx.age(pod.created)
    evidence = [from_field(pod, f"spec.schedulerName is {scheduler}; no scheduler has reported on it", pod.created)]
    if waited <= _PROMPT_SECONDS:
        summary = f"{pod.ref} was just created and awaits scheduler {scheduler}."
        return [Candidate(Code.POD_STARTING, pod.ref, summary, evidence, severity=Severity.DELAY, fault=scheduler)]
    summary = f"No scheduler has looked at {pod.ref} in {short_duration(waited)}: {scheduler} seems not to be running."
    own = Candidate(
        Code.SCHEDULER_ABSENT,
        pod.ref,
        summary,
        evidence,
        [kubectl("kube-system", "get", "leases")],
        inferred=True,
        fault=scheduler,
        suspect=template_field(ctx, pod, "schedulerName"),
    )
    effect = f"So scheduler {scheduler} is down, and {pod.ref} gets no node."
    return [own.unless(*broken_controllers(ctx, [scheduler], effect, *evidence))]


def _is_autoscalers(event: Event) -> bool:
    return event.reason in _AUTOSCALER_REASONS or "karpenter" in event.reporter
