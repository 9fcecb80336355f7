"""From paths to a snapshot."""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import IO

from kubectl_ready.model.errors import UsageError
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Notice
from kubectl_ready.model.wording import counted, listed
from kubectl_ready.sources.snapshot.capture_time import time_in_name, times_in_file
from kubectl_ready.sources.snapshot.documents import Contents
from kubectl_ready.sources.snapshot.dumps import LogKey
from kubectl_ready.sources.snapshot.files import STANDARD_INPUT, DamagedFile, File, display_name, find_files
from kubectl_ready.sources.snapshot.layouts import DUMP, FileRole, place_of
from kubectl_ready.sources.snapshot.limits import Budget
from kubectl_ready.sources.snapshot.object_files import read_objects
from kubectl_ready.sources.snapshot.snapshot import Snapshot
from kubectl_ready.sources.snapshot.text import HOW_TO_SAVE, Malformed

_MAY_HOLD_OBJECTS = r"(?i)\.(?:json|ya?ml|jsonl|ndjson|txt)(?:\.gz)?$"
_AUDIT_LOG = r"audit[^/]*\.log(?:\.gz)?$"
_HOW_TO_READ_LOGS = "`kubectl ready history --from` reads audit logs from a file or a folder, so unpack any archive"
_MOST_NAMED_FILES = 10


def load_snapshot(paths: Sequence[str], now: datetime | None, standard_input: IO[bytes] | None = None) -> Snapshot:
    """Reads files, folder trees, archives and `-`. Without `now`, the snapshot works out when it was taken."""
    with _bulk_allocation(paths):
        contents, budget = Contents(), Budget()
        for path in paths:
            contents.extend(_read_path(path, find_files(path, True, budget, standard_input), budget))
        return Snapshot(contents, now, from_standard_input=STANDARD_INPUT in paths)


def read_manifests(paths: Sequence[str], recursive: bool) -> list[KubeObject]:
    """The objects that `-f` names, in order and as written, so they may lack a namespace or a name."""
    objects, budget = [], Budget()
    with _bulk_allocation(paths):
        for path in paths:
            found = [
                (file.inner_path, read_objects(file, None, budget, are_manifests=True))
                for file in find_files(path, recursive, budget)
                if _may_hold_objects(file) and not file.inner_path.lower().endswith((".txt", ".txt.gz"))
            ]
            contents = _joined(found)
            _check_found(contents, path, "-f takes manifests in YAML or JSON")
            objects += [version.obj for version in contents.versions]
    return objects


@contextmanager
def _bulk_allocation(paths: Sequence[str]) -> Iterator[None]:
    """Parsed values have no cycles, and the collector would walk them again and again as they pile up."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    except MemoryError:
        raise UsageError(f"there is not enough memory to read {', '.join(map(display_name, paths))}") from None
    finally:
        if was_enabled:
            gc.enable()


def _read_path(path: str, files: Iterator[File], budget: Budget) -> Contents:
    found: list[tuple[str, Contents]] = []
    problems: list[str] = []
    unplaced: set[str] = set()
    unlisted: list[str] = []
    is_archive = False
    for file in files:
        place = place_of(file.path, file.inner_path) if file.inner_path else None
        if not place:
            unplaced.add(file.inner_path)
        try:
            contents = _read_file(file, place, budget)
        except (Malformed, DamagedFile) as error:
            if not file.inner_path:
                raise
            problems.append(str(error))
            continue
        if contents is None:
            continue
        if place and place.role == "errors":
            unlisted.append(place.names["resource"])
        if place and contents.recognised and (place.layout is not DUMP or contents.lists):
            is_archive = True
            contents.is_partial = place.layout is not DUMP
            contents.times += filter(None, [time_in_name(place.layout, file.path)])
        problems += contents.problems
        found.append((file.inner_path, contents))
    if is_archive:
        # Collectors also copy manifests off the hosts. Judged, they would seem to be objects that never got a status.
        found = [(name, each) for name, each in found if name not in unplaced or not _has_only_manifests(each)]
    whole = _joined(found)
    whole.is_archive = is_archive
    whole.notices[:0] = _not_judged(sorted(problems), is_archive)
    if unlisted:
        message = f"the collector of {display_name(path)} could not list all {listed(sorted(set(unlisted)), most=8)}"
        whole.notices.append(Notice("IncompleteSnapshot", message))
    has_audit_logs = any(re.search(_AUDIT_LOG, name) for name in unplaced)
    _check_found(whole, path, _HOW_TO_READ_LOGS if has_audit_logs else HOW_TO_SAVE)
    return whole


def _read_file(file: File, place: FileRole | None, budget: Budget) -> Contents | None:
    """None for a file that is passed over."""
    if not place or place.role in ("lists", "objects", "events"):
        return read_objects(file, place, budget) if place or _may_hold_objects(file) else None
    contents, names = Contents(), place.names
    if place.role == "log":
        contents.logs.add_file(LogKey(names["namespace"], names["pod"], names["container"], "previous" in names), file)
    elif place.role == "pod logs":
        contents.logs.add_dumped_file(names["namespace"], names["pod"], file)
    elif place.role == "times":
        contents.times = times_in_file(file.read_end(4096))
    elif place.role == "other" or file.read_end(4096).strip() in (b"", b"null", b"[]", b"{}"):
        return None
    return contents


def _has_only_manifests(contents: Contents) -> bool:
    objects = [version.obj for version in contents.versions]
    return bool(objects) and not any(obj.uid or obj.created or obj.status for obj in objects)


def _may_hold_objects(file: File) -> bool:
    return not file.inner_path or bool(re.search(_MAY_HOLD_OBJECTS, file.inner_path))


def _joined(found: list[tuple[str, Contents]]) -> Contents:
    """In the order of the files' names, whichever order they were found in."""
    whole = Contents()
    for _, contents in sorted(found, key=lambda pair: pair[0].split("/")):
        whole.extend(contents)
    return whole


def _not_judged(problems: list[str], is_archive: bool) -> list[Notice]:
    """An archive is expected to have gaps. In a folder that the user made, a gap leaves the question unanswered."""
    messages = [f"{problem}; it was not judged" for problem in problems[:_MOST_NAMED_FILES]]
    if len(problems) > _MOST_NAMED_FILES:
        messages.append(f"{counted(len(problems) - _MOST_NAMED_FILES, 'more file')} could not be read either")
    code = "IncompleteSnapshot" if is_archive else "Unreadable"
    return [Notice(code, message, partial=not is_archive) for message in messages]


def _check_found(contents: Contents, path: str, advice: str) -> None:
    if not contents.recognised and not contents.logs:
        why = contents.notices[0].message if contents.notices else advice
        raise UsageError(f"{display_name(path)} holds no Kubernetes objects; {why}")
