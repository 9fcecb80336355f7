"""A Service's ports, held against what its containers declare."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Suspect
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.calls import callers_of, logged_failure
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import selected_pods
from kubectl_ready.causes.signals.addresses import Address, listening_on
from kubectl_ready.causes.signals.containers import containers_of, probe_port, serving_specs
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.wording import listed

_MOST_CALLERS = 3


def wrong_target_port(ctx: Context, service: KubeObject) -> list[Found]:
    pods = [pod for pod in selected_pods(ctx, service) if ctx.is_ready(pod)]
    specs = [spec for pod in pods[:: max(1, len(pods) // 10)] for spec in serving_specs(pod.spec)]
    declared = [port for spec in specs for port in spec.each("ports")]
    misfits = [(port, why) for port in service.spec.each("ports") if pods and (why := _misfit(port, declared, specs))]
    if not misfits or service.spec.text("type") == "ExternalName":
        return []
    # A name must be declared to resolve. A number need not be.
    port, why = min(misfits, key=lambda pair: _target(pair[0]).isdecimal())
    offered = listed(" ".join(filter(None, (each.text("name"), each.text("containerPort")))) for each in declared)
    sent = f"{_target(port)}/{port.text('protocol') or 'TCP'}"
    own = Candidate(
        Code.PORT_MISMATCH,
        service.ref,
        f"{service.ref} sends to {why}{f' (they have {offered})' if offered else ''}.",
        [from_field(service, f"targetPort is {sent}"), from_field(pods[0], f"ports: {offered or 'none'}")],
        [command("describe", service.ref), edit(service.ref)],
        note="wrong protocol" if "protocol" in why else "wrong targetPort",
        suspect=Suspect(service, "spec.ports"),
    )
    if not _target(port).isdecimal():
        return [own.causing("So that port has no endpoints.")]
    for caller in callers_of(ctx, service)[:_MOST_CALLERS] if ctx.with_hints else []:
        if caller.address.port in ("", port.text("port")) and (failure := logged_failure(ctx, caller, service)):
            return [own.causing(f"Calls from {caller.workload.ref} fail.", failure[1])]
    # Where another of its ports is declared, the author lists only some. So does one of a headless Service.
    is_likely = len(misfits) == len(service.spec.each("ports")) and service.spec.text("clusterIP") != "None"
    if is_likely and "protocol UDP" in why and any(_is_probed(each, _target(port)) for each in specs):
        return [own.causing("Their probes pass there over TCP, which the Service does not carry.")]
    # A port for metrics is often served by a library, and declared by nobody.
    is_likely &= "metrics" not in f"{service.name} {port.text('name')}"
    if is_likely and ctx.with_hints and "protocol" not in why and _says_it_listens(ctx, pods[0], _target(port)):
        return []
    doubt = f"{own.summary} It works only if they listen there all the same."
    return [replace(own, summary=doubt, inferred=True, severity=Severity.SUSPECT if is_likely else Severity.NOTE)]


def _says_it_listens(ctx: Context, pod: KubeObject, number: str) -> bool:
    lines = (line.text for each in containers_of(pod) if each.is_running for line in ctx.log(each, previous=False))
    return Address("", number) in listening_on(lines)


def _is_probed(container: Fields, number: str) -> bool:
    probe = container.child("readinessProbe")
    return probe_port(probe) == number and not probe.has("tcpSocket")


def _target(port: Fields) -> str:
    return port.text("targetPort") or port.text("port")


def _misfit(port: Fields, declared: Sequence[Fields], specs: Sequence[Fields]) -> str:
    target, protocol = _target(port), port.text("protocol") or "TCP"
    same = [each for each in declared if target in (each.text("name"), each.text("containerPort"))]
    if protocols := {each.text("protocol") or "TCP" for each in same}:
        return (
            ""
            if protocol in protocols
            else f"port {target} over protocol {protocol}, but its pods declare it as {listed(sorted(protocols))}"
        )
    if target.isdecimal() and (not declared or any(_mentions(spec, target) for spec in specs)):
        return ""
    return f"targetPort {target}, which its pods do not declare"


def _mentions(container: Fields, number: str) -> bool:
    """A probe or a setting with that number suggests that it listens there."""
    probes = [probe_port(container.child(f"{name}Probe")) for name in ("readiness", "liveness", "startup")]
    settings = [
        *container.texts("command"),
        *container.texts("args"),
        *(each.text("value") for each in container.each("env")),
    ]
    return number in probes or any(re.search(rf"(^|[\s=]|[\s=]:|^:|0\.0:|\]:){number}\b", text) for text in settings)
