"""The last step: a ranked candidate becomes the report's cause, with its sentences, evidence and commands."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from kubectl_ready.causes.advice import safe_steps
from kubectl_ready.causes.candidate import Candidate, Place
from kubectl_ready.causes.state import is_failing
from kubectl_ready.model.cause import Cause
from kubectl_ready.model.report import LONGEST_SUMMARY
from kubectl_ready.model.wording import listed, shortened

_MOST_EVIDENCE = 8
_LONGEST_EFFECTS = 260


def cause_of(cause: Candidate, now: datetime, flags: Sequence[tuple[str, str]]) -> Cause:
    evidence = list(dict.fromkeys([*cause.evidence, *cause.proof]))[:_MOST_EVIDENCE]
    more = f" (and {len(cause.alike):,} more)" if cause.alike else ""
    return Cause(
        code=cause.code.value,
        object=cause.culprit,
        summary=_summary(cause),
        confidence="inferred" if cause.inferred else "observed",
        path=tuple(step.ref for step in cause.path),
        evidence=tuple(sorted(evidence, key=lambda each: each.time or now)),
        next=safe_steps(cause.next, flags),
        path_notes=tuple(f"{step.note}{more if step.ref == cause.witness else ''}".strip() for step in cause.path),
        alike=len(cause.alike),
        failing=is_failing(cause),
        since=cause.since,
    )


def _summary(cause: Candidate) -> str:
    """The fault, then as many whole effects as fit. Those nearest the question are kept longest."""
    if cause.ring:
        names = listed(ref.full_name for ref in cause.ring)
        return shortened(f"The pods of Services {names} wait for each other. {cause.summary}", LONGEST_SUMMARY)
    effects = [*cause.effects, *(["That is in an earlier revision."] if cause.place is Place.OUTGOING else [])]
    while len(" ".join([cause.summary, *effects])) > LONGEST_SUMMARY and effects:
        # Where the fault's own sentence is long, it holds a quotation, which matters more than the way back from it.
        if len(effects) < 2 and len(effects[0]) <= _LONGEST_EFFECTS and len(cause.summary) < _LONGEST_EFFECTS:
            break
        del effects[0]
    tail = " ".join(effects)
    return f"{shortened(cause.summary, LONGEST_SUMMARY - len(tail) - 1, head_share=0.55)} {tail}".strip()
