"""Services and Ingresses as their clients meet them: an address, and a backend that answers."""

from __future__ import annotations

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, faults, symptoms
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.controllers import broken_controllers
from kubectl_ready.causes.rules.absence import missing
from kubectl_ready.causes.rules.workloads.services import broken_backend
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import short_duration

_ADDRESS_SECONDS = 600
_PROMPT_SECONDS = 60


def no_address(ctx: Context, obj: KubeObject) -> list[Found]:
    """A LoadBalancer Service or an Ingress that its controller has not given an address."""
    if ctx.is_ready(obj) or obj.status.each("loadBalancer.ingress"):
        return []
    failure, waited = next(iter(ctx.warnings(obj)), None), ctx.age(obj.created)
    summary = f"{obj.ref} has had no load balancer address for {short_duration(waited)}"
    is_late = waited > _ADDRESS_SECONDS
    silence = ". No controller has reported on it, so there may be none for it" if is_late else ""
    is_silent = not ctx.view.events(obj)
    empty = from_field(obj, "status.loadBalancer is empty", obj.created)
    hints = _balancer_hints(obj) if is_silent and waited > _PROMPT_SECONDS else []
    down = broken_controllers(ctx, hints, f"With that controller down, {summary}.", empty) if hints else []
    return [
        Candidate(
            Code.LOAD_BALANCER_PENDING,
            obj.ref,
            f"{summary}: {quoted(failure.message, 260)}." if failure else f"{summary}{silence if is_silent else ''}.",
            [from_event(failure) if failure else empty],
            [command("describe", obj.ref)],
            severity=Severity.FAULT if failure or is_late else Severity.DELAY,
            inferred=is_late and not failure,
            suspect=Suspect(obj, "spec"),
            symptom_of=tuple(down),
        )
    ]


def _balancer_hints(obj: KubeObject) -> list[str]:
    if obj.group_kind == kinds.INGRESS:
        return ["ingress", obj.spec.text("ingressClassName")]
    chosen = obj.spec.text("loadBalancerClass")
    return ["load-balancer-controller", chosen] if chosen else ["cloud-controller-manager", "metallb"]


def ingress_trouble(ctx: Context, ingress: KubeObject) -> list[Found]:
    paths = [path for rule in ingress.spec.each("rules") for path in rule.each("http.paths")]
    backends = [ingress.spec.child("defaultBackend.service"), *(path.child("backend.service") for path in paths)]
    # With this port name the AWS controller takes the backend from an annotation.
    ports = dict.fromkeys((each.text("name"), each.text("port.number") or each.text("port.name")) for each in backends)
    found = [
        finding
        for name, port in ports
        if port != "use-annotation"
        for finding in broken_backend(
            ctx, Fields({"namespace": ingress.namespace, "name": name, "port": port}), str(ingress.ref)
        )
    ]
    class_name = ingress.spec.text("ingressClassName")
    if class_name and not ctx.is_ready(ingress):
        lookup = ctx.view.find(kinds.INGRESS_CLASS, None, class_name)
        need = f"so no controller takes {ingress.ref}"
        found += missing(ctx, lookup, need, suspect=Suspect(ingress, "spec.ingressClassName"))
    # Some controllers build nothing for an Ingress while one of its backends is not there.
    absent = [each for each in found if isinstance(each, Candidate)]
    return found + (symptoms(pending, of=faults(absent)) if (pending := no_address(ctx, ingress)) else [])
