"""Pods pushed out for a more important one, by the kubelet or by the scheduler."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from kubectl_ready.causes.citing import command, from_event, from_field, kubectl
from kubectl_ready.causes.cluster.nodes import pods_on
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.known_kinds import POD
from kubectl_ready.causes.ownership import owner_ref
from kubectl_ready.causes.pods.status import is_active
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import ago

_CRITICAL_PRIORITY = 2_000_000_000
_SAME_MOMENT_SECONDS = 120  # the victim has its grace period before the preemptor starts
_BY_SCHEDULER = re.compile(r"Preempted by (?:pod |a pod)?(\S*) on node (\S+)")
_ROOM_CODES = (Code.INSUFFICIENT_RESOURCES, Code.HOST_PORT_CONFLICT, Code.UNSCHEDULABLE)


def _is_near(one: datetime | None, other: datetime | None) -> bool:
    return bool(one and other and abs((one - other).total_seconds()) <= _SAME_MOMENT_SECONDS)


def _named(walk: Walk, preemptor: KubeObject) -> str:
    owner = owner_ref(walk, preemptor)
    return str(preemptor.ref) + (f" of {owner.kind} {owner.name}" if owner.kind not in ("Pod", "Node") else "")


def is_kubelet_victim(pod: KubeObject) -> bool:
    return pod.status.text("phase") == "Failed" and pod.status.text("reason") == "Preempting"


def _preempted_at(walk: Walk, victim: KubeObject) -> datetime | None:
    disruption = victim.condition("DisruptionTarget")
    events = [event.first for event in walk.view.events(victim) if event.reason == "Preempting"]
    return next(iter(events), None) or (disruption.since if disruption else None) or walk.verdict(victim).since


def by_kubelet(walk: Walk, victim: KubeObject) -> list[Finding]:
    """The kubelet does not name the pod that it made room for: it is the critical one that came at that moment."""
    if not is_kubelet_victim(victim):
        return []
    node, moment = victim.spec.text("nodeName"), _preempted_at(walk, victim)
    arrivals = [
        (abs((arrived - moment).total_seconds()), pod.ref.key, pod)
        for pod in pods_on(walk, node)
        if pod.spec.count("priority") >= _CRITICAL_PRIORITY or "kubernetes.io/config.mirror" in pod.annotations
        for arrived in (pod.created, pod.status.time("startTime"))
        if arrived and moment and _is_near(arrived, moment)
    ]
    preemptor = min(arrivals, key=lambda arrival: arrival[:2])[2] if arrivals else None
    evidence = [from_event(event) for event in walk.view.events(victim) if event.reason == "Preempting"][:1]
    evidence.append(from_field(victim, f"phase Failed, reason Preempting: {victim.status.text('message')}", moment))
    whom = "a critical pod that could not be identified"
    if preemptor:
        whom = f"critical {_named(walk, preemptor)}, just created there"
        detail = f"created for node {node} with priority {preemptor.spec.count('priority')}"
        evidence.append(from_field(preemptor, detail, preemptor.created))
    return [
        Finding(
            Code.PREEMPTED_BY_KUBELET,
            victim.ref,
            f"The kubelet on {node} preempted {victim.ref} {ago(moment, walk.now)} to admit {whom}. "
            "The Failed pod stays behind and is not counted as a replica.",
            evidence,
            [*([command("describe", preemptor.ref)] if preemptor else []), kubectl(None, "describe", f"node/{node}")],
            note="preempted by the kubelet",
            inferred=preemptor is not None,
        )
    ]


def _by_scheduler(walk: Walk, event: Event) -> Finding:
    match = _BY_SCHEDULER.search(event.message)
    named, node = (match[1], match[2]) if match else ("", "")
    uid = event.stored.text("related.uid") or named
    preemptor = next((pod for pod in pods_on(walk, node) if uid == pod.uid or named == pod.ref.full_name), None)
    related = event.stored.child("related")
    preemptor = preemptor or walk.view.get(POD, related.text("namespace"), related.text("name"))
    evidence = [from_event(event)]
    whom = f"the higher-priority pod {related.text('name') or named}".rstrip()
    if preemptor:
        priority = ", class ".join(filter(None, map(preemptor.spec.text, ("priority", "priorityClassName"))))
        whom = f"{_named(walk, preemptor)}, which has a higher priority ({priority or 'not shown'})"
        evidence.append(
            from_field(preemptor, f"created with priority {priority}; UID {preemptor.uid}", preemptor.created)
        )
    return Finding(
        Code.PREEMPTED_BY_SCHEDULER,
        preemptor.ref if preemptor else event.about,
        f"The scheduler preempted and deleted {event.about} on {node or 'its node'} {ago(event.last, walk.now)} "
        f"to make room for {whom}.",
        evidence,
        [kubectl(None, "get", "priorityclasses"), *([command("describe", preemptor.ref)] if preemptor else [])],
        note="took its place" if preemptor else "preempted",
    ).under(event.about, "preempted by the scheduler")


def behind_replacements(
    walk: Walk, owner: KubeObject, pods: Sequence[KubeObject], others: list[Finding]
) -> list[Finding]:
    """A preemption is the cause only while its replacement is starting or finds no room, and has no other fault."""
    pending = [pod for pod in pods if is_active(pod) and not walk.is_ready(pod)]
    if not pending or any(finding.is_fault and finding.code not in _ROOM_CODES for finding in others):
        return []
    found = [
        finding.under(victim.ref, "")
        for victim in filter(is_kubelet_victim, pods)
        if any(_is_near(_preempted_at(walk, victim), pod.created) for pod in pending)
        for finding in by_kubelet(walk, victim)
    ]
    own_name = re.compile(rf"{re.escape(owner.name[:57])}-?([a-z0-9]{{5}}|\d+)")
    found += [
        _by_scheduler(walk, event)
        for event in walk.view.events_where(owner.namespace, {"reason": "Preempted"})
        if own_name.fullmatch(event.about.name) and any(_is_near(event.last, pod.created) for pod in pending)
    ]
    has_room = not any(finding.is_fault for finding in others)
    effect = "Its replacement is starting." if has_room else "Its replacement finds no room."
    return [replace(finding.causing(effect), weight=Weight.UNDERLYING, heals=has_room) for finding in found]
