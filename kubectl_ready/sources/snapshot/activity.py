"""When objects last changed, as far as they tell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime

from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import parse_time

# Only what dates something that has happened. A deletionTimestamp or an expiry lies ahead.
_CONDITION_TIMES = ("lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime", "lastProbeTime")
_CONTAINER_TIMES = ("state.running.startedAt", "state.terminated.finishedAt", "lastState.terminated.finishedAt")
_TIMES_IN_LISTS = (
    ("status.conditions", _CONDITION_TIMES),
    ("status.containerStatuses", _CONTAINER_TIMES),
    ("status.initContainerStatuses", _CONTAINER_TIMES),
)
_TIMES_OF_KIND = {
    "Event": ("firstTimestamp", "lastTimestamp", "deprecatedLastTimestamp", "eventTime", "series.lastObservedTime"),
    "Lease": ("spec.renewTime",),
    "Job": ("status.startTime", "status.completionTime"),
    "CronJob": ("status.lastScheduleTime", "status.lastSuccessfulTime"),
}


def newest_activity(objects: Iterable[KubeObject]) -> datetime | None:
    """A time from a node or controller, whose clock may be off, counts unless the API server dated that same write."""
    newest = None
    for obj in objects:
        written = (entry.time("time") for entry in obj.metadata.each("managedFields"))
        newest = max(filter(None, (newest, obj.created, *written)), default=None)
        for path, moment in _reported_times(obj):
            if moment and (newest is None or moment > newest) and not obj.last_write(path):
                newest = moment
    return newest


def _reported_times(obj: KubeObject) -> Iterator[tuple[str, datetime | None]]:
    for path in _TIMES_OF_KIND.get(obj.kind, ()):
        yield path, obj.time(path)
    for path, fields in _TIMES_IN_LISTS:
        for entry in obj.each(path):
            for field in fields:
                if value := entry.value(field):
                    yield path, parse_time(value)
