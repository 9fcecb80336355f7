"""Folds symptoms under their causes, merges what is one fault, and orders the rest. Nothing else compares causes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate, Edge, Found, Place, Standing, Step
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.traversal import Graph
from kubectl_ready.causes.relations import CALLS, Basis
from kubectl_ready.causes.state import gist, is_failing
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Impact

# What a program does when something that it needs is down. It says less than any other fault.
_GENERIC = (Code.READINESS_PROBE_FAILED, Code.STARTUP_PROBE_FAILED, Code.INIT_CONTAINER_RUNNING)
_IMPACTS: tuple[Impact, ...] = ("traffic", "capacity", "rollout", "other", "leftover")


def _order(each: Candidate) -> tuple[object, ...]:
    """Severity, lasting before healing, place, specific before generic, observed before guessed, reach."""
    return -each.severity, each.heals, each.place, each.code in _GENERIC, each.inferred, -len(each.alike)


def triage_order(cause: Candidate, impact: Impact, is_exposed: bool, affected: int) -> tuple[object, ...]:
    """What needs someone comes first, by impact. What clients from outside meet leads among equals."""
    urgency = 0 if is_failing(cause) and cause.is_fault else 1 if is_failing(cause) else 2
    return impact == "leftover", urgency, _IMPACTS.index(impact), not is_exposed, -affected, cause.place


def best_witness(same: Sequence[Candidate]) -> Candidate:
    """Of one fault as several objects show it. The longest path from a workload tells the most."""

    def order(each: Candidate) -> tuple[object, ...]:
        is_from_workload = each.path[0].ref.group_kind in kinds.LONG_RUNNING
        return -each.severity, each.place, each.inferred, CALLS in each.through, not is_from_workload, -len(each.path)

    return min(same, key=order)


class Ranking:
    def __init__(self, ctx: Context, graph: Graph) -> None:
        self._ctx, self._graph = ctx, graph
        self._settled: dict[Ref, list[Candidate]] = {}
        self._for_this_root: dict[Ref, list[Candidate]] = {}
        """Answers that a cycle cut short. They depend on where the cycle was entered."""
        self._trail: list[Ref] = []
        self._cuts: list[list[Ref]] = []
        """The objects of each cycle that was cut."""

    def causes_of(self, ref: Ref) -> list[Candidate]:
        """The best first, each with this object at the top of its path. Notes come last."""
        if not self._trail:
            self._for_this_root.clear()
            self._cuts.clear()
        if ref in self._settled:
            return self._settled[ref]
        if ref in self._trail or ref in self._for_this_root:
            self._cuts.append(self._trail[self._trail.index(ref) :] if ref in self._trail else [])
            return self._for_this_root.get(ref, [])
        if model := self._graph.sampled_by.get(ref):
            causes = [moved(each, ref) for each in self.causes_of(model)]
            return self._settled.setdefault(ref, causes) if model in self._settled else causes
        if not self._graph.found.get(ref):
            return []
        cuts, obj = len(self._cuts), self._graph.objects[ref]
        self._trail.append(ref)
        causes = _ranked(self._folded(self._graph.found[ref]))
        self._trail.pop()
        verdict = self._ctx.verdict(obj)
        causes = [replace(each.under(ref, gist(verdict)), since=each.since or verdict.since) for each in causes]
        (self._settled if cuts == len(self._cuts) else self._for_this_root)[ref] = causes
        return causes

    def _folded(self, found: Iterable[Found]) -> list[Candidate]:
        """Candidates for these findings, of the best standing that has any."""
        candidates: list[Candidate] = []
        for each in found:
            if isinstance(each, Edge):
                candidates += filter(None, (_carried(cause, each) for cause in self.causes_of(each.target.ref)))
            else:
                cuts = len(self._cuts)
                causes = [cause for cause in self._folded(each.symptom_of) if cause.severity > Severity.NOTE]
                folded = [_joined(cause, each, each.code) for cause in causes]
                candidates += folded or [_in_ring(each, self._cuts[cuts:])]
        best = min((each.standing for each in candidates if each.severity > Severity.NOTE), default=None)
        if best is Standing.SELF_REPORTED and any(each.severity is Severity.NOTE for each in candidates):
            best = None  # a note says why the object is so by design
        return [each for each in candidates if each.standing is best or each.severity is Severity.NOTE]


def _in_ring(symptom: Candidate, cycles: Sequence[Sequence[Ref]]) -> Candidate:
    """Services whose pods each wait for the next are one fault, wherever the search enters the ring."""
    ring = tuple(sorted({ref for cycle in cycles for ref in cycle if ref.group_kind == kinds.SERVICE}, key=str))
    if len(ring) < 2:
        return symptom
    return replace(symptom, code=Code.DEPENDENCY_CYCLE, fault=ring, ring=ring, inferred=True)


def _carried(cause: Candidate, edge: Edge) -> Candidate | None:
    """What a cause at the target of an edge means for its source."""
    relation, codes = edge.relation, {cause.code, *cause.explains}
    severity = cause.severity
    if severity is Severity.SUSPECT and relation is CALLS and (edge.basis is Basis.LOGGED or edge.only):
        cause, severity = replace(cause, inferred=False), Severity.FAULT  # the failed call confirms it
    if relation.needs_target:
        severity = {Severity.CHOICE: Severity.FAULT}.get(severity, severity)
    if severity < max(relation.least, edge.least) or codes & relation.ignores or edge.only not in (None, *codes):
        return None
    inferred = cause.inferred or edge.basis is Basis.GUESSED
    return replace(_joined(cause, edge), severity=severity, inferred=inferred, through=cause.through | {relation})


def _joined(cause: Candidate, link: Found, *symptom: Code) -> Candidate:
    for step in reversed(link.above):
        cause = cause.under(*step)
    return replace(
        cause,
        standing=link.standing,
        place=cause.place if link.place is Place.MAIN else link.place,
        heals=cause.heals or link.heals,
        effects=tuple(dict.fromkeys([*cause.effects, *link.effects])),
        proof=(*cause.proof, *link.proof),
        explains=cause.explains | link.explains | set(symptom),
    )


def _ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """One candidate for each fault. Mere delays and doubts give way to a fault."""
    same: dict[Hashable, list[Candidate]] = {}
    for each in candidates:
        same.setdefault(each.key if each.severity > Severity.NOTE else each.summary, []).append(each)
    ordered = sorted(map(_merged, same.values()), key=_order)
    current = [each for each in ordered if each.place is not Place.OUTGOING and each.severity > Severity.NOTE]
    if not current:
        return [replace(each, place=Place.MAIN) for each in ordered]
    if not current[0].is_fault and any(each.severity is Severity.DELAY for each in current):
        # The new revision is on its way, and will replace what ails the old one.
        ordered = [each for each in ordered if each.place is not Place.OUTGOING]
    if not ordered[0].heals:
        ordered = [each for each in ordered if not (each.heals and each.place is Place.UNDERLYING)]
    least = min(ordered[0].severity, Severity.DELAY if ordered[0].heals else Severity.CHOICE)
    return [each for each in ordered if each.severity >= least or each.place is Place.ASIDE or not each.severity]


def _merged(same: Sequence[Candidate]) -> Candidate:
    first = min(same, key=_order)
    members = {ref for each in same for ref in (each.witness, *each.alike)}
    return replace(first, alike=frozenset(ref for ref in members if ref.kind == first.witness.kind) - {first.witness})


def moved(cause: Candidate, other: Ref) -> Candidate:
    """A sampled pod's cause, for another pod with its symptoms."""
    sampled = cause.path[0].ref
    if cause.culprit == sampled:
        summary = f"{other} shows the same symptoms as {sampled.name}. {cause.summary}"
        fault = cause.fault or sampled.key
        return replace(cause, culprit=other, summary=summary, fault=fault, inferred=True, sample=cause)
    return replace(cause, above=(Step(other, cause.above[0].note), *cause.above[1:]), sample=cause)
