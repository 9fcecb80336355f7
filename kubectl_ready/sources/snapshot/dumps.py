"""What is special to `kubectl cluster-info dump`: logs between the lists, and lists that name no namespace."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kubectl_ready.model.refs import GroupKind

_START_WORDS = "==== START logs for container "
_START = re.compile(r"==== START (logs for container (\S+) of pod ([^\s/]+)/(\S+) ====)(?:\n|\Z)")
_FAILED_REQUEST = "Request log error: "
_TAIL_LINES = 100
_TAIL_CHARACTERS = 16_384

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


class Container(NamedTuple):
    namespace: str | None
    pod: str
    name: str


class SplitDump(NamedTuple):
    text: str
    """With blank lines where the logs were."""
    logs: dict[Container, str]
    cut_short: bool


class TypedList(NamedTuple):
    """A list such as PodList, which comes from the server whole, unlike kubectl's own List."""

    group_kind: GroupKind
    namespaces: frozenset[str | None]


def split_logs(text: str) -> SplitDump:
    kept: list[str] = []
    logs: dict[Container, str] = {}
    position = searched = 0
    cut_short = False
    while (found := text.find(_START_WORDS, searched)) >= 0:
        start = _START.match(text, found) if found == 0 or text[found - 1] == "\n" else None
        if not start:
            searched = found + 1
            continue
        # A log may end without a newline, and may hold anything, even another log's markers.
        closing = f"==== END {start[1]}"
        end = text.find(closing, start.end())
        if end < 0:
            cut_short, end = True, len(text)
        if not text.startswith(_FAILED_REQUEST, start.end()):
            logs[Container(start[3], start[4], start[2])] = _tail(text[max(start.end(), end - _TAIL_CHARACTERS) : end])
        kept += text[position:found], "\n" * text.count("\n", found, end)
        position = searched = end + len(closing)
    return SplitDump("".join([*kept, text[position:]]), logs, cut_short)


def _tail(log: str) -> str:
    return "\n".join(log.split("\n")[-_TAIL_LINES - 1 :])


def place_empty_lists(lists: Sequence[TypedList], filename: str) -> list[TypedList]:
    """Gives a file's empty lists the namespace that its folder, or the lists around them, show."""
    path = Path(filename)
    if len(lists) == 1 and _FILE_OF_KIND.get(lists[0].group_kind.kind) == path.name.partition(".")[0]:
        return [TypedList(lists[0].group_kind, lists[0].namespaces or frozenset([path.absolute().parent.name]))]
    placed = list(lists)
    kinds, order = [listed.group_kind.kind for listed in lists], list(_FILE_OF_KIND)
    for first in range(len(lists)):
        run = slice(first, first + len(order))
        if kinds[run] == order:
            namespaces = frozenset(namespace for listed in lists[run] for namespace in listed.namespaces)
            if len(namespaces) == 1:
                placed[run] = [TypedList(listed.group_kind, namespaces) for listed in lists[run]]
    return placed
