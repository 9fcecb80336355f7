"""What is special to `kubectl cluster-info dump`: logs between the lists, and lists that name no namespace."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kubectl_ready.model.refs import GroupKind

TAIL_BYTES = 16_384
_START_WORDS = b"==== START logs for container "
_START = re.compile(rb"==== START (logs for container (\S+) of pod ([^\s/]+)/(\S+) ====)(?:\r?\n|\Z)")

# The lists that a dump has for each namespace, in its order, with their files' names.
_FILE_OF_KIND = {
    "Event": "events",
    "ReplicationController": "replication-controllers",
    "Service": "services",
    "DaemonSet": "daemonsets",
    "Deployment": "deployments",
    "ReplicaSet": "replicasets",
    "Pod": "pods",
}


class LogKey(NamedTuple):
    namespace: str | None
    pod: str
    container: str
    previous: bool = False


class SplitDump(NamedTuple):
    rest: bytes
    """With blank lines where the logs were."""
    logs: dict[LogKey, bytes]
    """The end of each."""
    cut_short: bool


class TypedList(NamedTuple):
    """A list such as PodList, which comes from the server whole, unlike kubectl's own List."""

    group_kind: GroupKind
    namespaces: frozenset[str | None]


def split_logs(data: bytes) -> SplitDump:
    """It works on bytes, since a log need not be text and must not sway how the objects are decoded."""
    kept: list[bytes] = []
    logs: dict[LogKey, bytes] = {}
    position = searched = 0
    cut_short = False
    while (found := data.find(_START_WORDS, searched)) >= 0:
        start = _START.match(data, found) if found == 0 or data[found - 1 : found] == b"\n" else None
        if not start:
            searched = found + 1
            continue
        # A log may end without a newline, and may hold anything, even another log's markers.
        closing = b"==== END " + start[1]
        end = data.find(closing, start.end())
        if end < 0:
            cut_short, end = True, len(data)
        container, namespace, pod = (name.decode(errors="replace") for name in start.groups()[1:])
        logs[LogKey(namespace, pod, container)] = data[max(start.end(), end - TAIL_BYTES) : end]
        kept += data[position:found], b"\n" * data.count(b"\n", found, end)
        position = searched = end + len(closing)
    return SplitDump(b"".join([*kept, data[position:]]), logs, cut_short)


def place_empty_lists(lists: Sequence[TypedList], filename: str) -> list[TypedList]:
    """Gives a file's empty lists the namespace that its folder, or the lists around them, show."""
    path = Path(filename)
    if len(lists) == 1 and _FILE_OF_KIND.get(lists[0].group_kind.kind) == path.name.partition(".")[0]:
        return [TypedList(lists[0].group_kind, lists[0].namespaces or frozenset([path.parent.name]))]
    placed = list(lists)
    kinds, order = [listed.group_kind.kind for listed in lists], list(_FILE_OF_KIND)
    for first in range(len(lists)):
        run = slice(first, first + len(order))
        if kinds[run] == order:
            namespaces = frozenset(namespace for listed in lists[run] for namespace in listed.namespaces)
            if len(namespaces) == 1:
                placed[run] = [TypedList(listed.group_kind, namespaces) for listed in lists[run]]
    return placed
