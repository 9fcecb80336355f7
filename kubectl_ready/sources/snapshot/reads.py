"""The queries that a saved snapshot was made from, and what they settle about others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.selectors import parse_field_selector, parse_label_selector
from kubectl_ready.sources.base import Coverage, Query
from kubectl_ready.sources.snapshot.record import Read


class Reads:
    def __init__(self, reads: Iterable[Read] = ()) -> None:
        self._exact: dict[tuple[GroupKind, Query], Read] = {}
        self._by_scope: dict[tuple[GroupKind, str | None, str | None], list[Read]] = defaultdict(list)
        self._kinds: set[GroupKind] = set()
        for read in reads:
            self.add(read)

    def __iter__(self) -> Iterator[Read]:
        return iter(self._exact.values())

    def add(self, read: Read) -> None:
        self._exact[read.group_kind, read.query] = read
        self._by_scope[read.group_kind, read.query.namespace, read.query.name].append(read)
        self._kinds.add(read.group_kind)

    def exact(self, group_kind: GroupKind, query: Query) -> Read | None:
        return self._exact.get((group_kind, query))

    def has_kind(self, group_kind: GroupKind) -> bool:
        return group_kind in self._kinds

    def implied_coverage(self, group_kind: GroupKind, query: Query) -> Coverage:
        """The best coverage among the reads that would have returned all that this query does."""
        found = {
            read.coverage
            for namespace in {None, query.namespace}
            for name in {None, query.name}
            for read in self._by_scope.get((group_kind, namespace, name), ())
            if not read.failure and _selects_no_less(read.query, query)
        }
        return next((coverage for coverage in Coverage if coverage in found), Coverage.NONE)


def _selects_no_less(wide: Query, narrow: Query) -> bool:
    return all(
        not selector or set(parse(selector).requirements) <= set(parse(narrower).requirements)
        for parse, selector, narrower in (
            (parse_label_selector, wide.labels, narrow.labels),
            (parse_field_selector, wide.fields, narrow.fields),
        )
    )
