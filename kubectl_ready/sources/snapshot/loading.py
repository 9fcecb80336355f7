"""From paths to a snapshot."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

import yaml

from kubectl_ready.model.fields import Json
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.sources.snapshot.snapshot import Snapshot


def load_snapshot(paths: Sequence[str], now: datetime | None) -> Snapshot:
    return Snapshot(_read(paths), now)


def snapshot_of(raws: Iterable[Json], now: datetime | None) -> Snapshot:
    return Snapshot(raws, now)


def read_manifests(paths: Sequence[str], recursive: bool) -> list[KubeObject]:
    return [KubeObject(raw) for raw in _read(paths)]


def _read(paths: Sequence[str]) -> Iterator[Json]:
    for path in paths:
        text = sys.stdin.read() if path == "-" else Path(path).read_text()
        for document in filter(None, yaml.load_all(text, yaml.CSafeLoader)):
            yield from document.get("items", [document])
