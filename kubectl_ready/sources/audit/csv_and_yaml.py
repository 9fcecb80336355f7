"""The exports that are not JSON: the CSV that a cloud's console downloads, and the YAML of `gcloud logging read`."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

from kubectl_ready.sources.snapshot.limits import Budget
from kubectl_ready.sources.snapshot.text import Malformed

Reader = Callable[[Iterable[str]], Iterator[Any]]
"""Turns lines into records, with None for one that is damaged."""

# A cell of JSON has its quotes doubled, and what stands before it is the separator.
_JSON_CELL = re.compile(r'''(?:^|([,;\t]) ?)"\{\s*""''', re.MULTILINE)
_CSV_RECORD = re.compile(r"""auditID"":|\A[^{\n]*(?:AuditId|protoPayload\.methodName)""")
_YAML_RECORD = re.compile(r"^protoPayload:\s*$(?s:.*?)^  methodName: io\.k8s\.", re.MULTILINE)
_LARGEST_CELL = 8 << 20


def reader_for(head: str) -> Reader | None:
    """By how the file begins."""
    if _CSV_RECORD.search(head):
        cell = _JSON_CELL.search(head)
        return partial(_csv_rows, (cell and cell[1]) or ",")
    return _yaml_documents if _YAML_RECORD.search(head) else None


def _csv_rows(separator: str, lines: Iterable[str]) -> Iterator[Any]:
    csv.field_size_limit(_LARGEST_CELL)
    columns: list[str] = []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if "AuditId" in row:  # AKSAudit has a column for each field. The others have a whole record in one cell.
                columns = [column.removesuffix(" [UTC]") for column in row]
            else:
                yield dict(zip(columns, row, strict=False)) if columns else row
    except csv.Error:
        yield None


def _yaml_documents(lines: Iterable[str]) -> Iterator[Any]:
    from kubectl_ready.sources.snapshot.yaml_reader import read_yaml  # PyYAML is slow to import

    for is_separator, document in groupby(lines, lambda line: line.rstrip() == "---"):
        try:
            yield from () if is_separator else (found for _, found in read_yaml("".join(document), "", Budget()))
        except Malformed:
            yield None
