"""The kinds and names that a CRD defines, and the CRDs behind a kind that is not served."""

from __future__ import annotations

import re

from kubectl_ready.causes.candidate import Found, edges
from kubectl_ready.causes.graph.view import View
from kubectl_ready.causes.known_kinds import CRD
from kubectl_ready.causes.relations import REFERS_TO
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.kinds import Kind
from kubectl_ready.model.objects import KubeObject

_NAME_ROLES = {"plural": "plural", "singular": "singular name", "kind": "kind", "listKind": "list kind"}
_NO_MATCH = re.compile(r"no matches for kind \W*(\w+)\W* in (?:version|group) \W*([\w.-]+)")
_NO_RESOURCE = re.compile(r"could not find the requested resource \(\w+ (\w+)\.([\w.-]+)")


def served_kinds(crd: KubeObject) -> list[Kind]:
    """One for each served version, the storage version last."""
    versions = sorted(crd.spec.each("versions"), key=lambda version: version.flag("storage"))
    group, names, is_namespaced = crd.spec.text("group"), crd.spec.child("names"), crd.spec.text("scope") != "Cluster"
    return [
        Kind(group, version.text("name"), names.text("kind"), names.text("plural"), is_namespaced)
        for version in versions
        if version.flag("served")
    ]


def names_in(names: Fields) -> dict[str, str]:
    """Each name with its role."""
    found = dict.fromkeys(names.texts("shortNames"), "short name")
    return found | {names.text(key): role for key, role in _NAME_ROLES.items() if names.text(key)}


def definitions_named(view: View, word: str) -> list[KubeObject]:
    """The CRDs that ask for the name of a kind that is not served, as in `widgets` or `Widget.example.com`."""
    name, _, group = word.lower().partition(".")
    return [
        crd
        for crd in (
            view.select(CRD)
            if not any(name in kind.names and group in ("", kind.group) for kind in view.catalog)
            else []
        )
        if name in map(str.lower, names_in(crd.spec.child("names"))) and crd.spec.text("group").startswith(group)
    ]


def behind_unserved_kind(view: View, said: Evidence, text: str) -> list[Found]:
    """The CRD of a kind that a client says it cannot find."""
    match = _NO_MATCH.search(text) or _NO_RESOURCE.search(text)
    if not match or "." not in match[2]:
        return []
    crds = (crd for crd in view.select(CRD) if crd.spec.text("group") == match[2])
    named = (crd for crd in crds if match[1] in names_in(crd.spec.child("names")))
    return edges(REFERS_TO, named, f"So {said.object} cannot find kind {match[1]}.", said)
