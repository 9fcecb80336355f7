"""Enters a ConfigMap's or Secret's change into the ranking, where a failing program's own words point to it."""

from __future__ import annotations

from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import edit
from kubectl_ready.causes.candidate import Candidate, Found, Standing
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.graph.changes import change_reads
from kubectl_ready.causes.graph.context import MOST_EXTRAS
from kubectl_ready.causes.graph.ownership import workload_of
from kubectl_ready.causes.graph.traversal import Graph
from kubectl_ready.causes.recent_changes.fields import PROGRAM_FAILS
from kubectl_ready.causes.recent_changes.search import Search
from kubectl_ready.causes.recent_changes.suspects import changes_before


def add_config_changes(graph: Graph, search: Search) -> None:
    ctx = search.ctx
    # Those that the traversal began with have been read already. A path through a Service leaves out the workload.
    failing = [graph.objects[ref] for ref, found in graph.found.items() if found and ref.group_kind == kinds.POD]
    workloads = {top.ref: top for top in (workload_of(ctx, pod) for pod in failing[:MOST_EXTRAS])}
    ctx.view.at_once([read for each in workloads.values() for read in change_reads(ctx, each)])
    for ref, found in graph.found.items():
        if ref.group_kind == kinds.POD:
            found[:] = [_as_symptom(each, search) for each in found]


def _as_symptom(own: Found, search: Search) -> Found:
    if not isinstance(own, Candidate) or own.code not in PROGRAM_FAILS or own.culprit.group_kind != kinds.POD:
        return own
    first = next(iter(changes_before(search, own)), None)
    if not first or not first.is_tied or first.obj.group_kind not in (kinds.CONFIG_MAP, kinds.SECRET):
        return own
    return own.unless(
        replace(
            own,
            code=Code.CONFIG_CHANGED,
            culprit=first.obj.ref,
            summary=f"{first.obj.ref} was changed, and now {own.summary[0].lower()}{own.summary[1:]}",
            next=[step for step in own.next if not own.suspect or step != edit(own.suspect.obj.ref)],
            note="changed",
            fault=None,
            suspect=None,
            symptom_of=(),
            # A fault in what the program calls says more, and the change is then shown beside that.
            standing=Standing.SECONDARY,
        )
    )
