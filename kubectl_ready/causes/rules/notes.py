"""What looks alarming on a Ready object and does not keep it from being Ready."""

from __future__ import annotations

from collections import Counter

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate, Found
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.signals.containers import containers_of
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import ago
from kubectl_ready.model.wording import counted, listed
from kubectl_ready.verdicts.spec_edits import ANSWER_SECONDS, unanswered_edit

_WITH_PODS = (*kinds.LONG_RUNNING, kinds.REPLICA_SET, kinds.REPLICATION_CONTROLLER)
_RECENT_SECONDS = 3600
_SAMPLED_PODS = 2


def _left_behind(pods: list[KubeObject]) -> list[str]:
    reasons = Counter(pod.status.text("reason") or "Error" for pod in pods if pod.status.text("phase") == "Failed")
    if not reasons:
        return []
    return [f"Left behind and not counted: {counted(reasons.total(), 'Failed pod')} ({listed(reasons)})."]


def _restarts(ctx: Context, pods: list[KubeObject]) -> list[str]:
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
        f"{container.title} has had {restarts}, the last {ago(finished, ctx.now)} ({container.ended.text('reason')})."
    ]


def _warnings(ctx: Context, objects: list[KubeObject]) -> list[str]:
    reasons = [
        event.reason
        for obj in objects
        for event in ctx.view.events(obj)
        if event.is_warning and ctx.age(event.last) < _RECENT_SECONDS
    ]
    return [f"It is Ready despite recent warnings: {listed(reasons, 5)}."] if reasons else []


def note(obj: KubeObject, text: str) -> Candidate:
    return Candidate(Code.IN_PROGRESS, obj.ref, text, [], severity=Severity.NOTE)


def _pods_of(ctx: Context, obj: KubeObject) -> list[KubeObject]:
    selector = read_selector(obj, "spec.selector") if obj.group_kind in _WITH_PODS else None
    return ctx.view.select(kinds.POD, obj.namespace, selector) if selector else [obj] if obj.kind == "Pod" else []


def failed_pods(ctx: Context, obj: KubeObject) -> list[Found]:
    return [note(obj, text) for text in _left_behind(_pods_of(ctx, obj)) if obj.kind != "Pod"]


def harmless(ctx: Context, obj: KubeObject) -> list[Found]:
    verdict, ready = ctx.verdict(obj), list(filter(ctx.is_ready, _pods_of(ctx, obj)))
    notes = [f"It runs no pods: {quoted(verdict.message)}."] if verdict.reason == "NoNodes" else []
    notes += [f"It is Ready, but: {quoted(verdict.message, 300)}."] if verdict.has_side_failure else []
    resizes = [each for pod in ready if (each := pod.condition("PodResizePending")) and each.is_true]
    notes += [f"A resize is {each.reason}, so the old limits hold: {quoted(each.message)}." for each in resizes[:1]]
    edit = unanswered_edit(obj, None, None, ctx.now)
    notes += [f"Its status may be stale: {edit.message}."] if edit and ctx.age(edit.time) < ANSWER_SECONDS else []
    notes += [
        f"Debug container {each.text('name')} cannot start: {each.text('state.waiting.reason')}."
        for each in obj.status.each("ephemeralContainerStatuses")
        if each.text("state.waiting.message")
    ]
    return [note(obj, text) for text in notes + _restarts(ctx, ready) + _warnings(ctx, [obj, *ready[:_SAMPLED_PODS]])]
