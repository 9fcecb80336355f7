"""An explanation as text: the cause first, then the path to it, the evidence and what to do."""

from __future__ import annotations

from collections import Counter
from datetime import datetime

from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Cause, CauseGroup, Item, Report, State
from kubectl_ready.model.times import ago, short_duration
from kubectl_ready.model.wording import counted, listed
from kubectl_ready.render.text import Style, clean

_SCREEN_LINES = 50
_MOST_GROUPS = 12
_LAST_KINDS = {"ReplicaSet": 1, "Pod": 2}  # what people know by name comes first
_MOST_HEADLINES = 8


def explanation_lines(report: Report, style: Style) -> list[str]:
    if len(report.items) == 1:
        return _item(report.items[0], report.now, style)
    return _overview(report, style) if report.examined else []


def _headline(item: Item, style: Style) -> str:
    is_share = item.desired_count and (item.ready_count or 0) <= item.desired_count
    counts = f" ({item.ready_count}/{item.desired_count} ready)" if is_share else ""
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
        lines += ["", *_summary(item.causes[0], "Cause", style), *_details(item.causes[0], now, style)]
    extras = [(_label("Also", cause), cause.summary) for cause in item.causes[1:]] + _remarks(item)
    if extras:
        lines += ["", *(line for lead, text in extras for line in style.wrapped(lead, clean(text), "bold"))]
    return lines


def _remarks(item: Item) -> list[tuple[str, str]]:
    flapping = [("Flapping: ", item.flapping.summary)] if item.flapping else []
    return flapping + [("Note: ", note) for note in item.notes]


def _label(word: str, cause: Cause) -> str:
    return f"{word} (inferred): " if cause.confidence == "inferred" else f"{word}: "


def _summary(cause: Cause, word: str, style: Style) -> list[str]:
    return style.wrapped(_label(word, cause), clean(cause.summary), "bold")


def _details(cause: Cause, now: datetime, style: Style) -> list[str]:
    lines = []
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
    rows = list(zip(names, cause.path_notes, strict=True))
    if style.width and 2 + width + max(map(len, cause.path_notes)) >= style.width:
        return [line for name, note in rows for line in _narrow_row(name, clean(note), style)]
    return [f"  {name.ljust(width)}{style.paint(clean(note), 'dim')}".rstrip() for name, note in rows]


def _narrow_row(name: str, note: str, style: Style) -> list[str]:
    """Unaligned, with the note underneath if it does not fit beside."""
    if not note or len(name) + len(note) + 4 < (style.width or 0):
        return [f"  {name}  {style.paint(note, 'dim')}".rstrip()]
    indent = " " * (len(name) - len(name.lstrip(" └─")) + 4)
    return [f"  {name}", *(style.paint(line, "dim") for line in style.wrapped(indent, note))]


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
        if style.width and len(lines[0]) >= style.width:
            lines = [f"Not Ready: {len(unready):,} of {among}", f"({tally}){causes}."]
        is_open = any(group.cause.failing or group.cause.code == "Undetermined" for group in report.groups)
        if report.groups and not (is_open or report.partial or report.warnings or states.keys() - {State.PROGRESSING}):
            lines.append("No fault was found.")
    if len(report.items) <= _MOST_HEADLINES:
        lines += [f"  {_headline(item, style)}" for item in report.items]
    lines += _groups(report, style, _SCREEN_LINES - len(lines) - 2)
    remarks = [(lead, f"{item.object}: {text}") for item in report.items for lead, text in _remarks(item)]
    shown = [line for lead, text in remarks[:_MOST_HEADLINES] for line in style.wrapped(lead, clean(text), "bold")]
    return lines + ([""] if shown else []) + shown


def _groups(report: Report, style: Style, room: int) -> list[str]:
    """The first in full, and so the next ones while the screen has room. The rest get their summary."""
    shown, hidden = report.groups[:_MOST_GROUPS], report.groups[_MOST_GROUPS:]
    blocks = [_group(group, number, style) for number, group in enumerate(shown, 1)]
    for number, group in enumerate(shown):
        details = _details(group.cause, report.now, style)
        if number and sum(len(block) + 1 for block in blocks) + len(details) > room:
            more = f"Not shown: {counted(len(hidden), 'narrower cause')}. " if hidden else ""
            hint = f"{more}For evidence and next steps, explain an affected object. -o json has it all."
            blocks.append(style.wrapped("", hint))
            break
        blocks[number] += details
    return [line for block in blocks for line in ("", *block)]


def _group(group: CauseGroup, number: int, style: Style) -> list[str]:
    by_kind: dict[str, list[Ref]] = {}
    for ref in sorted(group.affected, key=lambda ref: _LAST_KINDS.get(ref.kind, 0)):
        by_kind.setdefault(ref.kind, []).append(ref)
    parts = [
        part
        for kind, refs in by_kind.items()
        for part in (map(str, refs) if len(refs) <= (1 if kind in _LAST_KINDS else 2) else [f"{len(refs):,} × {kind}"])
    ]
    return _summary(group.cause, f"Cause {number}", style) + style.wrapped("Affects: ", clean(listed(parts, 5)), "bold")
