"""Pairs a fault with the write that came before it."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate, Place
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import owned
from kubectl_ready.changes.revisions import compare
from kubectl_ready.changes.way_back import commands
from kubectl_ready.history.object_history import ObjectHistory
from kubectl_ready.model.object_change import ObjectChange
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.timeline import FieldChange
from kubectl_ready.model.wording import counted, listed

_MOST_CHANGES = 3
_SAME_SECOND = timedelta(seconds=2)


def _preceding_write(finding: Candidate, past: ObjectHistory, now: datetime) -> list[Evidence]:
    """Exact from a journal. Otherwise managedFields give who and when, but not which of a manager's fields."""
    if not finding.suspect:
        return []
    obj, path = finding.suspect
    seen = max((each.time for each in finding.evidence if each.time), default=now)
    seen = max(seen, obj.created or seen)  # a slow node's clock can date a symptom before the object
    recorded = [change for change in past.changes_before(obj, seen) if change.path.startswith(path.partition(".")[0])]
    if recorded:
        latest = [change for change in recorded if change.time == recorded[-1].time]
        detail = f"{latest[0].manager or 'a write'} changed {listed(map(_described, latest), _MOST_CHANGES)}"
        return [Evidence("journal", obj.ref, latest[0].time, quoted(detail, 360))]
    writes = [
        (write.time, write)
        for write in obj.writes
        if write.time and write.time <= seen + _SAME_SECOND and write.owns(path)
    ]
    if not writes:
        return []
    time, write = max(writes, key=lambda pair: pair[0])
    fields = [each for each in write.paths() if each.startswith(path)]
    owned = listed(fields) if 0 < len(fields) <= _MOST_CHANGES else path
    verb = "created" if time == obj.created else "last written"
    return [from_field(obj, f"{verb} by {write.manager}, which manages {owned}", time)]


def _described(change: FieldChange) -> str:
    if change.old is None and change.new is None:
        return change.path
    old, new = ("unset" if value is None else value for value in (change.old, change.new))
    return f"{change.path} ({old} → {new})"


def with_recent_changes(
    ctx: Context, history: ObjectHistory, cause: Candidate
) -> tuple[Candidate, tuple[ObjectChange, ...]]:
    """The cause with what changed before it and the way back, and those changes."""
    cause = replace(cause, evidence=[*_preceding_write(cause, history, ctx.now), *cause.evidence])
    workload = cause.suspect.obj if cause.suspect and cause.is_fault else None
    if not workload or workload.group_kind != kinds.DEPLOYMENT or cause.place is Place.OUTGOING:
        return cause, ()
    pods = ctx.view.select(kinds.POD, workload.namespace, read_selector(workload, "spec.selector"))
    change = compare(workload, owned(ctx, workload, kinds.REPLICA_SET), pods, ctx.view.events(workload), ctx.now)
    if not change or not change.is_suspect():
        return cause, ()
    serving = counted(change.good.ready, "old pod") if change.good and change.is_held_up else ""
    effect = f"The rollout is held up, with {serving} still ready." if serving else ""
    if serving and cause.code in (Code.POD_AFFINITY_UNMET, Code.HOST_PORT_CONFLICT):
        effect = "The rollout keeps its old pods until a new one is ready; maxUnavailable 1 would free a place."
    steps = [*cause.next, *([] if cause.heals else commands(workload, change))]
    return replace(cause.causing(effect), next=steps), (change.change,)
