"""One cause of a triage, at each length from one line to all that it needs."""

from __future__ import annotations

import re
import shlex
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kubectl_ready.model.object_change import rows, sentence
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import CauseGroup
from kubectl_ready.model.times import seconds_since, short_duration
from kubectl_ready.model.wording import counted, listed
from kubectl_ready.render.phrases import IMPACTS, PARTS, affected
from kubectl_ready.render.text import Style, clean

SCREEN_COLUMNS = 120

_INDENT = "    "
# What a summary can best do without, in that order.
_ASIDES = (
    r" The rollout is held up, [^.]*\.",
    r" \((?!inferred)[^()]*\)",
    r", \w+ after it started|, [\d,]+ restarts? so far",
    r" for (?:init |sidecar )?container [\w-]+(?=:)",
)
_WORKLOADS = ("Deployment", "DaemonSet", "ReplicaSet", "StatefulSet", "Job", "CronJob")
_PLAIN_GROUPS = ("", "apps", "batch", "autoscaling", "policy", "networking.k8s.io", "storage.k8s.io")


def wrapped(text: str, style: Style, most: int | None = None, lead: int = 0) -> list[str]:
    """Off a terminal too, since a screen is what a triage is for."""
    width = (style.width or SCREEN_COLUMNS) - 1 - lead
    return textwrap.wrap(text, width, max_lines=most, placeholder=" …", break_on_hyphens=False) or [""]


def _old_and_new(name: str, values: str) -> list[str]:
    """Two tags of one image need neither its name nor the field's."""
    if tags := re.fullmatch(r"([^:]+):(\S+) → \1:(\S+)", values) if name.startswith("image") else None:
        return [f"Image {tags[2]} → {tags[3]}.", f"{tags[2]} → {tags[3]}."]
    return [f"Changed {name} {values}."] if values else []


@dataclass
class TriageEntry:
    group: CauseGroup
    number: int
    now: datetime
    style: Style
    flags: Sequence[str]

    def forms(self) -> list[list[str]]:
        """In one line, in two, in three, with its summary whole, and with nothing cut."""
        summary, changes, command = self._summary(), self._changes(), self._command()
        apart = [self._facts(changes, self._width), *command]
        whole_facts = self._wrap(f"{self._impact()}: {clean(affected(self.group.affected))}. {''.join(changes[:1])}")
        alone = self._alone(summary)
        forms = [
            self._with_change(alone, changes) or self._cut(alone),
            [*self._with_facts(summary, changes), *command],
            [*self._cut(summary), *apart],
            [*self._wrap(summary), *apart],
            [*self._wrap(summary), *whole_facts, *command],
        ]
        number = self.style.paint(f"{self.number:>2}.".ljust(len(_INDENT)), "bold")
        return [[number + form[0], *(_INDENT + line for line in form[1:])] for form in forms]

    @property
    def _width(self) -> int:
        return (self.style.width or SCREEN_COLUMNS) - 1 - len(_INDENT)

    @property
    def _subject(self) -> Ref:
        """The object whose own explanation shows this cause."""
        return self.group.cause.path[0]

    def _changes(self) -> list[str]:
        """The likeliest change, in ever fewer words."""
        if not self.group.cause.changed:
            return []
        change = self.group.cause.changed[0]
        whole = sentence(change, self.now)
        name, values = next(iter(rows(change)), ("", ""))
        if change.revision is not None:
            named = f"Revision {change.revision} changed {name}." if name and not change.is_restart else whole
            forms = [whole, *_old_and_new(name, values), named, f"Revision {change.revision} is new."]
        elif change.object.kind in _WORKLOADS:
            forms = [whole.replace(str(change.object), "It"), f"Its {name} changed."]
        else:
            deed = "is new" if change.created else "changed"
            local = f"{change.object.kind} {change.object.name}"
            short = (
                whole.replace(str(change.object), local)
                if change.object.namespace == self._subject.namespace
                else whole
            )
            forms = [short, f"{local} {deed}.", f"A {change.object.kind} {deed}."]
        return [clean(each) for each in forms]

    def _summary(self) -> str:
        """Without the change, which has a place of its own, and without the long names of a workload's parts."""
        cause, subject = self.group.cause, self._subject
        summary = cause.summary
        for change in cause.changed[:1]:
            summary = summary.replace(f" {sentence(change, self.now)}", "")
            summary = summary.removeprefix(f"{change.object} was changed, and now ")
        for ref in cause.path[1:] if subject.kind in _WORKLOADS else ():
            # A StatefulSet's pods are not interchangeable, so each keeps its name.
            if ref.kind == "Pod" and ref.name.startswith(subject.name) and subject.kind == "StatefulSet":
                summary = summary.replace(f" of {ref}", f" of {ref.name}")
            elif ref.kind == "Pod" and ref.name.startswith(subject.name):
                summary = summary.replace(f" of {ref}", "").replace(f"{ref} ", "a pod ")
            elif ref.kind == "ReplicaSet" and ref.name.startswith(subject.name):
                summary = summary.replace(f"{ref} ", "it ")
        return clean("(inferred) " * (cause.confidence == "inferred") + summary[:1].upper() + summary[1:])

    def _wrap(self, text: str) -> list[str]:
        return wrapped(text, self.style, lead=len(_INDENT))

    def _trimmed(self, text: str, most: int, tail: str = "") -> str:
        for aside in _ASIDES:
            if len(self._wrap(text + tail)) > most:
                text = re.sub(aside, "", text)
        return text + tail

    def _cut(self, text: str, most: int = 1) -> list[str]:
        return wrapped(self._trimmed(text, most), self.style, most, lead=len(_INDENT))

    def _with_change(self, text: str, changes: Sequence[str]) -> list[str]:
        """One line, or none if no form of the change fits on it."""
        lines = (self._trimmed(text, 1, f" {each}") for each in changes)
        return [line for line in lines if len(line) <= self._width][:1]

    def _with_facts(self, summary: str, changes: Sequence[str]) -> list[str]:
        """One line, on which the impact has its place even if that cuts the summary."""
        shortest = self._trimmed(summary, 0)
        facts = self._facts(changes, self._width - len(shortest) - 1)
        return self._with_change(summary, [facts]) or self._cut(f"{self._impact()}: {summary}")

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

    def _facts(self, changes: Sequence[str], room: int) -> str:
        """Since when, what it takes down and what changed, or as much of that as fits."""
        impact = self._impact()
        leads = [*(f"{impact}: {each}." for each in self._victims()), f"{impact}."]
        options = [f"{lead} {change}".strip() for change in (*changes, "") for lead in leads]
        return next((each for each in options if len(each) <= room), leads[-1])

    def _victims(self) -> list[str]:
        """What it takes down, in ever fewer words. The command names the subject and its namespace."""
        refs = [ref for ref in self.group.affected if ref.kind not in PARTS] or self.group.affected
        others = [ref for ref in refs if ref != self._subject]
        forms = [affected(refs, 3)]
        if others and len({ref.full_name for ref in refs}) == 1:
            forms.append(f"{listed(ref.kind for ref in refs)} {refs[0].name}")
        if others and all(ref.namespace == self._subject.namespace for ref in others):
            forms += [listed((f"{ref.kind} {ref.name}" for ref in others), most) for most in (3, 1)]
        forms += [affected(refs, 1), counted(len(refs), "object")] if len(others) > 1 else []
        return [clean(each) for each in forms]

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
