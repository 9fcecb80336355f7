"""Follows owner references, up and down."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Suspect
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.signals.containers import is_active
from kubectl_ready.model.objects import KubeObject, Owner
from kubectl_ready.model.refs import GroupKind, Ref
from kubectl_ready.model.selectors import Selector, field_selector, read_selector, selector_for_labels
from kubectl_ready.sources.base import Coverage

_LONGEST_CHAIN = 8
_TEMPLATES = {kinds.CRON_JOB: "spec.jobTemplate.spec.template.spec", kinds.POD: "spec"}
_POD_OWNERS = (*kinds.LONG_RUNNING, kinds.REPLICA_SET, kinds.REPLICATION_CONTROLLER, kinds.JOB, kinds.CRON_JOB)


def owner_object(ctx: Context, owner: Owner) -> KubeObject | None:
    def look_up() -> KubeObject | None:
        found = ctx.view.get(owner.ref.group_kind, owner.ref.namespace, owner.ref.name)
        return found if found and found.answers_to(owner.ref, owner.uid) else None

    return ctx.once((owner_object, owner), look_up)


def workload_of(ctx: Context, obj: KubeObject) -> KubeObject:
    """The topmost built-in controller above an object that can be seen, or else the object itself."""
    for _ in range(_LONGEST_CHAIN):
        owner = obj.controller
        above = owner_object(ctx, owner) if owner and owner.ref.group_kind in _POD_OWNERS else None
        if not above:
            break
        obj = above
    return obj


def owner_ref(ctx: Context, obj: KubeObject) -> Ref:
    """Like `workload_of`, but it also names a controller that cannot be seen."""
    top = workload_of(ctx, obj)
    return top.controller.ref if top is obj and top.controller else top.ref


def template_field(ctx: Context, obj: KubeObject, path: str = "") -> Suspect:
    """Where people write what ends up at this path of a pod's spec."""
    workload = workload_of(ctx, obj)
    root = _TEMPLATES.get(workload.group_kind, "spec.template.spec")
    return Suspect(workload, f"{root}.{path}" if path else root)


def owned(ctx: Context, owner: KubeObject, group_kind: GroupKind) -> list[KubeObject]:
    """What a workload owns of one kind, read through its selector."""
    selector = read_selector(owner, "spec.selector")
    if not selector and owner.group_kind == kinds.REPLICATION_CONTROLLER:
        selector = selector_for_labels(owner.text_map("spec.template.metadata.labels"))
    return [obj for obj in ctx.view.select(group_kind, owner.namespace, selector) if obj.is_owned_by(owner)]


def has_unseen_pods(ctx: Context, obj: KubeObject) -> bool:
    """Whether it runs pods that a snapshot leaves out, or that may not be read."""
    selector = read_selector(obj, "spec.selector") if obj.group_kind in _POD_OWNERS else None
    if not selector or ctx.view.select(kinds.POD, obj.namespace, selector):
        return False
    return ctx.view.coverage(kinds.POD, obj.namespace, selector) is Coverage.NONE


def makers_of(ctx: Context, namespace: str | None, selector: Selector) -> list[KubeObject]:
    """The workloads whose pods a selector would match, if they had any."""

    def by_label() -> dict[tuple[str, ...], list[KubeObject]]:
        index: dict[tuple[str, ...], list[KubeObject]] = {}
        for workload in workloads_in(ctx, namespace):
            for label in [(), *workload.text_map("spec.template.metadata.labels").items()]:
                index.setdefault(label, []).append(workload)
        return index

    index = ctx.once((makers_of, namespace), by_label)
    pairs = [
        (each.key, *each.values) for each in selector.requirements if (each.operator, len(each.values)) == ("In", 1)
    ]
    fewest = min((index.get(pair, []) for pair in [(), *pairs]), key=len)
    return [each for each in fewest if selector.matches(each.text_map("spec.template.metadata.labels"))]


def workloads_in(ctx: Context, namespace: str | None) -> Sequence[KubeObject]:
    return ctx.view.select_each((*kinds.LONG_RUNNING, kinds.REPLICATION_CONTROLLER), namespace)


def pods_on(ctx: Context, node: str) -> list[KubeObject]:
    return ctx.view.select(kinds.POD, None, fields=field_selector({"spec.nodeName": node}))


def selected_pods(ctx: Context, selecting: KubeObject) -> list[KubeObject]:
    """The pods that a Service's or a workload's selector matches, and that their controllers still count."""
    selector = read_selector(selecting, "spec.selector")
    return list(filter(is_active, ctx.view.select(kinds.POD, selecting.namespace, selector))) if selector else []


def has_ready_pods(workload: KubeObject) -> bool:
    return bool(workload.status.count("readyReplicas") + workload.status.count("numberReady"))


def newest_first(objects: Iterable[KubeObject]) -> list[KubeObject]:
    return sorted(objects, key=lambda obj: obj.created.timestamp() if obj.created else 0, reverse=True)
