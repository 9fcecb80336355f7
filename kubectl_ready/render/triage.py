"""`explain` with no target, on one screen. Every cause gets a line, and the worst ones get the room that is left."""

from __future__ import annotations

import re
import shlex
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from kubectl_ready.model.object_change import sentence
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import CauseGroup, Report
from kubectl_ready.model.times import seconds_since, short_duration
from kubectl_ready.model.wording import counted
from kubectl_ready.render.explanation import groups_in_full, overview_lines
from kubectl_ready.render.phrases import affected, count_lines, headline, remarks
from kubectl_ready.render.text import Style, clean

UNJUDGED = "NoStatus"
"""The code of the warning that closes a triage."""
IMPACTS = {"traffic": "Traffic lost", "capacity": "Capacity lost", "rollout": "Rollout stuck"}

_SCREEN_LINES = 38  # of 40, less the prompt and the note that dates a snapshot
_SCREEN_COLUMNS = 120
_NARROWEST = 50
_LEADING_CAUSES = 3
_MOST_HEADLINES = 8
_MOST_REMARKS = 3
_LONGEST_FILE_FLAGS = 40
_ASIDE = re.compile(r" \([^()]*\)")
_INDENT = "    "
_WORKLOADS = ("Deployment", "DaemonSet", "ReplicaSet", "Job", "CronJob")
_PLAIN_GROUPS = ("", "apps", "batch", "autoscaling", "policy", "networking.k8s.io", "storage.k8s.io")


def triage_lines(report: Report, style: Style, flags: Sequence[str] = (), wide: bool = False) -> list[str]:
    """`flags` are the words with which a further command reaches the same cluster or file."""
    if not report.examined:
        return []
    unjudged = [clean(each.message[:1].upper() + each.message[1:]) for each in report.warnings if each.code == UNJUDGED]
    if wide:
        return overview_lines(report, style, wide) + [
            line for text in unjudged for line in ("", *style.wrapped("", text))
        ]
    screen = replace(style, width=max(_NARROWEST, min(style.width or _SCREEN_COLUMNS, _SCREEN_COLUMNS)))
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
        _Entry(group, number, report.now, screen, () if is_abridged else flags)
        for number, group in enumerate(groups, 1)
    ]
    lines, hidden = _fitted(entries, room - len(top) - 2)
    hints = [
        f"{counted(hidden, 'lesser cause')} did not fit." if hidden else "",
        "Give each command the same --from." if is_abridged else "",
        "-o wide shows everything.",
    ]
    return [*top, *lines, "", *_wrapped(" ".join(filter(None, hints)), screen), *closing[1:]]


def _in_full(report: Report, groups: Sequence[CauseGroup], style: Style) -> list[str]:
    shown = report.items if len(report.items) <= _MOST_HEADLINES and groups else ()
    headlines = [f"  {headline(item, style)}" for item in shown]
    return count_lines(report, style) + headlines + groups_in_full(groups, report.now, style)


def _closing(report: Report, leftovers: Sequence[CauseGroup], unjudged: Sequence[str], style: Style) -> list[str]:
    told = [f"{lead}{item.object}: {text}" for item in report.items for lead, text in remarks(item)]
    lines = [line for text in told[:_MOST_REMARKS] for line in _wrapped(clean(text), style, most=2)]
    if leftovers:
        names = affected((ref for group in leftovers for ref in group.affected), 3)
        lines += _wrapped(clean(f"Leftovers that hurt nobody (-o wide says more): {names}."), style, most=1)
    lines += [line for text in unjudged for line in _wrapped(text, style, most=1)]
    return ["", *lines] if lines else []


def _fitted(entries: Sequence[_Entry], room: int) -> tuple[list[str], int]:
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


def _wrapped(text: str, style: Style, most: int | None = None, lead: int = 0) -> list[str]:
    """Off a terminal too, since a screen is what a triage is for."""
    width = (style.width or _SCREEN_COLUMNS) - 1 - lead
    return textwrap.wrap(text, width, max_lines=most, placeholder=" …", break_on_hyphens=False) or [""]


