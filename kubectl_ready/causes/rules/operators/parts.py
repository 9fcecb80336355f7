"""The faults of what a custom resource owns."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta

from kubectl_ready.causes.candidate import Found, edges
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.dependents import dependents_of, is_custom, labelled_for
from kubectl_ready.causes.graph.ownership import newest_first
from kubectl_ready.causes.relations import OWNS
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence, State
from kubectl_ready.verdicts.verdict import Verdict

_LONG_BEFORE = timedelta(hours=1)
_SAME_MOMENT = timedelta(minutes=1)


def is_troubled(ctx: Context, obj: KubeObject) -> bool:
    """Silence and suspension are not enough to blame an object that nothing complains of."""
    verdict = ctx.verdict(obj)
    is_mute = not obj.status and not ctx.warnings(obj) if verdict.stale or verdict.state is State.UNKNOWN else False
    return verdict.state not in (State.READY, State.SUSPENDED) and not is_mute and verdict.reason != "NoEvidence"


def failing_parts(ctx: Context, obj: KubeObject, messages: Sequence[Evidence]) -> list[Found]:
    troubled, settled, began = [], set(), _trouble_began(ctx, obj)
    for child in newest_first(dependents_of(ctx, obj) + (labelled_for(ctx, obj) if is_custom(obj.group) else [])):
        verdict = ctx.verdict(child)
        # Operators keep the runs and revisions that failed before, so only the latest of a kind counts.
        is_over = verdict.final or (verdict.state is State.FAILING and is_custom(child.group) and _is_run(child))
        is_old = child.group_kind in settled or began - (verdict.since or child.created or began) > _LONG_BEFORE
        if is_troubled(ctx, child) and not (is_over and is_old and not _ended_with(verdict, began)):
            troubled.append(child)
        if is_over or verdict.state is State.READY:
            settled.add(child.group_kind)
    return edges(OWNS, troubled, "", *messages[:1])


def _trouble_began(ctx: Context, obj: KubeObject) -> datetime:
    times = [condition.since for condition in ctx.judge.troubled_conditions(obj) if condition.since]
    return ctx.verdict(obj).since or min(times, default=ctx.now)


def _is_run(obj: KubeObject) -> bool:
    return obj.kind.endswith(("Run", "Revision", "Job", "Backup", "Request", "Order"))


def _ended_with(verdict: Verdict, began: datetime) -> bool:
    """Parallel runs end in any order, and the one that failed as the trouble began is not history."""
    return bool(verdict.since and abs(began - verdict.since) <= _SAME_MOMENT)
