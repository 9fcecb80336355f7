"""Evidence, and the cluster's own words for use in a sentence."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from datetime import datetime

from kubectl_ready.causes.signals.log_lines import LogLine
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.redaction import scrub
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.wording import shortened

_LONGEST_DETAIL = 360
_PLUMBING = re.compile(
    r"rpc error: code = \w+ desc = |,? ?\b[Rr]equest ?(?:ID|id): [\w-]+|daemonset overhead=\{[^}]*\}, "
    r"| \(possibly because of [^()]*\)"
)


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


def nearest(name: str, others: Iterable[str]) -> str | None:
    """The name that a typo or a generated suffix most likely stands for."""
    candidates = sorted(set(others) - {name})
    close = difflib.get_close_matches(name, candidates, n=1, cutoff=0.8)
    return next(iter(close or [other for other in candidates if other.startswith(f"{name}-")]), None)


def from_log(pod: KubeObject, line: LogLine, time: datetime | None = None) -> Evidence:
    return Evidence("log", pod.ref, time, quoted(line.text, _LONGEST_DETAIL))
