"""Services and Ingresses as their clients meet them: an address, and a backend that answers."""

from __future__ import annotations

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.absence import missing
from kubectl_ready.causes.citing import command, from_event, from_field, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight
from kubectl_ready.causes.operators.controllers import broken_controllers
from kubectl_ready.causes.walk import Walk
from kubectl_ready.causes.workloads.services import broken_backend, no_endpoints
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import short_duration

_ADDRESS_SECONDS = 600
_PROMPT_SECONDS = 60


def no_address(walk: Walk, obj: KubeObject) -> list[Finding]:
    """A LoadBalancer Service or an Ingress that its controller has not given an address."""
    if walk.is_ready(obj) or obj.status.each("loadBalancer.ingress"):
        return []
    failure, waited = next(iter(walk.warnings(obj)), None), walk.age(obj.created)
    summary = f"{obj.ref} has had no load balancer address for {short_duration(waited)}"
    is_late = waited > _ADDRESS_SECONDS
    silence = ". No controller has reported on it, so there may be none for it" if is_late else ""
    is_silent = not walk.view.events(obj)
    if is_silent and waited > _PROMPT_SECONDS and (down := broken_controllers(walk, _balancer_hints(obj))):
        empty = from_field(obj, "status.loadBalancer is empty, and there are no events", obj.created)
        return [finding.causing(f"With that controller down, {summary}.", empty) for finding in down]
    return [
        Finding(
            Code.LOAD_BALANCER_PENDING,
            obj.ref,
            f"{summary}: {quoted(failure.message, 260)}." if failure else f"{summary}{silence if is_silent else ''}.",
            [from_event(failure) if failure else from_field(obj, "status.loadBalancer is empty", obj.created)],
            [command("describe", obj.ref)],
            weight=Weight.FAULT if failure or is_late else Weight.DELAY,
            inferred=is_late and not failure,
            suspect=Suspect(obj, "spec"),
        )
    ]


def _balancer_hints(obj: KubeObject) -> list[str]:
    if obj.group_kind == kinds.INGRESS:
        return ["ingress", obj.spec.text("ingressClassName")]
    chosen = obj.spec.text("loadBalancerClass")
    return ["load-balancer-controller", chosen] if chosen else ["cloud-controller-manager", "metallb"]


def service_trouble(walk: Walk, service: KubeObject) -> list[Finding]:
    return no_address(walk, service) + no_endpoints(walk, service)


def ingress_trouble(walk: Walk, ingress: KubeObject) -> list[Finding]:
    paths = [path for rule in ingress.spec.each("rules") for path in rule.each("http.paths")]
    backends = [ingress.spec.child("defaultBackend.service"), *(path.child("backend.service") for path in paths)]
    # With this port name the AWS controller takes the backend from an annotation.
    ports = dict.fromkeys((each.text("name"), each.text("port.number") or each.text("port.name")) for each in backends)
    found = [
        finding
        for name, port in ports
        if port != "use-annotation"
        for finding in broken_backend(
            walk, Fields({"namespace": ingress.namespace, "name": name, "port": port}), str(ingress.ref)
        )
    ]
    class_name = ingress.spec.text("ingressClassName")
    if class_name and not walk.is_ready(ingress):
        lookup = walk.view.find(kinds.INGRESS_CLASS, None, class_name)
        need = f"so no controller takes {ingress.ref}"
        found += missing(walk, lookup, need, suspect=Suspect(ingress, "spec.ingressClassName"))
    return found + no_address(walk, ingress)
