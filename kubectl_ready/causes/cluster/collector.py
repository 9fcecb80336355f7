"""What the garbage collector leaves undone: objects whose owner is gone, and foreground deletions."""

from __future__ import annotations

import re
from collections.abc import Collection

from kubectl_ready.causes.citing import command, from_field
from kubectl_ready.causes.cluster.apis import served_kinds
from kubectl_ready.causes.cluster.conversion import broken_kinds, conversion_faults, crd_of
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.graph.view import Presence
from kubectl_ready.causes.known_kinds import NODE
from kubectl_ready.causes.operators.relatives import dependents_of
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject, Owner
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence

_STOPPED_BLOCKING = (1, 32)
_LONGEST_CHAIN = 8


def _version(walk: Walk) -> tuple[int, int] | None:
    """The server's. A snapshot lacks that, but no kubelet is newer than its server and most are as new."""
    texts = [walk.view.server_version() or ""]
    texts = texts if texts[0] else [node.status.text("nodeInfo.kubeletVersion") for node in walk.view.select(NODE)]
    matches = filter(None, (re.match(r"v?(\d{1,3})\.(\d{1,3})", text) for text in texts))
    return max(((int(match[1]), int(match[2])) for match in matches), default=None)


def _stalled(walk: Walk, chain: Collection[GroupKind], left: str, said: Evidence) -> list[Finding]:
    """Before 1.32 one kind that cannot be listed stops all collection. Since then it stops only its own chain."""
    crds = filter(None, (crd_of(walk, group_kind) for group_kind in chain))
    if found := [finding for crd in crds for finding in conversion_faults(walk, crd)]:
        return [finding.causing(f"The garbage collector cannot read that kind, so {left}.", said) for finding in found]
    version = _version(walk)
    if not version or version >= _STOPPED_BLOCKING:
        return []
    effect = f"On {version[0]}.{version[1]} that stops all garbage collection, so {left}."
    return [finding.causing(effect, said).guessed() for found in broken_kinds(walk).values() for finding in found]


def leftover(walk: Walk, obj: KubeObject) -> list[Finding]:
    """An object that is still here although an owner above it is gone."""
    chain = [obj]
    while len(chain) < _LONGEST_CHAIN and chain[-1].owners:
        lookups = [
            (owner, walk.view.find(owner.ref.group_kind, owner.ref.namespace, owner.ref.name))
            for owner in chain[-1].owners
        ]
        alive = [found.obj for owner, found in lookups if found.obj and found.obj.answers_to(owner.ref, owner.uid)]
        if alive:
            chain.append(alive[0])
        elif all(found.presence is not Presence.UNKNOWN for _, found in lookups):
            is_sure = all(found.presence is not Presence.PROBABLY_ABSENT for _, found in lookups)
            return _ownerless(walk, chain, lookups[0][0], is_sure)
        else:
            break
    return []


def _ownerless(walk: Walk, chain: list[KubeObject], owner: Owner, is_sure: bool) -> list[Finding]:
    top = chain[-1]
    said = from_field(
        top, f"its owner {owner.ref.kind} {owner.ref.name} {'is gone' if is_sure else 'is not to be seen'}"
    )
    involved = [*(each.group_kind for each in chain), owner.ref.group_kind]
    found = _stalled(walk, involved, f"what {owner.ref.kind} {owner.ref.name} owned stays behind", said)
    if not found and is_sure:
        summary = f"{top.ref} is left over: its owner {owner.ref.kind} {owner.ref.name} is gone, "
        summary += "and the garbage collector has yet to delete it."
        found = [Finding(Code.OWNER_GONE, top.ref, summary, [said], [command("delete", top.ref)], weight=Weight.CHOICE)]
    for each in reversed(chain):
        found = [finding.under(each.ref, "owner is gone" if each is top else "") for finding in found]
    return found


def foreground_deletion(walk: Walk, obj: KubeObject, said: Evidence) -> list[Finding]:
    broken = broken_kinds(walk)  # first, so that the search for dependents does not wait on one that hangs
    blockers = [
        dependent
        for dependent in dependents_of(walk, obj)
        if any(owner.blocks_deletion and obj.answers_to(owner.ref, owner.uid) for owner in dependent.owners)
    ]
    effect = f"The foreground deletion of {obj.ref} waits for it."
    found = [finding.causing(effect, said) for finding in walk.explain_each(each for each in blockers if each.deleted)]
    untouched = [each for each in blockers if not each.deleted]
    if found and not untouched:
        return found
    # A dependent of a broken kind shows only at its storage version.
    unread = [each for group_kind in broken for each in _stored(walk, group_kind, obj)]
    waited = next(iter(unread + untouched), None)
    left = f"deleting {obj.kind} {obj.name} waits{f' for {waited.kind} {waited.name}' if waited else ''}"
    return found + _stalled(walk, [obj.group_kind, *(each.group_kind for each in unread + untouched)], left, said)


def _stored(walk: Walk, group_kind: GroupKind, owner: KubeObject) -> list[KubeObject]:
    crd = crd_of(walk, group_kind)
    stored = served_kinds(crd)[-1:] if crd else []
    return [obj for kind in stored for obj in walk.view.select_at(kind, owner.namespace) if obj.is_owned_by(owner)]
