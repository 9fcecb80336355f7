"""A rise in a workload's replicas, which can take it past a quota or the room on its nodes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import timedelta

from kubectl_ready.changes.onset import Onset
from kubectl_ready.model.events import Event
from kubectl_ready.model.field_change import FieldChange
from kubectl_ready.model.object_change import ObjectChange
from kubectl_ready.model.objects import KubeObject

REPLICAS = "spec.replicas"

# Kubernetes has written both "to 5 from 2" and "from 2 to 5".
_SCALED = re.compile(r"Scaled (up|down) replica set (\S+)(?=.* from (\d+))(?=.* to (\d+))")
_SAME_WRITE = timedelta(seconds=5)
_SAME_ROLLOUT = timedelta(minutes=10)


def scale_up(
    workload: KubeObject, onset: Onset, events: Sequence[Event], recorded: Sequence[FieldChange]
) -> ObjectChange | None:
    """From the journal, or else from a Deployment's events."""
    exact = [each for each in recorded if each.path == REPLICAS and onset.follows(each.time)]
    change = exact[-1] if exact else _announced(workload, events)
    if not change or not onset.follows(change.time):
        return None
    is_rise = isinstance(change.old, int) and isinstance(change.new, int) and change.old < change.new
    return ObjectChange(workload.ref, change.time, change.manager, (change,)) if is_rise else None


def _announced(workload: KubeObject, events: Sequence[Event]) -> FieldChange | None:
    steps = [(each.last, match) for each in events if each.last and (match := _SCALED.search(each.message))]
    if not steps:
        return None
    time, last = max(steps, key=lambda step: (step[0], int(step[1][4])))
    old, new = int(last[3]), int(last[4])
    # A rollout scales too, but it starts from 0 and takes turns with another ReplicaSet.
    is_rollout = not old or any(match[2] != last[2] and time - when < _SAME_ROLLOUT for when, match in steps)
    if is_rollout or new != workload.spec.integer("replicas"):
        return None
    # A write through the scale subresource has no time.
    writers = [
        write.manager
        for write in workload.writes
        if write.owns(REPLICAS) and (not write.time or write.time >= time - _SAME_WRITE)
    ]
    return FieldChange(REPLICAS, old, new, writers[0] if writers else None, time)
