"""Pods pushed out for a more important one, by the kubelet or by the scheduler."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime

from kubectl_ready.causes.advice import command, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Place, Standing, amended, causing
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_event, from_field
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import owner_ref, pods_on
from kubectl_ready.causes.known_kinds import POD
from kubectl_ready.causes.signals.containers import is_active
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import ago

_CRITICAL_PRIORITY = 2_000_000_000
_SAME_MOMENT_SECONDS = 120  # the victim has its grace period before the preemptor starts
_BY_SCHEDULER = re.compile(r"Preempted by (?:pod |a pod)?(\S*) on node (\S+)")
_NO_ROOM = re.compile(r"Insufficient|free ports|Too many pods")


def _is_near(one: datetime | None, other: datetime | None) -> bool:
    return bool(one and other and abs((one - other).total_seconds()) <= _SAME_MOMENT_SECONDS)


def _named(ctx: Context, preemptor: KubeObject) -> str:
    owner = owner_ref(ctx, preemptor)
    return str(preemptor.ref) + (f" of {owner.kind} {owner.name}" if owner.kind not in ("Pod", "Node") else "")


def is_kubelet_victim(pod: KubeObject) -> bool:
    return pod.status.text("phase") == "Failed" and pod.status.text("reason") == "Preempting"


def _preempted_at(ctx: Context, victim: KubeObject) -> datetime | None:
    disruption = victim.condition("DisruptionTarget")
    events = [event.first for event in ctx.view.events(victim) if event.reason == "Preempting"]
    return next(iter(events), None) or (disruption.since if disruption else None) or ctx.verdict(victim).since


def by_kubelet(ctx: Context, victim: KubeObject) -> list[Found]:
    """The kubelet does not name the pod that it made room for: it is the critical one that came at that moment."""
    if not is_kubelet_victim(victim):
        return []
    node, moment = victim.spec.text("nodeName"), _preempted_at(ctx, victim)
    arrivals = [
        (abs((arrived - moment).total_seconds()), pod.ref.key, pod)
        for pod in pods_on(ctx, node)
        if pod.spec.count("priority") >= _CRITICAL_PRIORITY or "kubernetes.io/config.mirror" in pod.annotations
        for arrived in (pod.created, pod.status.time("startTime"))
        if arrived and moment and _is_near(arrived, moment)
    ]
    preemptor = min(arrivals, key=lambda arrival: arrival[:2])[2] if arrivals else None
    evidence = [from_event(event) for event in ctx.view.events(victim) if event.reason == "Preempting"][:1]
    evidence.append(from_field(victim, f"phase Failed, reason Preempting: {victim.status.text('message')}", moment))
    whom = "a critical pod that could not be identified"
    if preemptor:
        whom = f"critical {_named(ctx, preemptor)}, just created there"
        detail = f"created for node {node} with priority {preemptor.spec.count('priority')}"
        evidence.append(from_field(preemptor, detail, preemptor.created))
    return [
        Candidate(
            Code.PREEMPTED_BY_KUBELET,
            victim.ref,
            f"The kubelet on {node} preempted {victim.ref} {ago(moment, ctx.now)} to admit {whom}. "
            "The Failed pod stays behind and is not counted as a replica.",
            evidence,
            [*([command("describe", preemptor.ref)] if preemptor else []), kubectl(None, "describe", f"node/{node}")],
            note="preempted by the kubelet",
            inferred=preemptor is not None,
            standing=Standing.DECISIVE,
        )
    ]


def _by_scheduler(ctx: Context, event: Event) -> Candidate:
    match = _BY_SCHEDULER.search(event.message)
    named, node = (match[1], match[2]) if match else ("", "")
    uid = event.stored.text("related.uid") or named
    preemptor = next((pod for pod in pods_on(ctx, node) if uid == pod.uid or named == pod.ref.full_name), None)
    related = event.stored.child("related")
    preemptor = preemptor or ctx.view.get(POD, related.text("namespace"), related.text("name"))
    evidence = [from_event(event)]
    whom = f"the higher-priority pod {related.text('name') or named}".rstrip()
    if preemptor:
        priority = ", class ".join(filter(None, map(preemptor.spec.text, ("priority", "priorityClassName"))))
        whom = f"{_named(ctx, preemptor)}, which has a higher priority ({priority or 'not shown'})"
        evidence.append(
            from_field(preemptor, f"created with priority {priority}; UID {preemptor.uid}", preemptor.created)
        )
    return Candidate(
        Code.PREEMPTED_BY_SCHEDULER,
        preemptor.ref if preemptor else event.about,
        f"The scheduler preempted and deleted {event.about} on {node or 'its node'} {ago(event.last, ctx.now)} "
        f"to make room for {whom}.",
        evidence,
        [kubectl(None, "get", "priorityclasses"), *([command("describe", preemptor.ref)] if preemptor else [])],
        note="took its place" if preemptor else "preempted",
    ).under(event.about, "preempted by the scheduler")


def behind_replacements(ctx: Context, owner: KubeObject, pods: Sequence[KubeObject]) -> list[Found]:
    """A preemption is the cause only while its replacement is starting or finds no room, and has no other fault."""
    pending = [pod for pod in pods if is_active(pod) and not ctx.is_ready(pod)]
    if not pending:
        return []
    found = [
        each.under(victim.ref, "")
        for victim in filter(is_kubelet_victim, pods)
        if any(_is_near(_preempted_at(ctx, victim), pod.created) for pod in pending)
        for each in by_kubelet(ctx, victim)
    ]
    own_name = re.compile(rf"{re.escape(owner.name[:57])}-?([a-z0-9]{{5}}|\d+)")
    # A pod that has crashed has long since found room.
    has_run = any(pod.has_restarts for pod in pending)
    found += [
        _by_scheduler(ctx, event)
        for event in ([] if has_run else ctx.view.events_where(owner.namespace, {"reason": "Preempted"}))
        if own_name.fullmatch(event.about.name) and any(_is_near(event.last, pod.created) for pod in pending)
    ]
    if not found:
        return []
    full = [
        pod for pod in pending if (scheduled := pod.condition("PodScheduled")) and _NO_ROOM.search(scheduled.message)
    ]
    effect = "Its replacement finds no room." if full else "Its replacement is starting."
    # A replacement's own fault comes first, since a preemption that heals gives way to it.
    return amended(causing(found, effect), place=Place.UNDERLYING, heals=not full, standing=Standing.SPECIFIC)
