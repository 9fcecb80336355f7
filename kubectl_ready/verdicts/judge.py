"""Gives any object its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.kinds import Catalog, Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.verdicts.builtin.kinds import BUILTINS, exists
from kubectl_ready.verdicts.verdict import Verdict, from_condition, no_status, outdated

_LONGEST_GRACE_SECONDS = 10**9


class Judge:
    def __init__(self, catalog: Catalog, rule_files: Sequence[Path] = ()) -> None:
        self._catalog = catalog

    def verdict(self, obj: KubeObject, now: datetime) -> Verdict:
        builtin = BUILTINS.get((obj.group, obj.kind))
        verdict = builtin.judge(obj, now) if builtin else self._custom(obj, now)
        return _terminating(obj, verdict) if obj.metadata.raw.get("deletionTimestamp") else verdict

    def reports_status(self, kind: Kind) -> bool:
        """Whether objects of this kind can be anything but Ready by existing."""
        builtin = BUILTINS.get(kind.group_kind)
        return builtin.judge is not exists if builtin else kind.has_status is not False

    def summary_condition(self, obj: KubeObject) -> str | None:
        builtin = BUILTINS.get(obj.group_kind)
        return builtin.summary if builtin else "Ready" if obj.condition("Ready") else None

    def is_good(self, obj: KubeObject, condition_type: str, status: str) -> bool | None:
        builtin = BUILTINS.get(obj.group_kind)
        if builtin and condition_type in builtin.bad:
            return status == "False"
        if condition_type.endswith("Ready") or (builtin and condition_type in (builtin.summary, *builtin.good)):
            return status == "True"
        return None

    def troubled_conditions(self, obj: KubeObject) -> list[Condition]:
        return [found for found in obj.conditions if self.is_good(obj, found.type, found.status) is False]

    def _custom(self, obj: KubeObject, now: datetime) -> Verdict:
        if not obj.status:
            kind = self._catalog.find(obj.group_kind)
            return exists(obj, now) if kind and kind.has_status is False else no_status(obj)
        if stale := outdated(obj, obj.status.integer("observedGeneration")):
            return stale
        if ready := obj.condition("Ready"):
            return from_condition(State.READY if ready.is_true else State.PROGRESSING, ready)
        return Verdict(State.UNKNOWN, "NoEvidence", "nothing in its status tells of its health", "status")


def _terminating(obj: KubeObject, otherwise: Verdict) -> Verdict:
    grace = obj.metadata.count("deletionGracePeriodSeconds")
    since = obj.deleted - timedelta(seconds=grace) if obj.deleted and 0 <= grace < _LONGEST_GRACE_SECONDS else None
    finalizers = obj.finalizers + obj.spec.texts("finalizers")
    message = f"waiting for finalizer {', '.join(finalizers)}" if finalizers else ""
    return Verdict(State.TERMINATING, "Terminating", message, "metadata.deletionTimestamp", since, otherwise.counts)
