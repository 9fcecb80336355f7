"""A Cluster API Machine with no Node, and its MachineHealthCheck's startup clock."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from kubectl_ready.causes.advice import command
from kubectl_ready.causes.candidate import Candidate, Found, Place, Standing, amended, causing, edges, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.references import references_of
from kubectl_ready.causes.graph.view import Lookup, Presence
from kubectl_ready.causes.relations import REFERS_TO, SELECTS
from kubectl_ready.causes.rules.absence import dangling
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import ago, parse_duration, short_duration
from kubectl_ready.sources.base import Coverage

GROUP = "cluster.x-k8s.io"
MACHINE = GroupKind(GROUP, "Machine")
HEALTH_CHECK = GroupKind(GROUP, "MachineHealthCheck")
_CLUSTER = GroupKind(GROUP, "Cluster")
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


def awaiting_node(ctx: Context, machine: KubeObject) -> list[Found]:
    lookup = ctx.view.find(_CLUSTER, machine.namespace, machine.spec.text("clusterName"))
    if machine.status.has("nodeRef") or machine.status.text("failureMessage"):
        return []
    if not (cluster := lookup.obj):
        return amended(_absent(ctx, machine, lookup, "spec.clusterName"), standing=Standing.DECISIVE)
    check, timeout = _strictest_check(ctx, machine)
    is_control_plane = f"{GROUP}/control-plane" in machine.labels
    gates = [name for name in _CLUSTER_MILESTONES if not (is_control_plane and name == "ControlPlaneInitialized")]
    unmet = next((name for name in gates if not ((met := cluster.condition(name)) and met.is_true)), None)
    if unmet:
        clock = _not_started(ctx, machine, cluster, unmet, timeout)
    else:
        clock = [_running(ctx, machine, cluster, check, timeout)]
    behind = _behind(ctx, machine, ("spec.infrastructureRef", "spec.bootstrap.configRef"))
    # How long is left on the clock is worth knowing even beside a fault.
    found = causing(behind, f"So {machine.ref} has no Node.") + amended(clock, place=Place.ASIDE)
    return amended(found, standing=Standing.DECISIVE)


def unhealthy_machines(ctx: Context, check: KubeObject) -> list[Found]:
    expected, healthy = check.status.count("expectedMachines"), check.status.count("currentHealthy")
    machines = (
        ctx.view.select(MACHINE, check.namespace, read_selector(check, "spec.selector")) if healthy < expected else []
    )
    own = (each for each in machines if each.spec.text("clusterName") == check.spec.text("clusterName"))
    said = from_field(check, f"{healthy} of {expected} Machines are healthy")
    allowed = check.condition("RemediationAllowed")
    effect = f"{check.ref} has stopped replacing Machines ({allowed.reason})." if allowed and allowed.is_false else ""
    return edges(SELECTS, (each for each in own if not ctx.is_ready(each)), effect, said)


def _behind(ctx: Context, obj: KubeObject, paths: tuple[str, ...]) -> list[Found]:
    parts = [each for each in references_of(ctx, obj) if each.path in paths]
    absent = [finding for each in parts for finding in _absent(ctx, obj, each.lookup, each.path)]
    return faults(absent + edges(REFERS_TO, (each.lookup.obj for each in parts)))


def _absent(ctx: Context, obj: KubeObject, lookup: Lookup, path: str) -> list[Found]:
    return dangling(ctx, obj, path, lookup) if lookup.presence is Presence.ABSENT else []


def _timeout(check: KubeObject) -> int:
    seconds = check.spec.integer("checks.nodeStartupTimeoutSeconds")
    written = parse_duration(check.spec.text("nodeStartupTimeout")) if seconds is None else seconds
    return _DEFAULT_TIMEOUT if written is None else int(written)


def _strictest_check(ctx: Context, machine: KubeObject) -> tuple[KubeObject | None, int]:
    """A timeout of zero means that there is none."""
    checks = [
        check
        for check in ctx.view.select(HEALTH_CHECK, machine.namespace)
        if check.spec.text("clusterName") == machine.spec.text("clusterName")
        and read_selector(check, "spec.selector").matches(machine.labels)
    ]
    check = min(checks, key=lambda each: _timeout(each) or float("inf"), default=None)
    return check, _timeout(check) if check else 0


def _not_started(ctx: Context, machine: KubeObject, cluster: KubeObject, unmet: str, timeout: int) -> list[Found]:
    part, state, path = _CLUSTER_MILESTONES[unmet]
    condition = cluster.condition(unmet)
    said = from_condition(cluster, condition) if condition else from_field(cluster, f"it has no {unmet} condition")
    clock = f" Its {short_duration(timeout)} startup clock has not started, so it is not remediated." if timeout else ""
    summary = f"{machine.ref} has no Node because the {part} of Cluster {cluster.name} is not yet {state}.{clock}"
    own = Candidate(
        Code.MACHINE_CLOCK_NOT_STARTED,
        cluster.ref,
        summary,
        [said],
        [command("describe", cluster.ref)],
        note=f"its {part} is not {state}",
        severity=Severity.DELAY,
    )
    return [
        own.unless(
            *(each.causing(summary, said).under(cluster.ref, own.note) for each in _behind(ctx, cluster, (path,)))
        )
    ]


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


def _running(
    ctx: Context, machine: KubeObject, cluster: KubeObject, check: KubeObject | None, timeout: int
) -> Candidate:
    no_node = from_field(machine, "status.nodeRef is not set")
    age = f" after {short_duration(ctx.age(machine.created))}" if machine.created else " yet"
    waiting = Candidate(
        Code.MACHINE_AWAITING_NODE,
        machine.ref,
        f"{machine.ref} has no Node{age}.",
        [no_node],
        [command("describe", machine.ref)],
        note="no Node",
        severity=Severity.DELAY,
    )
    starts = _starts(machine, cluster)
    if not check or not timeout or not starts:
        return _without_clock(ctx, machine, waiting, check) if starts else waiting
    verdict = machine.condition("HealthCheckSucceeded")
    has_fired = verdict is not None and verdict.is_false and verdict.reason == "NodeStartupTimeout"
    start = starts[0]
    # Before v1.7.4 the Machine's own infrastructure did not restart the clock. Only an early verdict shows that.
    if has_fired and ctx.age(start.time) < timeout:
        start = next((each for each in starts if each.event != _OWN_INFRASTRUCTURE), start)
    left, limit = timeout - ctx.age(start.time), short_duration(timeout)
    clock = f"The {limit} startup clock of MachineHealthCheck {check.name} started {ago(start.time, ctx.now)}"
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
            waiting, code=Code.MACHINE_STARTUP_TIMED_OUT, summary=summary, evidence=evidence, severity=Severity.FAULT
        )
    if not obstacle:
        return finding
    why, said = obstacle
    blocked = finding.causing(f"Remediation is blocked: {why}.", said)
    return replace(blocked, next=[*finding.next, command("describe", said.object)])


def _without_clock(ctx: Context, machine: KubeObject, waiting: Candidate, check: KubeObject | None) -> Candidate:
    outcome = "so it will not be remediated for that"
    if check:
        said = from_field(check, "the node startup timeout is 0")
        return waiting.causing(f"MachineHealthCheck {check.name} disables the startup timeout, {outcome}.", said)
    is_known = ctx.view.coverage(HEALTH_CHECK, machine.namespace) is not Coverage.NONE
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
