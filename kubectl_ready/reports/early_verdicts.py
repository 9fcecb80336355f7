"""Judges pods while the server is still sending the next page of them."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from kubectl_ready.model.kinds import Catalog
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.verdicts.judge import Judge
from kubectl_ready.verdicts.verdict import Verdict


class EarlyJudge(Judge):
    def __init__(self, catalog: Catalog, rule_files: Sequence[Path] = ()) -> None:
        super().__init__(catalog, rule_files)
        self._early: dict[KubeObject, Verdict] = {}

    def judge_early(self, pod: KubeObject, now: datetime) -> None:
        """Only a settled state is kept. Any other may have lasted too long by the time that the list is complete."""
        if (verdict := super().verdict(pod, now)).state in (State.READY, State.FAILING):
            self._early[pod] = verdict

    def verdict(self, obj: KubeObject, now: datetime) -> Verdict:
        return self._early.pop(obj, None) or super().verdict(obj, now)
