"""Services with nothing behind them."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.absence import missing
from kubectl_ready.causes.citing import command, edit, from_field, kubectl
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight
from kubectl_ready.causes.ownership import has_ready_pods, makers_of
from kubectl_ready.causes.pods.crowds import explain_pods
from kubectl_ready.causes.pods.status import is_active
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector, selector_for_labels
from kubectl_ready.model.wording import listed
from kubectl_ready.sources.base import Coverage

_FOR_CLIENTS = {Weight.CHOICE: Weight.FAULT, Weight.VAGUE: Weight.DELAY}
"""However mild the reason, a Service with no endpoints is not Ready."""


def no_endpoints(walk: Walk, service: KubeObject) -> list[Finding]:
    if service.spec.text("type") == "ExternalName":
        return []
    selector = read_selector(service, "spec.selector")
    matching = walk.view.select(kinds.POD, service.namespace, selector) if selector else []
    pods = list(filter(is_active, matching))
    serving = [pod for pod in pods if walk.is_ready(pod) or service.spec.flag("publishNotReadyAddresses")]
    if serving:
        return _port_mismatch(service, serving)
    effect = f"{service.ref} has no ready endpoints."
    if pods:
        return [finding.causing(effect) for finding in explain_pods(walk, pods)]
    slices = walk.view.select(
        kinds.ENDPOINT_SLICE, service.namespace, selector_for_labels({"kubernetes.io/service-name": service.name})
    )
    if any(each.value("conditions.ready") is not False for found in slices for each in found.each("endpoints")):
        return []
    if not selector:
        return _unmanaged(service, slices)
    makers = makers_of(walk, service.namespace, selector)
    if not makers and matching and all(pod.status.text("phase") == "Succeeded" for pod in matching):
        summary = f"{service.ref} has no endpoints, as its pods have finished."
        return [Finding(Code.NO_ENDPOINTS, service.ref, summary, [], weight=Weight.NOTE)]
    if not slices and any(map(has_ready_pods, makers)):
        return []  # its pods cannot be seen, and some are ready
    behind = walk.explain_each(makers) or [_on_no_node(each) for each in makers if _wants_no_pods(each)]
    if behind:
        return [replace(each.causing(effect), weight=_FOR_CLIENTS.get(each.weight, each.weight)) for each in behind]
    is_known = slices or walk.view.coverage(kinds.POD, service.namespace, selector) is Coverage.COMPLETE
    return _matches_nothing(walk, service, is_sure=bool(is_known))


def _wants_no_pods(workload: KubeObject) -> bool:
    return workload.status.integer("desiredNumberScheduled") == 0 and workload.status.has("observedGeneration")


def _on_no_node(daemon_set: KubeObject) -> Finding:
    ref, evidence = daemon_set.ref, [from_field(daemon_set, "status.desiredNumberScheduled is 0")]
    summary, steps = f"{ref} runs no pod, as no node suits it.", [command("describe", ref)]
    return Finding(Code.SCALED_TO_ZERO, ref, summary, evidence, steps, "on no node", Weight.CHOICE)


def _unmanaged(service: KubeObject, slices: Sequence[KubeObject]) -> list[Finding]:
    """With no slice at all, it may be a mere name that nothing is meant to reach."""
    if not slices:
        return []
    summary = f"{service.ref} has no selector, and its EndpointSlices have no ready endpoints."
    evidence = [from_field(slices[0], "no endpoint is ready")]
    return [Finding(Code.NO_ENDPOINTS, service.ref, summary, evidence, [command("describe", service.ref)])]


def _matches_nothing(walk: Walk, service: KubeObject, is_sure: bool) -> list[Finding]:
    wanted = service.text_map("spec.selector")
    pods = list(filter(is_active, walk.view.select(kinds.POD, service.namespace)))
    candidates = {tuple(pod.labels.get(key, "") for key in wanted): pod for pod in reversed(pods)}

    def likeness(values: tuple[str, ...]) -> float:
        pairs = zip(wanted.values(), values, strict=True)
        return sum(difflib.SequenceMatcher(None, one, other).ratio() for one, other in pairs) / len(values)

    best = max(candidates, key=likeness, default=None)
    close = candidates[best] if best is not None and likeness(best) >= 0.5 else None
    if not is_sure and not close:
        return []
    selector = read_selector(service, "spec.selector")
    summary = f"{service.ref} has no endpoints: its selector {selector} matches no pod"
    evidence = [from_field(service, f"spec.selector is {selector}")]
    if close:
        differences = [
            f"{key}={close.labels[key]}" if key in close.labels else f"no label {key}"
            for key, value in wanted.items()
            if close.labels.get(key) != value
        ]
        summary += f"; the closest, {close.name}, has {listed(differences)}"
        evidence.append(from_field(close, f"it has {listed(differences)}"))
    return [
        Finding(
            Code.SELECTOR_MATCHES_NOTHING,
            service.ref,
            f"{summary}.",
            evidence,
            [edit(service.ref), kubectl(service.namespace, "get", "pods", "--show-labels")],
            note="no endpoints",
            inferred=not is_sure,
            suspect=Suspect(service, "spec.selector"),
        )
    ]


def _declared_ports(pods: Sequence[KubeObject]) -> list[Fields]:
    containers = [each for pod in pods for path in ("containers", "initContainers") for each in pod.spec.each(path)]
    return [port for container in containers for port in container.each("ports")]


def _port_mismatch(service: KubeObject, pods: Sequence[KubeObject]) -> list[Finding]:
    """A name must be declared to resolve. A number need not be, so that mismatch is only worth a note."""
    declared = _declared_ports(pods)
    known = {port.text(key) for port in declared for key in ("name", "containerPort")}
    offered = listed(" ".join(filter(None, (port.text("name"), port.text("containerPort")))) for port in declared)
    targets = [port.text("targetPort") or port.text("port") for port in service.spec.each("ports")]
    unmet = [target for target in targets if target not in known and (declared or not target.isdecimal())]
    names = [target for target in unmet if not target.isdecimal()]
    if not unmet:
        return []
    summary = f"{service.ref} sends to targetPort {listed(names or unmet)}, which its pods do not declare"
    summary += f" (they have {offered})" if offered else ""
    return [
        Finding(
            Code.PORT_MISMATCH,
            service.ref,
            summary + (", so that port has no endpoints." if names else ". It works only if they listen there."),
            [
                from_field(service, f"targetPort is {listed(targets)}"),
                from_field(pods[0], f"ports: {offered or 'none'}"),
            ],
            [edit(service.ref)],
            note="wrong targetPort",
            weight=Weight.FAULT if names else Weight.NOTE,
            suspect=Suspect(service, "spec.ports"),
        )
    ]


def broken_backend(walk: Walk, reference: Fields, user: str, failure: Evidence | None = None) -> list[Finding]:
    """Why the Service in a reference with a namespace, a name and a port does not answer.

    `failure` is the report of a failed call, if there is one.
    """
    if not reference.text("name"):
        return []
    lookup = walk.view.find(kinds.SERVICE, reference.text("namespace"), reference.text("name"))
    service, message = lookup.obj, failure.detail if failure else ""
    if not service:
        said = [failure] if failure and ("not found" in message or "not present" in message) else []
        return missing(walk, lookup, f"but {user} is served through it", said)
    port = reference.text("port")
    ports = [each.text(key) for each in service.spec.each("ports") for key in ("port", "name")]
    if port and ports and port not in ports:
        summary = f"{service.ref} has no port {port}, which {user} needs; it has {listed(filter(None, ports))}."
        evidence = [from_field(service, f"spec.ports has {listed(filter(None, ports))}")]
        steps, suspect = [edit(service.ref)], Suspect(service, "spec.ports")
        return [Finding(Code.PORT_MISMATCH, service.ref, summary, evidence, steps, f"no port {port}", suspect=suspect)]
    found = [finding.under(service.ref, "no endpoints") for finding in walk.apply(no_endpoints, service)]
    if "connection refused" in message:
        found = [replace(each.as_fault(), inferred=True) if each.weight is Weight.NOTE else each for each in found]
    return [finding for finding in found if finding.weight >= Weight.DELAY]
