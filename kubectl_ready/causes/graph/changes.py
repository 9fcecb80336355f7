"""The reads that tell what changed: a workload's revisions, its ConfigMaps and its Helm release."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.changes.dependencies import config_used_by
from kubectl_ready.changes.revisions import RevisionChange, compare
from kubectl_ready.changes.way_back import manager_of
from kubectl_ready.model.errors import Unreadable, UsageError
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind, Ref
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.sources.base import Query

_CONTROLLER_REVISION = GroupKind("apps", "ControllerRevision")
_MOST_CONFIG_MAPS = 40
"""Past about this many the view would list every ConfigMap of the cluster, and those can be large."""


def change_reads(ctx: Context, workload: KubeObject) -> Iterator[Callable[[], object]]:
    """They need only the workload, so they can go out with the read of its pods."""
    if not ctx.with_hints or workload.group_kind not in kinds.LONG_RUNNING:
        return
    yield partial(_revisions, ctx, workload)
    yield partial(helm_releases, ctx, workload)
    for ref in config_used_by(workload.child("spec.template.spec"), workload.namespace):
        if _may_read(ctx, ref):
            yield partial(config_object, ctx, ref)


def revision_change(ctx: Context, workload: KubeObject) -> RevisionChange | None:
    def work() -> RevisionChange | None:
        revisions = _revisions(ctx, workload)
        if len(revisions) < 2:
            return None
        return compare(workload, revisions, pods_of(ctx, workload), ctx.view.events(workload), ctx.now)

    return ctx.once((revision_change, workload.ref), work) if workload.group_kind in kinds.LONG_RUNNING else None


def pods_of(ctx: Context, workload: KubeObject) -> list[KubeObject]:
    selector = read_selector(workload, "spec.selector")
    return ctx.view.select(kinds.POD, workload.namespace, selector) if selector else []


def _revisions(ctx: Context, workload: KubeObject) -> list[KubeObject]:
    kind = kinds.REPLICA_SET if workload.group_kind == kinds.DEPLOYMENT else _CONTROLLER_REVISION
    query = Query(workload.namespace, labels=str(read_selector(workload, "spec.selector") or ""))
    return [each for each in _if_readable(ctx, kind, query) if each.is_owned_by(workload)]


def config_object(ctx: Context, ref: Ref) -> KubeObject | None:
    found = _if_readable(ctx, ref.group_kind, Query(ref.namespace, ref.name)) if _may_read(ctx, ref) else []
    return next(iter(found), None)


def _may_read(ctx: Context, ref: Ref) -> bool:
    if ref.name in ("", ".", "..") or "/" in ref.name or "%" in ref.name:
        return False
    if ref.group_kind == kinds.SECRET:
        return not ctx.view.is_live  # a cluster's Secrets are read without their managedFields
    granted: set[Ref] = ctx.once(_may_read, set)
    if len(granted) < _MOST_CONFIG_MAPS:
        granted.add(ref)
    return ref in granted


def helm_releases(ctx: Context, obj: KubeObject) -> list[KubeObject]:
    """The Secrets in which Helm keeps the object's release, if it has one."""
    manager = manager_of(obj)
    if not manager or manager.tool != "Helm" or not ctx.affords("releases", manager):
        return []
    return _if_readable(ctx, kinds.SECRET, Query(manager.namespace, labels=f"owner=helm,name={manager.name}"))


def _if_readable(ctx: Context, group_kind: GroupKind, query: Query) -> list[KubeObject]:
    """The cause is found without these, so a refusal is not worth a warning."""
    kind = ctx.view.catalog.find(group_kind)
    try:
        return ctx.view.read(kind, query) if kind else []
    except (Unreadable, UsageError):
        return []
