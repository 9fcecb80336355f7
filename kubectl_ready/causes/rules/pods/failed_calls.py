"""Why a pod's call failed: the Service is missing, lacks the port or is down, or a NetworkPolicy is in the way."""

from __future__ import annotations

import difflib
import re
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Edge, Found, Suspect, amended, causing, edges, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.calls import callers_of, selects, service_at
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import newest_first, selected_pods, template_field, workloads_in
from kubectl_ready.causes.graph.view import Lookup
from kubectl_ready.causes.relations import CALLS, Basis
from kubectl_ready.causes.signals.addresses import Address, configured_addresses, failed_call
from kubectl_ready.causes.signals.containers import Container, serving_specs
from kubectl_ready.causes.signals.network_policies import Peer, blocking
from kubectl_ready.causes.signals.placement import amount
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.wording import listed

_WORD = re.compile(r"[a-z0-9][a-z0-9.-]*[a-z0-9]")
_DNS_PORT = Fields({"containerPort": 53, "protocol": "UDP", "name": "dns"})


def behind_failed_call(ctx: Context, container: Container, text: str, said: Evidence) -> list[Found]:
    call, pod = failed_call(text), container.pod
    if not call:
        return []
    if call.how == "resolver":
        dns = ctx.view.get(kinds.SERVICE, "kube-system", "kube-dns")
        effect = f"So {container} cannot look up names."
        return [*guessed(edges(CALLS, [dns], effect, said)), *blocked(ctx, pod, dns, _DNS_PORT, said)]
    settings = {each.host: each for each in configured_addresses(container.spec)}
    found: list[Found] = []
    for address in call.addresses:
        lookup = service_at(ctx, pod.namespace, address)
        if lookup and not lookup.obj and call.how != "refused" and (call.how == "name" or address.host in settings):
            found += missing_service(ctx, pod, settings.get(address.host, address), lookup, said, call.how == "name")
        elif lookup and lookup.obj and not selects(lookup.obj, pod.labels):
            service = lookup.obj
            found += missing_port(ctx, pod, _as_set(address, service, settings), service, said)
            found.append(Edge(CALLS, service, Basis.LOGGED).causing(f"{container.title} cannot reach it.", said))
            if call.how == "timeout":
                found += blocked(ctx, pod, service, target_port(ctx, service, address.port), said)
    if any(service_at(ctx, pod.namespace, each) or each.host[0].isalpha() for each in call.addresses):
        return found
    return _wrong_settings(ctx, container, said) or (
        [] if call.addresses else _likely_services(ctx, container, text, said)
    )


def _as_set(address: Address, service: KubeObject, settings: dict[str, Address]) -> Address:
    """With the setting that it comes from, which also has the port that the line may leave out."""
    setting = settings.get(address.host) or settings.get(service.name)
    return setting if setting and address.port in ("", setting.port) else address


def _wrong_settings(ctx: Context, container: Container, said: Evidence) -> list[Found]:
    """For a line that names no host: an address in the container's settings that cannot work."""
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
    return guessed(edges(CALLS, others, f"{container.title} cannot reach it.", said))


def missing_service(
    ctx: Context,
    caller: KubeObject,
    address: Address,
    lookup: Lookup,
    said: Evidence | None,
    is_unresolved: bool = False,
) -> list[Found]:
    """Without a failed call to show for it, the address may only be that of a feature that is not in use.

    Where the Service's namespace cannot be seen, only a name that does not resolve suggests that it is missing.
    """
    ref, suspect = lookup.ref, template_field(ctx, caller)
    is_absent = lookup.seems_absent or (said and ctx.view.find(kinds.NAMESPACE, None, ref.namespace or "").seems_absent)
    if not is_absent and not is_unresolved:
        return []
    services = ctx.view.select(kinds.SERVICE, caller.namespace)
    close = next((each for each in services if _is_near(ref.name, each.name)), None)
    unexposed = next(
        (
            each
            for each in workloads_in(ctx, caller.namespace)
            if (each.namespace, each.name) == (ref.namespace, ref.name)
            and not any(selects(service, each.text_map("spec.template.metadata.labels")) for service in services)
        ),
        None,
    )
    if not (said or close or unexposed):
        return []
    summary = f"{ref} {'does not' if is_absent else 'seems not to'} exist, "
    summary += f"but {suspect.obj.ref} calls {address}{address.source}."
    evidence = [*([from_field(ref, "it does not exist")] if is_absent else []), *([said] if said else [])]
    steps = [kubectl(ref.namespace, "get", "services")]
    if unexposed:
        summary += f" {unexposed.kind} {unexposed.name} is there, with no Service in front of it."
    elif close:
        summary += f" The closest is {close.ref.full_name}."
        steps.append(edit(suspect.obj.ref))
    if quota := _full_quota(ctx, ref.namespace) if not close or unexposed else None:
        summary += f" ResourceQuota {quota.name} allows no more Services, which is probably why it was never created."
        evidence.append(from_field(quota, "all the Services that it allows are in use"))
        steps.append(command("describe", quota.ref))
    own = Candidate(
        Code.MISSING_SERVICE, ref, summary, evidence, steps, "not found", suspect=None if unexposed else suspect
    )
    # A short name that no setting holds may be that of any host.
    is_sure = is_absent and bool(address.setting or close or unexposed or ".svc" in address.host)
    return [_confirmed_by(own, said)] if is_sure else guessed([_confirmed_by(own, said)])


