"""What all controllers of pods share: pods that cannot be created, and pods that are not ready."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, edges, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import newest_first, owned, template_field
from kubectl_ready.causes.graph.scalers import broken_scalers, idler_of
from kubectl_ready.causes.relations import OWNS
from kubectl_ready.causes.rules.cluster.admission import Refusal, refused
from kubectl_ready.causes.rules.notes import note
from kubectl_ready.causes.rules.pods.preemption import behind_replacements, is_kubelet_victim
from kubectl_ready.causes.rules.pods.restarts import restarts_often
from kubectl_ready.causes.signals.containers import is_active, is_finished
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence, State
from kubectl_ready.model.times import ago
from kubectl_ready.model.wording import counted

_JUST_FAILED_SECONDS = 300


def replica_trouble(ctx: Context, owner: KubeObject) -> list[Found]:
    pods = owned(ctx, owner, kinds.POD)
    # A StatefulSet or DaemonSet makes no replacement while the old pod lingers.
    awaits_old = owner.group_kind in (kinds.STATEFUL_SET, kinds.DAEMON_SET)
    current = [pod for pod in pods if is_active(pod) or (awaits_old and pod.deleted)]
    unready = [pod for pod in current if not ctx.is_ready(pod) or restarts_often(ctx, pod)]
    # One Failed pod with a replacement is over and done with. A stream of them is the fault.
    failed = [
        pod
        for pod in newest_first(pods)
        if is_finished(pod) and not is_kubelet_victim(pod) and ctx.troubled_for(pod) < _JUST_FAILED_SECONDS
    ]
    stream = faults(edges(OWNS, failed)) if len(failed) > (2 if unready else 0) else []
    own_pods = edges(OWNS, unready, _held_back(owner, pods))
    return behind_replacements(ctx, owner, pods) + cannot_create(ctx, owner, pods) + own_pods + stream


def _held_back(owner: KubeObject, pods: Sequence[KubeObject]) -> str:
    is_ordered = owner.group_kind == kinds.STATEFUL_SET and owner.spec.text("podManagementPolicy") != "Parallel"
    uncreated = owner.spec.count("replicas", 1) - len(pods) if is_ordered else 0
    return f"OrderedReady holds back the {counted(uncreated, 'pod')} after it." if uncreated > 0 else ""


def cannot_create(ctx: Context, owner: KubeObject, pods: Sequence[KubeObject]) -> list[Found]:
    failure = _create_failure(ctx, owner, pods)
    if not failure:
        return []
    message, said = failure
    effect = f"{owner.ref} cannot create {'its claims' if 'laim' in message.partition('error')[0] else 'pods'}"
    suspect = template_field(ctx, owner)
    reason = quoted(re.sub(r"^.*?(Error creating|failed error): ", "", message), 280)
    steps = [edit(suspect.obj.ref)]
    own = Candidate(Code.CREATE_FAILED, owner.ref, f"{effect}: {reason}.", [said], steps, suspect=suspect)
    return refused(Refusal(ctx, owner, message, said, effect)) or [own]


def _create_failure(ctx: Context, owner: KubeObject, pods: Sequence[KubeObject]) -> tuple[str, Evidence] | None:
    condition, counted = owner.condition("ReplicaFailure"), sum(map(is_active, pods))
    desired = owner.status.count(
        "desiredNumberScheduled", owner.spec.count("replicas", owner.spec.count("parallelism", 1))
    )
    is_failing = condition is not None and condition.is_true
    if counted >= desired and not is_failing:
        return None
    events = [event for event in ctx.view.events(owner) if event.reason in ("FailedCreate", "SuccessfulCreate")]
    failure = next((event for event in events if event.reason == "FailedCreate"), None)
    if (
        condition
        and is_failing
        and (condition.message or not failure)
        and not (failure and failure.last and condition.since and failure.last >= condition.since)
    ):
        return condition.message, from_condition(owner, condition)
    # The condition keeps its first message, so a newer event knows better. A pod made after it clears it.
    moments = [pod.created for pod in pods] + [event.last for event in events if event.reason != "FailedCreate"]
    if failure and (is_failing or not any(moment and failure.last and moment > failure.last for moment in moments)):
        return failure.message, from_event(failure)
    return None


def scaled_to_zero(ctx: Context, workload: KubeObject) -> list[Found]:
    if workload.spec.integer("replicas") != 0 or ctx.verdict(workload).state is State.PROGRESSING:
        return []
    if idler := idler_of(ctx, workload):
        idle = note(workload, f"{workload.ref} is idle: {idler} scales it to 0 and up again on demand.")
        return [idle.unless(*broken_scalers(ctx, workload))]
    events = [each for each in ctx.view.events(workload) if each.reason in ("ScalingReplicaSet", "SuccessfulDelete")][
        :1
    ]
    when = f" That was done {ago(events[0].last, ctx.now)}." if events else ""
    # An event may still tell how many replicas it had.
    before = re.search(r"to 0 from (\d+)|from (\d+) to 0", events[0].message) if events else None
    return [
        Candidate(
            Code.SCALED_TO_ZERO,
            workload.ref,
            f"{workload.ref} is scaled to 0 replicas.{when}",
            [from_field(workload, "spec.replicas is 0"), *map(from_event, events)],
            [
                command("describe", workload.ref),
                command("scale", workload.ref, f"--replicas={(before[1] or before[2]) if before else 1}"),
            ],
            note="scaled to 0",
            severity=Severity.CHOICE,
            suspect=Suspect(workload, "spec.replicas"),
        )
    ]
