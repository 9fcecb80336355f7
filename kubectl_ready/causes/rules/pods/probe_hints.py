"""Why a probe may never pass: it asks in the wrong protocol, or where nothing listens."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.graph.calls import selects
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import owner_object
from kubectl_ready.causes.signals.addresses import listening_on
from kubectl_ready.causes.signals.containers import Container, probe_port, serving_specs
from kubectl_ready.model.events import Event
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.wording import listed

_MESH_PORTS = ("15020", "15021")
_PROTOCOLS = {
    "grpc": "gRPC",
    "http": "HTTP",
    "redis": "Redis",
    "mysql": "MySQL",
    "postgresql": "PostgreSQL",
    "amqp": "AMQP",
}
_TURNED_AWAY = {
    "HTTP": re.compile(r"statuscode: (400|415|426|505)|EOF|connection reset|unexpected"),
    "gRPC": re.compile(r"failed to connect service|preface|frame too large|Unimplemented"),
}
_WRONG_PROTOCOLS = (
    (
        r'malformed HTTP (status code|response|version) "\\x00\\x00',
        " That port speaks HTTP/2, as gRPC does, and not HTTP/1.",
    ),
    (r"HTTP response to HTTPS client", " That port speaks plain HTTP, and the probe uses HTTPS."),
    (
        r'malformed HTTP \w+ "\\x15\\x03|HTTP request to an HTTPS',
        " That port speaks TLS, so the probe needs scheme HTTPS.",
    ),
    (r"malformed HTTP", " That port does not speak HTTP."),
    (r"does not implement the grpc health", " That port does not serve the gRPC health protocol."),
)


def written_probe(ctx: Context, container: Container, name: str) -> Fields:
    """A mesh rewrites probes to go through its sidecar. The pod's template has them as they were written."""
    probe, controller = container.spec.child(f"{name}Probe"), container.pod.controller
    owner = owner_object(ctx, controller) if controller and probe_port(probe) in _MESH_PORTS else None
    specs = serving_specs(owner.child("spec.template.spec")) if owner else []
    return next((each.child(f"{name}Probe") for each in specs if each.text("name") == container.name), None) or probe


def _number(container: Container, probe: Fields) -> str:
    named = (each for each in container.spec.each("ports") if each.text("name") == probe_port(probe) != "")
    return next((each.text("containerPort") for each in named), probe_port(probe))


def _port_hint(container: Container, probe: Fields) -> str:
    port, declared = _number(container, probe), container.spec.each("ports")
    shared = {each.text("containerPort") for spec in serving_specs(container.pod.spec) for each in spec.each("ports")}
    if not declared or port in ("", *_MESH_PORTS, *shared):
        return ""
    return f" The container declares only port {listed(each.text('containerPort') for each in declared)}."


def _listener_hint(ctx: Context, container: Container, probe: Fields, failures: Sequence[Event]) -> str:
    """Where a probe is refused, the log often says where the server listens."""
    port = _number(container, probe)
    if not port or not any("refused" in each.message for each in failures):
        return ""
    lines = ctx.log(container, previous=not container.is_running and bool(container.restarts))
    listeners = listening_on(line.text for line in lines if not line.is_trouble)
    hosts = {each.host for each in listeners if each.port == port}
    if hosts == {"localhost"}:
        return " Its log says that it listens only on loopback (127.0.0.1), which the kubelet cannot reach."
    # A program that has logged trouble may simply not have come as far as opening that port.
    is_elsewhere = listeners and not hosts and not any(line.is_trouble for line in lines)
    return f" Its log says that it listens on port {listed(each.port for each in listeners)}." if is_elsewhere else ""


def protocol_hint(failures: Sequence[Event]) -> str:
    return next(
        (hint for pattern, hint in _WRONG_PROTOCOLS for each in failures if re.search(pattern, each.message)), ""
    )


def _named_protocol_hint(ctx: Context, container: Container, probe: Fields, failures: Sequence[Event]) -> str:
    """Some servers turn the wrong protocol away without a telling error. The port's name may say what it speaks."""
    uses, port = "gRPC" if probe.has("grpc") else "HTTP" if probe.has("httpGet") else "", _number(container, probe)
    if not uses or not any(_TURNED_AWAY[uses].search(each.message) for each in failures[:1]):
        return ""
    own = [each.text("name") for each in container.spec.each("ports") if each.text("containerPort") == port]
    services = (
        each for each in ctx.view.select(kinds.SERVICE, container.pod.namespace) if selects(each, container.pod.labels)
    )
    ports = (each for one in services for each in one.spec.each("ports") if each.text("targetPort") in (port, *own))
    names = [*own, *(each.text("appProtocol") or each.text("name") for each in ports)]
    speaks = {_PROTOCOLS[word]: name for name in names for word in name.split("-") if word in _PROTOCOLS}
    if not speaks or uses in speaks:
        return ""
    protocol, name = next(iter(speaks.items()))
    return f" That port is named {name}, so it seems to speak {protocol} and not {uses}, the probe's protocol."


def wiring_hint(ctx: Context, container: Container, name: str, failures: Sequence[Event]) -> str:
    probe = written_probe(ctx, container, name)
    # A status code shows that something listens there, unless it is a mesh's answer for a port that is shut.
    is_rewritten = probe_port(container.spec.child(f"{name}Probe")) in _MESH_PORTS
    has_answered = not is_rewritten and any("statuscode" in each.message for each in failures[:1])
    return (
        protocol_hint(failures)
        or ("" if has_answered else _port_hint(container, probe))
        or _named_protocol_hint(ctx, container, probe, failures)
        or _listener_hint(ctx, container, probe, failures)
    )
