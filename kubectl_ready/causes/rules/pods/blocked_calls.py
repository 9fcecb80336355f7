"""A call that NetworkPolicies do not admit."""

from __future__ import annotations

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import newest_first, selected_pods
from kubectl_ready.causes.rules.pods.wrong_addresses import confirmed_by
from kubectl_ready.causes.signals.containers import serving_specs
from kubectl_ready.causes.signals.network_policies import Peer, blocking
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.wording import listed

DNS_PORT = Fields({"containerPort": 53, "protocol": "UDP", "name": "dns"})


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
    if not port or pod.spec.flag("hostNetwork") or not (backends or port is DNS_PORT):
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
    to = "DNS" if port is DNS_PORT or not service else str(service.ref)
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
    return [confirmed_by(own, said)]
