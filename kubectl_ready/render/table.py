"""The table of `get`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from kubectl_ready.model.report import Item
from kubectl_ready.model.times import age_text
from kubectl_ready.model.wording import shortened
from kubectl_ready.render.text import Style, clean

_GAP = 3
_LONGEST_REASON = 48


@dataclass
class Table:
    """Keeps its column widths from one batch of rows to the next, as a watch needs.

    tabulate cannot do that, and takes longer over 10,000 rows than fetching them does.
    """

    style: Style
    with_namespace: bool
    with_kind: bool
    wide: bool
    headers: bool
    _widths: list[int] = field(default_factory=list)

    def lines(self, items: Sequence[Item]) -> list[str]:
        if not items:
            return []
        heading = [self._heading()] if self.headers and not self._widths else []
        rows = [self._row(item) for item in items]
        widths = [max(map(len, column)) + _GAP for column in zip(*heading, *rows, strict=True)]
        self._widths = [max(pair) for pair in zip(widths, self._widths or widths, strict=True)]
        return [self._joined(row, None) for row in heading] + list(map(self._joined, rows, items))

    def _heading(self) -> list[str]:
        heading = ["NAMESPACE", "NAME", "STATE", "READY", "REASON", "SINCE", "AGE", "DECIDED BY", "MESSAGE"]
        return heading[0 if self.with_namespace else 1 : None if self.wide else -2]

    def _row(self, item: Item) -> list[str]:
        reason = shortened(clean(item.reason), _LONGEST_REASON) or "-"
        row = [
            clean(item.object.resource_name if self.with_kind else item.object.name),
            item.state.value,
            "-" if item.desired_count is None else f"{item.ready_count}/{item.desired_count}",
            f"{reason} (flapping ×{item.flapping.count})" if item.flapping else reason,
            age_text(item.since_seconds),
            age_text(item.age_seconds),
        ]
        if self.with_namespace:
            row.insert(0, clean(item.object.namespace or "-"))
        if self.wide:
            row += [clean(item.decided_by) or "-", clean(item.message) or "-"]
        return row

    def _joined(self, row: list[str], item: Item | None) -> str:
        cells = list(map(str.ljust, row, self._widths))
        if item and self.style.colour:
            column = 2 if self.with_namespace else 1
            cells[column] = self.style.state(cells[column], item.state)
        return "".join(cells).rstrip()


def name_lines(items: Sequence[Item]) -> list[str]:
    return [clean(item.object.resource_name) for item in items]
