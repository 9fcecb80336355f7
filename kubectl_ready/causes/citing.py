"""Evidence, and commands to suggest."""

from __future__ import annotations

import difflib
import re
import shlex
from collections.abc import Iterable
from datetime import datetime

from kubectl_ready.causes.known_kinds import JOB, POD
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.redaction import scrub
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.wording import shortened

_LONGEST_DETAIL = 360
_PLUMBING = re.compile(r"rpc error: code = \w+ desc = |,? ?\b[Rr]equest ?(?:ID|id): [\w-]+")
_CUSTOM_GROUP = re.compile(r".*\..*(?<!\.k8s\.io)|.*(gateway\.networking|snapshot\.storage)\.k8s\.io")


def quoted(message: str, most: int = 200) -> str:
    """A cluster's message for use in a sentence. It is scrubbed first, as cutting could hide a credential's label."""
    return shortened(_PLUMBING.sub("", scrub(message)), most).rstrip(". ")


def from_event(event: Event) -> Evidence:
    repeats = f" ×{event.count}" if event.count > 1 else ""
    detail = quoted(f"{event.reason}{repeats}: {event.message}", _LONGEST_DETAIL)
    return Evidence("event", event.about, event.last, detail)


def from_field(obj: KubeObject | Ref, detail: str, time: datetime | None = None) -> Evidence:
    return Evidence("field", obj if isinstance(obj, Ref) else obj.ref, time, quoted(detail, _LONGEST_DETAIL))


def from_condition(obj: KubeObject, condition: Condition) -> Evidence:
    head = " ".join(filter(None, (f"{condition.type}={condition.status}", condition.reason)))
    return from_field(obj, f"{head}: {condition.message}" if condition.message else head, condition.since)


def kubectl(namespace: str | None, *words: str) -> str:
    scope = ["-n", namespace] if namespace else []
    # kubectl takes no flag before a plugin's name.
    return shlex.join(["kubectl", *words, *scope] if words[0] == "ready" else ["kubectl", *scope, *words])


def resource_of(ref: Ref) -> str:
    """TYPE/NAME in one word, so that a name that begins with a dash cannot pass for a flag."""
    return ref.resource_name if _CUSTOM_GROUP.fullmatch(ref.group_kind.group) else f"{ref.kind.lower()}/{ref.name}"


def command(verb: str, ref: Ref, *flags: str) -> str:
    return kubectl(ref.namespace, *verb.split(), resource_of(ref), *flags)


def edit(ref: Ref) -> str:
    """The server refuses most changes to a Pod or to a Job's template, so those are fetched to be made anew."""
    return command("get", ref, "-o", "yaml") if ref.group_kind in (POD, JOB) else command("edit", ref)


def nearest(name: str, others: Iterable[str]) -> str | None:
    """The name that a typo or a generated suffix most likely stands for."""
    candidates = sorted(set(others) - {name})
    close = difflib.get_close_matches(name, candidates, n=1, cutoff=0.8)
    return next(iter(close or [other for other in candidates if other.startswith(f"{name}-")]), None)
