"""Autoscalers, disruption budgets and quotas."""

from __future__ import annotations

import json
from datetime import datetime

from kubectl_ready.model.conditions import Condition, read_conditions
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.verdicts.verdict import Verdict, from_condition, has_lasted, no_status, outdated


def _autoscaler_conditions(hpa: KubeObject) -> list[Condition]:
    """autoscaling/v1 keeps them in an annotation."""
    try:
        annotated = json.loads(hpa.annotations.get("autoscaling.alpha.kubernetes.io/conditions", "[]"))
    except (ValueError, RecursionError):
        annotated = []
    return hpa.conditions or read_conditions(Fields({"conditions": annotated}))


def judge_autoscaler(hpa: KubeObject, now: datetime) -> Verdict:
    conditions = {condition.type: condition for condition in _autoscaler_conditions(hpa)}
    able, active = conditions.get("AbleToScale"), conditions.get("ScalingActive")
    if stale := outdated(hpa, hpa.status.integer("observedGeneration")):
        return stale
    if able and able.is_false and not able.reason.startswith("Backoff"):
        return from_condition(State.FAILING, able)
    if not active:
        # The controller stops short of ScalingActive while it brings the replicas within its bounds.
        return from_condition(State.PROGRESSING, able) if able else no_status(hpa)
    if active.is_true:
        return from_condition(State.READY, active)
    if active.reason == "ScalingDisabled":
        return from_condition(State.SUSPENDED, active)
    # New pods have no metrics for their first minutes.
    is_early = active.reason.startswith("FailedGet") and hpa.created is not None and not has_lasted(hpa.created, now)
    return from_condition(State.PROGRESSING if is_early else State.FAILING, active)


def judge_disruption_budget(budget: KubeObject, now: datetime) -> Verdict:
    status, allowed = budget.status, budget.condition("DisruptionAllowed")
    if allowed and allowed.reason == "SyncFailed":
        # A failed sync leaves status.observedGeneration behind, so this comes first.
        return from_condition(State.FAILING, allowed)
    if not any(status.raw.values()):
        return no_status(budget)
    if stale := outdated(budget, status.integer("observedGeneration")):
        return stale
    counts = healthy, desired = status.count("currentHealthy"), status.count("desiredHealthy")
    if healthy < desired:
        message = f"{healthy} healthy pods, {desired} required"
        return Verdict(State.PROGRESSING, "InsufficientPods", message, "status.currentHealthy", counts=counts)
    if status.count("expectedPods") and not status.count("disruptionsAllowed"):
        message = "the budget is met, but no pod may be evicted"
        return Verdict(State.READY, "NoDisruptionsAllowed", message, "status.disruptionsAllowed", counts=counts)
    return Verdict(State.READY, "SufficientPods", "", "status.currentHealthy", counts=counts)


def judge_quota(quota: KubeObject, now: datetime) -> Verdict:
    hard, used = quota.status.text_map("hard"), quota.status.text_map("used")
    if quota.spec.child("hard") and not quota.status:
        return no_status(quota)
    # A full quota is doing its job. Whatever it refuses is what fails.
    if full := [name for name, limit in hard.items() if used.get(name) == limit != "0"]:
        return Verdict(State.READY, "Exhausted", f"used up: {', '.join(full)}", "status.used")
    return Verdict(State.READY, "Enforced", "", "status.hard")