def _is_near(name: str, other: str) -> bool:
    """A typo or a stray suffix. Names that only share an ending, such as "service", are not near."""
    is_typo = difflib.SequenceMatcher(None, name, other).ratio() >= 0.9 if abs(len(name) - len(other)) < 3 else False
    return is_typo or name.replace("-", "") == other.replace("-", "") or (name.startswith(f"{other}-") and "-" in other)


def _full_quota(ctx: Context, namespace: str | None) -> KubeObject | None:
    def is_full(quota: KubeObject, key: str) -> bool:
        hard = amount(quota, "status.hard", key)
        return hard is not None and (amount(quota, "status.used", key) or 0) >= hard

    quotas = ctx.view.select(kinds.QUOTA, namespace)
    return next((each for each in quotas if is_full(each, "services") or is_full(each, "count/services")), None)


def _confirmed_by(own: Candidate, said: Evidence | None) -> Candidate:
    return replace(
        own, through=frozenset([CALLS]), inferred=not said, severity=Severity.FAULT if said else Severity.SUSPECT
    )


def missing_port(
    ctx: Context, caller: KubeObject, address: Address, service: KubeObject, said: Evidence | None
) -> list[Found]:
    ports = [each.text("port") for each in service.spec.each("ports")]
    # The name of a headless or external Service leads straight to a host, whatever the port.
    is_direct = service.spec.text("clusterIP") == "None" or service.spec.text("type") == "ExternalName"
    if is_direct or not ports or address.port in ("", *ports):
        return []
    suspect = template_field(ctx, caller)
    summary = f"{suspect.obj.ref} calls {service.name}:{address.port}{address.source}, "
    summary += f"but {service.ref} has no port {address.port}; it has {listed(ports)}."
    evidence = [from_field(service, f"spec.ports has {listed(ports)}"), *([said] if said else [])]
    steps = [command("describe", service.ref), edit(suspect.obj.ref)]
    # Where every caller asks for a port that it lacks, it is the Service that changed.
    callers = callers_of(ctx, service)
    is_services = len({each.workload.ref for each in callers}) > 1 and not any(
        each.address.port in ports for each in callers
    )
    culprit, suspect = (service.ref, Suspect(service, "spec.ports")) if is_services else (suspect.obj.ref, suspect)
    own = Candidate(
        Code.PORT_MISMATCH, culprit, summary, evidence, steps, fault=(service.ref.key, address.port), suspect=suspect
    )
    return [_confirmed_by(own, said)]


def target_port(ctx: Context, service: KubeObject, number: str) -> Fields | None:
    """The container port at which a call to this port of a Service arrives."""
    ports = [each for each in service.spec.each("ports") if number in ("", each.text("port"))]
    if len(ports) != 1:
        return None
    target = ports[0].text("targetPort") or ports[0].text("port")
    declared = (
        port
        for pod in selected_pods(ctx, service)[:1]
        for each in serving_specs(pod.spec)
        for port in each.each("ports")
    )
    named = next((port for port in declared if target in (port.text("name"), port.text("containerPort"))), None)
    return named or Fields({"containerPort": target, "protocol": ports[0].text("protocol")})


def blocked(
    ctx: Context, pod: KubeObject, service: KubeObject | None, port: Fields | None, said: Evidence | None
) -> list[Found]:
    """A policy is blamed only if it keeps the pod from every backend. Pods on the host's network escape policies."""
    backends = selected_pods(ctx, service) if service else []
    if not port or pod.spec.flag("hostNetwork") or not (backends or port is _DNS_PORT):
        return []

    def peer(each: KubeObject) -> Peer:
        namespace = ctx.view.get(kinds.NAMESPACE, None, each.namespace or "")
        return Peer(each, {"kubernetes.io/metadata.name": namespace.name, **namespace.labels} if namespace else None)

    def in_the_way(direction: str, own: KubeObject, other: KubeObject | None) -> list[KubeObject]:
        policies = ctx.view.select(kinds.NETWORK_POLICY, own.namespace)
        if not policies or any(each and each.spec.flag("hostNetwork") for each in (own, other)):
            return []
        return blocking(policies, direction, peer(own), peer(other) if other else None, port)

    ways = {
        "egress": [in_the_way("Egress", pod, each) for each in backends] or [in_the_way("Egress", pod, None)],
        "ingress": [in_the_way("Ingress", each, pod) for each in backends],
    }
    direction, policies = next(((way, each[0]) for way, each in ways.items() if each and all(each)), ("", []))
    if not policies:
        return []
    to = "DNS" if port is _DNS_PORT or not service else str(service.ref)
    first, isolated = newest_first(policies)[0], "that pod" if direction == "egress" else "the pods there"
    summary = f"NetworkPolicy {listed(each.name for each in policies)} blocks {pod.ref} from reaching {to} on port "
    summary += f"{port.text('containerPort')}: it limits the {direction} of {isolated}, and no rule allows this."
    allowed = {
        each.text("port") for one in policies for rule in one.spec.each(direction) for each in rule.each("ports")
    }
    if service and allowed & {each.text("port") for each in service.spec.each("ports")} - {port.text("containerPort")}:
        summary += " One allows the Service's port, but a policy sees only the container's."
    evidence = [from_field(first, f"it isolates pods for {direction}"), *([said] if said else [])]
    steps = [kubectl(first.namespace, "describe", "networkpolicies"), edit(first.ref)]
    own = Candidate(
        Code.NETWORK_POLICY_BLOCKS, first.ref, summary, evidence, steps, "blocks it", suspect=Suspect(first, "spec")
    )
    return [_confirmed_by(own, said)]
