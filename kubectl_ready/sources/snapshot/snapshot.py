"""Objects from files, behind the same interface as a cluster."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

from kubectl_ready.model.builtin_kinds import BUILTIN_KINDS, guess_plural
from kubectl_ready.model.fields import Json
from kubectl_ready.model.kinds import Catalog, Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Notice, NowOrigin
from kubectl_ready.model.times import local_now
from kubectl_ready.sources.base import ClientOffset, Coverage, Probe, Query, Selection, Signal, Source, Update
from kubectl_ready.sources.snapshot.index import KindIndex


class Snapshot(Source):
    def __init__(self, raws: Iterable[Json], now: datetime | None) -> None:
        self._versions = [KubeObject(raw) for raw in raws]
        self._objects = list({obj.ref.key: obj for obj in self._versions}.values())
        self._now = now
        self.notices: list[Notice] = []
        by_kind: dict[GroupKind, list[KubeObject]] = defaultdict(list)
        for obj in self._objects:
            by_kind[obj.group_kind].append(obj)
        self._indexes = {group_kind: KindIndex(objects) for group_kind, objects in by_kind.items()}
        inferred = [
            Kind(
                gk.group,
                objs[0].api_version.rpartition("/")[2],
                gk.kind,
                guess_plural(gk.kind),
                any(o.namespace for o in objs),
            )
            for gk, objs in by_kind.items()
        ]
        self._catalog = Catalog([*BUILTIN_KINDS, *inferred])

    def all_objects(self) -> list[KubeObject]:
        return list(self._objects)

    def catalog(self, refresh: bool = False) -> Catalog:
        return self._catalog

    def default_namespace(self) -> str | None:
        return None

    def now(self) -> datetime:
        return self._now or max(filter(None, (obj.created for obj in self._objects)), default=local_now())

    def now_origin(self) -> NowOrigin:
        return "flag" if self._now else "activity"

    def objects(self, kind: Kind, query: Query) -> Iterator[KubeObject]:
        return iter(self._indexes.get(kind.group_kind, KindIndex([])).select(query))

    def coverage(self, kind: Kind, query: Query) -> Coverage:
        index = self._indexes.get(kind.group_kind)
        return Coverage.LIKELY if index and index.has_any(query.namespace) else Coverage.NONE

    def watch(self, selection: Selection, stop: threading.Event) -> Iterator[Update]:
        for obj in self.objects(*selection):
            yield Update(selection, Signal.LISTED, self.now(), obj)
        yield Update(selection, Signal.SYNCED, self.now())

    def log_tail(self, pod: KubeObject, container: str, previous: bool) -> str | None:
        return None

    def probe(self, kind: Kind) -> Probe | None:
        return None

    def server_version(self) -> str | None:
        return None

    def client_offset(self, precise: bool = False) -> ClientOffset | None:
        return None

    def cluster_id(self) -> str | None:
        return None

    @property
    def is_live(self) -> bool:
        return False
