"""An object that is needed and does not exist."""

from __future__ import annotations

from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Edge, Found, Suspect
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field, nearest
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.dependents import producers_of
from kubectl_ready.causes.graph.view import Lookup, Presence
from kubectl_ready.causes.relations import MADE_BY
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.wording import listed

_CODES = {
    kinds.CLAIM: Code.MISSING_CLAIM,
    kinds.CONFIG_MAP: Code.MISSING_CONFIG_MAP,
    kinds.SECRET: Code.MISSING_SECRET,
    kinds.SERVICE: Code.MISSING_SERVICE,
    kinds.SERVICE_ACCOUNT: Code.MISSING_SERVICE_ACCOUNT,
    kinds.STORAGE_CLASS: Code.MISSING_STORAGE_CLASS,
}
_CLASS_KINDS = ("StorageClass", "IngressClass", "PriorityClass", "RuntimeClass", "GatewayClass")


def missing(
    ctx: Context, lookup: Lookup, need: str, said: Sequence[Evidence] = (), suspect: Suspect | None = None
) -> list[Found]:
    """`need` ends the sentence, as in "so Pod shop/web cannot start". `said` are messages that say it is missing.

    There is no finding if neither they nor the lookup give grounds for one.
    """
    ref = lookup.ref
    if lookup.obj:
        summary = f"{ref} was reported missing, {need}. It exists now, so the next retry should find it."
        now_there = from_field(ref, "it exists", lookup.obj.created)
        return [Candidate(Code.IN_PROGRESS, ref, summary, [*said, now_there], severity=Severity.DELAY)] if said else []
    if not said and not lookup.seems_absent:
        return []
    effect = f"{ref} does not exist, {need}"
    is_sure = bool(said) or lookup.presence is Presence.ABSENT
    looked = {Presence.ABSENT: "it does not exist", Presence.PROBABLY_ABSENT: "it is not in the snapshot"}
    return [
        Candidate(
            _CODES.get(ref.group_kind, Code.MISSING_REFERENCE),
            ref,
            f"{effect if is_sure else f'{ref} seems not to exist, {need}'}.{alternative(ctx, lookup)}",
            [*said, *([from_field(ref, looked[lookup.presence])] if lookup.seems_absent else [])],
            [kubectl(ref.namespace, "get", ref.resource_name.partition("/")[0])]
            + ([edit(suspect.obj.ref)] if suspect else []),
            note="not found",
            inferred=not is_sure,
            suspect=suspect,
            symptom_of=tuple(_from_producer(ctx, lookup, need, said)),
        )
    ]


def dangling(ctx: Context, obj: KubeObject, path: str, lookup: Lookup, said: Sequence[Evidence] = ()) -> list[Found]:
    """For a missing object that a field of `obj` names."""
    return missing(ctx, lookup, f"but {obj.ref} names it in {path}", said, Suspect(obj, path))


def _from_producer(ctx: Context, lookup: Lookup, need: str, said: Sequence[Evidence]) -> list[Found]:
    """A Secret is often another object's output, and then that object is where the fault is."""
    return [
        Edge(MADE_BY, producer)
        .causing(f"{producer.kind} {producer.name} has not made {lookup.ref}, {need}.", *said)
        .under(lookup.ref, "not found")
        for producer in (producers_of(ctx, lookup.ref) if lookup.ref.group_kind == kinds.SECRET else [])
    ]


def alternative(ctx: Context, lookup: Lookup) -> str:
    ref = lookup.ref
    if lookup.presence is Presence.UNKNOWN or not ctx.affords("similar names", ref):
        return ""
    names = [obj.name for obj in ctx.view.select(ref.group_kind, ref.namespace)]
    if close := nearest(ref.name, names):
        return f" The closest is {close}."
    if places := ctx.view.namespaces_with(ref):
        return f" One of that name is in namespace {listed(places, 3)}."
    return f" There is only {listed(names, 4)}." if ref.kind in _CLASS_KINDS and 0 < len(names) <= 4 else ""
