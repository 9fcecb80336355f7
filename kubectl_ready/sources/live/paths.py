"""URL paths. Names often come from other objects, so none may lead anywhere but to what it names."""

from __future__ import annotations

from urllib.parse import quote

from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.kinds import Kind


def is_valid_name(name: str) -> bool:
    """The API server's own rule for every kind. It decodes an escaped slash, so escaping would not do."""
    return name not in ("", ".", "..") and "/" not in name and "%" not in name


def path_of(*segments: str) -> str:
    for segment in segments:
        if not is_valid_name(segment):
            raise Unreadable(f"{segment!r} is not a valid name", 400)
    return "".join("/" + quote(segment, safe="", errors="replace") for segment in segments)


def api_root(api_version: str) -> str:
    group, _, version = api_version.rpartition("/")
    return path_of("apis", group, version) if group else path_of("api", version)


def collection_path(kind: Kind, namespace: str | None) -> str:
    scope = ("namespaces", namespace) if kind.namespaced and namespace else ()
    return api_root(kind.api_version) + path_of(*scope, kind.plural)
