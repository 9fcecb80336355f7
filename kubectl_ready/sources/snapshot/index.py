"""Answers queries on the objects of one kind without reading them all each time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import parse_field_selector, parse_label_selector
from kubectl_ready.sources.base import Query

_Positions = dict[object, list[int]]


class KindIndex:
    """Each lookup table is built when a query first needs it. Two threads may both build one, which is harmless."""

    def __init__(self, objects: Sequence[KubeObject]) -> None:
        self.objects = objects
        self._tables: dict[str, _Positions] = {}

    def select(self, query: Query) -> list[KubeObject]:
        """The matches, in order of appearance."""
        narrowest = min(self._candidates(query), key=len)
        return [obj for position in narrowest if answers(obj := self.objects[position], query)]

    def has_any(self, namespace: str | None) -> bool:
        return bool(self.objects) if namespace is None else not self._namespaces().keys().isdisjoint((namespace, None))

    def _candidates(self, query: Query) -> Iterator[Sequence[int]]:
        """Several sets of positions, each of which holds every match."""
        yield range(len(self.objects))
        if query.namespace is not None:
            yield _union(self._namespaces(), [query.namespace, None])
        if query.name is not None:
            yield self._table("name", lambda obj: obj.name).get(query.name, ())
        for key, operator, values in parse_label_selector(query.labels).requirements:
            if operator == "In":
                yield _union(self._label_table(), [(key, value) for value in values])
        for path, operator, values in parse_field_selector(query.fields).requirements:
            # Booleans are spelled otherwise as text, and "source" is an alias, so those are left to the full test.
            if operator == "In" and values[0] not in ("false", "true") and path != "source":
                yield _union(self._field_table(path), values)

    def _namespaces(self) -> _Positions:
        return self._table("namespace", lambda obj: obj.namespace)

    def _label_table(self) -> _Positions:
        if "labels" not in self._tables:
            table: _Positions = defaultdict(list)
            for position, obj in enumerate(self.objects):
                for label in obj.labels.items():
                    table[label].append(position)
            self._tables["labels"] = table
        return self._tables["labels"]

    def _field_table(self, path: str) -> _Positions:
        return self._table(f"field {path}", lambda obj: obj.text(path))

    def _table(self, name: str, value_of: Callable[[KubeObject], object]) -> _Positions:
        if name not in self._tables:
            table: _Positions = defaultdict(list)
            for position, obj in enumerate(self.objects):
                table[value_of(obj)].append(position)
            self._tables[name] = table
        return self._tables[name]


def answers(obj: KubeObject, query: Query) -> bool:
    """An object that was written with no namespace is in whichever one is asked for, as it would be once applied."""
    return (query if obj.namespace else replace(query, namespace=None)).matches(obj)


def _union(table: _Positions, values: Sequence[object]) -> Sequence[int]:
    found = [table[value] for value in set(values) if value in table]
    return found[0] if len(found) == 1 else sorted(chain.from_iterable(found))
