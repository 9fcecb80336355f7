"""Services with nothing behind them."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Edge, Found, Suspect, edges, faults, guessed
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.calls import callers_of, logged_failure
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import has_ready_pods, makers_of, selected_pods
from kubectl_ready.causes.graph.scalers import broken_scalers, idler_of
from kubectl_ready.causes.relations import CALLS, NEEDS, ROUTES_TO, SELECTS, Basis
from kubectl_ready.causes.rules.absence import missing
from kubectl_ready.causes.rules.notes import note
from kubectl_ready.causes.rules.pods.blocked_calls import blocked_api_server
from kubectl_ready.causes.rules.pods.restarts import restarts_often
from kubectl_ready.causes.signals.containers import is_active
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector, selector_for_labels
from kubectl_ready.model.wording import listed
from kubectl_ready.sources.base import Coverage

_JUST_SCALED_SECONDS = 3600
_LEAST_LIKENESS = 0.5


def no_endpoints(ctx: Context, service: KubeObject) -> list[Found]:
    if service.spec.text("type") == "ExternalName":
        return []
    selector, pods = read_selector(service, "spec.selector"), selected_pods(ctx, service)
    serving = [pod for pod in pods if ctx.is_ready(pod) or service.spec.flag("publishNotReadyAddresses")]
    if serving:
        return faults(edges(SELECTS, serving)) if all(restarts_often(ctx, pod) for pod in serving) else []
    effect = f"{service.ref} has no ready endpoints."
    if pods:
        return edges(SELECTS, pods, effect)
    slices = ctx.view.select(
        kinds.ENDPOINT_SLICE, service.namespace, selector_for_labels({"kubernetes.io/service-name": service.name})
    )
    if any(each.value("conditions.ready") is not False for found in slices for each in found.each("endpoints")):
        return []
    if not selector:
        return _unmanaged(service, slices)
    makers, matching = (
        makers_of(ctx, service.namespace, selector),
        ctx.view.select(kinds.POD, service.namespace, selector),
    )
    if not makers and matching and all(pod.status.text("phase") == "Succeeded" for pod in matching):
        return [note(service, f"{service.ref} has no endpoints, as its pods have finished.")]
    if not slices and any(map(has_ready_pods, makers)):
        return []  # its pods cannot be seen, and some are ready
    if makers:
        return [each.causing(effect) for maker in makers for each in _without_pods(ctx, service, maker)]
    is_known = slices or ctx.view.coverage(kinds.POD, service.namespace, selector) is Coverage.COMPLETE
    return _matches_nothing(ctx, service, is_sure=bool(is_known))


def _without_pods(ctx: Context, service: KubeObject, maker: KubeObject) -> list[Found]:
    if maker.status.integer("desiredNumberScheduled") == 0 and maker.status.has("observedGeneration"):
        summary, evidence = (
            f"{maker.ref} runs no pod, as no node suits it.",
            [from_field(maker, ctx.verdict(maker).message)],
        )
        return [
            Candidate(Code.SCALED_TO_ZERO, maker.ref, summary, evidence, [command("describe", maker.ref)], "on no node")
        ]
    if maker.spec.integer("replicas") != 0:
        return edges(SELECTS, [maker])
    if idler := idler_of(ctx, maker):
        idle = note(service, f"It has no endpoints while {idler} keeps {maker.ref} at 0 for lack of demand.")
        return [idle.unless(*broken_scalers(ctx, maker))]
    # Switching a workload off is a fault only if something still expects it to answer.
    if callers := callers_of(ctx, service):
        said = from_field(callers[0].workload, f"{callers[0].address.setting} names {callers[0].address}")
        failure = logged_failure(ctx, callers[0], service)
        effect = f"It is still called by {listed(str(each.workload.ref) for each in callers)}."
        return edges(NEEDS, [maker], effect, said, *([failure[1]] if failure else []))
    event = next(
        (each for each in ctx.view.events(maker) if each.reason in ("ScalingReplicaSet", "SuccessfulDelete")), None
    )
    if event and event.last and ctx.age(event.last) < _JUST_SCALED_SECONDS:
        return guessed(edges(NEEDS, [maker]))
    return edges(SELECTS, [maker])


def _unmanaged(service: KubeObject, slices: Sequence[KubeObject]) -> list[Found]:
    """With no slice at all, it may be a mere name that nothing is meant to reach."""
    if not slices:
        return []
    summary = f"{service.ref} has no selector, and its EndpointSlices have no ready endpoints."
    evidence = [from_field(slices[0], "no endpoint is ready")]
    return [Candidate(Code.NO_ENDPOINTS, service.ref, summary, evidence, [command("describe", service.ref)])]


def _most_alike(wanted: tuple[str, ...], candidates: Sequence[tuple[str, ...]]) -> tuple[str, ...] | None:
    """The first of the closest, if it is close enough. A cheap upper bound spares most of them the comparison."""
    bounding = [difflib.SequenceMatcher(None, "", one) for one in wanted]

    def at_most(values: tuple[str, ...]) -> float:
        for matcher, other in zip(bounding, values, strict=True):
            matcher.set_seq1(other)
        return sum(matcher.quick_ratio() for matcher in bounding) / len(values)

    def likeness(values: tuple[str, ...]) -> float:
        pairs = zip(wanted, values, strict=True)
        return sum(difflib.SequenceMatcher(None, one, other).ratio() for one, other in pairs) / len(values)

    best = (_LEAST_LIKENESS, -len(candidates))
    for bound in sorted(((at_most(values), -place) for place, values in enumerate(candidates)), reverse=True):
        if bound < best:
            break
        best = max(best, (likeness(candidates[-bound[1]]), bound[1]))
    return candidates[-best[1]] if -best[1] < len(candidates) else None


def _matches_nothing(ctx: Context, service: KubeObject, is_sure: bool) -> list[Found]:
    wanted = service.text_map("spec.selector")

    def by_values() -> dict[tuple[str, ...], KubeObject]:
        pods = filter(is_active, reversed(ctx.view.select(kinds.POD, service.namespace)))
        return {tuple(pod.labels.get(key, "") for key in wanted): pod for pod in pods}

    # Comparing with every pod is slow, so only the first few Services are told which one is closest.
    candidates = ctx.once((service.namespace, *wanted), by_values) if ctx.affords("closest pod", service.ref) else {}
    best = _most_alike(tuple(wanted.values()), list(candidates))
    close = candidates[best] if best else None
    if not is_sure and not close:
        return [note(service, f"The pods of {service.ref} cannot be seen, so it may have no endpoints.")]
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
        Candidate(
            Code.SELECTOR_MATCHES_NOTHING,
            service.ref,
            f"{summary}.",
            evidence,
            [edit(service.ref), kubectl(service.namespace, "get", "pods", "--show-labels")],
            note="no endpoints",
            inferred=not is_sure,
            suspect=Suspect(service, "spec.selector") if close else None,
        )
    ]


def broken_backend(ctx: Context, reference: Fields, user: str, failure: Evidence | None = None) -> list[Found]:
    """Why the Service in a reference with a namespace, a name and a port does not answer.

    `failure` is the report of a failed call, if there is one.
    """
    if not reference.text("name"):
        return []
    lookup = ctx.view.find(kinds.SERVICE, reference.text("namespace"), reference.text("name"))
    service, message = lookup.obj, failure.detail if failure else ""
    if not service:
        said = [failure] if failure and ("not found" in message or "not present" in message) else []
        return missing(ctx, lookup, f"but {user} is served through it", said)
    port = reference.text("port")
    ports = [each.text(key) for each in service.spec.each("ports") for key in ("port", "name")]
    if port and ports and port not in ports:
        offered = listed((each.text("port") + _named(each) for each in service.spec.each("ports")), 5)
        summary = f"{service.ref} has no port {port}, which {user} needs; it has {offered}."
        evidence = [from_field(service, f"spec.ports has {offered}")]
        # Other callers may rely on the ports that the Service has.
        steps = [command("describe", service.ref), f"# Change the port in {user}, or add it to the Service."]
        suspect = Suspect(service, "spec.ports")
        return [
            Candidate(Code.PORT_MISMATCH, service.ref, summary, evidence, steps, f"no port {port}", suspect=suspect)
        ]
    # A refused connection confirms what would otherwise be only a doubt about the Service's target port.
    confirmed = [Edge(CALLS, service, Basis.LOGGED)] if "connection refused" in message else []
    is_timeout = re.search(r"deadline exceeded|time(d )?out", message.replace("?timeout=", ""), re.I)
    policies = blocked_api_server(ctx, service, port, failure) if failure and is_timeout else []
    return [*confirmed, Edge(ROUTES_TO, service), *policies]


def _named(port: Fields) -> str:
    return f" (named {port.text('name')})" if port.text("name") else ""


def is_down(ctx: Context, reference: Fields) -> bool:
    lookup = ctx.view.find(kinds.SERVICE, reference.text("namespace"), reference.text("name"))
    if not lookup.obj:
        return lookup.seems_absent
    return lookup.obj.spec.has("selector") and not any(map(ctx.is_ready, selected_pods(ctx, lookup.obj)))
