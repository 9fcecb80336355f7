"""What the garbage collector leaves undone: objects whose owner is gone, and foreground deletions."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

from kubectl_ready.causes.advice import command
from kubectl_ready.causes.candidate import Candidate, Found, Place, Standing, amended, causing, edges, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.definitions import served_kinds
from kubectl_ready.causes.graph.dependents import dependents_of
from kubectl_ready.causes.graph.view import Presence
from kubectl_ready.causes.known_kinds import NODE
from kubectl_ready.causes.relations import HELD_BY
from kubectl_ready.causes.rules.cluster.conversion import conversion_faults, crd_of, doubtful_definitions
from kubectl_ready.model.objects import KubeObject, Owner
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence

_STOPPED_BLOCKING = (1, 32)
_LONGEST_CHAIN = 8


def _version(ctx: Context) -> tuple[int, int] | None:
    """The server's. A snapshot lacks that, but no kubelet is newer than its server and most are as new."""
    texts = [ctx.view.server_version() or ""]
    texts = texts if texts[0] else [node.status.text("nodeInfo.kubeletVersion") for node in ctx.view.select(NODE)]
    matches = filter(None, (re.match(r"v?(\d{1,3})\.(\d{1,3})", text) for text in texts))
    return max(((int(match[1]), int(match[2])) for match in matches), default=None)


def _stalled(ctx: Context, chain: Collection[GroupKind], left: str, said: Evidence) -> list[Found]:
    """Before 1.32 one kind that cannot be listed stops all collection. Since then it stops only its own chain."""
    own_chain = conversion_faults(crd_of(ctx, group_kind) for group_kind in chain)
    found = causing(own_chain, f"The garbage collector cannot read that kind, so {left}.", said)
    version = _version(ctx)
    if not version or version >= _STOPPED_BLOCKING:
        return found
    effect = f"On {version[0]}.{version[1]} that stops all garbage collection, so {left}."
    return found + guessed(causing(conversion_faults(doubtful_definitions(ctx)), effect, said))


def leftover(ctx: Context, obj: KubeObject) -> list[Found]:
    """An object that is still here although an owner above it is gone."""
    if not obj.owners:
        return []
    # Siblings share their fate, so the chain above ten thousand pods is climbed once.
    family = (leftover, obj.namespace, *(owner.uid or owner.ref for owner in obj.owners))
    return _climb(ctx, obj) if ctx.once(family, lambda: bool(_climb(ctx, obj))) else []


def _climb(ctx: Context, obj: KubeObject) -> list[Found]:
    chain = [obj]
    while len(chain) < _LONGEST_CHAIN and chain[-1].owners:
        lookups = [
            (owner, ctx.view.find(owner.ref.group_kind, owner.ref.namespace, owner.ref.name))
            for owner in chain[-1].owners
        ]
        alive = [found.obj for owner, found in lookups if found.obj and found.obj.answers_to(owner.ref, owner.uid)]
        if alive:
            chain.append(alive[0])
        elif all(found.presence is not Presence.UNKNOWN for _, found in lookups):
            is_sure = all(found.presence is not Presence.PROBABLY_ABSENT for _, found in lookups)
            return _ownerless(ctx, chain, lookups[0][0], is_sure)
        else:
            break
    return []


def _ownerless(ctx: Context, chain: list[KubeObject], owner: Owner, is_sure: bool) -> list[Found]:
    top = chain[-1]
    said = from_field(
        top, f"its owner {owner.ref.kind} {owner.ref.name} {'is gone' if is_sure else 'is not to be seen'}"
    )
    involved = [*(each.group_kind for each in chain), owner.ref.group_kind]
    found = _stalled(ctx, involved, f"what {owner.ref.kind} {owner.ref.name} owned stays behind", said)
    found = amended(found, place=Place.UNDERLYING)
    if is_sure:
        summary = f"{top.ref} is left over: its owner {owner.ref.kind} {owner.ref.name} is gone, "
        summary += "and the garbage collector has yet to delete it."
        own = Candidate(Code.OWNER_GONE, top.ref, summary, [said], [command("describe", top.ref)])
        found.append(replace(own, severity=Severity.CHOICE, standing=Standing.PROGRESS))
    for each in reversed(chain):
        found = [finding.under(each.ref, "owner is gone" if each is top else "") for finding in found]
    return found


def foreground_deletion(ctx: Context, obj: KubeObject, said: Evidence) -> list[Found]:
    broken = doubtful_definitions(ctx)  # first, so that the search for dependents does not wait on one that hangs
    blockers = [
        dependent
        for dependent in dependents_of(ctx, obj)
        if any(owner.blocks_deletion and obj.answers_to(owner.ref, owner.uid) for owner in dependent.owners)
    ]
    effect = f"The foreground deletion of {obj.ref} waits for it."
    found = edges(HELD_BY, (each for each in blockers if each.deleted), effect, said)
    untouched = [each for each in blockers if not each.deleted]
    if found and not untouched:
        return found
    # A dependent of a broken kind shows only at its storage version.
    unread = [each for crd in broken for each in _stored(ctx, crd, obj)]
    waited = next(iter(unread + untouched), None)
    left = f"deleting {obj.kind} {obj.name} waits{f' for {waited.kind} {waited.name}' if waited else ''}"
    return found + _stalled(ctx, [obj.group_kind, *(each.group_kind for each in unread + untouched)], left, said)


def _stored(ctx: Context, crd: KubeObject, owner: KubeObject) -> list[KubeObject]:
    stored = served_kinds(crd)[-1:]
    return [obj for kind in stored for obj in ctx.view.select_at(kind, owner.namespace) if obj.is_owned_by(owner)]
