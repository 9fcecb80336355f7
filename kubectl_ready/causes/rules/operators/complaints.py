"""What an object and its controller say is amiss."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command
from kubectl_ready.causes.candidate import Candidate, Standing, Suspect
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import has_unseen_pods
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


def complaints(ctx: Context, obj: KubeObject, since: datetime | None = None) -> list[Evidence]:
    """All that the object and its controller say is amiss, the most telling first."""
    verdict = ctx.verdict(obj)
    conditions = [
        condition
        for condition in ctx.judge.troubled_conditions(obj)
        if (condition.message or condition.reason) and not (since and condition.since and condition.since < since)
    ]
    found = [from_condition(obj, condition) for condition in conditions]
    if verdict.message and not obj.deleted and not any(verdict.message in each.message for each in conditions):
        found.insert(0, from_field(obj, f"{verdict.reason}: {verdict.message}", verdict.since))
    found += [said for said in _error_fields(obj) if not any(message_of(said) in each.detail for each in found)]
    found += map(from_event, ctx.warnings(obj)[:2])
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
    events = (message_of(said) for said in messages[1:] if said.source == "event")
    # A shorter event adds something only if it gives a reason after a colon.
    fuller = (each for each in events if each not in first and (len(each) > len(first) or ": " in each))
    more = next(filter(_ERROR.search, fuller), "") if len(first) < 80 else ""
    return quoted(f"{first.rstrip('.')}; {more}" if more and first not in more else more or first, 270)


def what_it_says(ctx: Context, obj: KubeObject) -> list[Candidate]:
    """For every kind. It is shown only where nothing better is found."""
    verdict, messages = ctx.verdict(obj), complaints(ctx, obj)
    evidence = messages[:3] or [from_field(obj, f"{verdict.decided_by}: {verdict.reason}", verdict.since)]
    words = _own_words(messages)
    lasted = ctx.troubled_for(obj)
    is_stuck = lasted > STUCK_SECONDS
    is_error = bool(messages) and (messages[0].source == "event" or bool(_ERROR.search(words)))
    steps, suspect = [command("describe", obj.ref)], Suspect(obj, "spec")
    if verdict.state is State.SUSPENDED:
        code, severity, summary = Code.SUSPENDED, Severity.CHOICE, f"{obj.ref} is suspended ({verdict.decided_by})."
    elif verdict.state is State.FAILING or (is_error and is_stuck):
        code, severity = Code.REPORTED_ERROR, Severity.FAULT
        state = "fails" if verdict.state is State.FAILING else f"has been stuck for {short_duration(lasted)}"
        state = f"says Ready=True, but {state}" if (ready := obj.condition("Ready")) and ready.is_true else state
        summary = f"{obj.ref} {state} ({verdict.reason}){': ' if words else ''}{words}."
    elif verdict.state is State.PROGRESSING and has_unseen_pods(ctx, obj):
        code, severity = Code.UNDETERMINED, Severity.VAGUE
        summary = f"No cause was found for {obj.ref}, as its pods cannot be seen. It says: {words or verdict.reason}."
    elif verdict.state is State.PROGRESSING and not is_stuck:
        code, severity = Code.IN_PROGRESS, Severity.DELAY
        summary = f"{obj.ref} is in progress ({verdict.reason}){': ' if words else ''}{words}."
    else:
        code, severity = Code.UNDETERMINED, Severity.VAGUE
        summary = f"No cause was found for {obj.ref}. It says only: {words or verdict.reason}."
    # Objects of one kind that say the same, but for their own names, have one fault.
    said = re.sub(rf"(?<![\w-]){re.escape(obj.name)}(?![\w-])", "", words)
    fault = (
        None if obj.group_kind in (*kinds.LONG_RUNNING, kinds.REPLICA_SET) else (obj.group_kind, verdict.reason, said)
    )
    own = Candidate(code, obj.ref, summary, evidence, steps, severity=severity, fault=fault, suspect=suspect)
    return [replace(own, standing=Standing.SELF_REPORTED)]
