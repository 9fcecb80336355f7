"""Evaluates NetworkPolicies for one connection. Policies add up, so one rule that admits it is enough."""

from __future__ import annotations

from collections.abc import Sequence
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector


class Peer(NamedTuple):
    pod: KubeObject
    namespace_labels: dict[str, str] | None
    """None where the Namespace cannot be read."""


def isolating(policies: Sequence[KubeObject], direction: str, pod: KubeObject) -> list[KubeObject]:
    return [
        policy
        for policy in policies
        if direction in _directions(policy) and read_selector(policy, "spec.podSelector").matches(pod.labels)
    ]


def blocking(
    policies: Sequence[KubeObject], direction: str, own: Peer, other: Peer | str | None, port: Fields
) -> list[KubeObject]:
    """The policies that isolate `own` for Ingress or Egress, if none of them admits the connection.

    `port` has the receiver's containerPort, name and protocol. `other` is a pod, or a host outside the pod network.
    With no `other`, only the port is tested.
    """
    applying = isolating(policies, direction, own.pod)
    for rule in (rule for policy in applying for rule in policy.spec.each(direction.lower())):
        peers, ports = rule.each("from" if direction == "Ingress" else "to"), rule.each("ports")
        if (not ports or any(_has_port(each, port) for each in ports)) and (
            not peers or not other or any(_has_peer(each, own, other) for each in peers)
        ):
            return []
    return applying


def _directions(policy: KubeObject) -> list[str]:
    return policy.spec.texts("policyTypes") or ["Ingress", *(["Egress"] if policy.spec.each("egress") else [])]


def _has_port(allowed: Fields, port: Fields) -> bool:
    if (allowed.text("protocol") or "TCP") != (port.text("protocol") or "TCP"):
        return False
    if not port.text("containerPort"):
        return True
    low = allowed.integer("port")
    if low is None:
        return allowed.text("port") in ("", port.text("name"))
    return low <= port.count("containerPort") <= allowed.count("endPort", low)


def _has_host(block: Fields, host: str) -> bool:
    try:
        inside, *excepted = (
            ip_address(host) in ip_network(each) for each in (block.text("cidr"), *block.texts("except"))
        )
    except ValueError:
        return True  # a name may resolve to any address
    return inside and not any(excepted)


def _has_peer(allowed: Fields, own: Peer, other: Peer | str) -> bool:
    if isinstance(other, str):
        return allowed.has("ipBlock") and _has_host(allowed.child("ipBlock"), other)
    if allowed.has("ipBlock"):
        return True  # whether a block covers pod addresses depends on the network plugin
    if allowed.has("namespaceSelector"):
        labels = other.namespace_labels
        is_in_namespace = labels is None or read_selector(allowed, "namespaceSelector").matches(labels)
    else:
        is_in_namespace = own.pod.namespace == other.pod.namespace
    return is_in_namespace and read_selector(allowed, "podSelector").matches(other.pod.labels)
