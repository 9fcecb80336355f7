"""What an object and its controller say is amiss."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime

from kubectl_ready.causes.citing import command, from_condition, from_event, from_field, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight
from kubectl_ready.causes.ownership import has_unseen_pods
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence, State
from kubectl_ready.model.times import short_duration

STUCK_SECONDS = 300
_ERROR = re.compile(
    r"error|fail|wrong|invalid|denied|refused|forbidden|unauthori|cannot|can't|could not|unable|not found|exceeded"
    r"|no such|\b[45]\d\d\b",
    re.I,
)
RELAYS = re.compile(
    r"wait|not (yet )?(ready|available|healthy)|unready|unavailable|depend|timed? ?out|deadline|replica|\bpods?\b"
    r"|container|health check|progress",
    re.I,
)
"""A message like these points elsewhere, even when it comes with a failure."""
_ERROR_KEY = re.compile(r"(?<!last)([eE]rrors?|[eE]rrorMessage|failureMessage)$")
_BARE_RELAY = re.compile(r"(\w+=\w+,? ?)+")


def complaints(walk: Walk, obj: KubeObject, since: datetime | None = None) -> list[Evidence]:
    """All that the object and its controller say is amiss, the most telling first."""
    verdict = walk.verdict(obj)
    conditions = [
        condition
        for condition in walk.judge.troubled_conditions(obj)
        if (condition.message or condition.reason) and not (since and condition.since and condition.since < since)
    ]
    found = [from_condition(obj, condition) for condition in conditions]
    if verdict.message and not obj.deleted and not any(verdict.message in each.message for each in conditions):
        found.insert(0, from_field(obj, f"{verdict.reason}: {verdict.message}", verdict.since))
    found += [said for said in _error_fields(obj) if not any(message_of(said) in each.detail for each in found)]
    found += map(from_event, walk.warnings(obj)[:2])
    return sorted(
        found, key=lambda said: (bool(_BARE_RELAY.fullmatch(message_of(said))), not _ERROR.search(message_of(said)))
    )


def _error_fields(obj: KubeObject) -> list[Evidence]:
    keys = [key for key in obj.status.raw if _ERROR_KEY.search(key) and "." not in key]
    texts = {
        key: [obj.status.text(f"{key}.message"), *obj.status.texts(key)[:2], obj.status.value(key)] for key in keys
    }
    return [
        from_field(obj, f"status.{key}: {text}")
        for key in keys
        for text in texts[key]
        if text and isinstance(text, str)
    ]


def message_of(said: Evidence) -> str:
    return said.detail.partition(": ")[2] or said.detail


def _own_words(messages: Sequence[Evidence]) -> str:
    """A condition often has only the gist of an error, and an event the whole."""
    if not messages or (len(messages) == 1 and ": " not in messages[0].detail):
        return ""  # a condition with no message adds nothing to its reason
    first = message_of(messages[0])
    fuller = (
        message_of(said) for said in messages[1:] if said.source == "event" and len(message_of(said)) > len(first)
    )
    more = next(filter(_ERROR.search, fuller), "") if len(first) < 80 else ""
    return quoted(f"{first.rstrip('.')}; {more}" if more and first not in more else more or first, 270)


def what_it_says(walk: Walk, obj: KubeObject) -> list[Finding]:
    """The last rule for every kind."""
    verdict, messages = walk.verdict(obj), complaints(walk, obj)
    evidence = messages[:3] or [from_field(obj, f"{verdict.decided_by}: {verdict.reason}", verdict.since)]
    words = _own_words(messages)
    lasted = walk.troubled_for(obj)
    is_stuck = lasted > STUCK_SECONDS
    is_error = bool(messages) and (messages[0].source == "event" or bool(_ERROR.search(words)))
    steps, suspect = [command("describe", obj.ref)], Suspect(obj, "spec")
    if verdict.state is State.SUSPENDED:
        code, weight, summary = Code.SUSPENDED, Weight.CHOICE, f"{obj.ref} is suspended ({verdict.decided_by})."
    elif verdict.state is State.FAILING or (is_error and is_stuck):
        code, weight = Code.REPORTED_ERROR, Weight.FAULT
        state = "fails" if verdict.state is State.FAILING else f"has been stuck for {short_duration(lasted)}"
        summary = f"{obj.ref} {state} ({verdict.reason}){': ' if words else ''}{words}."
    elif verdict.state is State.PROGRESSING and has_unseen_pods(walk, obj):
        code, weight = Code.UNDETERMINED, Weight.VAGUE
        summary = f"No cause was found for {obj.ref}, as its pods cannot be seen. It says: {words or verdict.reason}."
    elif verdict.state is State.PROGRESSING and not is_stuck:
        code, weight = Code.IN_PROGRESS, Weight.DELAY
        summary = f"{obj.ref} is in progress ({verdict.reason}){': ' if words else ''}{words}."
    else:
        code, weight = Code.UNDETERMINED, Weight.VAGUE
        summary = f"No cause was found for {obj.ref}. It says only: {words or verdict.reason}."
    return [Finding(code, obj.ref, summary, evidence, steps, weight=weight, suspect=suspect)]
