"""Cuts a merged down to what `history` reports."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import TypeVar

from msgspec.structs import replace

from kubectl_ready.history.flaps import LEAD
from kubectl_ready.history.merging import MergedHistory
from kubectl_ready.history.observations import Departure, Track
from kubectl_ready.history.pairing import Paired
from kubectl_ready.model.timeline import FieldChange, Milestone, PastEvent, Timeline, Transition

MOST_CHANGES, MOST_EVENTS = 50, 20

Dated = TypeVar("Dated", FieldChange, PastEvent, Transition, Milestone)


def _from(since: datetime | None, entries: Iterable[Dated]) -> list[Dated]:
    return [entry for entry in entries if since is None or entry.time is None or entry.time >= since]


def narrowed(merged: MergedHistory, since: datetime | None) -> MergedHistory:
    if since is None:
        return merged
    transitions, changes, events = merged.paired
    gaps = [replace(gap, start=max(gap.start or since, since)) for gap in merged.gaps if gap.end > since]
    shown = [_without_distant_past(each, since) for each in _from(since, transitions)]
    return MergedHistory(merged.track, Paired(shown, _from(since, changes), _from(since, events)), gaps)


def _without_distant_past(transition: Transition, since: datetime) -> Transition:
    """What led straight up to it stays, even from before `since`."""
    earliest = min(since, (transition.time or since) - LEAD)
    changes, events = _from(earliest, transition.changes), _from(earliest, transition.events)
    return replace(transition, changes=tuple(changes), events=tuple(events))


def capped(transition: Transition) -> Transition:
    changes, events = _latest_changes(transition.changes), transition.events[-MOST_EVENTS:]
    omitted = len(transition.changes) + len(transition.events) - len(changes) - len(events)
    return replace(transition, changes=changes, events=events, omitted=omitted) if omitted else transition


def _latest_changes(changes: Sequence[FieldChange]) -> tuple[FieldChange, ...]:
    """A busy status must not crowd out the one edit that matters."""
    if len(changes) <= MOST_CHANGES:
        return tuple(changes)
    ranked = sorted(range(len(changes)), key=lambda place: (changes[place].section != "status", place))
    return tuple(changes[place] for place in sorted(ranked[-MOST_CHANGES:]))


def timeline_of(
    merged: MergedHistory, milestones: Iterable[Milestone], since: datetime | None, now: datetime
) -> Timeline:
    track, (transitions, changes, events), gaps = narrowed(merged, since)
    earlier = {
        transition.condition: replace(transition, changes=(), events=())
        for transition in merged.paired.transitions
        if since and transition.time and transition.time < since
    }
    shown_changes, shown_events = _latest_changes(changes), tuple(events[-MOST_EVENTS:])
    return Timeline(
        track.uid,
        recorded=bool(track.stretches) or any(transition.source == "recorded" for transition in transitions),
        start=since or _start(track, transitions),
        end=track.gone or now,
        earlier=tuple(earlier.values()),
        gaps=tuple(gaps),
        milestones=tuple(sorted(_from(since, [*_life(track), *milestones]), key=lambda each: each.time)),
        other_changes=shown_changes,
        other_events=shown_events,
        omitted=len(changes) + len(events) - len(shown_changes) - len(shown_events),
    )


def _start(track: Track, transitions: Sequence[Transition]) -> datetime | None:
    """Where the recording starts, since a condition that is months old would squeeze all else into one cell."""
    times = [stretch.start for stretch in track.stretches] or [each.time for each in transitions if each.time]
    return min(times, default=track.created)


def _life(track: Track) -> Iterator[Milestone]:
    if track.created:
        yield Milestone(track.created, "created", "created")
    if track.gone:
        yield departure_milestone(track.gone, track.departure)


def departure_milestone(time: datetime, departure: Departure | None) -> Milestone:
    wordings = {"deleted": "deleted", "unselected": "deleted, or no longer matching the selector"}
    return Milestone(time, "deleted", wordings.get(departure or "", "found to be gone"))
