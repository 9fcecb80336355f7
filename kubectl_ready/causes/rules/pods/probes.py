"""Liveness, startup and readiness probes, and readiness gates."""

from __future__ import annotations

import re
from datetime import datetime, timedelta

from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Standing
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field
from kubectl_ready.causes.rules.pods.failed_calls import behind_failed_call
from kubectl_ready.causes.rules.pods.logged_failures import present_words, with_words
from kubectl_ready.causes.rules.pods.probe_hints import protocol_hint, wiring_hint, written_probe
from kubectl_ready.causes.signals.containers import Container, probe_port
from kubectl_ready.model.events import Event
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import short_duration

_WARM_UP_SECONDS = 180
_GATE_SECONDS = 300
_KILL_SECONDS = 15
_KILL_CODES = {"liveness": Code.LIVENESS_PROBE_FAILED, "startup": Code.STARTUP_PROBE_FAILED}
# The kubelet sends one event in five minutes once an object's allowance is spent, so the latest kill may have none.
_EVENT_LAG = timedelta(minutes=30)


def _described(ctx: Context, container: Container, name: str) -> str:
    probe = written_probe(ctx, container, name)
    path = probe.text("httpGet.path").partition("?")[0]  # a query may hold a credential
    how = f"GET {path} on " if path else "gRPC on " if probe.has("grpc") else ""
    target = f"{how}port {probe_port(probe)}" if probe_port(probe) else "a command"
    return f"{name} probe ({target})" if probe else f"{name} probe"


def _allowance(probe: Fields) -> int:
    """Seconds from the container's start until the probe has failed for good."""
    return probe.count("initialDelaySeconds") + probe.count("periodSeconds", 10) * probe.count("failureThreshold", 3)


def _events(ctx: Context, container: Container, pattern: str, since: datetime | None) -> list[Event]:
    return [
        event
        for event in ctx.view.events(container.pod)
        if event.container in (container.name, "")
        and re.search(pattern, event.message, re.I)
        and not (since and event.last and event.last < since)
    ]


def _result(event: Event) -> str:
    result = re.sub(r'^\w+ probe (failed|errored[^:]*): *(Get "[^"]*": *)?', "", event.message)
    return quoted(re.sub(r' "\\x[0-9a-f]{2}.*', "", result, flags=re.S), 140)


def killed_by_probe(ctx: Context, container: Container, ending: Evidence) -> list[Found]:
    started, finished = container.ended.time("startedAt"), container.ended.time("finishedAt")
    exit_code = container.ended.count("exitCode")
    for name, code in _KILL_CODES.items():
        probe = container.spec.child(f"{name}Probe")
        soonest = _allowance(probe) - probe.count("periodSeconds", 10)
        could_be = not (started and finished and (finished - started).total_seconds() < soonest)
        # A process may answer SIGTERM with any code, but then only a kill during this very run counts.
        since = started - _EVENT_LAG if started and exit_code in (0, 137, 143) else started
        kills = _events(ctx, container, f"failed {name} probe", since)
        failures = _events(ctx, container, f"^{name} probe (failed|errored)", since)
        # Without an event of the kill, a run just as long as the probe allows points to one whatever the code.
        is_timely = probe and soonest <= (container.last_run or -1) <= _allowance(probe) + _KILL_SECONDS
        failures = failures or (
            _events(ctx, container, f"^{name} probe failed", started and started - _EVENT_LAG) if is_timely else []
        )
        is_constant = (
            is_timely
            and sum(each.count for each in failures) >= container.restarts * probe.count("failureThreshold", 3) / 2
        )
        if not could_be or not (kills or (failures and (exit_code in (0, 137, 143) or is_constant))):
            continue
        result = f": {_result(failures[0])}" if failures else ""
        is_early = started and finished and (finished - started).total_seconds() <= _allowance(probe) + 45
        # A server that answers "not found" or "forbidden" has started, and more time would not help it.
        may_be_slow = probe and is_early and not re.search(r"statuscode: 4", result)
        slow = f" The probe allows it about {short_duration(_allowance(probe))} to start." if may_be_slow else ""
        hint = wiring_hint(ctx, container, name, failures) or slow
        suspect, described = template_field(ctx, container.pod), _described(ctx, container, name)
        return [
            Candidate(
                code,
                container.pod.ref,
                f"The kubelet keeps killing {container} because its {described} fails{result}.{hint}",
                [*map(from_event, failures[:1] + kills[:1]), ending],
                [
                    command("logs", container.pod.ref, f"--container={container.name}", "--previous"),
                    edit(suspect.obj.ref),
                ],
                note=f"killed by its {name} probe",
                inferred=not kills,
                fault=container.identity,
                suspect=suspect,
            )
        ]
    return []


