"""Autoscalers that cannot scale, and disruption budgets that allow nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import edit
from kubectl_ready.causes.candidate import Candidate, Edge, Found, Standing, Suspect, amended, edges, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import newest_first, pods_on
from kubectl_ready.causes.graph.view import Lookup
from kubectl_ready.causes.relations import NEEDS, REFERS_TO, SELECTS, Basis
from kubectl_ready.causes.rules.absence import missing
from kubectl_ready.causes.rules.notes import note
from kubectl_ready.causes.signals.containers import is_active
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind, Ref, group_of
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.wording import counted, listed

_REFUSED_EVICTION = re.compile(r"[Pp]ods? ([\w-]+)/.*?disruption budget ([\w.-]+) needs")
_METRIC_GROUPS = {
    "FailedGetResourceMetric": "metrics.k8s.io",
    "FailedGetContainerResourceMetric": "metrics.k8s.io",
    "FailedGetPodsMetric": "custom.metrics.k8s.io",
    "FailedGetObjectMetric": "custom.metrics.k8s.io",
    "FailedGetExternalMetric": "external.metrics.k8s.io",
}


def cannot_scale(ctx: Context, autoscaler: KubeObject) -> list[Found]:
    reference = autoscaler.spec.child("scaleTargetRef")
    kind = GroupKind(group_of(reference.text("apiVersion")), reference.text("kind"))
    target = ctx.view.find(kind, autoscaler.namespace, reference.text("name"))
    able, active = autoscaler.condition("AbleToScale"), autoscaler.condition("ScalingActive")
    if able and able.is_false and not target.obj:
        said = [from_condition(autoscaler, able)] if "not found" in able.message else []
        suspect = Suspect(autoscaler, "spec.scaleTargetRef")
        return missing(ctx, target, f"so {autoscaler.ref} has nothing to scale", said, suspect)
    if not active or not active.is_false or active.reason not in _METRIC_GROUPS:
        return []
    return _missing_request(autoscaler, target, active) or _no_metrics(ctx, autoscaler, target, active)


def _missing_request(autoscaler: KubeObject, target: Lookup, active: Condition) -> list[Found]:
    match = re.search(r"missing request for (\S+)(?: in container (\S+))?", active.message)
    if not match:
        return []
    who = f"Container {match[2]}" if match[2] else "A container"
    return [
        Candidate(
            Code.MISSING_RESOURCE_REQUEST,
            target.ref,
            f"{who} in the pods of {target.ref} has no {match[1]} request, so {autoscaler.ref} cannot compute "
            "utilization, which is a share of the request.",
            [from_condition(autoscaler, active)],
            [edit(target.ref)],
            note=f"no {match[1]} request",
            suspect=Suspect(target.obj, "spec.template.spec.containers") if target.obj else None,
        )
    ]


def _no_metrics(ctx: Context, autoscaler: KubeObject, target: Lookup, active: Condition) -> list[Found]:
    group, said = _METRIC_GROUPS[active.reason], from_condition(autoscaler, active)
    effect = f"So {autoscaler.ref} gets no metrics."
    apis = [api for api in ctx.view.select(kinds.API_SERVICE) if api.spec.text("group") == group]
    behind = edges(REFERS_TO, apis, effect, said)
    if re.search(r"unready|no metrics returned|no pods", active.message):
        behind += amended(edges(REFERS_TO, [target.obj], effect, said), standing=Standing.SECONDARY)
    is_unserved = not apis and re.search(r"could not find the requested resource|no custom metrics API", active.message)
    why = f"nothing serves {group}, so its metrics server seems not to be installed" if is_unserved else ""
    own = Candidate(
        Code.METRICS_UNAVAILABLE,
        autoscaler.ref,
        f"{autoscaler.ref} gets no metrics: {why or quoted(active.message.partition(': ')[2] or active.message, 260)}.",
        [said],
        ["kubectl get apiservices"],
        inferred=bool(why),
        fault=group if why else None,
    )
    return [own.unless(*behind)]


def budget_trouble(ctx: Context, budget: KubeObject) -> list[Found]:
    status = budget.status
    if status.count("disruptionsAllowed"):
        return []
    if not status.count("expectedPods"):
        return (
            [note(budget, f"{budget.ref} covers no pod.")] if ctx.verdict(budget).reason == "InsufficientPods" else []
        )
    healthy, desired, expected = map(status.count, ("currentHealthy", "desiredHealthy", "expectedPods"))
    said = from_field(budget, f"disruptionsAllowed is 0: {healthy} of {expected} pods are healthy, {desired} must be")
    pods = ctx.view.select(kinds.POD, budget.namespace, read_selector(budget, "spec.selector"))
    unready = [pod for pod in pods if is_active(pod) and not ctx.is_ready(pod)]
    found = edges(SELECTS, unready, f"So {budget.ref} allows no eviction.", said)
    if desired < expected:
        return found
    key = "minAvailable" if budget.spec.has("minAvailable") else "maxUnavailable"
    own = Candidate(
        Code.DISRUPTION_BLOCKED,
        budget.ref,
        f"{budget.ref} can never allow an eviction, and so blocks drains: {key} is {budget.spec.text(key)}, "
        f"with {counted(expected, 'pod')} in all.",
        [said],
        [edit(budget.ref)],
        severity=Severity.FAULT if any(_is_being_drained(ctx, pod) for pod in pods) else Severity.CHOICE,
        suspect=Suspect(budget, f"spec.{key}"),
    )
    return [*found, own]


def _is_being_drained(ctx: Context, pod: KubeObject) -> bool:
    node = ctx.view.get(kinds.NODE, None, pod.spec.text("nodeName"))
    return node is not None and node.spec.flag("unschedulable")


def blocked_drain(ctx: Context, node: KubeObject) -> list[Found]:
    """A drain leaves no trace but the cordon, so it is a guess that one is under way."""
    ready = node.condition("Ready")
    if not node.spec.flag("unschedulable") or not ready or not ready.is_true:
        return []
    pods = [pod for pod in pods_on(ctx, node.name) if is_active(pod)]
    found = []
    budgets_of: dict[Ref, list[KubeObject]] = {}
    for budget in ctx.view.select(kinds.DISRUPTION_BUDGET) if pods else []:
        selector = read_selector(budget, "spec.selector")
        held = [pod for pod in pods if pod.namespace == budget.namespace and selector.matches(pod.labels)]
        for pod in held if budget.spec.has("selector") else []:
            budgets_of.setdefault(pod.ref, []).append(budget)
        effect = f"Cordoned {node.ref} cannot be drained of pod {listed(pod.name for pod in held)}."
        found += guessed(edges(REFERS_TO, [budget], effect)) if held else []
    found += [_overlap(node, pod, budgets) for pod, budgets in budgets_of.items() if len(budgets) > 1]
    return amended(found, standing=Standing.DECISIVE)


def _overlap(node: KubeObject, pod: Ref, budgets: Sequence[KubeObject]) -> Candidate:
    newest = newest_first(budgets)[0]
    return Candidate(
        Code.DISRUPTION_BLOCKED,
        newest.ref,
        f"{pod} is covered by more than one PodDisruptionBudget ({listed(each.name for each in budgets)}), so it can "
        f"never be evicted, and cordoned {node.ref} cannot be drained.",
        [from_field(each, f"spec.selector matches {pod.name}") for each in budgets],
        [edit(newest.ref)],
        inferred=True,
        suspect=Suspect(newest, "spec.selector"),
    )


def blocking_budgets(ctx: Context, messages: Sequence[Evidence]) -> list[Found]:
    """Follows a controller's report that an eviction was refused."""
    return [
        Edge(NEEDS, budget, Basis.LOGGED).causing("", said)
        for said in messages
        for namespace, name in _REFUSED_EVICTION.findall(said.detail)
        if (budget := ctx.view.get(kinds.DISRUPTION_BUDGET, namespace, name))
    ]
