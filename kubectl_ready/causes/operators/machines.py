"""A Cluster API Machine with no Node, and its MachineHealthCheck's startup clock."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from kubectl_ready.causes.absence import dangling
from kubectl_ready.causes.citing import command, from_condition, from_field, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight, faults
from kubectl_ready.causes.graph.view import Lookup, Presence
from kubectl_ready.causes.operators.references import references_of
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.conditions import Condition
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
    "InfrastructureReady": ("infrastructure", "ready", "spec.infrastructureRef"),
    "ControlPlaneInitialized": ("control plane", "initialized", "spec.controlPlaneRef"),
}
_OWN_INFRASTRUCTURE = "its own infrastructure became ready"
_LIMITS = (  # a range outranks a maximum
    "unhealthyRange",
    "remediation.triggerIf.unhealthyInRange",
    "maxUnhealthy",
    "remediation.triggerIf.unhealthyLessThanOrEqualTo",
)


def awaiting_node(walk: Walk, machine: KubeObject) -> list[Finding]:
    lookup = walk.view.find(_CLUSTER, machine.namespace, machine.spec.text("clusterName"))
    if machine.status.has("nodeRef") or machine.status.text("failureMessage"):
        return []
    if not (cluster := lookup.obj):
        return _absent(walk, machine, lookup, "spec.clusterName")
    check, timeout = _strictest_check(walk, machine)
    is_control_plane = f"{GROUP}/control-plane" in machine.labels
    gates = [name for name in _CLUSTER_MILESTONES if not (is_control_plane and name == "ControlPlaneInitialized")]
    unmet = next((name for name in gates if not ((met := cluster.condition(name)) and met.is_true)), None)
    if unmet:
        clock = _not_started(walk, machine, cluster, unmet, timeout)
    else:
        clock = [_running(walk, machine, cluster, check, timeout)]
    behind = _behind(walk, machine, ("spec.infrastructureRef", "spec.bootstrap.configRef"))
    if not behind:
        return clock
    # As a mere delay, the clock would be dropped beside a fault.
    return [finding.causing(f"So {machine.ref} has no Node.") for finding in behind] + [
        finding.as_fault() for finding in clock
    ]


def _behind(walk: Walk, obj: KubeObject, paths: tuple[str, ...]) -> list[Finding]:
    parts = [each for each in references_of(walk, obj) if each.path in paths]
    absent = [finding for each in parts for finding in _absent(walk, obj, each.lookup, each.path)]
    return faults(absent + walk.explain_each(each.lookup.obj for each in parts if each.lookup.obj))


def _absent(walk: Walk, obj: KubeObject, lookup: Lookup, path: str) -> list[Finding]:
    return dangling(walk, obj, path, lookup) if lookup.presence is Presence.ABSENT else []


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
    summary = f"{machine.ref} has no Node because the {part} of Cluster {cluster.name} is not yet {state}.{clock}"
    own = Finding(
        Code.MACHINE_CLOCK_NOT_STARTED,
        cluster.ref,
        summary,
        [said],
        [command("describe", cluster.ref)],
        note=f"its {part} is not {state}",
        weight=Weight.DELAY,
    )
    return [
        finding.causing(summary, said).under(cluster.ref, own.note) for finding in _behind(walk, cluster, (path,))
    ] or [own]


class _Start(NamedTuple):
    time: datetime
    event: str
    said: Evidence


def _starts(machine: KubeObject, cluster: KubeObject) -> list[_Start]:
    """Every moment that restarted the clock, the latest first."""
    starts = [(machine.created, "it was created", from_field(machine, "created", machine.created))]
    holders = [
        (cluster, name, f"the cluster's {part} became {state}")
        for name, (part, state, _) in _CLUSTER_MILESTONES.items()
    ]
    for holder, name, event in [*holders, (machine, "InfrastructureReady", _OWN_INFRASTRUCTURE)]:
        if (condition := holder.condition(name)) and condition.is_true:
            starts.append((condition.since, event, from_condition(holder, condition)))
    dated = [_Start(time, event, said) for time, event, said in starts if time]
    return sorted(dated, key=lambda start: start.time, reverse=True)


def _running(walk: Walk, machine: KubeObject, cluster: KubeObject, check: KubeObject | None, timeout: int) -> Finding:
    no_node = from_field(machine, "status.nodeRef is not set")
    age = f" after {short_duration(walk.age(machine.created))}" if machine.created else " yet"
    waiting = Finding(
        Code.MACHINE_AWAITING_NODE,
        machine.ref,
        f"{machine.ref} has no Node{age}.",
        [no_node],
        [command("describe", machine.ref)],
        note="no Node",
        weight=Weight.DELAY,
    )
    starts = _starts(machine, cluster)
    if not check or not timeout or not starts:
        return _without_clock(walk, machine, waiting, check) if starts else waiting
    verdict = machine.condition("HealthCheckSucceeded")
    has_fired = verdict is not None and verdict.is_false and verdict.reason == "NodeStartupTimeout"
    start = starts[0]
    # Before v1.7.4 the Machine's own infrastructure did not restart the clock. Only an early verdict shows that.
    if has_fired and walk.age(start.time) < timeout:
        start = next((each for each in starts if each.event != _OWN_INFRASTRUCTURE), start)
    left, limit = timeout - walk.age(start.time), short_duration(timeout)
    clock = f"The {limit} startup clock of MachineHealthCheck {check.name} started {ago(start.time, walk.now)}"
    clock += f", when {start.event}"
    evidence = [start.said, no_node, from_field(check, f"the node startup timeout is {limit}")]
    evidence += [from_condition(machine, verdict)] if verdict and has_fired else []
    obstacle = _obstacle(machine, cluster, check)
    if left > 0 and not has_fired:
        outlook = "" if obstacle else " Remediation may go ahead after that."
        summary = f"{waiting.summary} {clock}, so {short_duration(left)} remain.{outlook}"
        finding = replace(waiting, summary=summary, evidence=evidence)
    else:
        late = f"is overdue by {short_duration(-left)}" if left <= 0 else "was ruled timed out"
        summary = f"{machine.ref} has no Node and {late}. {clock}.{'' if obstacle else ' Remediation may go ahead.'}"
        finding = replace(
            waiting, code=Code.MACHINE_STARTUP_TIMED_OUT, summary=summary, evidence=evidence, weight=Weight.FAULT
        )
    if not obstacle:
        return finding
    why, said = obstacle
    blocked = finding.causing(f"Remediation is blocked: {why}.", said)
    return replace(blocked, next=[*finding.next, command("describe", said.object)])


def _without_clock(walk: Walk, machine: KubeObject, waiting: Finding, check: KubeObject | None) -> Finding:
    outcome = "so it will not be remediated for that"
    if check:
        said = from_field(check, "the node startup timeout is 0")
        return waiting.causing(f"MachineHealthCheck {check.name} disables the startup timeout, {outcome}.", said)
    is_known = walk.view.coverage(_HEALTH_CHECK, machine.namespace) is not Coverage.NONE
    return waiting.causing(f"No MachineHealthCheck selects it, {outcome}." if is_known else "")


def _obstacle(machine: KubeObject, cluster: KubeObject, check: KubeObject) -> tuple[str, Evidence] | None:
    """What keeps the Machine from being remediated. A pause comes first, as it leaves the check's status stale."""
    for each in (cluster, check, machine):
        if each.spec.flag("paused") or f"{GROUP}/paused" in each.annotations:
            return f"{each.kind} {each.name} is paused", from_field(each, "it is paused")
    if (skip := f"{GROUP}/skip-remediation") in machine.annotations:
        return "the Machine has the skip-remediation annotation", from_field(machine, f"annotated with {skip}")
    if (allowed := check.condition("RemediationAllowed")) and allowed.is_false:
        return _why_not_allowed(check, allowed), from_condition(check, allowed)
    if machine.controller or check.spec.has("remediationTemplate") or check.spec.has("remediation.templateRef"):
        return None
    return "the Machine has no owner to replace it", from_field(machine, "no owner reference is a controller")


def _why_not_allowed(check: KubeObject, allowed: Condition) -> str:
    expected = check.status.count("expectedMachines")
    if allowed.reason != "TooManyUnhealthy" or not expected:
        return quoted(allowed.message.removeprefix("Remediation is not allowed, ") or allowed.reason, 120)
    limit = next(filter(None, map(check.spec.text, _LIMITS)), "")
    count = f"{expected - check.status.count('currentHealthy')} of {expected} Machines are unhealthy or not started"
    return f"{count}, and the limit is {limit}" if limit else count
