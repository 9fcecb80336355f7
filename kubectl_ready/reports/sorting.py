"""--sort-by: a column's name, or a field path as kubectl takes it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from kubectl_ready.model.errors import UsageError
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.quantities import parse_quantity
from kubectl_ready.model.report import Item, State

SortKey = tuple[int, float, str]

WORST_FIRST = (
    State.FAILING,
    State.MISSING,
    State.UNKNOWN,
    State.TERMINATING,
    State.PROGRESSING,
    State.SUSPENDED,
    State.READY,
)
COLUMNS: dict[str, Callable[[Item], object]] = {
    "namespace": lambda item: item.object.namespace,
    "kind": lambda item: item.object.kind,
    "name": lambda item: item.object.name,
    "state": lambda item: WORST_FIRST.index(item.state),
    "ready": lambda item: (item.ready_count or 0) / item.desired_count if item.desired_count else None,
    "reason": lambda item: item.reason,
    "since": lambda item: item.since_seconds,
    "age": lambda item: item.age_seconds,
}
_STEP = re.compile(r"""\.((?:\\\.|[\w/-])+)|\[(-?\d{1,9})\]|\[['"]([^'"]+)['"]\]""")


class Sorting:
    def __init__(self, expression: str) -> None:
        self._column = COLUMNS.get(expression.lower())
        self._steps: list[Any] = [] if self._column or not expression else _parse_path(expression)

    def field_of(self, obj: KubeObject) -> object:
        found: Any = obj.raw if self._steps else None
        for step in self._steps:
            try:
                found = found[step] if isinstance(found, dict | list) else None
            except (LookupError, TypeError):
                return None
        return found

    def sorted(self, rows: list[tuple[Item, object]]) -> list[Item]:
        """Each row is an item and its `field_of`."""
        if self._steps and rows and all(value is None for _, value in rows):
            raise UsageError("--sort-by: no object has that field")
        if self._column or self._steps:
            rows = sorted(rows, key=lambda row: _key(self._column(row[0]) if self._column else row[1]))
        return [item for item, _ in rows]


def _parse_path(expression: str) -> list[str | int]:
    path = expression.removeprefix("{").removesuffix("}")
    path = path if path.startswith(".") else f".{path}"
    matches = list(_STEP.finditer(path))
    if "".join(match[0] for match in matches) != path or (len(matches) < 2 and not expression.startswith((".", "{"))):
        raise UsageError(f"--sort-by takes one of {', '.join(COLUMNS)}, or a field such as .metadata.name")
    return [int(match[2]) if match[2] else (match[1] or match[3]).replace("\\.", ".") for match in matches]


def _key(value: object) -> SortKey:
    """Absent values first, then numbers and quantities, then text."""
    if value is None:
        return (0, 0, "")
    number = parse_quantity(value)
    return (2, 0, str(value)) if number is None else (1, number, "")
