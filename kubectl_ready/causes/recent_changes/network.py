"""Writes to the Services and NetworkPolicies that a fault involves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate, Edge
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.recent_changes.search import Search, SuspectChange
from kubectl_ready.causes.relations import CALLS, Basis
from kubectl_ready.changes.onset import Onset
from kubectl_ready.model.refs import Ref


def behind_failed_call(search: Search, cause: Candidate, onset: Onset) -> Iterator[SuspectChange]:
    """For a call in which the rules found nothing wrong."""
    edges = (each for each in cause.symptom_of if isinstance(each, Edge))
    called = [each.target for each in edges if each.relation is CALLS and each.basis is Basis.LOGGED]
    for service in called:
        yield from (each for each in search.write_to(service, onset) if not each.change.created)


def on_path(search: Search, cause: Candidate, onset: Onset) -> Iterator[SuspectChange]:
    # A Service in front of failing pods may have been switched over to them.
    for each in _edits(search, (step.ref for step in cause.above), onset, "spec.selector"):
        if each.change.is_exact or each.change.is_by_hand:
            yield each
    # A caller is blamed for a port that a Service lacks, but the Service may just have given it up.
    if cause.code is Code.PORT_MISMATCH and cause.culprit.group_kind != kinds.SERVICE:
        for each in _edits(search, (each.object for each in cause.evidence), onset, "spec.ports"):
            is_renumbered = any(field.path.endswith(("]", "].port")) for field in each.change.changes)
            yield each.tied(is_renumbered and each.change.is_sure and not cause.inferred)
    if cause.suspect and cause.suspect.obj.group_kind in (kinds.SERVICE, kinds.NETWORK_POLICY):
        for each in search.write_to(cause.suspect.obj, onset, under=cause.suspect.path):
            # A new policy can break what worked, and a new Service cannot.
            if not each.change.created or each.obj.group_kind == kinds.NETWORK_POLICY:
                yield each.tied(each.change.is_sure or each.change.created)


def _edits(search: Search, refs: Iterable[Ref], onset: Onset, under: str) -> Iterator[SuspectChange]:
    for ref in (each for each in refs if each.group_kind == kinds.SERVICE):
        service = search.ctx.view.get(kinds.SERVICE, ref.namespace, ref.name)
        yield from (each for each in search.write_to(service, onset, under=under) if not each.change.created)
