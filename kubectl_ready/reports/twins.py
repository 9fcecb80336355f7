"""Merges causes that differ only in their object's name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace

from kubectl_ready.model.report import LONGEST_SUMMARY, CauseGroup
from kubectl_ready.model.wording import shortened

_DURATION = re.compile(r"(?<= )(\d+[smhd])+\b")
_WORD = re.compile(r"[\w.-]*\w")


def with_twins_merged(groups: Sequence[CauseGroup]) -> list[CauseGroup]:
    """Many objects that are missing, or that say the same of themselves, are one cause and not one each."""
    twins: dict[object, list[CauseGroup]] = {}
    for number, group in enumerate(groups):
        cause, ref = group.cause, group.cause.object
        wording = _DURATION.sub("", _without_name(cause.summary.replace(ref.full_name, ""), ref.name))
        twins.setdefault((cause.code, ref.group_kind, wording) if group.affected == (ref,) else number, []).append(
            group
        )
    return [same[0] if len(same) == 1 else _merged(same) for same in twins.values()]


def _without_name(text: str, name: str) -> str:
    return _WORD.sub(lambda word: "" if word[0] == name else word[0], text)


def _merged(same: Sequence[CauseGroup]) -> CauseGroup:
    cause, more = same[0].cause, len(same) - 1
    tail = f" The same goes for {more:,} more of its kind."
    summary = shortened(cause.summary, LONGEST_SUMMARY - len(tail)) + tail
    return CauseGroup(replace(cause, summary=summary, alike=more), tuple(group.affected[0] for group in same))
