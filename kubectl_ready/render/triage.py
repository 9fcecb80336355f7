"""`explain` with no target, on one screen. Every cause gets a line, and the worst ones get the room that is left."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.model.report import CauseGroup, Report
from kubectl_ready.model.wording import counted
from kubectl_ready.render.explanation import groups_in_full, overview_lines
from kubectl_ready.render.phrases import PARTS, affected, count_lines, headline, remarks
from kubectl_ready.render.text import Style, clean
from kubectl_ready.render.triage_entry import SCREEN_COLUMNS, TriageEntry, wrapped

UNJUDGED = "NoStatus"
"""The code of the warning that closes a triage."""

_SCREEN_LINES = 38  # of 40, less the prompt and the note that dates a snapshot
_NARROWEST = 50
_LEADING_CAUSES = 3
_MOST_HEADLINES = 8
_MOST_REMARKS = 3
_LONGEST_FILE_FLAGS = 40


def triage_lines(report: Report, style: Style, flags: Sequence[str] = (), wide: bool = False) -> list[str]:
    """`flags` are the words with which a further command reaches the same cluster or file."""
    if not report.examined:
        return []
    unjudged = [clean(each.message[:1].upper() + each.message[1:]) for each in report.warnings if each.code == UNJUDGED]
    if wide:
        return overview_lines(report, style, wide) + [
            line for text in unjudged for line in ("", *style.wrapped("", text))
        ]
    screen = replace(style, width=max(_NARROWEST, min(style.width or SCREEN_COLUMNS, SCREEN_COLUMNS)))
    groups = [group for group in report.groups if group.impact != "leftover" or len(report.groups) == 1]
    closing = _closing(report, [group for group in report.groups if group not in groups], unjudged, screen)
    room = _SCREEN_LINES - len(closing) - sum(each.code != UNJUDGED for each in report.warnings)
    # A lone cause has nothing to share the screen with.
    if len(groups) <= 1 or (len(groups) <= _LEADING_CAUSES and len(_in_full(report, groups, screen)) <= room):
        return _in_full(report, groups, style) + closing
    top = [*count_lines(report, screen), ""]
    # Paths can be long, and a command without them only reads. The flags of a connection are never left out.
    is_abridged = "--from=-" in flags or (
        any(flag.startswith("--from=") for flag in flags) and len(" ".join(flags)) > _LONGEST_FILE_FLAGS
    )
    entries = [
        TriageEntry(group, number, report.now, screen, () if is_abridged else flags)
        for number, group in enumerate(groups, 1)
    ]
    lines, hidden = _fitted(entries, room - len(top) - 2)
    hints = [
        f"{counted(hidden, 'lesser cause')} did not fit." if hidden else "",
        "Give each command the same --from." if is_abridged else "",
        "-o wide shows everything.",
    ]
    return [*top, *lines, "", *wrapped(" ".join(filter(None, hints)), screen), *closing[1:]]


def _in_full(report: Report, groups: Sequence[CauseGroup], style: Style) -> list[str]:
    subjects = {group.cause.path[0] for group in groups}
    told = [item for item in report.items if item.object.kind not in PARTS or item.object in subjects]
    shown = told if len(told) <= _MOST_HEADLINES and groups else []
    headlines = [f"  {headline(item, report.now, style)}" for item in shown]
    return count_lines(report, style) + headlines + groups_in_full(groups, report.now, style)


def _closing(report: Report, leftovers: Sequence[CauseGroup], unjudged: Sequence[str], style: Style) -> list[str]:
    told = [f"{lead}{item.object}: {text}" for item in report.items for lead, text in remarks(item)]
    lines = [line for text in told[:_MOST_REMARKS] for line in wrapped(clean(text), style, most=2)]
    if leftovers:
        names = affected((ref for group in leftovers for ref in group.affected), 3)
        lines += wrapped(clean(f"Leftovers that hurt nobody (-o wide says more): {names}."), style, most=1)
    lines += [line for text in unjudged for line in wrapped(text, style, most=1)]
    return ["", *lines] if lines else []


def _fitted(entries: Sequence[TriageEntry], room: int) -> tuple[list[str], int]:
    """The lines, and how many causes they leave out."""
    forms = [entry.forms() for entry in entries[: max(room, _LEADING_CAUSES)]]
    if sum(len(each[-1]) + 1 for each in forms) <= room + 1:
        return [line for each in forms for line in ("", *each[-1])][1:], 0
    # The leading causes keep their three lines even if that hides the last ones.
    blocks = [each[2 if place < _LEADING_CAUSES else 0] for place, each in enumerate(forms)]
    while len(blocks) > _LEADING_CAUSES and sum(map(len, blocks)) > room:
        blocks.pop()
    for level in range(1, len(forms[0])):
        for place, block in enumerate(blocks):
            if level <= 2 and place < _LEADING_CAUSES:
                continue
            if sum(map(len, blocks)) - len(block) + len(forms[place][level]) > room:
                break
            blocks[place] = forms[place][level]
    return [line for block in blocks for line in block], len(entries) - len(blocks)
