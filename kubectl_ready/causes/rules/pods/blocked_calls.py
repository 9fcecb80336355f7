"""A call that NetworkPolicies do not admit."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, guessed
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import newest_first, selected_pods
from kubectl_ready.causes.rules.pods.wrong_addresses import confirmed_by
from kubectl_ready.causes.signals.addresses import Address
from kubectl_ready.causes.signals.containers import serving_specs
from kubectl_ready.causes.signals.network_policies import Peer, blocking, isolating
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import selector_for_labels
from kubectl_ready.model.wording import listed

_DNS_PORT = Fields({"containerPort": 53, "protocol": "UDP", "name": "dns"})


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
    ctx: Context, pod: KubeObject, service: KubeObject, port: Fields | None, said: Evidence | None
) -> list[Found]:
    """A policy is blamed only if it keeps the pod from every backend."""
    if not service.spec.has("selector"):
        return _blocked_endpoints(ctx, pod, service, said) if said else []
    backends = selected_pods(ctx, service)
    if not port or not backends:
        return []
    for direction, in_the_way in (
        ("Egress", [_in_the_way(ctx, "Egress", pod, each, port) for each in backends]),
        ("Ingress", [_in_the_way(ctx, "Ingress", each, pod, port) for each in backends]),
    ):
        if all(in_the_way):
            hint = _service_port_hint(in_the_way[0], direction, service, port)
            return _candidate(in_the_way[0], direction, f"{pod.ref} from reaching {service.ref}", port, said, hint)
    return []


def blocked_dns(ctx: Context, pod: KubeObject, dns: KubeObject | None, said: Evidence) -> list[Found]:
    """Where the DNS pods cannot be seen, they are taken to be where nearly every cluster has them."""
    usual = KubeObject({"kind": "Pod", "metadata": {"namespace": "kube-system", "labels": {"k8s-app": "kube-dns"}}})
    servers = (selected_pods(ctx, dns) if dns else []) or [usual]
    in_the_way = [_in_the_way(ctx, "Egress", pod, each, _DNS_PORT) for each in servers]
    return (
        _candidate(in_the_way[0], "Egress", f"{pod.ref} from reaching DNS", _DNS_PORT, said) if all(in_the_way) else []
    )


def blocked_outside(ctx: Context, pod: KubeObject, address: Address, said: Evidence) -> list[Found]:
    """For an address that is no Service's. A private one may be a pod's, which a selector could admit."""
    port, host = Fields({"containerPort": address.port}), address.host
    may_be_a_pod = address.is_surely_inside or re.match(r"10\.|100\.|127\.|172\.|192\.168\.", host)
    policies = (
        []
        if host in ("localhost", "127.0.0.1")
        else _in_the_way(ctx, "Egress", pod, None if may_be_a_pod else host, port)
    )
    return _candidate(policies, "Egress", f"{pod.ref} from reaching {host}", port, said)


def blocked_api_server(ctx: Context, service: KubeObject, number: str, said: Evidence) -> list[Found]:
    """For a webhook or an aggregated API that times out. Some network plugins let the control plane through."""
    port, backends = target_port(ctx, service, number), selected_pods(ctx, service)
    in_the_way = [_in_the_way(ctx, "Ingress", each, None, port) for each in backends] if port else []
    if not port or not in_the_way or not all(in_the_way):
        return []
    return guessed(_candidate(in_the_way[0], "Ingress", f"the API server from reaching {service.ref}", port, said))


def _blocked_endpoints(ctx: Context, pod: KubeObject, service: KubeObject, said: Evidence) -> list[Found]:
    """A Service with no selector, such as the API server's, stands for hosts. Policies mostly see those, not its IP."""
    own = selector_for_labels({"kubernetes.io/service-name": service.name})
    ends = [
        (host, Fields({"containerPort": port.text("port")}))
        for each in ctx.view.select(kinds.ENDPOINT_SLICE, service.namespace, own)
        for endpoint in each.each("endpoints")
        for host in endpoint.texts("addresses")
        for port in each.each("ports")
    ] or [(service.name, Fields({}))]
    in_the_way = [_in_the_way(ctx, "Egress", pod, host, port) for host, port in ends]
    whom = "the API server" if service.ref.full_name == "default/kubernetes" else str(service.ref)
    whom += f" at {ends[0][0]}" if ends[0][1] else ""
    found = _candidate(in_the_way[0], "Egress", f"{pod.ref} from reaching {whom}", ends[0][1], said)
    return guessed(found) if all(in_the_way) else []


def _in_the_way(
    ctx: Context, direction: str, own: KubeObject, other: KubeObject | str | None, port: Fields
) -> list[KubeObject]:
    """Pods on the host's network escape policies."""
    policies = ctx.view.select(kinds.NETWORK_POLICY, own.namespace)
    pods = [each for each in (own, other) if isinstance(each, KubeObject)]
    if not isolating(policies, direction, own) or any(each.spec.flag("hostNetwork") for each in pods):
        return []
    return blocking(
        policies, direction, _peer(ctx, own), _peer(ctx, other) if isinstance(other, KubeObject) else other, port
    )


def _peer(ctx: Context, pod: KubeObject) -> Peer:
    namespace = ctx.view.get(kinds.NAMESPACE, None, pod.namespace or "")
    return Peer(pod, {"kubernetes.io/metadata.name": namespace.name, **namespace.labels} if namespace else None)


def _service_port_hint(policies: Sequence[KubeObject], direction: str, service: KubeObject, port: Fields) -> str:
    rules = [rule for policy in policies for rule in policy.spec.each(direction.lower())]
    allowed = {each.text("port") for rule in rules for each in rule.each("ports")} - {""}
    if port.text("containerPort") in allowed or not allowed or not all(rule.each("ports") for rule in rules):
        return ""
    if allowed & {each.text("port") for each in service.spec.each("ports")}:
        return " One allows the Service's port, but a policy sees only the container's."
    return f" The rules allow only port {listed(sorted(allowed))}."


def _candidate(
    policies: Sequence[KubeObject], direction: str, whom: str, port: Fields, said: Evidence | None, hint: str = ""
) -> list[Found]:
    if not policies:
        return []
    first, isolated = newest_first(policies)[0], "that pod" if direction == "Egress" else "the pods there"
    number = f"{'UDP ' * (port.text('protocol') == 'UDP')}port {port.text('containerPort')}"
    summary = f"NetworkPolicy {listed(each.name for each in policies)} blocks {whom}"
    summary += f" on {number}" if port.text("containerPort") else ""
    summary += f": it limits the {direction.lower()} of {isolated}, and no rule allows this.{hint}"
    evidence = [from_field(first, f"it isolates pods for {direction.lower()}"), *([said] if said else [])]
    steps = [kubectl(first.namespace, "describe", "networkpolicies"), edit(first.ref)]
    own = Candidate(
        Code.NETWORK_POLICY_BLOCKS, first.ref, summary, evidence, steps, "blocks it", suspect=Suspect(first, "spec")
    )
    return [confirmed_by(own, said)]
