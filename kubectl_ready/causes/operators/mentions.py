"""The objects that a message names, and what is wrong with them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from kubectl_ready.causes.absence import missing
from kubectl_ready.causes.finding import Finding, Suspect, Weight
from kubectl_ready.causes.operators.references import kind_called
from kubectl_ready.causes.view import Lookup
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence, State

_NAME = r"[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?"
# Kind/ns/name, Kind ns/name, kind.group "name" and the like. The lookahead lets matches overlap.
_MENTION = re.compile(
    rf"(?<![\w./-])(?=([A-Za-z][A-Za-z0-9]+)(?:\.({_NAME}))?(?:/|:? (?:resource |named )?)\\?([\"'\[]?)"
    rf"(?:({_NAME})/)?({_NAME})(?![\w/-])\\?[\"'\]]?(.{{0,40}}))"
)
SAYS_MISSING = re.compile(
    r"not ?found|does ?n[o']t exist|no such|(could ?n[o']t|cannot|unable to) find|is missing", re.I
)
_ENDS_MISSING = re.compile(r"\W*(?:in namespace \S+ )?(?:was |is )?(?:not found|does ?n[o']t exist)")
_PROSE = frozenset(
    [
        "a",
        "an",
        "and",
        "are",
        "as",
        "at",
        "be",
        "been",
        "by",
        "can",
        "cannot",
        "could",
        "data",
        "does",
        "failed",
        "for",
        "from",
        "has",
        "have",
        "in",
        "is",
        "it",
        "not",
        "of",
        "on",
        "or",
        "ready",
        "resource",
        "status",
        "that",
        "the",
        "to",
        "was",
        "were",
        "which",
        "will",
        "with",
    ]
)
_MOST_MENTIONS = 12


def _mentions(walk: Walk, obj: KubeObject, text: str) -> Iterator[tuple[Lookup, bool]]:
    """Each with whether the text says that it is missing."""
    for word, group, quote, namespace, name, rest in _MENTION.findall(text):
        is_marked = bool(quote or namespace)
        says_missing = bool(_ENDS_MISSING.match(rest))
        known = walk.view.catalog.find(GroupKind(group, word)) if group else None
        kind = known.group_kind if known else kind_called(walk, obj, word)
        # A snapshot may know nothing of a kind that the message spells in full.
        if not kind and says_missing and quote and word[0].isupper():
            kind = GroupKind(group or obj.group, word)
        if kind and (is_marked or name not in _PROSE):
            yield walk.view.find(kind, namespace or obj.namespace, name), says_missing


def named_in_messages(walk: Walk, obj: KubeObject, messages: Sequence[Evidence]) -> list[Finding]:
    found: list[Finding] = []
    seen = {obj.ref.key}
    for said in messages:
        for lookup, says_missing in _mentions(walk, obj, said.detail):
            if lookup.ref.key in seen or len(seen) > _MOST_MENTIONS:
                continue
            if says_missing:
                seen.add(lookup.ref.key)
                found += missing(walk, lookup, f"but {obj.ref} needs it", [said], Suspect(obj, "spec"))
            elif lookup.obj:
                seen.add(lookup.ref.key)
                found += awaited(walk, obj, lookup.obj, said)
    return found


def awaited(walk: Walk, obj: KubeObject, other: KubeObject, said: Evidence) -> list[Finding]:
    """What is wrong with an object that `obj` says it waits for."""
    if walk.verdict(other).state is State.UNKNOWN and not walk.warnings(other):
        return []
    effect = f"{obj.kind} {obj.name} waits for it."
    found = [
        finding.causing(effect if finding.culprit == other.ref else "", said)
        for finding in walk.explain(other)
        if finding.weight > Weight.NOTE
    ]
    return [finding.as_fault() if finding.weight is Weight.CHOICE else finding for finding in found]
