"""What rules return: candidates for the cause, and edges to the objects where the cause may lie."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.relations import Basis, Relation
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref

_Self = TypeVar("_Self", bound="_Found")


class Standing(IntEnum):
    """How much of an object's trouble something accounts for. Only the best standing that has anything is shown."""

    DECISIVE = 0
    """It makes the rest of the object's status meaningless, as a lost node does."""
    SPECIFIC = 1
    SECONDARY = 2
    """It often follows from something else, as a failing readiness probe does."""
    PROGRESS = 3
    """It only says what the object is busy with."""
    SELF_REPORTED = 4
    """It only repeats the object's own status."""


class Place(IntEnum):
    """Where it comes among causes that are shown together."""

    UNDERLYING = 0
    """It explains the others."""
    MAIN = 1
    ASIDE = 2
    """It is worth knowing beside the main cause, however mild it is."""
    OUTGOING = 3
    """It is in a revision that is being replaced."""


class Step(NamedTuple):
    ref: Ref
    note: str


class Suspect(NamedTuple):
    """The field whose last write is likeliest to have brought the fault."""

    obj: KubeObject
    path: str


@dataclass(frozen=True, kw_only=True)
class _Found:
    standing: Standing = Standing.SPECIFIC
    place: Place = Place.MAIN
    heals: bool = False
    """It is already being made good, as when a replacement pod is starting."""
    above: tuple[Step, ...] = ()
    """The objects between the one asked about and this one."""
    effects: tuple[str, ...] = ()
    """Sentences that lead from the fault back towards the object asked about."""
    proof: tuple[Evidence, ...] = ()
    """Evidence for those effects."""
    explains: frozenset[Code] = frozenset()
    """The codes of the symptoms that it accounts for."""

    def causing(self: _Self, effect: str = "", *evidence: Evidence) -> _Self:
        effects = (*self.effects, effect) if effect and effect not in self.effects else self.effects
        return replace(self, effects=effects, proof=(*self.proof, *evidence))

    def under(self: _Self, ref: Ref, note: str) -> _Self:
        """With one more object at the top of its path."""
        return replace(self, above=(Step(ref, note), *self.above))


@dataclass(frozen=True)
class Edge(_Found):
    """From the object that a rule looked at to one whose faults would explain it."""

    relation: Relation
    target: KubeObject
    basis: Basis = Basis.DECLARED
    least: Severity = Severity.VAGUE
    only: Code | None = None
    """Of the target's causes, only those that are or explain this one matter here."""

    def guessed(self) -> Edge:
        return replace(self, basis=Basis.GUESSED)


@dataclass(frozen=True)
class Candidate(_Found):
    code: Code
    culprit: Ref
    summary: str
    evidence: Sequence[Evidence]
    next: Sequence[str] = ()
    note: str = ""
    """A few words to stand beside the culprit in the tree."""
    severity: Severity = Severity.FAULT
    inferred: bool = False
    fault: Hashable = None
    """What candidates with different culprits have in common when they are one fault."""
    suspect: Suspect | None = None
    since: datetime | None = None
    symptom_of: tuple[Found, ...] = ()
    """It folds under a cause found among these, and stands by itself if there is none."""
    through: frozenset[Relation] = frozenset()
    """The relations on its path."""
    alike: frozenset[Ref] = frozenset()
    """Other objects that show this fault as the witness does."""
    sample: Candidate | None = None
    """For a pod that was not examined: this cause as a pod with the same symptoms has it."""
    ring: tuple[Ref, ...] = ()
    """The Services, if following its failed call leads back to it."""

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
        return self.severity is Severity.FAULT

    def under(self, ref: Ref, note: str) -> Candidate:
        if self.above and self.culprit.key == ref.key:
            return replace(self, above=(), note=self.note or note)  # a pod's log has led back to its own workload
        if self.path[0].ref.key != ref.key:
            # A pod above it becomes the witness, and those that were like the old one are not like that.
            return replace(super().under(ref, note), alike=frozenset() if ref.kind == "Pod" else self.alike)
        return self if self.above or self.note else replace(self, note=note)

    def unless(self, *causes: Found) -> Candidate:
        return replace(self, symptom_of=(*self.symptom_of, *causes))

    def guessed(self) -> Candidate:
        return replace(self, inferred=True)


Found = Candidate | Edge


def edges(relation: Relation, targets: Iterable[KubeObject | None], effect: str = "", *proof: Evidence) -> list[Found]:
    return [Edge(relation, target).causing(effect, *proof) for target in targets if target]


def causing(found: Iterable[Found], effect: str, *proof: Evidence) -> list[Found]:
    return [each.causing(effect, *proof) for each in found]


def amended(found: Iterable[Found], **fields: Any) -> list[Found]:
    return [replace(each, **fields) for each in found]


def guessed(found: Iterable[Found]) -> list[Found]:
    return [each.guessed() for each in found]


def faults(found: Iterable[Found]) -> list[Found]:
    """The candidates that are faults, and the edges narrowed to carry nothing less."""
    narrowed = (replace(each, least=Severity.FAULT) if isinstance(each, Edge) else each for each in found)
    return [each for each in narrowed if isinstance(each, Edge) or each.is_fault]


def symptoms(own: Sequence[Found], of: Sequence[Found]) -> list[Found]:
    """Makes each of an object's own candidates a symptom of these possible causes."""
    return [each.unless(*of) if isinstance(each, Candidate) else each for each in own] or list(of)
