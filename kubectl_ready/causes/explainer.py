"""From objects to their causes as the report has them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.cluster.collector import leftover
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight, faults, ranked
from kubectl_ready.causes.graph.view import View
from kubectl_ready.causes.notes import harmless
from kubectl_ready.causes.pods.crowds import explain_crowd
from kubectl_ready.causes.rules import rules_for
from kubectl_ready.causes.walk import Walk
from kubectl_ready.causes.writes import preceding_write
from kubectl_ready.history.object_history import ObjectHistory
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import LONGEST_SUMMARY, Cause, Notice, State
from kubectl_ready.model.wording import listed, shortened
from kubectl_ready.verdicts.judge import Judge

_MOST_CAUSES = 5
_MOST_EVIDENCE = 8
_LONGEST_EFFECTS = 260
FEW_OBJECTS = 10
"""Notes cost requests for each object, and only a short answer has room for them."""


@dataclass(frozen=True)
class Explanation:
    state: State
    """The object's own, or what the findings behind it make of that."""
    findings: Sequence[Finding]
    notes: tuple[str, ...]

    @property
    def fault(self) -> Hashable:
        """The same for all objects that share their root cause."""
        return self.findings[0].key if self.findings else None


class Explainer:
    def __init__(self, view: View, judge: Judge, past: ObjectHistory, now: datetime, with_logs: bool) -> None:
        self.walk = Walk(view, judge, now, rules_for, with_logs)
        self._past = past
        self._ownerless: dict[Hashable, bool] = {}

    def explain(self, objects: Sequence[KubeObject]) -> list[Explanation]:
        walk = self.walk
        crowd = explain_crowd(walk, (obj for obj in objects if obj.group_kind == kinds.POD and not walk.is_ready(obj)))
        explanations = []
        for obj in objects:
            findings = crowd[obj.ref] if obj.ref in crowd else walk.explain(obj)
            findings = self._leftover(obj, findings) + findings
            if len(objects) <= FEW_OBJECTS:
                findings = findings + walk.apply(harmless, obj)
            explanations.append(self._summed_up(obj, findings))
        return explanations

    def _leftover(self, obj: KubeObject, others: Sequence[Finding]) -> list[Finding]:
        if not obj.owners or obj.deleted:
            return []
        # Siblings share their fate, so the chain above ten thousand pods is climbed once.
        family = (obj.namespace, *(owner.uid or owner.ref for owner in obj.owners))
        found = self.walk.apply(leftover, obj) if self._ownerless.get(family, True) else []
        self._ownerless[family] = bool(found)
        return ranked(found) if faults(found) or not faults(others) else []

    def _summed_up(self, obj: KubeObject, findings: Sequence[Finding]) -> Explanation:
        state = self.walk.verdict(obj).state
        causes = [finding for finding in findings if finding.weight is not Weight.NOTE][:_MOST_CAUSES]
        implied = causes[0].state if causes else None
        if state is State.READY and causes and causes[0].code is Code.SCALED_TO_ZERO and causes[0].culprit == obj.ref:
            return Explanation(state, [], (causes[0].summary,))
        is_renewal = bool(causes) and causes[0].code is Code.LEASE_RENEWAL
        if implied and (is_renewal or state in (State.READY, State.PROGRESSING, State.UNKNOWN)):
            state = implied
        notes = tuple(finding.summary for finding in findings if finding.weight is Weight.NOTE)
        return Explanation(state, causes, tuple(dict.fromkeys(notes)))

    def cause(self, finding: Finding) -> Cause:
        now, witness = self.walk.now, finding.witness
        evidence = dict.fromkeys([*preceding_write(finding, self._past, now), *finding.evidence])
        more = f" (and {len(finding.alike):,} more)" if finding.alike else ""
        return Cause(
            code=finding.code.value,
            object=finding.culprit,
            summary=_summary(finding),
            confidence="inferred" if finding.inferred else "observed",
            path=tuple(step.ref for step in finding.path),
            evidence=tuple(sorted(list(evidence)[:_MOST_EVIDENCE], key=lambda each: each.time or now)),
            next=tuple(dict.fromkeys(finding.next)),
            path_notes=tuple(f"{step.note}{more if step.ref == witness else ''}".strip() for step in finding.path),
            alike=len(finding.alike),
            failing=finding.state is State.FAILING,
        )

    def notices(self) -> list[Notice]:
        unreadable = self.walk.view.unreadable
        forbidden = sorted(what for what, error in unreadable.items() if error.status == 403)
        messages = [str(error) for _, error in sorted(unreadable.items()) if error.status != 403]
        if forbidden:
            messages.append(f"not allowed to read {listed(forbidden, 8)}, so a cause there cannot be seen")
        return [*(Notice("Unreadable", message) for message in messages), *self.walk.notices]


def _summary(finding: Finding) -> str:
    """The fault, then as many whole effects as fit. Those nearest the question are kept longest."""
    effects = list(finding.effects)
    while len(" ".join([finding.summary, *effects])) > LONGEST_SUMMARY and effects:
        if len(effects) < 3 and len(" ".join(effects)) <= _LONGEST_EFFECTS:
            break
        del effects[0]
    tail = " ".join(effects)
    return f"{shortened(finding.summary, LONGEST_SUMMARY - len(tail) - 1, head_share=0.55)} {tail}".strip()
