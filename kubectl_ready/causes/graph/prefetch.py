"""Sends together the reads that rules will make for one level, since on a far cluster round trips are the cost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.signals.containers import containers_of
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector

_MOST_OBJECTS = 60
"""Past this the view lists whole namespaces, which answers for the rest."""

_Read = Callable[[], object]


def prefetch(ctx: Context, level: Sequence[KubeObject]) -> None:
    # The log budget is spent in this order whatever the source, so that a replay reads the same logs.
    troubled = islice((obj for obj in level if not ctx.is_ready(obj)), _MOST_OBJECTS)
    ctx.view.at_once([read for obj in troubled for read in _reads_for(ctx, obj)])


def _reads_for(ctx: Context, obj: KubeObject) -> Iterator[_Read]:
    view = ctx.view
    yield partial(view.events, obj)
    if obj.group_kind in (*kinds.LONG_RUNNING, kinds.JOB) and (selector := read_selector(obj, "spec.selector")):
        yield partial(view.select, kinds.POD, obj.namespace, selector)
        if obj.group_kind == kinds.DEPLOYMENT:
            yield partial(view.select, kinds.REPLICA_SET, obj.namespace, selector)
    if obj.group_kind == kinds.POD:
        yield partial(view.get, kinds.NODE, None, obj.spec.text("nodeName"))
        for container in containers_of(obj):
            if container.ended and container.waiting and not container.ended.text("message"):
                yield from [partial(view.log, obj, container.name, True)] if ctx.may_read_log(container) else []
