"""An object that is needed and does not exist."""

from __future__ import annotations

from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import edit, from_field, kubectl, nearest
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight
from kubectl_ready.causes.graph.view import Lookup, Presence
from kubectl_ready.causes.operators.relatives import producers_of
from kubectl_ready.causes.walk import Walk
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
    walk: Walk, lookup: Lookup, need: str, said: Sequence[Evidence] = (), suspect: Suspect | None = None
) -> list[Finding]:
    """`need` ends the sentence, as in "so Pod shop/web cannot start". `said` are messages that say it is missing.

    There is no finding if neither they nor the lookup give grounds for one.
    """
    ref = lookup.ref
    if lookup.obj:
        summary = f"{ref} was reported missing, {need}. It exists now, so the next retry should find it."
        now_there = from_field(ref, "it exists", lookup.obj.created)
        return [Finding(Code.IN_PROGRESS, ref, summary, [*said, now_there], weight=Weight.DELAY)] if said else []
    if not said and not lookup.seems_absent:
        return []
    effect = f"{ref} does not exist, {need}"
    if from_producer := _from_producer(walk, lookup, need, said):
        return from_producer
    is_sure = bool(said) or lookup.presence is Presence.ABSENT
    looked = {Presence.ABSENT: "it does not exist", Presence.PROBABLY_ABSENT: "the snapshot has its kind but not it"}
    return [
        Finding(
            _CODES.get(ref.group_kind, Code.MISSING_REFERENCE),
            ref,
            f"{effect if is_sure else f'{ref} seems not to exist, {need}'}.{_alternative(walk, lookup)}",
            [*said, *([from_field(ref, looked[lookup.presence])] if lookup.seems_absent else [])],
            [kubectl(ref.namespace, "get", ref.resource_name.partition("/")[0])]
            + ([edit(suspect.obj.ref)] if suspect else []),
            note="not found",
            inferred=not is_sure,
            suspect=suspect,
        )
    ]


def dangling(walk: Walk, obj: KubeObject, path: str, lookup: Lookup, said: Sequence[Evidence] = ()) -> list[Finding]:
    """For a missing object that a field of `obj` names."""
    return missing(walk, lookup, f"but {obj.ref} names it in {path}", said, Suspect(obj, path))


def _from_producer(walk: Walk, lookup: Lookup, need: str, said: Sequence[Evidence]) -> list[Finding]:
    """A Secret is often another object's output, and then that object is where the fault is."""
    if lookup.ref.group_kind != kinds.SECRET:
        return []
    return [
        finding.causing(f"{producer.kind} {producer.name} has not made {lookup.ref}, {need}.", *said).under(
            lookup.ref, "not found"
        )
        for producer in producers_of(walk, lookup.ref)
        for finding in walk.explain(producer)
    ]


def _alternative(walk: Walk, lookup: Lookup) -> str:
    ref = lookup.ref
    if lookup.presence is Presence.UNKNOWN or not walk.affords("similar names", ref):
        return ""
    names = [obj.name for obj in walk.view.select(ref.group_kind, ref.namespace)]
    if close := nearest(ref.name, names):
        return f" The closest is {close}."
    if places := walk.view.namespaces_with(ref):
        return f" One of that name is in namespace {listed(places, 3)}."
    return f" There is only {listed(names, 4)}." if ref.kind in _CLASS_KINDS and 0 < len(names) <= 4 else ""
