"""Autoscalers that cannot scale, and disruption budgets that allow nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.absence import missing
from kubectl_ready.causes.citing import edit, from_condition, from_field, quoted
from kubectl_ready.causes.cluster.nodes import pods_on
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.graph.view import Lookup
from kubectl_ready.causes.ownership import newest_first
from kubectl_ready.causes.pods.crowds import explain_pods
from kubectl_ready.causes.pods.status import is_active
from kubectl_ready.causes.walk import Walk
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


def cannot_scale(walk: Walk, autoscaler: KubeObject) -> list[Finding]:
    reference = autoscaler.spec.child("scaleTargetRef")
    kind = GroupKind(group_of(reference.text("apiVersion")), reference.text("kind"))
    target = walk.view.find(kind, autoscaler.namespace, reference.text("name"))
    able, active = autoscaler.condition("AbleToScale"), autoscaler.condition("ScalingActive")
    if able and able.is_false and not target.obj:
        said = [from_condition(autoscaler, able)] if "not found" in able.message else []
        suspect = Suspect(autoscaler, "spec.scaleTargetRef")
        return missing(walk, target, f"so {autoscaler.ref} has nothing to scale", said, suspect)
    if not active or not active.is_false or active.reason not in _METRIC_GROUPS:
        return []
    return _missing_request(autoscaler, target, active) or _no_metrics(walk, autoscaler, target, active)


def _missing_request(autoscaler: KubeObject, target: Lookup, active: Condition) -> list[Finding]:
    match = re.search(r"missing request for (\S+)(?: in container (\S+))?", active.message)
    if not match:
        return []
    who = f"Container {match[2]}" if match[2] else "A container"
    return [
        Finding(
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


def _no_metrics(walk: Walk, autoscaler: KubeObject, target: Lookup, active: Condition) -> list[Finding]:
    group, said = _METRIC_GROUPS[active.reason], from_condition(autoscaler, active)
    effect = f"So {autoscaler.ref} gets no metrics."
    apis = [api for api in walk.view.select(kinds.API_SERVICE) if api.spec.text("group") == group]
    behind = faults(walk.explain_each(apis))
    if not behind and target.obj and re.search(r"unready|no metrics returned|no pods", active.message):
        behind = faults(walk.explain(target.obj))
    is_unserved = not apis and re.search(r"could not find the requested resource|no custom metrics API", active.message)
    why = f"nothing serves {group}, so its metrics server seems not to be installed" if is_unserved else ""
    own = Finding(
        Code.METRICS_UNAVAILABLE,
        autoscaler.ref,
        f"{autoscaler.ref} gets no metrics: {why or quoted(active.message.partition(': ')[2] or active.message, 260)}.",
        [said],
        ["kubectl get apiservices"],
        inferred=bool(why),
        fault=group if why else None,
    )
    return [finding.causing(effect, said) for finding in behind] or [own]


def budget_trouble(walk: Walk, budget: KubeObject) -> list[Finding]:
    status = budget.status
    if status.count("disruptionsAllowed"):
        return []
    if not status.count("expectedPods"):
        idle = Finding(Code.IN_PROGRESS, budget.ref, f"{budget.ref} covers no pod.", [], weight=Weight.NOTE)
        return [idle] if walk.verdict(budget).reason == "InsufficientPods" else []
    healthy, desired, expected = map(status.count, ("currentHealthy", "desiredHealthy", "expectedPods"))
    said = from_field(budget, f"disruptionsAllowed is 0: {healthy} of {expected} pods are healthy, {desired} must be")
    pods = walk.view.select(kinds.POD, budget.namespace, read_selector(budget, "spec.selector"))
    unready = [pod for pod in pods if is_active(pod) and not walk.is_ready(pod)]
    found = [each.causing(f"So {budget.ref} allows no eviction.", said) for each in explain_pods(walk, unready)]
    if desired < expected:
        return found
    key = "minAvailable" if budget.spec.has("minAvailable") else "maxUnavailable"
    own = Finding(
        Code.DISRUPTION_BLOCKED,
        budget.ref,
        f"{budget.ref} can never allow an eviction, and so blocks drains: {key} is {budget.spec.text(key)}, "
        f"with {counted(expected, 'pod')} in all.",
        [said],
        [edit(budget.ref)],
        weight=Weight.FAULT if any(_is_being_drained(walk, pod) for pod in pods) else Weight.CHOICE,
        suspect=Suspect(budget, f"spec.{key}"),
    )
    return [*found, own]


def _is_being_drained(walk: Walk, pod: KubeObject) -> bool:
    node = walk.view.get(kinds.NODE, None, pod.spec.text("nodeName"))
    return node is not None and node.spec.flag("unschedulable")


def blocked_drain(walk: Walk, node: KubeObject) -> list[Finding]:
    """A drain leaves no trace but the cordon, so it is a guess that one is under way."""
    ready = node.condition("Ready")
    if not node.spec.flag("unschedulable") or not ready or not ready.is_true:
        return []
    pods = [pod for pod in pods_on(walk, node.name) if is_active(pod)]
    found = []
    budgets_of: dict[Ref, list[KubeObject]] = {}
    for budget in walk.view.select(kinds.DISRUPTION_BUDGET) if pods else []:
        selector = read_selector(budget, "spec.selector")
        held = [pod for pod in pods if pod.namespace == budget.namespace and selector.matches(pod.labels)]
        for pod in held if budget.spec.has("selector") else []:
            budgets_of.setdefault(pod.ref, []).append(budget)
        effect = f"Cordoned {node.ref} cannot be drained of pod {listed(pod.name for pod in held)}."
        found += [finding.causing(effect).guessed() for finding in faults(walk.explain(budget))] if held else []
    return found + [_overlap(node, pod, budgets) for pod, budgets in budgets_of.items() if len(budgets) > 1]


def _overlap(node: KubeObject, pod: Ref, budgets: Sequence[KubeObject]) -> Finding:
    newest = newest_first(budgets)[0]
    return Finding(
        Code.DISRUPTION_BLOCKED,
        newest.ref,
        f"{pod} is covered by more than one PodDisruptionBudget ({listed(each.name for each in budgets)}), so it can "
        f"never be evicted, and cordoned {node.ref} cannot be drained.",
        [from_field(each, f"spec.selector matches {pod.name}") for each in budgets],
        [edit(newest.ref)],
        inferred=True,
        suspect=Suspect(newest, "spec.selector"),
    )


def blocking_budgets(walk: Walk, messages: Sequence[Evidence]) -> list[Finding]:
    """Follows a controller's report that an eviction was refused."""
    return [
        finding.as_fault().causing("", said)
        for said in messages
        for namespace, name in _REFUSED_EVICTION.findall(said.detail)
        if (budget := walk.view.get(kinds.DISRUPTION_BUDGET, namespace, name))
        for finding in walk.explain(budget)
    ]