@dataclass
class _Entry:
    group: CauseGroup
    number: int
    now: datetime
    style: Style
    flags: Sequence[str]

    def forms(self) -> list[list[str]]:
        """In one line, in two, in three, with its summary whole, and with nothing cut."""
        cause = self.group.cause
        summary = clean(("(inferred) " if cause.confidence == "inferred" else "") + self._summary())
        change = clean(self._change())
        command = self._command()
        brief = self._cut(summary)
        facts = self._facts(change, beside=0)
        beside = self._facts(change, beside=len(command[0]) + 2)
        is_beside = len(command) == 1 and len(beside) + len(command[0]) + 2 <= self._width
        shared, apart, is_long = [f"{beside}  {command[0]}"], [facts, *command], len(summary) > self._width
        whole_facts = self._wrap(f"{self._impact()}: {clean(affected(self.group.affected))}. {change}")
        forms = [
            self._cut(self._alone(summary)),
            [*brief, *(shared if is_beside else apart)],
            [*self._cut(summary, 2), *shared] if is_beside and is_long and not change else [*brief, *apart],
            [*self._wrap(summary), *apart],
            [*self._wrap(summary), *whole_facts, *command],
        ]
        number = self.style.paint(f"{self.number:>2}.".ljust(len(_INDENT)), "bold")
        return [[number + form[0], *(_INDENT + line for line in form[1:])] for form in forms]

    @property
    def _width(self) -> int:
        return (self.style.width or _SCREEN_COLUMNS) - 1 - len(_INDENT)

    @property
    def _subject(self) -> Ref:
        """The object whose own explanation shows this cause."""
        return self.group.cause.path[0]

    def _change(self) -> str:
        changed = self.group.cause.changed
        return sentence(changed[0], self.now) if changed else ""

    def _summary(self) -> str:
        """A workload's pods have long names that say nothing, and the next line names the workload and the change."""
        summary = self.group.cause.summary
        summary = summary.replace(f" {self._change()}", "") if self._change() else summary
        for ref in self.group.cause.path[1:]:
            if ref.kind == "Pod" and self._subject.kind in _WORKLOADS and ref.name.startswith(self._subject.name):
                summary = summary.replace(f" of {ref} ", " ").replace(f"{ref} ", "a pod ")
        return summary[:1].upper() + summary[1:]

    def _wrap(self, text: str) -> list[str]:
        return _wrapped(text, self.style, lead=len(_INDENT))

    def _cut(self, text: str, most: int = 1) -> list[str]:
        """Where it is too long, what stands in brackets goes first."""
        if len(self._wrap(text)) > most:
            text = _ASIDE.sub("", text)
        return _wrapped(text, self.style, most, lead=len(_INDENT))

    def _lasted(self) -> str:
        seconds = seconds_since(self.group.cause.since, self.now)
        return "" if seconds is None or seconds < 0 else short_duration(seconds)

    def _impact(self) -> str:
        word = IMPACTS.get(self.group.impact, "Failing" if self.group.cause.failing else "Not Ready")
        return f"{word} for {self._lasted()}" if self._lasted() else word

    def _alone(self, summary: str) -> str:
        """With no further line, it must name what to explain."""
        name = "" if str(self._subject) in summary else clean(str(self._subject))
        lead = ", ".join(filter(None, (name, self._lasted())))
        return f"{lead}: {summary}" if lead else summary

    def _facts(self, change: str, beside: int) -> str:
        """Since when, what it takes down and what changed, or as much of that as fits."""
        impact = self._impact()
        refs = [ref for ref in self.group.affected if ref.kind not in ("ReplicaSet", "Pod")] or self.group.affected
        names = [clean(affected(refs, most)) for most in (3, 1)] + [counted(len(refs), "object")]
        options = [f"{impact}: {each}. {change}".strip() for each in names]
        if change:
            brief = self.group.cause.changed[0]
            what = f"Revision {brief.revision} is new." if brief.revision else f"A {brief.object.kind} changed."
            options += [f"{impact}. {change}", f"{impact}: {names[1]}. {what}", f"{impact}. {what}"]
        return next((each for each in options if len(each) + beside <= self._width), f"{impact}.")

    def _command(self) -> list[str]:
        ref = self._subject
        name = f"{ref.kind.lower()}/{ref.name}" if ref.group_kind.group in _PLAIN_GROUPS else ref.resource_name
        scope = ["-n", ref.namespace] if ref.namespace else []
        lines = [clean(shlex.join(["kubectl", "ready", "explain", name, *scope]))]
        for word in (clean(shlex.quote(flag)) for flag in self.flags):
            if len(lines[-1]) + len(word) + 3 > self._width:
                lines[-1:] = [f"{lines[-1]} \\", f"  {word}"]
            else:
                lines[-1] += f" {word}"
        return lines
