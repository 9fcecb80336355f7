"""Services and Ingresses. Their endpoints are other objects, and so are left to `explain`."""

from __future__ import annotations

from datetime import datetime

from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.verdicts.verdict import Verdict, from_condition

_ADDRESSES = "status.loadBalancer.ingress"


def judge_service(service: KubeObject, now: datetime) -> Verdict:
    service_type = service.spec.text("type")
    if service_type != "LoadBalancer":
        reason = service_type if service_type in ("NodePort", "ExternalName") else "ClusterIP"
        return Verdict(State.READY, reason, "", "spec.type")
    if (error := service.condition("LoadBalancerPortsError")) and error.is_true:
        return from_condition(State.FAILING, error)
    if service.spec.texts("externalIPs") and not service.each(_ADDRESSES):
        return Verdict(State.READY, "ExternalIP", "", "spec.externalIPs")
    return judge_load_balancer(service, now)


def judge_load_balancer(obj: KubeObject, now: datetime) -> Verdict:
    addresses = obj.each(_ADDRESSES)
    if not addresses:
        return Verdict(State.PROGRESSING, "AddressPending", "no load balancer has given it an address", _ADDRESSES)
    for port in (port for address in addresses for port in address.each("ports")):
        if error := port.text("error"):
            return Verdict(State.FAILING, "PortError", f"port {port.text('port')}: {error}", _ADDRESSES)
    return Verdict(State.READY, "AddressAssigned", "", _ADDRESSES)
