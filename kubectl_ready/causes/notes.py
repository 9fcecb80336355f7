"""What looks alarming on a Ready object and does not keep it from being Ready."""

from __future__ import annotations

from collections import Counter

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight, faults
from kubectl_ready.causes.pods.status import containers_of
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import ago
from kubectl_ready.model.wording import counted, listed

_WITH_PODS = (*kinds.LONG_RUNNING, kinds.REPLICA_SET, kinds.REPLICATION_CONTROLLER)
_RECENT_SECONDS = 3600
_SAMPLED_PODS = 2


def harmless(walk: Walk, obj: KubeObject) -> list[Finding]:
    selector = read_selector(obj, "spec.selector") if obj.group_kind in _WITH_PODS else None
    pods = walk.view.select(kinds.POD, obj.namespace, selector) if selector else [obj] if obj.kind == "Pod" else []
    notes = [] if obj.kind == "Pod" else _left_behind(pods)
    if walk.is_ready(obj) and not faults(walk.explain(obj)):
        if walk.verdict(obj).reason == "NoNodes":
            notes.append("It runs no pods, as no node suits it.")
        ready = list(filter(walk.is_ready, pods))
        notes += _restarts(walk, ready) + _warnings(walk, [obj, *ready[:_SAMPLED_PODS]])
    return [Finding(Code.IN_PROGRESS, obj.ref, note, [], weight=Weight.NOTE) for note in notes]


def _left_behind(pods: list[KubeObject]) -> list[str]:
    reasons = Counter(pod.status.text("reason") or "Error" for pod in pods if pod.status.text("phase") == "Failed")
    if not reasons:
        return []
    return [f"Left behind and not counted: {counted(reasons.total(), 'Failed pod')} ({listed(reasons)})."]


def _restarts(walk: Walk, pods: list[KubeObject]) -> list[str]:
    ended = [
        (finished, container)
        for pod in pods
        for container in containers_of(pod)
        if container.status.count("restartCount") and (finished := container.ended.time("finishedAt"))
    ]
    if not ended:
        return []
    finished, container = max(ended, key=lambda pair: pair[0])
    restarts = counted(container.status.count("restartCount"), "restart")
    return [
        f"{container.title} has had {restarts}, the last {ago(finished, walk.now)} ({container.ended.text('reason')})."
    ]


def _warnings(walk: Walk, objects: list[KubeObject]) -> list[str]:
    reasons = [
        event.reason
        for obj in objects
        for event in walk.view.events(obj)
        if event.is_warning and walk.age(event.last) < _RECENT_SECONDS
    ]
    return [f"It is Ready despite recent warnings: {listed(reasons, 5)}."] if reasons else []
