"""When objects last changed, as far as they tell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import DAWN, FUTURE_TOLERANCE_SECONDS, parse_time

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
_NODE_FIELDS = {"Event": "source.host", "Lease": "metadata.name", "Node": "metadata.name", "Pod": "spec.nodeName"}


def newest_activity(objects: Iterable[KubeObject]) -> datetime | None:
    """A time from a node or controller, whose clock may be off, counts unless the API server dated that same write."""
    newest, objects = None, list(objects)
    leads = _leads(objects)
    for obj in objects:
        lead = leads.get(_clock_of(obj), timedelta()) if leads else timedelta()
        written = (entry.time("time") for entry in obj.metadata.each("managedFields"))
        newest = max(filter(None, (newest, obj.created, *written)), default=None)
        for path, moment in _reported_times(obj):
            if moment and (newest is None or moment - newest > lead) and not obj.last_write(path):
                newest = moment - min(lead, moment - DAWN)
    return newest


def _leads(objects: Iterable[KubeObject]) -> dict[str, timedelta]:
    """How fast each node's clock is, by its events: the server dates their creation, even with no managedFields."""
    leads: dict[str, timedelta] = {}
    for event in (obj for obj in objects if obj.kind == "Event"):
        first, created, node = event.time("firstTimestamp"), event.created, _clock_of(event)
        if node and first and created and (first - created).total_seconds() >= FUTURE_TOLERANCE_SECONDS:
            leads[node] = max(leads.get(node, timedelta()), first - created)
    return leads


def _clock_of(obj: KubeObject) -> str:
    """The node that dates it, if one does."""
    return obj.text(_NODE_FIELDS[obj.kind]) if obj.kind in _NODE_FIELDS else ""


def _reported_times(obj: KubeObject) -> Iterator[tuple[str, datetime | None]]:
    for path in _TIMES_OF_KIND.get(obj.kind, ()):
        yield path, obj.time(path)
    for path, fields in _TIMES_IN_LISTS:
        for entry in obj.each(path):
            for field in fields:
                if value := entry.value(field):
                    yield path, parse_time(value)