def not_passing(ctx: Context, container: Container) -> list[Found]:
    """A container that runs and is not ready."""
    if not container.is_running or container.status.flag("ready") or (container.is_init and not container.is_sidecar):
        return []
    is_starting = container.spec.has("startupProbe") and not container.status.flag("started")
    name = "startup" if is_starting else "readiness"
    probe, started = container.spec.child(f"{name}Probe"), container.status.time("state.running.startedAt")
    failures = _events(ctx, container, f"^{name} probe (failed|errored)", started)
    if not probe and not failures:
        return []
    is_late = ctx.age(started) > (_allowance(probe) if is_starting else _allowance(probe) + _WARM_UP_SECONDS)
    running = from_field(container.pod, f"container {container.name} started and is not ready", started)
    evidence = [*map(from_event, failures[:1]), running]
    result = f"fails: {_result(failures[0])}" if failures else "has not passed"
    summary = f"{container.title} runs, but its {_described(ctx, container, name)} {result}."
    wiring = wiring_hint(ctx, container, name, failures)
    # A probe in the wrong protocol never passes, however long it is given.
    is_late = is_late or bool(protocol_hint(failures))
    if not is_late and not failures and ctx.age(started) < (delay := probe.count("initialDelaySeconds")):
        summary += f" It started {short_duration(ctx.age(started))} ago, and its initialDelaySeconds is {delay}."
    elif not is_late and not wiring:
        summary += f" It started {short_duration(ctx.age(started))} ago and may only be warming up."
    own = Candidate(
        Code.STARTUP_PROBE_FAILED if is_starting else Code.READINESS_PROBE_FAILED,
        container.pod.ref,
        summary + wiring,
        evidence,
        [command("logs", container.pod.ref, f"--container={container.name}")],
        note=f"{name} probe {'fails' if failures else 'has not passed'}",
        severity=Severity.FAULT if is_late else Severity.DELAY,
        fault=container.identity,
        suspect=template_field(ctx, container.pod),
        standing=Standing.SECONDARY,
    )
    # While it warms up, complaints about what it needs are normal.
    own = with_words(ctx, container, own, present_words(ctx, container) if is_late and not wiring else None)
    behind = (
        behind_failed_call(ctx, container, failures[0].message, evidence[0]) if failures and probe.has("exec") else []
    )
    return [own.unless(*behind)]


def readiness_gates(ctx: Context, pod: KubeObject) -> list[Found]:
    containers_ready = pod.condition("ContainersReady")
    if not containers_ready or not containers_ready.is_true:
        return []
    findings: list[Found] = []
    for gate in (entry.text("conditionType") for entry in pod.spec.each("readinessGates")):
        condition = pod.condition(gate)
        if condition and condition.is_true:
            continue
        state = "was never set by any controller"
        if condition:
            state = f"is {condition.status}: {quoted(condition.message or condition.reason or 'no reason given', 160)}"
        findings.append(
            Candidate(
                Code.READINESS_GATE_UNMET,
                pod.ref,
                f"The containers of {pod.ref} are ready, but its readiness gate {gate} {state}.",
                [from_condition(pod, each) for each in (condition or pod.condition("Ready"), containers_ready) if each],
                [command("get", pod.ref, "-o", "jsonpath={.status.conditions}")],
                note="readiness gate unmet",
                severity=Severity.FAULT if ctx.age(containers_ready.since) > _GATE_SECONDS else Severity.DELAY,
                fault=(pod.namespace, gate),
                suspect=template_field(ctx, pod, "readinessGates"),
            )
        )
    return findings
