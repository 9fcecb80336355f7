"""One object's transitions, writes, events and gaps as rows in order of time."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from kubectl_ready.model.report import Item
from kubectl_ready.model.timeline import FieldChange, Gap, Milestone, PastEvent, Timeline, Transition
from kubectl_ready.model.times import DAWN, parse_time, short_duration
from kubectl_ready.model.wording import listed, shortened

_BURST = timedelta(seconds=2)
_MOST_FIELDS = 5
_LONGEST_VALUE, _LONGEST_MESSAGE = 60, 160


class Row(NamedTuple):
    """Its text is not yet clean."""

    time: datetime | None
    label: str
    text: str
    look: str = ""


def past_rows(item: Item, timeline: Timeline) -> list[Row]:
    shown: set[int] = set()
    placed: list[tuple[datetime, Row]] = []
    placed += [(row.time or DAWN, row) for row in map(_milestone_row, timeline.milestones) if row.label == "created"]
    reached = DAWN
    for transition in item.transitions:
        changes = [change for change in transition.changes if id(change) not in shown]
        shown.update(map(id, changes))
        # Transitions keep the order that they were seen in, even if a wrong clock dated them.
        reached = max(reached, transition.time or reached)
        placed += [(min(row.time or reached, reached), row) for row in _change_rows(changes)]
        placed.append((reached, _transition_row(transition)))
    placed += [(row.time or reached, row) for row in _change_rows(timeline.other_changes)]
    others = [
        *map(_event_row, _telling_events(item.transitions, timeline.other_events)),
        *(row for row in map(_milestone_row, timeline.milestones) if row.label != "created"),
        *map(_gap_row, timeline.gaps if timeline.recorded else ()),
    ]
    placed += [(row.time or DAWN, row) for row in others]
    return [row for _, row in sorted(placed, key=lambda pair: pair[0])]


def news_rows(item: Item, timeline: Timeline) -> list[Row]:
    """Under --watch a write is shown as it happens, and not again with the transition that follows."""
    return [
        *(_milestone_row(each) for each in timeline.milestones if each.kind == "created"),
        *_change_rows(timeline.other_changes),
        *map(_transition_row, item.transitions),
        *map(_event_row, timeline.other_events),
        *(_milestone_row(each) for each in timeline.milestones if each.kind != "created"),
    ]


def length(seconds: float) -> str:
    return f"{seconds * 1000:.0f}ms" if seconds < 0.9995 else short_duration(round(seconds))


def _transition_row(transition: Transition) -> Row:
    before, after = transition.before, transition.after or "removed"
    text = f"{before} → {after}" if before and before != after else f"still {after}" if before else f"→ {after}"
    if transition.reason:
        text += f" ({transition.reason})"
    if transition.duration_seconds:
        text += f" for {length(transition.duration_seconds)}{' so far' if transition.ongoing else ''}"
    if transition.source != "recorded":
        text += f" [from {'its status' if transition.source == 'status' else 'an event'}]"
    if transition.message and transition.good is not True:
        text += f": {shortened(transition.message, _LONGEST_MESSAGE)}"
    look = {True: "green", False: "red", None: "bold"}[transition.good]
    return Row(transition.time, transition.condition, text, look)


def _change_rows(changes: Iterable[FieldChange]) -> Iterator[Row]:
    for is_status, run in groupby(changes, lambda change: change.section == "status"):
        yield from (_status_rows if is_status else _write_rows)(run)


def _write_rows(changes: Iterable[FieldChange]) -> Iterator[Row]:
    for (time, manager), group in groupby(changes, lambda change: (change.time, change.manager)):
        write, by = list(group), f", by {manager}" if manager else ""
        for change in write[:_MOST_FIELDS]:
            origin = " [from managedFields]" if change.values == "unknown" else ""
            yield Row(time, "write", f"{_change_text(change)}{by}{origin}", "cyan")
        if len(write) > _MOST_FIELDS:
            yield Row(time, "write", f"and {len(write) - _MOST_FIELDS} more fields{by}", "cyan")


def _status_rows(changes: Iterable[FieldChange]) -> Iterator[Row]:
    """A controller updates a status in bursts. Each burst is one row, with what it changed in the end."""
    bursts: list[list[FieldChange]] = []
    for change in changes:
        if not bursts or (change.time or DAWN) - (bursts[-1][0].time or DAWN) > _BURST:
            bursts.append([])
        bursts[-1].append(change)
    for burst in bursts:
        net: dict[str, FieldChange] = {}
        for change in burst:
            net[change.path] = replace(change, old=net.get(change.path, change).old)
        changed = [change for change in net.values() if change.old != change.new or change.values == "hidden"]
        telling = [change for change in changed if not parse_time(change.new or change.old)] or changed
        if telling:
            fields = listed(_change_text(change).removeprefix("status.") for change in telling)
            yield Row(burst[-1].time, "status", fields, "dim")


def _change_text(change: FieldChange) -> str:
    if change.values == "unknown":
        return f"something in {change.subject}"
    if change.values == "hidden":
        return f"{change.subject} changed (values are not kept)"
    return f"{change.subject}: {_value(change.old)} → {_value(change.new)}"


def _value(value: object) -> str:
    if value is None:
        return "<none>"
    text = value if isinstance(value, str) and value.strip() else json.dumps(value, ensure_ascii=False, default=str)
    return shortened(text, _LONGEST_VALUE)


def _telling_events(transitions: Sequence[Transition], others: Sequence[PastEvent]) -> list[PastEvent]:
    """Without those that only repeat their transition, and with each run of one event as its latest."""
    events = {id(event): event for transition in transitions for event in transition.events}
    for transition in transitions:
        for event in transition.events:
            is_echo = (event.reason, event.message) == (transition.reason, transition.message)
            if is_echo and transition.source == "recorded":
                events.pop(id(event), None)
    in_order = sorted([*events.values(), *others], key=lambda event: event.time or DAWN)
    times = sorted(transition.time for transition in transitions if transition.time)
    runs = groupby(in_order, lambda event: (event.reason, event.message, bisect_right(times, event.time or DAWN)))
    return [list(run)[-1] for _, run in runs]


def _event_row(event: PastEvent) -> Row:
    repeats = f" ×{event.count}" if event.count > 1 else ""
    if repeats and event.time and event.first_time and event.first_time < event.time:
        repeats += f" in {short_duration((event.time - event.first_time).total_seconds())}"
    text = f"{event.reason}{repeats}: {shortened(event.message, _LONGEST_MESSAGE)}"
    is_warning = event.type == "Warning"
    return Row(event.time, "warning" if is_warning else "event", text, "yellow" if is_warning else "dim")


def _milestone_row(milestone: Milestone) -> Row:
    detail = milestone.detail.removeprefix(f"{milestone.kind} ")
    return Row(milestone.time, milestone.kind, "" if detail == milestone.kind else detail)


def _gap_row(gap: Gap) -> Row:
    lasting = f" for {length((gap.end - gap.start).total_seconds())}" if gap.start else ""
    outcome = "; it caught up, so nothing is missing" if gap.caught_up else ""
    return Row(gap.start, "gap", f"not seen{lasting}: {shortened(gap.reason, _LONGEST_MESSAGE)}{outcome}", "yellow")
