"""What a question with no target looks at, and what of that counts as wrong."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate, Place
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import quoted
from kubectl_ready.causes.explainer import Explanation
from kubectl_ready.causes.graph.calls import callers_of
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.dependents import is_custom
from kubectl_ready.causes.graph.ownership import owner_object
from kubectl_ready.causes.ranking import best_witness, triage_order
from kubectl_ready.causes.relations import CALLS, OWNS, SELECTS
from kubectl_ready.causes.rules.pods.restarts import restarts_often
from kubectl_ready.causes.signals.containers import is_finished
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Impact, Notice, State
from kubectl_ready.model.wording import counted, listed

Explained = tuple[KubeObject, Explanation]

_BY_DESIGN = (Code.DISRUPTION_BLOCKED, Code.JOB_RUNNING)
_RECENT_SECONDS = 3600
_LONG_AGO_SECONDS = 24 * 3600
_ENTRANCES = (kinds.INGRESS, kinds.API_SERVICE, kinds.MUTATING_WEBHOOKS, kinds.VALIDATING_WEBHOOKS)
_WORKLOADS = (*kinds.LONG_RUNNING, kinds.REPLICATION_CONTROLLER)
_MOST_NOTES = 5


def subjects_of(ctx: Context, objects: Sequence[KubeObject]) -> list[KubeObject]:
    """Sorted, since a cluster and its snapshot list kinds in different orders, and order picks each cause's witness."""

    @cache
    def succeeded() -> dict[Hashable, int]:
        ages: dict[Hashable, int] = {}
        for pod in (obj for obj in objects if obj.kind == "Pod" and obj.status.text("phase") == "Succeeded"):
            ages[_series(pod)] = min(ctx.age(pod.created), ages.get(_series(pod), ctx.age(pod.created)))
        return ages

    uids = {obj.uid for obj in objects}

    def is_subject(obj: KubeObject) -> bool:
        # Most objects of a large cluster are healthy pods, whose controllers look at them anyway.
        if obj.kind == "Pod" and ctx.is_ready(obj) and obj.controller and obj.controller.uid in uids:
            return restarts_often(ctx, obj)
        # The deprecated ComponentStatus probes fixed ports on the API server's own host, and fails on healthy clusters.
        if obj.group_kind == ("", "ComponentStatus") or (obj.group_kind == kinds.NAMESPACE and ctx.is_ready(obj)):
            return False
        if not ctx.verdict(obj).final or _is_evicted_by_lasting_pressure(ctx, obj):
            return True
        # Finished pods and a CronJob's runs are spoken for by their controllers, or by a later run that succeeded.
        if obj.controller:
            return obj.group_kind != kinds.POD and obj.controller.ref.group_kind != kinds.CRON_JOB
        is_made_good = obj.labels and succeeded().get(_series(obj), math.inf) <= ctx.age(obj.created)
        return not (is_made_good or _is_openshift_installer(obj))

    return sorted(filter(is_subject, objects), key=lambda obj: obj.ref.key)


def _series(pod: KubeObject) -> Hashable:
    return pod.kind, pod.namespace, pod.spec.text("nodeName"), frozenset(pod.labels.items())


def _is_evicted_by_lasting_pressure(ctx: Context, pod: KubeObject) -> bool:
    """A triage of one namespace has no other sign that a node is about to evict more of its pods."""
    is_recent = pod.status.text("reason") == "Evicted" and ctx.troubled_for(pod) < _RECENT_SECONDS
    node = ctx.view.get(kinds.NODE, None, pod.spec.text("nodeName")) if is_recent else None
    return bool(node and any(each.is_true and each.type.endswith("Pressure") for each in node.conditions))


def _is_openshift_installer(pod: KubeObject) -> bool:
    """Its operator tries again, and says in its own conditions if that fails. Insights keeps only the failed runs."""
    return (pod.namespace or "").startswith("openshift-") and pod.labels.get("app") in ("installer", "pruner")


def sifted(ctx: Context, explained: Sequence[Explained]) -> tuple[list[Explained], list[Notice], int]:
    """Those that are wrong, notices for what is only worth knowing, and how many cannot be judged."""
    reporting = {obj.group_kind for obj, _ in explained if is_custom(obj.group) and obj.status}
    wrong: list[Explained] = []
    mute: Counter[str] = Counter()
    notices = []
    for obj, found in explained:
        first, verdict = next(iter(found.findings), None), ctx.verdict(obj)
        if first and _is_spare_service(ctx, obj, first):
            notices.append(Notice("Note", f"{obj.ref} selects no pod, and nothing seems to call it"))
            continue
        if not first or not _is_wrong(first, found.state):
            is_notable = verdict.has_side_failure or verdict.reason == "NoNodes"
            notices += [Notice("Note", f"{obj.ref} is Ready, but: {quoted(verdict.message)}")] if is_notable else []
            continue
        # Many CRDs declare a status that nothing ever writes, or keep only their own bookkeeping there.
        is_mute = obj.group_kind not in reporting or (verdict.state is State.UNKNOWN and bool(obj.status))
        if is_mute and is_custom(obj.group) and not obj.deleted and first.culprit == obj.ref and not first.is_fault:
            mute[obj.kind] += 1
        else:
            wrong.append((obj, found))
    if len(notices) > _MOST_NOTES:
        notices[_MOST_NOTES:] = [Notice("Note", f"{len(notices) - _MOST_NOTES:,} more objects have a note")]
    message = f"{counted(mute.total(), 'object')} not judged, as no status tells their health: {listed(mute)}"
    return wrong, [*notices, *([Notice("NoStatus", message)] if mute else [])], mute.total()


