"""Follows owner references, up and down."""

from __future__ import annotations

from collections.abc import Iterable

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.finding import Suspect
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject, Owner
from kubectl_ready.model.refs import GroupKind, Ref
from kubectl_ready.model.selectors import Selector, read_selector, selector_for_labels
from kubectl_ready.sources.base import Coverage

_LONGEST_CHAIN = 8
_TEMPLATES = {kinds.CRON_JOB: "spec.jobTemplate.spec.template.spec", kinds.POD: "spec"}
_POD_OWNERS = (*kinds.LONG_RUNNING, kinds.REPLICA_SET, kinds.REPLICATION_CONTROLLER, kinds.JOB, kinds.CRON_JOB)


def owner_object(walk: Walk, owner: Owner) -> KubeObject | None:
    found = walk.view.get(owner.ref.group_kind, owner.ref.namespace, owner.ref.name)
    return found if found and found.answers_to(owner.ref, owner.uid) else None


def workload_of(walk: Walk, obj: KubeObject) -> KubeObject:
    """The topmost built-in controller above an object that can be seen, or else the object itself."""
    for _ in range(_LONGEST_CHAIN):
        owner = obj.controller
        above = owner_object(walk, owner) if owner and owner.ref.group_kind in _POD_OWNERS else None
        if not above:
            break
        obj = above
    return obj


def owner_ref(walk: Walk, obj: KubeObject) -> Ref:
    """Like `workload_of`, but it also names a controller that cannot be seen."""
    top = workload_of(walk, obj)
    return top.controller.ref if top is obj and top.controller else top.ref


def template_field(walk: Walk, obj: KubeObject, path: str = "") -> Suspect:
    """Where people write what ends up at this path of a pod's spec."""
    workload = workload_of(walk, obj)
    root = _TEMPLATES.get(workload.group_kind, "spec.template.spec")
    return Suspect(workload, f"{root}.{path}" if path else root)


def owned(walk: Walk, owner: KubeObject, group_kind: GroupKind) -> list[KubeObject]:
    """What a workload owns of one kind, read through its selector."""
    selector = read_selector(owner, "spec.selector")
    if not selector and owner.group_kind == kinds.REPLICATION_CONTROLLER:
        selector = selector_for_labels(owner.text_map("spec.template.metadata.labels"))
    return [obj for obj in walk.view.select(group_kind, owner.namespace, selector) if obj.is_owned_by(owner)]


def has_unseen_pods(walk: Walk, obj: KubeObject) -> bool:
    """Whether it runs pods that a snapshot leaves out, or that may not be read."""
    selector = read_selector(obj, "spec.selector") if obj.group_kind in _POD_OWNERS else None
    if not selector or walk.view.select(kinds.POD, obj.namespace, selector):
        return False
    return walk.view.coverage(kinds.POD, obj.namespace, selector) is Coverage.NONE


def makers_of(walk: Walk, namespace: str | None, selector: Selector) -> list[KubeObject]:
    """The workloads whose pods a selector would match, if they had any."""
    return [
        workload
        for kind in (*kinds.LONG_RUNNING, kinds.REPLICATION_CONTROLLER)
        for workload in walk.view.select(kind, namespace)
        if selector.matches(workload.text_map("spec.template.metadata.labels"))
    ]


def has_ready_pods(workload: KubeObject) -> bool:
    return bool(workload.status.count("readyReplicas") + workload.status.count("numberReady"))


def newest_first(objects: Iterable[KubeObject]) -> list[KubeObject]:
    return sorted(objects, key=lambda obj: obj.created.timestamp() if obj.created else 0, reverse=True)
