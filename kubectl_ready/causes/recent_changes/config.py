"""Writes to the ConfigMaps and Secrets that a failing pod reads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.graph.changes import config_object, pods_of, revision_change
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.recent_changes.fields import words_of
from kubectl_ready.causes.recent_changes.search import Search, SuspectChange
from kubectl_ready.changes.dependencies import config_used_by
from kubectl_ready.changes.onset import SHORTLY, SLACK, Onset, has_failed_from_start, is_ready, started
from kubectl_ready.changes.ties import mentions
from kubectl_ready.model.object_change import ObjectChange
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import DAWN

_PLAIN_WORD = re.compile(r"[a-z]+")
_SAME_DEPLOY = timedelta(minutes=2)


def config_writes(
    search: Search,
    cause: Candidate,
    workload: KubeObject,
    pod: KubeObject,
    onset: Onset,
    revision: SuspectChange | None,
) -> Iterator[SuspectChange]:
    rollout = revision.change if revision and revision.is_new_template else None
    for ref, use in config_used_by(pod.spec, pod.namespace).items():
        obj = config_object(search.ctx, ref)
        found = recent = search.write_to(obj, onset, use.keys)
        if obj and not recent and not rollout and (good := _last_good_start(search.ctx, workload, pod)):
            # Most programs read their settings once, so a bad edit shows only at the next restart, however late.
            found = search.write_to(obj, Onset(good + SHORTLY + SLACK, pod.created or good), use.keys)
        for each in found:
            time, keys = each.change.time or DAWN, [field.path.partition(".")[2] for field in each.change.changes]
            # One that is made for a workload or for its new revision is no change. One that is made anew is.
            is_installation = each.change.created and (rollout or time <= (workload.created or time) + _SAME_DEPLOY)
            if is_installation or not (use.is_mounted or time <= started(pod) + SLACK):
                continue
            # Among all the keys that a writer manages, a plain word such as "port" is too easily met.
            keys = [key for key in keys if each.change.is_sure or len(keys) == 1 or not _PLAIN_WORD.fullmatch(key)]
            # A program's log often holds its own name, which its ConfigMap may share.
            is_named = mentions(words_of(cause), [ref.name] * (ref.name != workload.name) + use.names_for(keys))
            if rollout and _came_with(each, rollout):
                yield from [each] if is_named or not _may_be_relabelling(each) else []
            else:
                yield each.tied(is_named and bool(recent))


def _last_good_start(ctx: Context, workload: KubeObject, pod: KubeObject) -> datetime | None:
    """For a pod that has never worked: when the last one that did work read its settings, at the earliest."""
    if workload.group_kind not in kinds.LONG_RUNNING or not has_failed_from_start(pod, ctx.now):
        return None
    serving = ctx.once(
        (started, workload.ref), lambda: max(map(started, filter(is_ready, pods_of(ctx, workload))), default=None)
    )
    found = revision_change(ctx, workload)
    return serving or (found.good.time if found and found.good and found.is_suspect() else None)


def _came_with(write: SuspectChange, revision: ObjectChange) -> bool:
    one, other = write.change.time, revision.time
    return write.change.manager == revision.manager and bool(one and other and abs(one - other) <= _SAME_DEPLOY)


def _may_be_relabelling(write: SuspectChange) -> bool:
    """An upgrade stamps its version on all that it applies, and that alone moves the time in managedFields."""
    own = (each for each in write.obj.writes if each.manager == write.change.manager)
    return not write.change.is_exact and any(each.owns("metadata.labels") for each in own)


def removed_key(search: Search, cause: Candidate, onset: Onset) -> list[SuspectChange]:
    """managedFields keep no trace of a removal, so only a recording can tell of it."""
    if cause.code is not Code.MISSING_KEY or not cause.suspect or not isinstance(cause.fault, tuple):
        return []
    return [each.tied() for each in search.write_to(cause.suspect.obj, onset, cause.fault[1:]) if each.change.is_exact]
