"""An explanation as text: the cause first, then the path to it, the evidence and what to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Cause, CauseGroup, Item, Report, State
from kubectl_ready.model.times import ago, short_duration
from kubectl_ready.model.wording import counted, listed
from kubectl_ready.render.text import Style, clean

_GROUPS_IN_FULL = 5
_MOST_GROUPS = 30
_MOST_HEADLINES = 8


def explanation_lines(report: Report, style: Style) -> list[str]:
    if len(report.items) == 1:
        return _item(report.items[0], report.now, style)
    return _overview(report, style) if report.examined else []


def _headline(item: Item, style: Style) -> str:
    counts = f" ({item.ready_count}/{item.desired_count} ready)" if item.desired_count else ""
    since = item.since_seconds
    lasted = "" if since is None else f" for {short_duration(since)}"
    if since is not None and since < 0:
        lasted = f" since a time {short_duration(-since)} ahead"
    return (
        f"{style.paint(clean(str(item.object)), 'bold')} is {style.state(item.state.value, item.state)}{counts}{lasted}"
    )


def _item(item: Item, now: datetime, style: Style) -> list[str]:
    lines = [_headline(item, style)]
    if item.causes:
        lines += ["", *_cause(item.causes[0], "Cause", now, style)]
    extras = [(_label("Also", cause), cause.summary) for cause in item.causes[1:]] + _remarks(item)
    if extras:
        lines += ["", *(line for lead, text in extras for line in style.wrapped(lead, clean(text), "bold"))]
    return lines


def _remarks(item: Item) -> list[tuple[str, str]]:
    flapping = [("Flapping: ", item.flapping.summary)] if item.flapping else []
    return flapping + [("Note: ", note) for note in item.notes]


def _label(word: str, cause: Cause) -> str:
    return f"{word} (inferred): " if cause.confidence == "inferred" else f"{word}: "


def _cause(cause: Cause, word: str, now: datetime, style: Style, more: Sequence[str] = ()) -> list[str]:
    lines = [*style.wrapped(_label(word, cause), clean(cause.summary), "bold"), *more]
    if len(cause.path) > 1:
        lines += ["", *_tree(cause, style)]
    if cause.evidence:
        lines += ["", style.paint("Evidence", "bold"), *_evidence(cause, now, style)]
    if cause.next:
        lines += ["", style.paint("Next", "bold"), *(f"  {clean(step)}" for step in cause.next)]
    return lines


def _short(ref: Ref, namespace: str | None) -> str:
    return clean(f"{ref.kind}/{ref.name}" if ref.namespace in (None, namespace) else f"{ref.kind} {ref.full_name}")


def _tree(cause: Cause, style: Style) -> list[str]:
    home = cause.path[0].namespace
    names = [f"{'   ' * (depth - 1)}{'└─ ' * bool(depth)}{_short(ref, home)}" for depth, ref in enumerate(cause.path)]
    width = max(map(len, names)) + 3
    rows = zip(names, cause.path_notes, strict=True)
    return [f"  {name.ljust(width)}{style.paint(clean(note), 'dim')}".rstrip() for name, note in rows]


def _evidence(cause: Cause, now: datetime, style: Style) -> list[str]:
    times = [ago(each.time, now) if each.time else "-" for each in cause.evidence]
    time_width, source_width = max(map(len, times)), max(len(each.source) for each in cause.evidence)
    is_one_object = len({each.object for each in cause.evidence} | {cause.object}) == 1
    lines = []
    for time, each in zip(times, cause.evidence, strict=True):
        subject = "" if is_one_object else f"{each.object.kind}/{each.object.name}: "
        lead = f"  {time.ljust(time_width)}  {each.source.ljust(source_width)}  "
        lines += style.wrapped(lead, clean(subject + each.detail), "dim")
    return lines


def _overview(report: Report, style: Style) -> list[str]:
    unready = [item for item in report.items if item.state is not State.READY]
    states = Counter(item.state for item in unready)
    tally = ", ".join(f"{number:,} {style.state(state.value, state)}" for state, number in states.most_common())
    among = counted(report.examined or 0, "object") + (" that could be read" if report.partial else "")
    if not unready:
        lines = [f"Nothing is wrong among {among}." if not report.groups else f"All {among} are Ready."]
    else:
        causes = f", from {counted(len(report.groups), 'cause')}" if report.groups else ""
        lines = [f"Not Ready: {len(unready):,} of {among} ({tally}){causes}."]
    if len(report.items) <= _MOST_HEADLINES:
        lines += [f"  {_headline(item, style)}" for item in report.items]
    for number, group in enumerate(report.groups[:_MOST_GROUPS], 1):
        lines += ["", *_group(group, number, report.now, style)]
    if len(report.groups) > _MOST_GROUPS:
        lines += ["", f"And {counted(len(report.groups) - _MOST_GROUPS, 'narrower cause')}: -o json has them all."]
    remarks = [(lead, f"{item.object}: {text}") for item in report.items for lead, text in _remarks(item)]
    shown = [line for lead, text in remarks[:_MOST_HEADLINES] for line in style.wrapped(lead, clean(text), "bold")]
    return lines + ([""] if shown else []) + shown


def _group(group: CauseGroup, number: int, now: datetime, style: Style) -> list[str]:
    by_kind: dict[str, list[Ref]] = {}
    for ref in group.affected:
        by_kind.setdefault(ref.kind, []).append(ref)
    parts = (str(refs[0]) if len(refs) == 1 else f"{len(refs):,} × {kind}" for kind, refs in by_kind.items())
    affects = style.wrapped("Affects: ", clean(listed(parts, 5)), "bold")
    if number <= _GROUPS_IN_FULL:
        return _cause(group.cause, f"Cause {number}", now, style, affects)
    return style.wrapped(_label(f"Cause {number}", group.cause), clean(group.cause.summary), "bold") + affects
