"""--sort-by: a column's name, or a field path as kubectl takes it."""

from __future__ import annotations

from collections.abc import Callable

import msgspec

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


class Sorting:
    def __init__(self, expression: str) -> None:
        self._column = COLUMNS.get(expression.lower())
        self._find: Callable[[object], list[object]] | None = None
        self._is_of_verdict = expression.lstrip("{.").startswith("ready.")
        if expression and not self._column:
            from kubectl_ready.model.jsonpath import JsonPath

            if "." not in expression:
                raise UsageError(f"--sort-by takes one of {', '.join(COLUMNS)}, or a field such as .metadata.name")
            self._find = JsonPath(expression).find

    def field_of(self, obj: KubeObject) -> object:
        return self._first(obj.raw) if self._find else None

    def _first(self, data: object) -> object:
        return next(iter(self._find(data)), None) if self._find else None

    def sorted(self, rows: list[tuple[Item, object]]) -> list[Item]:
        """Each row is an item and its `field_of`."""
        if self._is_of_verdict:
            rows = [(item, self._first({"ready": msgspec.to_builtins(item)})) for item, _ in rows]
        if self._find and rows and all(value is None for _, value in rows):
            raise UsageError("--sort-by: no object has that field")
        if self._column or self._find:
            rows = sorted(rows, key=lambda row: _key(self._column(row[0]) if self._column else row[1]))
        return [item for item, _ in rows]


def _key(value: object) -> SortKey:
    """Absent values first, then numbers and quantities, then text."""
    if value is None:
        return (0, 0, "")
    number = parse_quantity(value)
    return (2, 0, str(value)) if number is None else (1, number, "")
