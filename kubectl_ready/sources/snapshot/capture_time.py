"""When an archive was collected, by what it records and by what its objects show."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import parse_time
from kubectl_ready.sources.snapshot.layouts import Layout

_GO_TIME = r"(?m)^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(?:\.\d+)? ([+-]\d\d)(\d\d)"
_ZONE_STEP = timedelta(minutes=30)
_WIDEST_ZONE = timedelta(hours=14, minutes=30)
_HEARTBEAT_PERIOD = timedelta(minutes=10)


class RecordedTime(NamedTuple):
    time: datetime
    is_local: bool = False
    """It was written with no zone, on a machine that may be anywhere, and is held as if it were UTC."""


def times_in_file(data: bytes) -> list[RecordedTime]:
    """Lines as Go prints a time, such as `2025-11-18 10:00:00.41 +0000 UTC m=+4.2`."""
    found = re.findall(_GO_TIME, data.decode(errors="replace"))
    times = (parse_time(f"{day}T{clock}{hours}:{minutes}") for day, clock, hours, minutes in found)
    return [RecordedTime(time) for time in times if time]


def time_in_name(layout: Layout, path: str) -> RecordedTime | None:
    if found := layout.time_in_name and re.findall(layout.time_in_name, path):
        year, month, day, hour, minute, second = map(int, found[-1])
        with contextlib.suppress(ValueError):
            moment = datetime(year, month, day, hour, minute, second, tzinfo=timezone.utc)
            return RecordedTime(moment, layout.time_is_local)
    return None


def end_of_capture(
    recorded: Sequence[RecordedTime], activity: datetime | None, nodes: Iterable[KubeObject]
) -> datetime | None:
    """The last recorded time, or None if the objects show a later one: a name tells only when collecting began."""
    has_heartbeats = any((ready := node.condition("Ready")) and ready.fields.has("lastHeartbeatTime") for node in nodes)
    times = []
    for time, is_local in recorded:
        if is_local and activity and has_heartbeats and abs(time - activity) <= _WIDEST_ZONE:
            # A node reports every few minutes, so the zone is the one that puts the time near the newest activity.
            latest = activity + _HEARTBEAT_PERIOD
            time = latest - (latest - time) % _ZONE_STEP
        times.append(time)
    end = max(times, default=None)
    return end if end and (not activity or end >= activity) else None
