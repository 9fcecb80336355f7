"""A catalog that answers for built-in kinds from the cache, while the server is asked whether anything changed."""

from __future__ import annotations

import contextlib
import re
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from kubectl_ready.model.builtin_kinds import BUILTIN_KINDS
from kubectl_ready.model.kinds import Catalog, Kind, UnknownKind
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.sources.live.tasks import Task


class CachedCatalog(Catalog):
    """It gives the same answers as a fresh catalog, so a CRD that was added, changed or removed is never misjudged.

    Only a stable built-in kind is taken from the cache, since Kubernetes never changes or removes one. Any other
    question waits for the server, and may raise Unreachable.
    """

    def __init__(self, cached: Catalog, discover: Callable[[], Catalog]) -> None:
        self._cached, self._discover = cached, discover
        self._discovery: Task[Catalog] | None = Task(discover)
        self._lock = threading.Lock()

    def find(self, group_kind: GroupKind) -> Kind | None:
        kind = self._cached.find(group_kind)
        return kind if kind and _is_stable(kind) else self._fresh().find(group_kind)

    def resolve(self, word: str) -> list[Kind]:
        with contextlib.suppress(UnknownKind):
            kind = self._cached.resolve(word)[0]
            if _is_stable(kind) and word.lower() not in kind.categories:
                return [kind]
        return self._fresh().resolve(word)

    def __getattr__(self, name: str) -> Any:
        """It holds no kinds itself, so every other method of Catalog works on those of the fresh one."""
        return getattr(self._fresh(), name)

    def _fresh(self) -> Catalog:
        with self._lock:
            discovery = self._discovery = self._discovery or Task(self._discover)
        try:
            return discovery.result()
        except Exception:
            self._discovery = None  # so that a long command tries again
            raise


def _is_stable(kind: Kind) -> bool:
    return kind.group_kind in _builtin() and bool(re.fullmatch(r"v\d+", kind.version))


@cache
def _builtin() -> frozenset[GroupKind]:
    return frozenset(kind.group_kind for kind in BUILTIN_KINDS)
