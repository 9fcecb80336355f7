"""A Namespace is always Active, so a question about one is about what is in it."""

from __future__ import annotations

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Found, edges
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.dependents import kinds_to_search
from kubectl_ready.causes.relations import CONTAINS
from kubectl_ready.model.objects import KubeObject


def contents(ctx: Context, namespace: KubeObject) -> list[Found]:
    namespaced = (ctx.view.catalog.find(each) for each in (*kinds_to_search(ctx, namespace), kinds.CRON_JOB))
    objects = ctx.view.select_each((kind.group_kind for kind in namespaced if kind and kind.namespaced), namespace.name)
    # What has a controller is reached through that.
    return edges(CONTAINS, (obj for obj in objects if not obj.controller))
