"""Gateway API routes, which each parent accepts or refuses by itself."""

from __future__ import annotations

from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Standing, Suspect, amended, edges
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_condition, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.relations import REFERS_TO
from kubectl_ready.causes.rules.workloads.services import broken_backend
from kubectl_ready.model.conditions import Condition, read_conditions
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.wording import listed

GROUP = "gateway.networking.k8s.io"


def route_trouble(ctx: Context, route: KubeObject) -> list[Found]:
    return amended(_route_faults(ctx, route), standing=Standing.DECISIVE)


def _route_faults(ctx: Context, route: KubeObject) -> list[Found]:
    if ctx.verdict(route).stale:
        return []
    refusals = [
        (parent.child("parentRef"), condition)
        for parent in route.status.each("parents")
        for condition in read_conditions(parent)
        if condition.type in ("Accepted", "ResolvedRefs") and condition.is_false
    ]
    unresolved = next((condition for _, condition in refusals if condition.type == "ResolvedRefs"), None)
    found = [
        each for parent, said in refusals if said.type == "Accepted" for each in _refused(ctx, route, parent, said)
    ]
    if unresolved and unresolved.reason == "RefNotPermitted":
        return [*found, _not_permitted(route, unresolved)]
    failure = from_condition(route, unresolved) if unresolved else None
    return found + [
        finding for backend in _backends(route) for finding in broken_backend(ctx, backend, str(route.ref), failure)
    ]


def _backends(route: KubeObject) -> list[Fields]:
    return [
        Fields({"namespace": route.namespace, **backend.raw})
        for rule in route.spec.each("rules")
        for backend in rule.each("backendRefs")
        if backend.text("kind") in ("Service", "") and not backend.text("group") and backend.count("weight", 1)
    ]


def _not_permitted(route: KubeObject, condition: Condition) -> Candidate:
    far = [backend for backend in _backends(route) if backend.text("namespace") != route.namespace]
    names = listed(f"{backend.text('namespace')}/{backend.text('name')}" for backend in far)
    return Candidate(
        Code.ROUTE_REJECTED,
        route.ref,
        f"{route.ref} may not use backend {names or 'in another namespace'}: no ReferenceGrant in that namespace "
        f"permits it ({quoted(condition.message or condition.reason, 160)}).",
        [from_condition(route, condition)],
        ["kubectl get referencegrants -A"],
        note="reference not permitted",
        fault=(route.ref.key, "grant"),
        suspect=Suspect(route, "spec.rules"),
    )


def _refused(ctx: Context, route: KubeObject, parent: Fields, condition: Condition) -> list[Found]:
    kind = GroupKind(parent.text("group") or GROUP, parent.text("kind") or "Gateway")
    gateway = ctx.view.find(kind, parent.text("namespace") or route.namespace, parent.text("name"))
    said, every = from_condition(route, condition), gateway.obj.spec.each("listeners") if gateway.obj else []
    listeners = [each for each in every if parent.text("sectionName") in ("", each.text("name"))]
    why, behind = quoted(condition.message or condition.reason), []
    if every and not listeners:
        offered = listed(each.text("name") for each in every)
        why = f"it has no listener {parent.text('sectionName')} (sectionName), only {offered}"
    elif listeners and condition.reason == "NoMatchingListenerHostname":
        theirs, own = listed(each.text("hostname") for each in listeners), listed(route.spec.texts("hostnames"))
        why = f"its listener hostname {theirs} matches none of the route's hostnames, {own}"
    elif listeners and condition.reason == "NotAllowedByListeners":
        allowed = listed(each.text("allowedRoutes.namespaces.from") or "Same" for each in listeners)
        why = f"its listeners' allowedRoutes (namespaces from {allowed}) do not admit this route from {route.namespace}"
    else:
        behind = edges(REFERS_TO, [gateway.obj], f"So {gateway.ref} does not accept {route.ref}.", said)
    names = listed(f"{each.text('name')} {each.text('hostname')}".strip() for each in every)
    return [
        Candidate(
            Code.ROUTE_REJECTED,
            route.ref,
            f"{gateway.ref} refuses {route.ref}: {why}.",
            [said, *([from_field(gateway.ref, f"listeners: {names}")] if every else [])],
            [edit(route.ref), command("describe", gateway.ref)],
            note=f"refused by {gateway.ref.name}",
            fault=(route.ref.key, gateway.ref.key),
            suspect=Suspect(route, "spec"),
            symptom_of=tuple(behind),
        )
    ]
