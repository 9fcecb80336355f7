"""What all controllers of pods share: pods that cannot be created, and pods that are not ready."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import command, edit, from_condition, from_event, from_field, quoted
from kubectl_ready.causes.cluster.admission import Refusal, refused
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.ownership import newest_first, owned, template_field
from kubectl_ready.causes.pods.crowds import explain_pods
from kubectl_ready.causes.pods.preemption import behind_replacements, is_kubelet_victim
from kubectl_ready.causes.pods.status import is_active, is_finished
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence, State

_JUST_FAILED_SECONDS = 300


def replica_trouble(walk: Walk, owner: KubeObject) -> list[Finding]:
    pods = owned(walk, owner, kinds.POD)
    # A StatefulSet or DaemonSet makes no replacement while the old pod lingers.
    awaits_old = owner.group_kind in (kinds.STATEFUL_SET, kinds.DAEMON_SET)
    unready = [pod for pod in pods if (is_active(pod) or (awaits_old and pod.deleted)) and not walk.is_ready(pod)]
    found = cannot_create(walk, owner, pods) + explain_pods(walk, unready)
    found = behind_replacements(walk, owner, pods, found) + found
    return found + ([] if faults(found) else _failing_over_and_over(walk, pods, has_replacement=bool(unready)))


def _failing_over_and_over(walk: Walk, pods: Sequence[KubeObject], has_replacement: bool) -> list[Finding]:
    """One Failed pod with a replacement is over and done with. A stream of them is the fault."""
    failed = [
        pod
        for pod in newest_first(pods)
        if is_finished(pod) and not is_kubelet_victim(pod) and walk.troubled_for(pod) < _JUST_FAILED_SECONDS
    ]
    return faults(explain_pods(walk, failed)) if len(failed) > (2 if has_replacement else 0) else []


def cannot_create(walk: Walk, owner: KubeObject, pods: Sequence[KubeObject]) -> list[Finding]:
    failure = _create_failure(walk, owner, pods)
    if not failure:
        return []
    message, said = failure
    effect = f"{owner.ref} cannot create {'its claims' if 'laim' in message.partition('error')[0] else 'pods'}"
    suspect = template_field(walk, owner)
    reason = quoted(re.sub(r"^.*?(Error creating|failed error): ", "", message), 280)
    steps = [edit(suspect.obj.ref)]
    own = Finding(Code.CREATE_FAILED, owner.ref, f"{effect}: {reason}.", [said], steps, suspect=suspect)
    return refused(Refusal(walk, owner, message, said, effect)) or [own]


def _create_failure(walk: Walk, owner: KubeObject, pods: Sequence[KubeObject]) -> tuple[str, Evidence] | None:
    condition, counted = owner.condition("ReplicaFailure"), sum(map(is_active, pods))
    desired = owner.status.count(
        "desiredNumberScheduled", owner.spec.count("replicas", owner.spec.count("parallelism", 1))
    )
    is_failing = condition is not None and condition.is_true
    if counted >= desired and not is_failing:
        return None
    events = [event for event in walk.view.events(owner) if event.reason in ("FailedCreate", "SuccessfulCreate")]
    failure = next((event for event in events if event.reason == "FailedCreate"), None)
    if (
        condition
        and is_failing
        and not (failure and failure.last and condition.since and failure.last >= condition.since)
    ):
        return condition.message, from_condition(owner, condition)
    # The condition keeps its first message, so a newer event knows better. A pod made after it clears it.
    moments = [pod.created for pod in pods] + [event.last for event in events if event.reason != "FailedCreate"]
    if failure and (is_failing or not any(moment and failure.last and moment > failure.last for moment in moments)):
        return failure.message, from_event(failure)
    return None


def scaled_to_zero(walk: Walk, workload: KubeObject) -> list[Finding]:
    if workload.spec.integer("replicas") != 0 or walk.verdict(workload).state is State.PROGRESSING:
        return []
    return [zero_replicas(workload)]


def zero_replicas(workload: KubeObject) -> Finding:
    return Finding(
        Code.SCALED_TO_ZERO,
        workload.ref,
        f"{workload.ref} is scaled to 0 replicas.",
        [from_field(workload, "spec.replicas is 0")],
        [command("scale", workload.ref, "--replicas=1")],
        note="scaled to 0",
        weight=Weight.CHOICE,
        suspect=Suspect(workload, "spec.replicas"),
    )