def _is_spare_service(ctx: Context, obj: KubeObject, first: Candidate) -> bool:
    """Operators make Services for replicas that may never exist, and charts make them to scrape hidden pods."""
    if first.code is not Code.SELECTOR_MATCHES_NOTHING or first.culprit != obj.ref or callers_of(ctx, obj):
        return False
    owner = owner_object(ctx, obj.controller) if obj.controller else None
    is_for_metrics = all("metrics" in port.text("name") for port in obj.spec.each("ports"))
    return (
        ctx.is_ready(owner) if owner else is_for_metrics and obj.spec.text("clusterIP") == "None" and not first.suspect
    )


def _is_wrong(first: Candidate, state: State) -> bool:
    """Not what someone switched off, nor a Service in front of that which nothing uses, nor a Job at work."""
    if first.code is Code.SCALED_TO_ZERO:
        return bool(first.through - {SELECTS, OWNS})
    return first.is_fault or (state is not State.SUSPENDED and first.code not in _BY_DESIGN)


def grouped(ctx: Context, explained: Sequence[Explained]) -> list[FaultGroup]:
    """One group for each fault, by impact. An object with two faults is in two, so that neither hides the other."""
    same: dict[Hashable, list[Candidate]] = {}
    touched: dict[Hashable, dict[Ref, KubeObject]] = {}
    for obj, found in explained:
        for each in found.findings:
            same.setdefault(each.key, []).append(each)
            touched.setdefault(each.key, {})[obj.ref] = obj
    # A fault that underlies another, as a preemption does a lack of room, touches all that the other does.
    underlying = (found.findings for _, found in explained if len(found.findings) > 1)
    for first, *others in dict.fromkeys(
        tuple(each.key for each in causes) for causes in underlying if causes[0].place is Place.UNDERLYING
    ):
        for key in others:
            touched[first] |= touched[key]
    groups = []
    for key, causes in same.items():
        cause, affected = best_witness(causes), list(touched[key].values())
        if not cause.alike and cause.witness == cause.culprit:
            peers = {each.culprit for each in causes if each.culprit.kind == cause.culprit.kind} - {cause.culprit}
            more = f"The same goes for {len(peers):,} more of its kind." if peers else ""
            cause = replace(cause.causing(more), alike=frozenset(peers), sample=None)
        groups.append(FaultGroup(cause, affected, _impact(ctx, cause, affected)))
    return sorted(
        groups, key=lambda each: triage_order(each.cause, each.impact, _is_exposed(each.affected), len(each.affected))
    )


def _is_exposed(objects: Iterable[KubeObject]) -> bool:
    return any(
        obj.group_kind in _ENTRANCES
        or obj.kind.endswith("Route")
        or (obj.group_kind == kinds.SERVICE and obj.spec.text("type") in ("LoadBalancer", "NodePort"))
        for obj in objects
    )


def _impact(ctx: Context, cause: Candidate, affected: Sequence[KubeObject]) -> Impact:
    if cause.severity is Severity.SUSPECT:
        return "other"  # nothing shows that it does harm
    affected_kinds = {obj.group_kind for obj in affected}
    # A Service that selects nothing, with nothing like it running, is most often left from something removed.
    is_abandoned = cause.code is Code.SELECTOR_MATCHES_NOTHING and not cause.suspect and len(affected) == 1
    if _is_exposed(affected) or CALLS in cause.through or (kinds.SERVICE in affected_kinds and not is_abandoned):
        return "traffic"
    counts = [ctx.verdict(obj).counts or (0, 1) for obj in affected if obj.group_kind in _WORKLOADS]
    if kinds.NODE in affected_kinds or any(ready < desired for ready, desired in counts):
        return "capacity"
    if any(not ctx.is_ready(obj) for obj in affected if obj.group_kind in _WORKLOADS):
        return "rollout"
    is_old_work = affected_kinds <= {kinds.JOB, kinds.POD} and all(
        ctx.troubled_for(obj) > _LONG_AGO_SECONDS and (obj.kind == "Job" or obj.controller or is_finished(obj))
        for obj in affected
    )
    return "leftover" if is_old_work or cause.code is Code.OWNER_GONE else "other"


class FaultGroup(NamedTuple):
    cause: Candidate
    affected: list[KubeObject]
    impact: Impact
