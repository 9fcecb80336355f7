"""Asks the server which kinds it serves."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import msgspec

from kubectl_ready.model.errors import Unreachable, Unreadable
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.kinds import Catalog, Kind
from kubectl_ready.sources.live.paths import api_root
from kubectl_ready.sources.live.tasks import in_parallel
from kubectl_ready.sources.live.transport import MOST_AT_ONCE, Request, Transport

_AGGREGATED = "application/json;g=apidiscovery.k8s.io;v={};as=APIGroupDiscoveryList"
_ACCEPT = ",".join((_AGGREGATED.format("v2"), _AGGREGATED.format("v2beta1"), "application/json"))
_GROUP_SECONDS = 8.0  # the server itself gives an aggregated API five

_Served = tuple[str, list[Kind] | None]
"""A group version and its kinds, or None if they could not be discovered."""


def discover(transport: Transport) -> Catalog:
    """The core group first and the others in the server's order, each with its preferred version first."""
    roots = list(in_parallel(partial(_root, transport), ("/api", "/apis"), 2))
    served: list[_Served] = []
    for root in roots:
        if root.text("kind") == "APIGroupDiscoveryList":
            served += _aggregated(root)
        else:
            served += in_parallel(partial(_legacy, transport), _group_versions(root), MOST_AT_ONCE)
    kinds = [kind for _, found in served for kind in found or () if kind.kind and kind.plural]
    return Catalog(kinds, [api_version for api_version, found in served if found is None])


def _document(transport: Transport, request: Request) -> Fields:
    body = transport.get(request)
    try:
        return Fields(msgspec.json.decode(body))
    except (msgspec.DecodeError, ValueError, RecursionError):
        return Fields({})


def _root(transport: Transport, path: str) -> Fields:
    place = transport.settings.place
    try:
        root = _document(transport, Request(f"discover the API of {place}", path, accept=_ACCEPT))
    except Unreadable as error:
        if error.status != 404:
            raise Unreachable(str(error)) from None
        root = Fields({})
    if root.text("kind") not in ("APIGroupDiscoveryList", "APIVersions", "APIGroupList"):
        raise Unreachable(f"{place} answers, but not as a Kubernetes API server does; check its address")
    return root


def _api_version(group: str, version: str) -> str:
    return f"{group}/{version}" if group else version


def _kind(api_version: str, resource: Fields, **particulars: object) -> Kind:
    group, _, version = api_version.rpartition("/")
    lists = {key: resource.texts(key) for key in ("shortNames", "categories", "verbs")}
    return msgspec.convert({"group": group, "version": version, **lists, **particulars}, Kind)


def _aggregated(root: Fields) -> Iterator[_Served]:
    for group in root.each("items"):
        for version in group.each("versions"):
            api_version = _api_version(group.text("metadata.name"), version.text("version"))
            kinds = [
                _kind(
                    api_version,
                    resource,
                    kind=resource.text("responseKind.kind"),
                    plural=resource.text("resource"),
                    singular=resource.text("singularResource"),
                    namespaced=resource.text("scope") == "Namespaced",
                    hasStatus=any(entry.text("subresource") == "status" for entry in resource.each("subresources")),
                )
                for resource in version.each("resources")
            ]
            yield api_version, None if version.text("freshness") == "Stale" else kinds


def _group_versions(root: Fields) -> Iterator[str]:
    yield from root.texts("versions")
    for group in root.each("groups"):
        versions = [group.child("preferredVersion"), *group.each("versions")]
        yield from filter(None, dict.fromkeys(version.text("groupVersion") for version in versions))


def _legacy(transport: Transport, api_version: str) -> _Served:
    try:
        request = Request(f"discover {api_version}", api_root(api_version), seconds=_GROUP_SECONDS, retries=2)
        document = _document(transport, request)
    except Unreadable:
        return api_version, None
    resources = {resource.text("name"): resource for resource in document.each("resources")}
    kinds = [
        _kind(
            api_version,
            resource,
            kind=resource.text("kind"),
            plural=name,
            singular=resource.text("singularName"),
            namespaced=resource.flag("namespaced"),
            hasStatus=f"{name}/status" in resources,
        )
        for name, resource in resources.items()
        if "/" not in name
    ]
    return api_version, kinds if document else None
