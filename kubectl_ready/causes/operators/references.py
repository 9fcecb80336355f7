"""The objects that a custom resource points to, by the conventions that operators share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubectl_ready.causes.operators.relatives import is_custom, kinship
from kubectl_ready.causes.view import Lookup
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind, group_of

_DEEPEST = 8
_MOST_REFERENCES = 60
_REFERENCE_KEY = re.compile(r"(.*?)(?:Key)?(?:Refs?|References?|Name|^refs?)")
# These point back at who uses the object, or hold a pod or a manifest whose references are not its own.
_NOT_DEPENDENCIES = re.compile(
    r"claimRef|ownerRef|consumerRef|writeConnection|publishConnection|nodeRef|[cC]ontainers$|^volumes$|^values$|^manifest$|^history$|^conditions$"
)


class Reference(NamedTuple):
    path: str
    lookup: Lookup
    is_needed: bool
    """Whether the field says outright that the object must exist. A mere name may be that of an output."""


def references_of(walk: Walk, obj: KubeObject) -> list[Reference]:
    found: dict[object, Reference] = {}
    entries = [*_entries(obj.spec, "spec", 0), *_entries(obj.status, "status", 0)]
    for path, key, entry in entries:
        kind = _kind_of(walk, obj, key, entry)
        if kind and len(found) < _MOST_REFERENCES:
            namespace, _, name = entry.text("name").rpartition("/")
            lookup = walk.view.find(kind, namespace or entry.text("namespace") or obj.namespace, name)
            is_needed = path.startswith("spec") and not key.endswith("Name") and not entry.flag("optional")
            found.setdefault(lookup.ref.key, Reference(path, lookup, is_needed))
    return [each for key, each in found.items() if key != obj.ref.key]


def _entries(holder: Fields, prefix: str, depth: int) -> Iterator[tuple[str, str, Fields]]:
    """Each value that has the shape of a reference, with its path and its key."""
    for key, value in holder.raw.items() if depth < _DEEPEST else ():
        if _NOT_DEPENDENCIES.search(key):
            continue
        for entry in value if isinstance(value, list) else [value]:
            fields = Fields({"name": entry} if isinstance(entry, str) else entry)
            is_keyed = key == "dependsOn" or _REFERENCE_KEY.fullmatch(key)
            if fields.text("name") and (is_keyed or fields.text("kind")):
                yield f"{prefix}.{key}", key, fields
            elif isinstance(entry, dict):
                yield from _entries(fields, f"{prefix}.{key}", depth + 1)


def _kind_of(walk: Walk, obj: KubeObject, key: str, entry: Fields) -> GroupKind | None:
    if kind := entry.text("kind"):
        if entry.has("apiVersion"):
            return GroupKind(group_of(entry.text("apiVersion")), kind)
        group = entry.text("group") or entry.text("apiGroup")
        return GroupKind(group, kind) if group else kind_called(walk, obj, kind)
    if key == "dependsOn":
        return obj.group_kind
    match = _REFERENCE_KEY.fullmatch(key)
    words = re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])", match[1]) if match else []
    # privateKeySecretRef is a Secret, and topicRef in the pubsub group is a PubSubTopic.
    tails = ("".join(words[start:]) for start in range(1 if key.endswith("Name") else len(words)))
    exact = next(filter(None, (kind_called(walk, obj, tail, must_be_near=True) for tail in tails if tail)), None)
    return exact or (_kind_ending(walk, obj, "".join(words)) if words and not key.endswith("Name") else None)


def kind_called(walk: Walk, obj: KubeObject, word: str, must_be_near: bool = False) -> GroupKind | None:
    """Of the kinds that go by a word, the one closest to the object's own group, a built-in one being close to all."""

    def closeness(group: str) -> float:
        return kinship(group, obj.group) if is_custom(group) else 1.6 if not group else 1.5

    named = [kind for kind in walk.view.catalog if word.lower() in kind.names]
    best = max(named, key=lambda kind: closeness(kind.group), default=None)
    return best.group_kind if best and (not must_be_near or closeness(best.group) > 1) else None


def _kind_ending(walk: Walk, obj: KubeObject, word: str) -> GroupKind | None:
    near = [
        (kinship(kind.group, obj.group), -len(kind.kind), kind.group_kind)
        for kind in walk.view.catalog
        if kind.kind.lower().endswith(word.lower()) and is_custom(kind.group) and kinship(kind.group, obj.group) >= 2
    ]
    return max(near)[2] if near else None
