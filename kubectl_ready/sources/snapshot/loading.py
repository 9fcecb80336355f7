"""From paths to a snapshot."""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePath
from typing import Any

from kubectl_ready.model.errors import UsageError
from kubectl_ready.model.fields import Fields, Json
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import group_of
from kubectl_ready.model.report import Notice
from kubectl_ready.sources.snapshot.documents import Contents, NotAnObject
from kubectl_ready.sources.snapshot.dumps import place_empty_lists, split_logs
from kubectl_ready.sources.snapshot.files import STANDARD_INPUT, TEXT_SUFFIX, File, display_name, read_files
from kubectl_ready.sources.snapshot.json_reader import read_json
from kubectl_ready.sources.snapshot.limits import MIB, Budget
from kubectl_ready.sources.snapshot.snapshot import Snapshot
from kubectl_ready.sources.snapshot.text import HOW_TO_SAVE, Malformed, decode, refuse_other_formats, without_noise

_JSON_START = re.compile(r"\s*[{\[]")
_KUBECTL_START = re.compile(r'\s*(?:\{\s*"(?:kind|apiVersion)":|apiVersion: )')
_LARGEST_LOOSE_JSON = MIB  # it is written by hand, and a second parse would slow the error on a big file


def load_snapshot(paths: Sequence[str], now: datetime | None) -> Snapshot:
    """Reads files, folder trees, archives and `-`. Without `now`, the snapshot works out when it was taken."""
    with _bulk_allocation(paths):
        return Snapshot(_read(paths, recursive=True), now, from_standard_input=STANDARD_INPUT in paths)


def read_manifests(paths: Sequence[str], recursive: bool) -> list[KubeObject]:
    """The objects that `-f` names, in order and as written, so they may lack a namespace or a name."""
    with _bulk_allocation(paths):
        return [version.obj for version in _read(paths, recursive, are_manifests=True).versions]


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


def _read(paths: Sequence[str], recursive: bool, are_manifests: bool = False) -> Contents:
    everything, budget = Contents(), Budget()
    for path in paths:
        contents = Contents()
        for file in read_files(path, recursive, budget):
            contents.extend(_read_file(file, budget, are_manifests))
        if not contents.recognised and not contents.logs:
            advice = "-f takes manifests in YAML or JSON" if are_manifests else HOW_TO_SAVE
            why = contents.notices[0].message if contents.notices else advice
            raise UsageError(f"{display_name(path)} holds no Kubernetes objects; {why}")
        everything.extend(contents)
    return everything


def _read_file(file: File, budget: Budget, are_manifests: bool) -> Contents:
    text = decode(file.data)
    if _is_other_text(file, text, are_manifests):
        return Contents()
    text, logs, cut_short = split_logs(text)
    text, failure_line = without_noise(text)
    contents = Contents(logs=logs)
    if cut_short:
        contents.notices.append(Notice("IncompleteSnapshot", f"{file.name} is cut short in the middle of a log"))
    if failure_line:
        message = f"kubectl reported an error on line {failure_line} of {file.name}, so objects may be left out"
        contents.notices.append(Notice("IncompleteSnapshot", message))
    if file.named:
        refuse_other_formats(text, file.name)
    elif ("apiVersion" not in text or "kind" not in text) and not (are_manifests and "metadata" in text):
        return contents
    for line, document in _documents(text, file.name, budget):
        if file.named or not _is_unrelated(document) or (are_manifests and _is_meant_as_manifest(document)):
            try:
                contents.add(document, file.name)
            except NotAnObject as found:
                problem = f"expected a Kubernetes object and found {found}; {HOW_TO_SAVE}"
                raise Malformed(file.name, line, problem) from None
    contents.lists = place_empty_lists(contents.lists, file.name)
    return contents


def _is_other_text(file: File, text: str, are_manifests: bool) -> bool:
    """Of the text files in a folder, only a dump's logs and what begins as kubectl's output count."""
    name = file.name.lower().removesuffix(".gz")
    if file.named or not name.endswith(TEXT_SUFFIX) or PurePath(name).name == "logs.txt":
        return False
    return are_manifests or not _KUBECTL_START.match(text)


def _documents(text: str, name: str, budget: Budget) -> list[tuple[int, Any]]:
    if not _JSON_START.match(text):
        return _yaml_documents(text, name, budget)
    try:
        return list(read_json(text, name))
    except Malformed as not_json:
        # YAML can begin with a brace too, and it takes JSON that has trailing commas.
        if len(text) > _LARGEST_LOOSE_JSON:
            raise
        try:
            return _yaml_documents(text, name, budget)
        except Malformed:
            raise not_json from None


def _yaml_documents(text: str, name: str, budget: Budget) -> list[tuple[int, Any]]:
    from kubectl_ready.sources.snapshot.yaml_reader import read_yaml  # PyYAML is slow to import

    return list(read_yaml(text, name, budget))


def _is_meant_as_manifest(document: Any) -> bool:
    """A gate that passed over a manifest with a typo would go green without its object."""
    return Fields(document).has("metadata.name") and not _is_settings(document)


def _is_settings(document: Json) -> bool:
    return group_of(Fields(document).text("apiVersion")).endswith(".config.k8s.io")


def _is_unrelated(document: Any) -> bool:
    """Whether a document in a folder is some tool's settings, such as a kustomization or a kubeconfig."""
    if isinstance(document, list):
        return all(map(_is_unrelated, document))
    if not isinstance(document, dict):
        return True
    if "kind" not in document:
        return _is_unrelated(document.get("object") or document.get("items"))
    if document["kind"] in ("Report", "Status", "Table") and not Fields(document).has("metadata.name"):
        return True
    return _is_settings(document) or "apiVersion" not in document or not ("metadata" in document or "items" in document)
