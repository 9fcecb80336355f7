"""Notes what a command consults, so that the same report can be made again with no cluster."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from kubectl_ready.model.kinds import Catalog, Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.redaction import redact
from kubectl_ready.model.report import NowOrigin
from kubectl_ready.sources.base import ClientOffset, Coverage, Probe, Query, Selection, Source, Update
from kubectl_ready.sources.snapshot.record import Record, record_document


class Recording(Source):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._now: datetime | None = None
        self._objects: dict[object, KubeObject] = {}
        self._attachments: dict[str, Any] = {}

    def attach(self, name: str, value: object) -> None:
        self._attachments[name] = value

    def save(self, path: str | Path) -> None:
        record = Record(self.now(), attachments=self._attachments)
        Path(path).write_text(yaml.safe_dump(record_document(record, [obj.raw for obj in self._objects.values()])))

    def catalog(self, refresh: bool = False) -> Catalog:
        return self._source.catalog(refresh)

    def default_namespace(self) -> str | None:
        return self._source.default_namespace()

    def now(self) -> datetime:
        self._now = self._now or self._source.now()
        return self._now

    def now_origin(self) -> NowOrigin:
        return self._source.now_origin()

    def objects(self, kind: Kind, query: Query) -> Iterator[KubeObject]:
        for obj in self._source.objects(kind, query):
            yield self._objects.setdefault(obj.ref.key, KubeObject(redact(obj.raw)))

    def coverage(self, kind: Kind, query: Query) -> Coverage:
        return self._source.coverage(kind, query)

    def watch(self, selection: Selection, stop: threading.Event) -> Iterator[Update]:
        return self._source.watch(selection, stop)

    def log_tail(self, pod: KubeObject, container: str, previous: bool) -> str | None:
        return self._source.log_tail(pod, container, previous)

    def probe(self, kind: Kind) -> Probe | None:
        return self._source.probe(kind)

    def server_version(self) -> str | None:
        return self._source.server_version()

    def client_offset(self, precise: bool = False) -> ClientOffset | None:
        return self._source.client_offset(precise)

    def cluster_id(self) -> str | None:
        return self._source.cluster_id()

    @property
    def is_live(self) -> bool:
        return self._source.is_live
