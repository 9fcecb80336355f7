"""Follows a call that a log says has failed to the Service at its address."""

from __future__ import annotations

import re

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Edge, Found, amended, causing, edges, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.graph.calls import selects, service_at
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import selected_pods
from kubectl_ready.causes.relations import CALLS, Basis
from kubectl_ready.causes.rules.pods.blocked_calls import blocked, blocked_dns, blocked_outside, target_port
from kubectl_ready.causes.rules.pods.wrong_addresses import missing_port, missing_service
from kubectl_ready.causes.signals.addresses import Address, configured_addresses, failed_call
from kubectl_ready.causes.signals.containers import Container
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.objects import KubeObject

_WORD = re.compile(r"[a-z0-9][a-z0-9.-]*[a-z0-9]")


def behind_failed_call(ctx: Context, container: Container, text: str, said: Evidence) -> list[Found]:
    call, pod = failed_call(text), container.pod
    if not call:
        return []
    if call.how == "resolver":
        dns = ctx.view.get(kinds.SERVICE, "kube-system", "kube-dns")
        effect = f"So {container} cannot look up names."
        return [*guessed(edges(CALLS, [dns], effect, said)), *blocked_dns(ctx, pod, dns, said)]
    settings = {each.host: each for each in configured_addresses(container.spec)}
    script = _WORD.findall(" ".join(container.spec.texts("command") + container.spec.texts("args")))
    found: list[Found] = []
    # Where the line has both a name and the address that it resolved to, a policy can be tested only on the address.
    has_ip = any(each.host[0].isdigit() for each in call.addresses)
    for address in call.addresses:
        lookup = service_at(ctx, pod.namespace, address)
        is_set = address.host in settings or address.host in script
        if not lookup and call.how == "timeout" and address.host[0].isdigit() == has_ip:
            found += blocked_outside(ctx, pod, address, said)
        elif lookup and not lookup.obj and call.how != "refused" and (call.how == "name" or is_set):
            found += missing_service(ctx, pod, settings.get(address.host, address), lookup, said, call.how == "name")
        elif lookup and lookup.obj and not selects(lookup.obj, pod.labels):
            service = lookup.obj
            found += missing_port(ctx, pod, _as_set(address, service, settings), service, said)
            found.append(Edge(CALLS, service, Basis.LOGGED).causing(f"{container.title} cannot reach it.", said))
            if call.how == "timeout":
                found += blocked(ctx, pod, service, target_port(ctx, service, address.port), said)
    if found or any(service_at(ctx, pod.namespace, each) or each.host[0].isalpha() for each in call.addresses):
        return found
    wrong = wrong_settings(ctx, container, said)
    return wrong if wrong or call.addresses else _likely_services(ctx, container, text, said)


def _as_set(address: Address, service: KubeObject, settings: dict[str, Address]) -> Address:
    """With the setting that it comes from, which also has the port that the line may leave out."""
    setting = settings.get(address.host) or settings.get(service.name)
    return setting if setting and address.port in ("", setting.port) else address


def wrong_settings(ctx: Context, container: Container, said: Evidence) -> list[Found]:
    """For a failure that names no host: an address in the container's settings that cannot work."""
    pod, found = container.pod, []
    for address in (each for each in configured_addresses(container.spec) if each.is_surely_inside):
        lookup = service_at(ctx, pod.namespace, address)
        if lookup and lookup.obj:
            found += missing_port(ctx, pod, address, lookup.obj, None)
        elif lookup:
            found += missing_service(ctx, pod, address, lookup, None)
    return causing(amended(found, severity=Severity.FAULT), f"That is probably why {container} fails.", said)


def _likely_services(ctx: Context, container: Container, text: str, said: Evidence) -> list[Found]:
    """For a line with no address: the Services that its words name, or else those in the container's settings."""
    pod, words = container.pod, set(_WORD.findall(text))
    named = [each for each in ctx.view.select(kinds.SERVICE, pod.namespace) if each.name in words]
    addresses = [Address(word) for word in sorted(words) if ".svc" in word]
    addresses += [] if named or addresses else configured_addresses(container.spec)
    lookups = filter(None, (service_at(ctx, pod.namespace, address) for address in addresses))
    # One that has no pods at all, and that the line does not name, is more likely an optional one that was removed.
    named += [each.obj for each in lookups if each.obj and (each.obj.name in text or selected_pods(ctx, each.obj))]
    # A pod's own Service is down because the pod is, and not the reverse.
    others = (each for each in named if each.namespace != pod.namespace or not selects(each, pod.labels))
    # A driver's name, such as mysql, is often that of a port. That is too weak a tie for anything but a doubtful port.
    services = ctx.view.select(kinds.SERVICE, pod.namespace)
    alike = (each for each in services if _port_names(each) & set(re.findall(r"[a-z]+", text.lower())))
    effect = f"{container.title} cannot reach it."
    return guessed(
        [*edges(CALLS, others, effect, said), *amended(edges(CALLS, alike, effect, said), only=Code.PORT_MISMATCH)]
    )


def _port_names(service: KubeObject) -> set[str]:
    words = {word for port in service.spec.each("ports") for word in port.text("name").split("-")}
    return words - {"http", "https", "grpc", "tcp", "udp", "web", "api", "server", "client", "main", "port", "service"}
