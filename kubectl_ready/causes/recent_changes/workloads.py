"""Changes to the workloads on a cause's path: a new revision, or more replicas."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec import structs

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.graph.calls import selects
from kubectl_ready.causes.graph.changes import revision_change
from kubectl_ready.causes.graph.ownership import workload_of
from kubectl_ready.causes.recent_changes.fields import LACKS_SOMETHING, PROGRAM_FAILS, is_remedy, points_to
from kubectl_ready.causes.recent_changes.search import Search, SuspectChange, Troubled
from kubectl_ready.changes.onset import SHORTLY, SLACK, Onset
from kubectl_ready.changes.revisions import RevisionChange
from kubectl_ready.changes.scaling import scale_up
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.object_change import ObjectChange
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State

_UNEXPLAINED = (Code.REPORTED_ERROR, Code.UNDETERMINED)
_IF_TIED = timedelta(days=1)
"""How long before the trouble a revision may lie, if the fault points to a field that it changed."""


def new_revisions(search: Search, cause: Candidate, troubled: Sequence[Troubled]) -> Iterator[SuspectChange]:
    """Any revision can make its own program fail. For other faults it must have changed what they point to."""
    for place, (workload, pod, _) in enumerate(troubled):
        found = revision_change(search.ctx, workload)
        if not found or (pod and found.is_older(pod)):
            continue
        fields = found.change.changes
        tied = [each for each in fields if points_to(cause, each, is_own=place == 0)]
        is_possible = place == 0 and _could_cause(found, cause, search.ctx.verdict(workload).state)
        if (tied or is_possible) and found.is_suspect(_IF_TIED if tied else SHORTLY):
            user = _user(search, workload, found.change)
            ordered = [*tied, *(each for each in fields if each not in tied)]
            change = structs.replace(found.change, changes=tuple(structs.replace(each, user=user) for each in ordered))
            yield SuspectChange(workload, change, found).tied(bool(tied))


def _could_cause(found: RevisionChange, cause: Candidate, state: State) -> bool:
    if cause.code in _UNEXPLAINED:
        return state is State.FAILING  # where its pods cannot be seen, the change is all that there is to go on
    if cause.code in LACKS_SOMETHING:
        return found.is_held_up
    return cause.code in PROGRAM_FAILS and not is_remedy(cause, found.change.changes)


def behind_service(search: Search, cause: Candidate) -> Iterator[SuspectChange]:
    """A rollout whose pods are all Ready can still take a label or a port away from their Service."""
    if not cause.suspect or cause.suspect.obj.group_kind != kinds.SERVICE:
        return
    ctx, service = search.ctx, cause.suspect.obj
    refs = (each.object for each in cause.evidence if each.object.group_kind == kinds.POD)
    pod = next(filter(None, (ctx.view.get(kinds.POD, ref.namespace, ref.name) for ref in refs)), None)
    workload = workload_of(ctx, pod) if pod else None
    found = revision_change(ctx, workload) if workload else None
    if not (workload and found and found.good and Onset(ctx.now, ctx.now).follows(found.change.time, _IF_TIED)):
        return
    if _suits(service, found.good.template) and not _suits(service, found.current.template):
        fields = sorted(found.change.changes, key=lambda each: not re.search(r"\.labels\.|\]\.ports\[", each.path))
        yield SuspectChange(workload, structs.replace(found.change, changes=tuple(fields)), found).tied()


def _suits(service: KubeObject, template: Fields) -> bool:
    """Whether the Service selects such pods, and they declare each port that it sends to."""
    ports = [port for container in template.each("spec.containers") for port in container.each("ports")]
    declared = {port.text(key) for port in ports for key in ("name", "containerPort")}
    targets = {port.text("targetPort") or port.text("port") for port in service.spec.each("ports")}
    return selects(service, template.text_map("metadata.labels")) and (not ports or targets <= declared)


def _user(search: Search, workload: KubeObject, revision: ObjectChange) -> str | None:
    """An audit log knows who made the revision."""
    if not (time := revision.time):
        return None
    writes = [each for each in search.recorded(workload, Onset(time, time)) if each.path.startswith("spec.template")]
    return next((each.user for each in reversed(writes) if each.time and each.time >= time - SLACK), None)


def more_replicas(search: Search, workload: KubeObject, onset: Onset) -> list[SuspectChange]:
    if workload.group_kind not in kinds.LONG_RUNNING:
        return []
    change = scale_up(workload, onset, search.ctx.view.events(workload), search.recorded(workload, onset))
    return [SuspectChange(workload, change).tied()] if change else []
