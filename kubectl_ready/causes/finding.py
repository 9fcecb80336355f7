"""What a rule finds, and how findings are merged and ranked."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from kubectl_ready.causes.codes import Code
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Evidence, State


class Weight(IntEnum):
    NOTE = 0
    """Nothing is wrong. It is shown as a note."""
    VAGUE = 1
    """The evidence ran out."""
    DELAY = 2
    """It should pass by itself."""
    CHOICE = 3
    """Someone asked for it, as with a pause."""
    FAULT = 4
    UNDERLYING = 5
    """It explains other findings beside it."""


class Step(NamedTuple):
    ref: Ref
    note: str


class Suspect(NamedTuple):
    """The field whose last write is likeliest to have brought the fault."""

    obj: KubeObject
    path: str


@dataclass(frozen=True)
class Finding:
    code: Code
    culprit: Ref
    summary: str
    evidence: Sequence[Evidence]
    next: Sequence[str] = ()
    note: str = ""
    """A few words to stand beside the culprit in the tree."""
    weight: Weight = Weight.FAULT
    heals: bool = False
    """A fault that is already being made good, as when a replacement pod is starting."""
    outgoing: bool = False
    """In a revision that is being replaced, so it comes after the faults of the new one."""
    inferred: bool = False
    fault: Hashable = None
    """What findings with different culprits have in common when they are one fault."""
    suspect: Suspect | None = None
    above: tuple[Step, ...] = ()
    effects: tuple[str, ...] = ()
    """Sentences that lead from the fault back towards the object asked about."""
    alike: frozenset[Ref] = frozenset()
    """Other objects that show this fault as the witness does."""

    @property
    def path(self) -> tuple[Step, ...]:
        return (*self.above, Step(self.culprit, self.note))

    @property
    def witness(self) -> Ref:
        """The first pod on the way to the fault, or else the culprit."""
        return next((step.ref for step in self.above if step.ref.kind == "Pod"), self.culprit)

    @property
    def key(self) -> Hashable:
        return (self.code, self.fault or self.culprit.key)

    @property
    def is_fault(self) -> bool:
        return self.weight >= Weight.FAULT

    @property
    def state(self) -> State | None:
        """What it makes of the objects above it. None leaves them as they are."""
        if self.weight is Weight.DELAY or self.heals:
            return State.PROGRESSING
        return State.FAILING if self.is_fault else None

    def under(self, ref: Ref, note: str) -> Finding:
        """With one more object at the top of its path."""
        if self.path[0].ref.key != ref.key:
            return replace(self, above=(Step(ref, note), *self.above))
        return self if self.above or self.note else replace(self, note=note)

    def causing(self, effect: str = "", *evidence: Evidence) -> Finding:
        effects = (*self.effects, effect) if effect and effect not in self.effects else self.effects
        return replace(self, effects=effects, evidence=tuple(dict.fromkeys([*self.evidence, *evidence])))

    def as_fault(self) -> Finding:
        """For a choice, such as a cordon or a pause, that breaks something else."""
        return replace(self, weight=max(self.weight, Weight.FAULT))

    def guessed(self) -> Finding:
        return replace(self, inferred=True)


def faults(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.is_fault]


def _others_like(witness: Ref, members: Iterable[Ref]) -> frozenset[Ref]:
    return frozenset(ref for ref in members if ref.kind == witness.kind and ref != witness)


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """One finding a fault, the weightiest first. Mere delays and guesses give way to a fault."""
    merged: dict[Hashable, Finding] = {}
    members: dict[Hashable, set[Ref]] = {}
    for finding in findings:
        first = merged.setdefault(finding.key, finding)
        if finding.weight > first.weight:
            merged[finding.key] = finding
        members.setdefault(finding.key, set()).update(finding.alike, [finding.witness])
    ordered = sorted(
        merged.values(), key=lambda finding: (-finding.weight, finding.outgoing, -len(members[finding.key]))
    )
    lightest = min(ordered[0].weight, Weight.CHOICE) if ordered else Weight.NOTE
    if ordered and ordered[0].heals:
        lightest = Weight.DELAY
    return [
        replace(finding, alike=_others_like(finding.witness, members[finding.key]))
        for finding in ordered
        if finding.weight >= lightest or finding.weight is Weight.NOTE
    ]
