"""One piece of evidence in a status."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.verdicts.general.vocabulary import word_set
from kubectl_ready.verdicts.general.words import Tone, words

_DEEPEST = 3
_NAME_KEYS = ("name", "parentRef.name", "ancestorRef.name", "type", "id", "host")
_NOT_THE_PRESENT = word_set("""
    annotations config configuration desired events histories history labels log logs metadata old past prev previous
    recent selector spec target template timestamps transitions
""")


class Weight(IntEnum):
    HINT = 1
    """It counts only where nothing speaks for the whole."""
    PART = 2
    """Trouble here outweighs a good summary."""
    SUMMARY = 3
    """It speaks for the whole object."""


class Signal(NamedTuple):
    tone: Tone
    weight: Weight
    reason: str
    message: str
    path: str
    since: datetime | None = None
    final: bool = False
    condition: Condition | None = None


class Section(NamedTuple):
    """The status itself, or a mapping inside it such as one listener's."""

    path: str
    fields: Fields
    key: str = "status"
    depth: int = 0


def sections(obj: KubeObject, ignored: frozenset[str]) -> list[Section]:
    """The status and what is nested in it, without records of the past and copies of the spec."""
    return list(_sections(Section("status", obj.status), ignored))


def _sections(section: Section, ignored: frozenset[str]) -> Iterator[Section]:
    kept = {
        key: value
        for key, value in section.fields.raw.items()
        if isinstance(key, str) and f"{section.path}.{key}" not in ignored
    }
    yield section._replace(fields=Fields(kept))
    if section.depth == _DEEPEST:
        return
    for key, value in kept.items():
        if (
            not isinstance(value, dict | list)
            or holds_conditions(key, value)
            or _NOT_THE_PRESENT.intersection(words(key))
        ):
            continue
        path = f"{section.path}.{key}"
        if isinstance(value, dict):
            yield from _sections(Section(path, Fields(value), key, section.depth + 1), ignored)
            continue
        for index, entry in enumerate(map(Fields, value)):
            name = next(filter(None, map(entry.text, _NAME_KEYS)), index)
            yield from _sections(Section(f"{path}[{name}]", entry, key, section.depth + 1), ignored)


def holds_conditions(key: str, value: object) -> bool:
    """By its name, or by its shape."""
    if words(key)[-1:] == ("conditions",):
        return isinstance(value, list | dict)
    return all(map(is_condition, value)) and bool(value) if isinstance(value, list) else is_condition(value)


def is_condition(value: object) -> bool:
    entry = Fields(value)
    return isinstance(entry.raw.get("type"), str) and entry.text("status") in ("True", "False", "Unknown")
