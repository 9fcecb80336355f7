"""Finds the objects of a Helm release, by the marks that Helm and charts leave on them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.events import is_event
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.kinds import Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.sources.base import Query, Selection, Source

SECRET = GroupKind("", "Secret")
HOOK = "helm.sh/hook"
HOOK_KINDS = (GroupKind("batch", "Job"), GroupKind("", "Pod"))
"""The kinds of hook that Helm waits for, and that can therefore fail."""

_NAME, _NAMESPACE = "meta.helm.sh/release-name", "meta.helm.sh/release-namespace"
_MANAGED = "app.kubernetes.io/managed-by"
_INSTANCE_LABELS = ("app.kubernetes.io/instance", "release")
# Controllers copy a parent's labels or annotations to these, and Endpoints do not even name their owner.
_COPIES = (
    GroupKind("", "Endpoints"),
    GroupKind("discovery.k8s.io", "EndpointSlice"),
    GroupKind("apps", "ControllerRevision"),
    GroupKind("apps", "ReplicaSet"),
)


class ReleaseName(NamedTuple):
    namespace: str
    name: str


def release_secrets(source: Source, namespace: str | None) -> list[KubeObject]:
    """The Secrets in which Helm keeps its releases. Raises Unreadable."""
    kind = source.catalog().find(SECRET)
    return list(source.objects(kind, Query(namespace, labels="owner=helm"))) if kind else []


def searches(source: Source, namespace: str | None, has_status: Callable[[Kind], bool]) -> list[Selection]:
    """Where a release's objects may be. Those that can be unready are looked for in other namespaces too."""
    selections = []
    for kind in source.catalog():
        if not {"list", "watch"} <= set(kind.verbs) or is_event(kind) or kind.group_kind in _COPIES:
            continue
        if not source.is_live:
            selections.append(Selection(kind, Query()))
        elif kind.group_kind in HOOK_KINDS:  # Helm adds no label to a hook
            selections.append(Selection(kind, Query(namespace)))
        elif kind.group_kind != SECRET:  # a cluster's Secrets are read without their annotations
            is_local = kind.namespaced and not has_status(kind)
            selections.append(Selection(kind, Query(namespace if is_local else None, labels=f"{_MANAGED}=Helm")))
    return selections


def search(source: Source, selection: Selection, namespace: str | None) -> list[KubeObject] | Unreadable:
    """Someone who may not list a kind everywhere may still list it in the release's namespace."""
    kind, query = selection
    try:
        return list(source.objects(kind, query))
    except Unreadable as error:
        if error.status != 403 or not kind.namespaced or query.namespace or not namespace:
            return error
    return search(source, Selection(kind, Query(namespace, labels=query.labels)), None)


def release_of(obj: KubeObject, known: Collection[ReleaseName] = ()) -> ReleaseName | None:
    """The release that an object was applied with. What a controller made from such an object has none."""
    if obj.controller:
        return None
    home = obj.namespace or ""
    if name := obj.annotations.get(_NAME):
        return ReleaseName(obj.annotations.get(_NAMESPACE, home), name)
    is_hook = HOOK in obj.annotations
    is_from_chart = is_hook or "Helm" in (obj.labels.get(_MANAGED), obj.labels.get("heritage"))
    # A claim that a StatefulSet made has that one's labels and no owner, and outlives the pod that it was for.
    if not is_from_chart or not home or obj.kind == "PersistentVolumeClaim":
        return None
    if name := _instance(obj.labels) or _instance(Fields(obj.raw).text_map("spec.template.metadata.labels")):
        return ReleaseName(home, name)
    return _named_after(obj, known) if is_hook else None


def labelled_with(objects: Iterable[KubeObject], release: ReleaseName) -> list[KubeObject]:
    """Those that the release applied, and those that controllers made for it, such as pods."""
    return [
        obj
        for obj in objects
        if release == (release_of(obj) or (obj.namespace, obj.annotations.get(_NAME) or _instance(obj.labels)))
    ]


def release_names(objects: Sequence[KubeObject], secrets: Iterable[KubeObject]) -> set[ReleaseName]:
    stored = {ReleaseName(each.namespace or "", each.labels["name"]) for each in secrets if each.labels.get("name")}
    return stored | {release for obj in objects if (release := release_of(obj))}


def _instance(labels: dict[str, str]) -> str | None:
    return next(filter(None, map(labels.get, _INSTANCE_LABELS)), None)


def _named_after(hook: KubeObject, known: Collection[ReleaseName]) -> ReleaseName | None:
    """A hook with no labels is usually named after its release. The longest name that fits wins."""
    fitting = [each for each in known if each.namespace == hook.namespace and hook.name.startswith(f"{each.name}-")]
    return max(fitting, key=lambda each: len(each.name), default=None)
