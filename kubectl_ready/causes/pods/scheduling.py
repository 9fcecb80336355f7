"""Pods with no node: whether the scheduler has tried, and what it said."""

from __future__ import annotations

from dataclasses import replace

from kubectl_ready.causes.citing import command, from_condition, from_event, from_field, kubectl
from kubectl_ready.causes.cluster.claims import unusable_claims
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.operators.controllers import broken_controllers
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.pods.constraints import blocking_constraint
from kubectl_ready.causes.pods.status import is_finished
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_PROMPT_SECONDS = 60
_GATE_SECONDS = 300
_SCALE_UP_SECONDS = 900  # the cluster autoscaler gives a new node this long
_AUTOSCALER_REASONS = ("TriggeredScaleUp", "Nominated", "NotTriggerScaleUp", "FailedScaleUp")


def unscheduled(walk: Walk, pod: KubeObject) -> list[Finding]:
    if pod.spec.text("nodeName") or is_finished(pod):
        return []
    if pod.spec.each("schedulingGates"):
        return [_gated(walk, pod)]
    condition, events = pod.condition("PodScheduled"), walk.view.events(pod)
    refusals = [event for event in events if event.reason == "FailedScheduling"][:1]
    if condition and condition.message:
        message = condition.message
        same = [from_event(event) for event in refusals if event.message == message]
        said = same[0] if same else from_condition(pod, condition)
    elif refusals:
        message, said = refusals[0].message, from_event(refusals[0])
    else:
        return unusable_claims(walk, pod, "", []) or _unseen(walk, pod)
    findings = unusable_claims(walk, pod, message, [said]) or blocking_constraint(walk, pod, message, said)
    return [_with_relief(walk, pod, finding) for finding in findings]


def _with_relief(walk: Walk, pod: KubeObject, finding: Finding) -> Finding:
    """Room may already be on its way."""
    if node := pod.status.text("nominatedNodeName"):
        return replace(finding.causing(f"The scheduler is making room on {node}."), heals=True)
    event = next((each for each in walk.view.events(pod) if each.reason in _AUTOSCALER_REASONS), None)
    if not event:
        return finding
    if event.reason in _AUTOSCALER_REASONS[2:]:
        return finding.causing("The autoscaler will not add a node for it.", from_event(event))
    if walk.age(event.first) > _SCALE_UP_SECONDS:
        return finding.causing("The node that the autoscaler asked for has not come.", from_event(event))
    return replace(finding.causing("The autoscaler is adding a node.", from_event(event)), heals=True)


def _gated(walk: Walk, pod: KubeObject) -> Finding:
    gates = listed(gate.text("name") for gate in pod.spec.each("schedulingGates"))
    waited = walk.age(pod.created)
    return Finding(
        Code.SCHEDULING_GATED,
        pod.ref,
        f"{pod.ref} has been held for {short_duration(waited)} by scheduling gate {gates}. "
        "The scheduler ignores it until the gate's controller removes that.",
        [from_field(pod, f"spec.schedulingGates: {gates}", pod.created)],
        [command("describe", pod.ref)],
        weight=Weight.FAULT if waited > _GATE_SECONDS else Weight.DELAY,
        fault=(pod.namespace, gates),
        suspect=template_field(walk, pod, "schedulingGates"),
    )


def _unseen(walk: Walk, pod: KubeObject) -> list[Finding]:
    scheduler, waited = pod.spec.text("schedulerName") or "default-scheduler", walk.age(pod.created)
    evidence = [from_field(pod, f"spec.schedulerName is {scheduler}; no scheduler has reported on it", pod.created)]
    if waited <= _PROMPT_SECONDS:
        summary = f"{pod.ref} was just created and awaits scheduler {scheduler}."
        return [Finding(Code.POD_STARTING, pod.ref, summary, evidence, weight=Weight.DELAY, fault=scheduler)]
    summary = f"No scheduler has looked at {pod.ref} in {short_duration(waited)}: {scheduler} seems not to be running."
    own = Finding(
        Code.SCHEDULER_ABSENT,
        pod.ref,
        summary,
        evidence,
        [kubectl("kube-system", "get", "leases")],
        inferred=True,
        fault=scheduler,
        suspect=template_field(walk, pod, "schedulerName"),
    )
    effect = f"So scheduler {scheduler} is down, and {pod.ref} gets no node."
    return [finding.causing(effect, *evidence) for finding in broken_controllers(walk, [scheduler])] or [own]
