"""Liveness, startup and readiness probes, and readiness gates."""

from __future__ import annotations

import re
from datetime import datetime, timedelta

from kubectl_ready.causes.citing import command, edit, from_condition, from_event, from_field, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.pods.logs import unreachable_services
from kubectl_ready.causes.pods.status import Container
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.events import Event
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_WARM_UP_SECONDS = 180
_GATE_SECONDS = 300
_KILL_CODES = {"liveness": Code.LIVENESS_PROBE_FAILED, "startup": Code.STARTUP_PROBE_FAILED}
# The kubelet sends one event in five minutes once an object's allowance is spent, so the latest kill may have none.
_EVENT_LAG = timedelta(minutes=30)


def _port(probe: Fields) -> str:
    return probe.text("httpGet.port") or probe.text("tcpSocket.port") or probe.text("grpc.port")


def _described(container: Container, name: str) -> str:
    probe = container.spec.child(f"{name}Probe")
    path = probe.text("httpGet.path")
    target = f"{f'GET {path} on ' if path else ''}port {_port(probe)}" if _port(probe) else "a command"
    return f"{name} probe ({target})" if probe else f"{name} probe"


def _port_hint(container: Container, name: str) -> str:
    port, declared = _port(container.spec.child(f"{name}Probe")), container.spec.each("ports")
    if not port or not declared or any(port in (each.text("name"), each.text("containerPort")) for each in declared):
        return ""
    return f" The container declares only port {listed(each.text('containerPort') for each in declared)}."


def _allowance(probe: Fields) -> int:
    """Seconds from the container's start until the probe has failed for good."""
    return probe.count("initialDelaySeconds") + probe.count("periodSeconds", 10) * probe.count("failureThreshold", 3)


def _events(walk: Walk, container: Container, pattern: str, since: datetime | None) -> list[Event]:
    return [
        event
        for event in walk.view.events(container.pod)
        if event.container in (container.name, "")
        and re.search(pattern, event.message, re.I)
        and not (since and event.last and event.last < since)
    ]


def _result(event: Event) -> str:
    return quoted(re.sub(r'^\w+ probe (failed|errored[^:]*): *(Get "[^"]*": *)?', "", event.message), 140)


def killed_by_probe(walk: Walk, container: Container, ending: Evidence) -> list[Finding]:
    started, finished = container.ended.time("startedAt"), container.ended.time("finishedAt")
    exit_code = container.ended.count("exitCode")
    for name, code in _KILL_CODES.items():
        probe = container.spec.child(f"{name}Probe")
        soonest = _allowance(probe) - probe.count("periodSeconds", 10)
        could_be = not (started and finished and (finished - started).total_seconds() < soonest)
        # A process may answer SIGTERM with any code, but then only a kill during this very run counts.
        since = started - _EVENT_LAG if started and exit_code in (0, 137, 143) else started
        kills = _events(walk, container, f"failed {name} probe", since)
        failures = _events(walk, container, f"^{name} probe (failed|errored)", since)
        if not could_be or not (kills or (failures and exit_code in (0, 137, 143))):
            continue
        result = f": {_result(failures[0])}" if failures else ""
        is_early = started and finished and (finished - started).total_seconds() <= _allowance(probe) + 45
        hint = _port_hint(container, name) or (
            f" The probe allows it about {short_duration(_allowance(probe))} to start." if probe and is_early else ""
        )
        suspect = template_field(walk, container.pod)
        return [
            Finding(
                code,
                container.pod.ref,
                f"The kubelet keeps killing {container} because its {_described(container, name)} fails{result}.{hint}",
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


def not_passing(walk: Walk, container: Container) -> list[Finding]:
    """A container that runs and is not ready."""
    if not container.is_running or container.status.flag("ready") or (container.is_init and not container.is_sidecar):
        return []
    is_starting = container.spec.has("startupProbe") and not container.status.flag("started")
    name = "startup" if is_starting else "readiness"
    probe, started = container.spec.child(f"{name}Probe"), container.status.time("state.running.startedAt")
    failures = _events(walk, container, f"^{name} probe (failed|errored)", started)
    if not probe and not failures:
        return []
    is_late = walk.age(started) > (_allowance(probe) if is_starting else _allowance(probe) + _WARM_UP_SECONDS)
    running = from_field(container.pod, f"container {container.name} started and is not ready", started)
    evidence = [*map(from_event, failures[:1]), running]
    result = f"fails: {_result(failures[0])}" if failures else "has not passed"
    summary = f"{container.title} runs, but its {_described(container, name)} {result}."
    if not is_late:
        summary += f" It started {short_duration(walk.age(started))} ago and may only be warming up."
    own = Finding(
        Code.STARTUP_PROBE_FAILED if is_starting else Code.READINESS_PROBE_FAILED,
        container.pod.ref,
        summary + _port_hint(container, name),
        evidence,
        [command("logs", container.pod.ref, f"--container={container.name}")],
        note=f"{name} probe {'fails' if failures else 'has not passed'}",
        weight=Weight.FAULT if is_late else Weight.DELAY,
        fault=container.identity,
        suspect=template_field(walk, container.pod),
    )
    return [*unreachable_services(walk, container, [event.message for event in failures[:1]], evidence[:1]), own]


def readiness_gates(walk: Walk, pod: KubeObject) -> list[Finding]:
    containers_ready = pod.condition("ContainersReady")
    if not containers_ready or not containers_ready.is_true:
        return []
    findings = []
    for gate in (entry.text("conditionType") for entry in pod.spec.each("readinessGates")):
        condition = pod.condition(gate)
        if condition and condition.is_true:
            continue
        state = "was never set by any controller"
        if condition:
            state = f"is {condition.status}: {quoted(condition.message or condition.reason or 'no reason given', 160)}"
        findings.append(
            Finding(
                Code.READINESS_GATE_UNMET,
                pod.ref,
                f"The containers of {pod.ref} are ready, but its readiness gate {gate} {state}.",
                [from_condition(pod, each) for each in (condition or pod.condition("Ready"), containers_ready) if each],
                [command("get", pod.ref, "-o", "jsonpath={.status.conditions}")],
                note="readiness gate unmet",
                weight=Weight.FAULT if walk.age(containers_ready.since) > _GATE_SECONDS else Weight.DELAY,
                fault=(pod.namespace, gate),
                suspect=template_field(walk, pod, "readinessGates"),
            )
        )
    return findings
