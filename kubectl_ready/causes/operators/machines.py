"""A Cluster API Machine with no Node, and its MachineHealthCheck's startup clock."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from kubectl_ready.causes.citing import command, from_condition, from_field
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight, faults
from kubectl_ready.causes.operators.references import references_of
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import ago, parse_duration, short_duration
from kubectl_ready.sources.base import Coverage

GROUP = "cluster.x-k8s.io"
MACHINE = GroupKind(GROUP, "Machine")
_CLUSTER, _HEALTH_CHECK = GroupKind(GROUP, "Cluster"), GroupKind(GROUP, "MachineHealthCheck")
_DEFAULT_TIMEOUT = 600
_CLUSTER_MILESTONES = {
    "InfrastructureReady": ("the cluster's infrastructure", "ready", "spec.infrastructureRef"),
    "ControlPlaneInitialized": ("the control plane", "initialized", "spec.controlPlaneRef"),
}


def awaiting_node(walk: Walk, machine: KubeObject) -> list[Finding]:
    cluster = walk.view.get(_CLUSTER, machine.namespace, machine.spec.text("clusterName"))
    if machine.status.has("nodeRef") or machine.status.text("failureMessage") or not cluster:
        return []
    check, timeout = _strictest_check(walk, machine)
    is_control_plane = f"{GROUP}/control-plane" in machine.labels
    milestones = [name for name in _CLUSTER_MILESTONES if not (is_control_plane and name == "ControlPlaneInitialized")]
    unmet = next((name for name in milestones if not ((met := cluster.condition(name)) and met.is_true)), None)
    if unmet:
        return _not_started(walk, machine, cluster, unmet, timeout)
    own = _running(walk, machine, cluster, milestones, check, timeout)
    behind = _behind(walk, machine, ("spec.infrastructureRef", "spec.bootstrap.configRef"))
    return [
        *(finding.causing(f"So {machine.ref} has no Node.") for finding in behind),
        own.as_fault() if behind else own,
    ]


def _behind(walk: Walk, obj: KubeObject, paths: tuple[str, ...]) -> list[Finding]:
    parts = (each.lookup.obj for each in references_of(walk, obj) if each.path in paths)
    return faults(walk.explain_each(filter(None, parts)))


def _timeout(check: KubeObject) -> int:
    seconds = check.spec.integer("checks.nodeStartupTimeoutSeconds")
    written = parse_duration(check.spec.text("nodeStartupTimeout")) if seconds is None else seconds
    return _DEFAULT_TIMEOUT if written is None else int(written)


def _strictest_check(walk: Walk, machine: KubeObject) -> tuple[KubeObject | None, int]:
    """A timeout of zero means that there is none."""
    checks = [
        check
        for check in walk.view.select(_HEALTH_CHECK, machine.namespace)
        if check.spec.text("clusterName") == machine.spec.text("clusterName")
        and read_selector(check, "spec.selector").matches(machine.labels)
    ]
    check = min(checks, key=lambda each: _timeout(each) or float("inf"), default=None)
    return check, _timeout(check) if check else 0


def _not_started(walk: Walk, machine: KubeObject, cluster: KubeObject, unmet: str, timeout: int) -> list[Finding]:
    part, state, path = _CLUSTER_MILESTONES[unmet]
    condition = cluster.condition(unmet)
    said = from_condition(cluster, condition) if condition else from_field(cluster, f"it has no {unmet} condition")
    clock = f" Its {short_duration(timeout)} startup clock has not started, so it is not remediated." if timeout else ""
    summary = f"{machine.ref} has no Node because {part} of Cluster {cluster.name} is not yet {state}.{clock}"
    own = Finding(
        Code.MACHINE_CLOCK_NOT_STARTED,
        cluster.ref,
        summary,
        [said],
        [command("describe", cluster.ref)],
        note=f"{part} is not {state}",
        weight=Weight.DELAY,
    )
    return [
        finding.causing(summary, said).under(cluster.ref, own.note) for finding in _behind(walk, cluster, (path,))
    ] or [own]


def _clock_start(
    machine: KubeObject, cluster: KubeObject, milestones: list[str]
) -> tuple[datetime, str, Evidence] | None:
    starts = [(machine.created, "it was created", from_field(machine, "created", machine.created))]
    holders = [(cluster, name, "{} became {}".format(*_CLUSTER_MILESTONES[name])) for name in milestones]
    for holder, name, event in [*holders, (machine, "InfrastructureReady", "its own infrastructure became ready")]:
        if (condition := holder.condition(name)) and condition.is_true:
            starts.append((condition.since, event, from_condition(holder, condition)))
    return max(((time, event, said) for time, event, said in starts if time), key=lambda start: start[0], default=None)


def _running(
    walk: Walk, machine: KubeObject, cluster: KubeObject, milestones: list[str], check: KubeObject | None, timeout: int
) -> Finding:
    no_node = from_field(machine, "status.nodeRef is not set", machine.created)
    waiting = Finding(
        Code.MACHINE_AWAITING_NODE,
        machine.ref,
        f"{machine.ref} has no Node yet.",
        [no_node],
        [command("describe", machine.ref)],
        note="no Node",
        weight=Weight.DELAY,
    )
    start = _clock_start(machine, cluster, milestones)
    if not check or not timeout or not start:
        is_known = walk.view.coverage(_HEALTH_CHECK, machine.namespace) is not Coverage.NONE
        why = (
            f"MachineHealthCheck {check.name} disables the startup timeout"
            if check
            else "No MachineHealthCheck selects it"
        )
        return waiting.causing(f"{why}, so it will not be remediated for that." if is_known and start else "")
    began, event, said = start
    left = timeout - walk.age(began)
    verdict = machine.condition("HealthCheckSucceeded")
    evidence = [no_node, said, from_field(check, f"the node startup timeout is {short_duration(timeout)}")]
    clock = (
        f"The {short_duration(timeout)} startup clock of MachineHealthCheck {check.name} started {ago(began, walk.now)}"
    )
    # Before v1.7.4 the Machine's own infrastructure did not restart the clock, so the check's verdict outranks ours.
    has_fired = verdict is not None and verdict.is_false and verdict.reason == "NodeStartupTimeout"
    obstacle = _obstacle(machine, cluster, check)
    outlook = f"Remediation is blocked: {obstacle}." if obstacle else "Remediation may go ahead"
    if left > 0 and not has_fired:
        summary = f"{machine.ref} has no Node yet. {clock}, when {event}, so {short_duration(left)} remain."
        return replace(waiting, summary=f"{summary} {outlook}{'' if obstacle else ' after that.'}", evidence=evidence)
    late = f"is overdue by {short_duration(-left)}" if left <= 0 else "was ruled timed out"
    summary = f"{machine.ref} has no Node and {late}. {clock}, when {event}. {outlook}{'' if obstacle else '.'}"
    evidence += [from_condition(machine, verdict)] if verdict and has_fired else []
    return replace(
        waiting, code=Code.MACHINE_STARTUP_TIMED_OUT, summary=summary, evidence=evidence, weight=Weight.FAULT
    )


def _obstacle(machine: KubeObject, cluster: KubeObject, check: KubeObject) -> str:
    allowed = check.condition("RemediationAllowed")
    if allowed and allowed.is_false:
        limit = check.spec.text("maxUnhealthy") or check.spec.text("remediation.triggerIf.unhealthyLessThanOrEqualTo")
        unhealthy = check.status.count("expectedMachines") - check.status.count("currentHealthy")
        return f"too many Machines are unhealthy ({unhealthy}{f', maxUnhealthy {limit}' if limit else ''})"
    if cluster.spec.flag("paused") or any(f"{GROUP}/paused" in each.annotations for each in (machine, cluster, check)):
        return "reconciliation is paused"
    if f"{GROUP}/skip-remediation" in machine.annotations:
        return "the Machine has the skip-remediation annotation"
    has_template = check.spec.has("remediationTemplate") or check.spec.has("remediation.templateRef")
    return "" if machine.controller or has_template else "the Machine has no owner to replace it"
