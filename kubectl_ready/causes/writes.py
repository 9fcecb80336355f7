"""Pairs a fault with the write that came before it."""

from __future__ import annotations

from datetime import datetime, timedelta

from kubectl_ready.causes.citing import from_field, quoted
from kubectl_ready.causes.finding import Finding
from kubectl_ready.history.diffs import Flattened, field_change
from kubectl_ready.history.object_history import ObjectHistory
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.timeline import FieldChange
from kubectl_ready.model.wording import listed

_MOST_CHANGES = 3
_SAME_SECOND = timedelta(seconds=2)


def preceding_write(finding: Finding, past: ObjectHistory, now: datetime) -> list[Evidence]:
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


def changes_between(old: Fields, new: Fields) -> list[str]:
    """How one pod template differs from another, as far as can be told without the values that are never stored."""
    before, after = (Flattened(KubeObject(each.raw)).fields for each in (old, new))
    return [
        _described(field_change(path, before.get(path), after.get(path), None, None))
        for path in sorted(before.keys() | after.keys(), key=lambda path: (not path.endswith(".image"), path))
        if before.get(path) != after.get(path) and "pod-template-hash" not in path
    ]
