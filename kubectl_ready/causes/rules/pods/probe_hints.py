"""Why a probe may never pass: it asks in the wrong protocol, or where nothing listens."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.signals.addresses import listening_on
from kubectl_ready.causes.signals.containers import Container, probe_port, serving_specs
from kubectl_ready.model.events import Event
from kubectl_ready.model.wording import listed

_MESH_PORTS = ("15020", "15021")
_WRONG_PROTOCOLS = (
    (
        r'malformed HTTP (status code|response|version) "\\x00\\x00',
        " That port speaks HTTP/2, as gRPC does, and not HTTP/1.",
    ),
    (r"HTTP response to HTTPS client", " That port speaks plain HTTP, and the probe uses HTTPS."),
    (
        r'malformed HTTP \w+ "\\x15\\x03|HTTP request to an HTTPS',
        " That port speaks TLS, and the probe uses plain HTTP.",
    ),
    (r"malformed HTTP", " That port does not speak HTTP."),
    (r"does not implement the grpc health", " That port does not serve the gRPC health protocol."),
)


def _port_hint(container: Container, name: str) -> str:
    port, declared = probe_port(container.spec.child(f"{name}Probe")), container.spec.each("ports")
    # A mesh rewrites probes to go through its sidecar, whose agent listens on a port that nothing declares.
    is_rewritten = container.spec.text(f"{name}Probe.httpGet.path").startswith("/app-health/") or port in _MESH_PORTS
    shared = [each for spec in serving_specs(container.pod.spec) for each in spec.each("ports")]
    if (
        not port
        or not declared
        or is_rewritten
        or any(port in (each.text("name"), each.text("containerPort")) for each in shared)
    ):
        return ""
    return f" The container declares only port {listed(each.text('containerPort') for each in declared)}."


def _listener_hint(ctx: Context, container: Container, name: str, failures: Sequence[Event]) -> str:
    """Where a probe is refused, the log often says where the server listens."""
    port = probe_port(container.spec.child(f"{name}Probe"))
    if not port or not any("refused" in each.message for each in failures):
        return ""
    port = next(
        (each.text("containerPort") for each in container.spec.each("ports") if each.text("name") == port), port
    )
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


def wiring_hint(ctx: Context, container: Container, name: str, failures: Sequence[Event]) -> str:
    return protocol_hint(failures) or _port_hint(container, name) or _listener_hint(ctx, container, name, failures)
