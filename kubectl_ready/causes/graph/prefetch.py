"""Sends together the reads that rules will make, since on a far cluster round trips are the cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.graph.changes import change_reads
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import owned
from kubectl_ready.causes.graph.sampling import same_symptoms, samples_of
from kubectl_ready.causes.signals.containers import containers_of, is_active
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector

_MOST_OBJECTS = 60
"""Past this the view lists whole namespaces, which answers for the rest."""
_MOST_AHEAD = 12
_WITH_PODS = (*kinds.LONG_RUNNING, kinds.JOB)

_Read = Callable[[], object]


def prefetch(ctx: Context, level: Sequence[KubeObject]) -> None:
    troubled = [obj for obj in level if not ctx.is_ready(obj)]
    for namespace, count in Counter(obj.namespace or "default" for obj in troubled).items():
        ctx.view.expect(kinds.EVENT, namespace, count)
    ctx.view.expect(kinds.NODE, None, len({obj.spec.text("nodeName") for obj in troubled if obj.kind == "Pod"}))
    # The log budget is spent in this order whatever the source, so that a replay reads the same logs.
    ctx.view.at_once([read for obj in troubled[:_MOST_OBJECTS] for read in _reads_for(ctx, obj)])
    if len(level) <= _MOST_AHEAD:
        below = [each for obj in troubled for each in _next_below(ctx, obj)]
        ctx.view.at_once([read for obj in below[:_MOST_AHEAD] for read in _reads_for(ctx, obj)])


def _next_below(ctx: Context, obj: KubeObject) -> list[KubeObject]:
    """A Deployment's pods came with its ReplicaSets, so the two levels need not be read in turn."""
    if obj.group_kind != kinds.DEPLOYMENT:
        return []
    sets = [each for each in owned(ctx, obj, kinds.REPLICA_SET) if each.spec.count("replicas")]
    sets = [each for each in sets if not ctx.is_ready(each)]
    pods = [pod for each in sets for pod in owned(ctx, each, kinds.POD) if is_active(pod) and not ctx.is_ready(pod)]
    return [*sets, *(pod for group in same_symptoms(ctx, pods) for pod in samples_of(group))]


def _reads_for(ctx: Context, obj: KubeObject) -> Iterator[_Read]:
    view = ctx.view
    yield partial(view.events, obj)
    yield from change_reads(ctx, obj)
    if obj.group_kind in _WITH_PODS and (selector := read_selector(obj, "spec.selector")):
        yield partial(view.select, kinds.POD, obj.namespace, selector)
        if obj.group_kind == kinds.DEPLOYMENT:
            yield partial(view.select, kinds.REPLICA_SET, obj.namespace, selector)
    if obj.group_kind in (kinds.REPLICA_SET, kinds.STATEFUL_SET, kinds.DAEMON_SET):
        yield partial(view.events_where, obj.namespace, {"reason": "Preempted"})
    if obj.group_kind == kinds.POD:
        yield partial(view.get, kinds.NODE, None, obj.spec.text("nodeName"))
        for container in containers_of(obj):
            if container.ended and container.waiting and not container.ended.text("message"):
                yield from [partial(view.log, obj, container.name, True)] if ctx.may_read_log(container) else []
