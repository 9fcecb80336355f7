"""A cluster that does not answer, as far as its journal tells. That is when its history is wanted most."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path

from kubectl_ready.history.journal_file import default_journal
from kubectl_ready.history.journal_reader import JournalReader
from kubectl_ready.model.builtin_kinds import BUILTIN_KINDS, guess_plural
from kubectl_ready.model.kinds import Catalog, Kind
from kubectl_ready.model.report import NowOrigin
from kubectl_ready.model.times import local_now
from kubectl_ready.sources.base import Source
from kubectl_ready.sources.snapshot.documents import Contents
from kubectl_ready.sources.snapshot.snapshot import Snapshot


class JournalOnly(Snapshot):
    """It has the journal's kinds and no objects, so every object comes from the journal."""

    def __init__(self, cluster: Source, reader: JournalReader) -> None:
        super().__init__(Contents(), local_now())
        self.journal = reader.path
        self._namespace = cluster.default_namespace()
        recorded = [
            Kind(group, version, kind, guess_plural(kind), namespaced)
            for api_version, kind, namespaced in reader.kinds()
            for group, _, version in [api_version.rpartition("/")]
        ]
        self._kinds = Catalog([*BUILTIN_KINDS, *recorded])

    @classmethod
    def of(cls, cluster: Source, journal: Path | None) -> JournalOnly | None:
        path = journal or default_journal(cluster.cluster_id() or "")
        reader = JournalReader.open(path) if os.path.exists(path) else None
        if reader is None:
            return None
        with contextlib.closing(reader):
            return cls(cluster, reader)

    def catalog(self, refresh: bool = False) -> Catalog:
        return self._kinds

    def default_namespace(self) -> str | None:
        return self._namespace

    def now_origin(self) -> NowOrigin:
        return "local"
