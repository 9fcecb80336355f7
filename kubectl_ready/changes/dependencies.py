"""Writes to what a workload depends on, such as a ConfigMap or a Service, that came shortly before its trouble."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from kubectl_ready.changes.onset import Onset
from kubectl_ready.history.diffs import Flattened, field_change
from kubectl_ready.model.field_change import FieldChange
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.object_change import ObjectChange
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.times import DAWN
from kubectl_ready.model.writes import Write

_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_CONFIG_KINDS = {"configMap": "ConfigMap", "secret": "Secret"}


@dataclass
class ConfigUse:
    """How a pod reads one ConfigMap or Secret."""

    keys: set[str] | None = field(default_factory=set)
    """None if it reads them all."""
    is_mounted: bool = False
    """A mounted file changes under a running container. A variable is read only when the container starts."""


def config_used_by(pod: KubeObject) -> dict[Ref, ConfigUse]:
    uses: dict[Ref, ConfigUse] = {}
    for kind, name, keys, is_mounted in _references(pod.spec):
        use = uses.setdefault(Ref("v1", kind, pod.namespace, name), ConfigUse())
        use.keys = use.keys | set(keys) if keys and use.keys is not None else None
        use.is_mounted |= is_mounted
    return uses


def _references(spec: Fields) -> Iterator[tuple[str, str, list[str], bool]]:
    containers = spec.each("containers") + spec.each("initContainers")
    mounted = {mount.text("name") for container in containers for mount in container.each("volumeMounts")}
    volumes = [volume for volume in spec.each("volumes") if volume.text("name") in mounted]
    for word, kind in _CONFIG_KINDS.items():
        for holder in (each for volume in volumes for each in (volume, *volume.each("projected.sources"))):
            source = holder.child(word)
            # Every pod is given the cluster's CA in this way.
            if (name := source.text("name") or source.text("secretName")) and name != "kube-root-ca.crt":
                yield kind, name, [item.text("key") for item in source.each("items")], True
        for container in containers:
            for entry in container.each("envFrom"):
                if name := entry.text(f"{word}Ref.name"):
                    yield kind, name, [], False
            for variable in container.each("env"):
                if source := variable.child(f"valueFrom.{word}KeyRef"):
                    yield kind, source.text("name"), [source.text("key")], False


def recent_write(
    obj: KubeObject, onset: Onset, recorded: Sequence[FieldChange] = (), keys: Collection[str] | None = None
) -> ObjectChange | None:
    """The last write to the object's spec or data that the trouble followed.

    `recorded` are the journal's changes, which are exact. Without them managedFields tell who wrote and when, but not
    which of that writer's fields changed. `keys` limits it to those keys of a ConfigMap or Secret.
    """
    exact = [each for each in recorded if onset.follows(each.time) and _matters(each.path, keys)]
    if exact:
        last = max(exact, key=lambda each: each.time or DAWN)
        return ObjectChange(obj.ref, last.time, last.manager, tuple(each for each in exact if each.time == last.time))
    for write in sorted(obj.writes, key=lambda write: write.time or DAWN, reverse=True):
        paths = [path for path in write.paths() if _matters(path, keys)]
        if paths and not write.subresource and onset.follows(write.time):
            if write.time == obj.created:
                return ObjectChange(obj.ref, write.time, write.manager, (), created=True)
            return ObjectChange(obj.ref, write.time, write.manager, _changes(obj, write, paths))
    if onset.follows(obj.created):
        return ObjectChange(obj.ref, obj.created, None, (), created=True)
    return None


def _matters(path: str, keys: Collection[str] | None) -> bool:
    section, _, key = path.partition(".")
    if section in ("data", "binaryData"):
        return bool(key) and (keys is None or key in keys)
    return section == "spec"


def _changes(obj: KubeObject, write: Write, paths: Sequence[str]) -> tuple[FieldChange, ...]:
    departures = tuple(_departures(obj, write, paths)) if obj.spec else ()
    return departures or tuple(FieldChange(path, None, None, write.manager, write.time, "unknown") for path in paths)


def _departures(obj: KubeObject, write: Write, paths: Sequence[str]) -> Iterator[FieldChange]:
    """Where someone edited what `kubectl apply` made, its annotation still holds the old values."""
    try:
        applied = Fields(json.loads(obj.annotations.get(_LAST_APPLIED, "")))
    except (ValueError, RecursionError):
        return
    if not applied.child("spec") or f"metadata.annotations.{_LAST_APPLIED}" in write.paths():
        return
    before, after = (
        Flattened(KubeObject({**obj.raw, "spec": each.child("spec").raw})).fields for each in (applied, obj)
    )
    owned = tuple(map(_without_list_keys, paths))
    for path in after | before:
        # The server fills in defaults that the annotation never had.
        is_default = path not in before and path.endswith(".protocol")
        if before.get(path) != after.get(path) and _without_list_keys(path).startswith(owned) and not is_default:
            yield field_change(path, before.get(path), after.get(path), write.manager, write.time)


def _without_list_keys(path: str) -> str:
    """managedFields and our diffs name a list's entries differently."""
    return "".join(part.rpartition("]")[2] for part in path.split("["))
