"""Evidence from phases, flags and error texts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.verdicts.general import vocabulary as known
from kubectl_ready.verdicts.general.signals import Section, Signal, Weight
from kubectl_ready.verdicts.general.words import (
    TROUBLE,
    Tone,
    has_begun,
    recurs,
    runs_to_an_end,
    tone_of,
    tone_of_message,
    words,
)
from kubectl_ready.verdicts.verdict import one_word

_STATE_KEYS = known.word_set("""
    condition health outcome phase progress readiness result robustness stage state status verdict
""")
_WHOLE = known.word_set("aggregate aggregated cluster current global is lifecycle overall resource summary")
_NOT_THE_PRESENT = known.word_set("desired expected next old prev previous requested target")
_ERROR_KEYS = known.word_set("err error errors exception failure failures problems")
_TEXT_KEYS = known.word_set("description detail details message messages msg reason text")
_LABEL_KEYS = _TEXT_KEYS | {"name", "type", "kind"}
_REMARKS = (("reason",), ("message",))
_MESSAGE_KEYS = ("message", "errorMessage", "statusMessage", "phaseReason", "reason", "error", "description", "details")
_SINCE_KEYS = ("lastTransitionTime", "lastPhaseTransitionTime", "phaseTransitionTime")
_VITAL_FLAGS = known.word_set("available healthy ready")
_STEADY = known.word_set("""
    accepting enabled enforcing enrolled forwarding happy initialized leading linked listening monitoring mounted
    onboarded operating peered protected realised realized replicating routing started streaming subscribed unsealed
    watching working
""")
_ACHIEVEMENTS = {
    "build": "built",
    "export": "exported",
    "import": "imported",
    "migration": "migrated",
    "promotion": "promoted",
    "request": "fulfilled",
    "restore": "restored",
    "scan": "scanned",
    "upgrade": "upgraded",
}
"""How a kind that runs to an end may say, in its own verb, that it got there."""
_LAST_RUNS = (("last", "schedule"), ("last", "scheduled"), ("last", "successful"))
_RETIRED = known.word_set("absent deleted gone inactive terminated unassigned uninstalled")
_OUTCOME_FLAGS = known.FINISHED | known.word_set(
    "accepted applied bound deployed installed provisioned reconciled synced valid"
)
_WARNINGS = known.word_set("warn warning warnings")
_STAND_INS = {
    Tone.BROKEN: "Error",
    Tone.DOWN: "NotReady",
    Tone.BUSY: "InProgress",
    Tone.HELD: "Paused",
    Tone.GOOD: "Ready",
}
"""Reasons for a state that is written as a sentence."""
_NO_ERROR = ("", "none", "null", "nil", "<nil>", "false", "ok", "0", "-", "n/a")


def field_signals(obj: KubeObject, section: Section) -> Iterator[Signal]:
    subjects = _subjects(obj.kind)
    is_map = _is_state_map(section)
    # status.health.status speaks for the whole, and status.database.status for a part.
    is_whole = section.depth == 0 or (
        section.depth == 1 and "[" not in section.path and subjects.issuperset(words(section.key))
    )
    for key, value in section.fields.raw.items():
        is_flag = isinstance(value, bool) or value in ("true", "false", "True", "False")
        if not (is_flag or is_map or _may_tell(key)):
            continue
        found = words(key)
        if not found or _NOT_THE_PRESENT.intersection(found):
            continue
        path = f"{section.path}.{key}"
        weight = _weight(found, subjects) if is_whole else Weight.HINT
        if is_flag:
            signal = _flag(key, value in (True, "true", "True"), weight, path)
        elif _is_error_key(found):
            signal = _error(value, min(weight, Weight.PART), path, section.fields)
        elif isinstance(value, str) and (_is_state_key(found) or (is_map and found[-1] not in _LABEL_KEYS)):
            signal = _state(obj, value, weight, path)
            if signal and is_whole and _is_only_waiting(signal, section.fields):
                signal = signal._replace(tone=Tone.BUSY)
            elif signal and not is_whole and _is_part_in_trouble(signal, found):
                signal = signal._replace(weight=Weight.PART)
        elif isinstance(value, str) and section.depth == 0 and found in _REMARKS:
            signal = _remark(value, path)
        elif found[:2] in _LAST_RUNS and section.depth == 0 and recurs(obj.kind) and section.fields.time(key):
            signal = Signal(Tone.GOOD, Weight.HINT, "Scheduled", "", path)
        else:
            continue
        if signal:
            yield signal._replace(message=signal.message or _message(section.fields), since=_since(section.fields))


def address_signals(status: Section) -> Iterator[Signal]:
    """Kinds modelled on Ingress say that they are served only by giving an address."""
    if any(entry.text("ip") or entry.text("hostname") for entry in status.fields.each("loadBalancer.ingress")):
        yield Signal(Tone.GOOD, Weight.HINT, "HasAddress", "", "status.loadBalancer.ingress")


@lru_cache(maxsize=1024)
def _subjects(kind: str) -> frozenset[str]:
    """The words that mean the whole object in a key."""
    return _WHOLE | _STATE_KEYS | {*words(kind)}


@lru_cache(maxsize=4096)
def _may_tell(key: str) -> bool:
    """Most keys hold plain data, and their names show it."""
    found = words(key)
    return bool(found) and (
        _is_error_key(found) or _is_state_key(found) or found in _REMARKS or found[:2] in _LAST_RUNS
    )


def _is_state_key(found: tuple[str, ...]) -> bool:
    return found[-1] in _STATE_KEYS or (len(found) == 1 and tone_of(found[0]) is Tone.GOOD and found != ("current",))


def _weight(key: tuple[str, ...], subjects: frozenset[str]) -> Weight:
    if "last" in key:
        return Weight.HINT
    return Weight.SUMMARY if subjects.issuperset(key[:-1]) else Weight.PART


def _is_only_waiting(signal: Signal, holder: Fields) -> bool:
    """NotReady does not say why, but the message beside it may."""
    is_denial = signal.tone is Tone.DOWN and "not" in words(signal.reason)
    return is_denial and tone_of_message(_message(holder)) is Tone.BUSY


def _is_part_in_trouble(signal: Signal, key: tuple[str, ...]) -> bool:
    """A part that has failed or is still on its way outweighs a good summary, unless it tells of a past run."""
    if key[-1] not in _STATE_KEYS or "last" in words(signal.path):
        return False
    if signal.tone is Tone.DOWN:
        return not _RETIRED.intersection(words(signal.reason))
    return signal.tone is Tone.BROKEN or (signal.tone is Tone.BUSY and tone_of(signal.reason) is Tone.BUSY)


def _is_error_key(found: tuple[str, ...]) -> bool:
    return found[-1] in _ERROR_KEYS or (len(found) > 1 and found[-2] in _ERROR_KEYS and found[-1] in _TEXT_KEYS)


def _is_state_map(section: Section) -> bool:
    """As in status.components: {api: Ready, db: Failed}."""
    holder = words(section.key)[-1:]
    is_map = section.depth > 0 and holder in (("statuses",), ("states",), ("components",), ("health",), ("phases",))
    return is_map and "[" not in section.path


def _message(holder: Fields) -> str:
    return next((text for key in _MESSAGE_KEYS if isinstance(text := holder.raw.get(key), str) and text), "")


def _since(holder: Fields) -> datetime | None:
    return next(filter(None, map(holder.time, _SINCE_KEYS)), None)


def _state(obj: KubeObject, value: str, weight: Weight, path: str) -> Signal | None:
    found, reason = words(value), one_word(value)
    tone = _state_tone(value, obj.kind) if found else Tone.HARMLESS
    if tone is Tone.HARMLESS or (tone in (None, Tone.EARLY, Tone.HELD) and weight is not Weight.SUMMARY):
        return None
    if tone is None or tone is Tone.EARLY:
        # A phase that means nothing here may well mean "not yet".
        return Signal(Tone.EARLY, weight if found == ("unknown",) else Weight.HINT, reason or "Unknown", "", path)
    return Signal(tone, weight, reason or _STAND_INS[tone], "" if reason else value, path)


@lru_cache(maxsize=4096)
def _state_tone(value: str, kind: str) -> Tone | None:
    found = words(value)
    tone = tone_of(value)
    if tone in (None, Tone.GOOD) and _WARNINGS.intersection(found):
        return Tone.DOWN
    if runs_to_an_end(kind) and found == (_ACHIEVEMENTS.get(words(kind)[-1]),):
        return Tone.GOOD
    if has_begun(value) and not recurs(kind):
        return Tone.BUSY
    if tone in (None, Tone.EARLY) and len(found) <= 3:
        if _STEADY.intersection(found) or (found == ("scheduled",) and recurs(kind)):
            tone = Tone.GOOD
        elif found[0].endswith("ing") or found[-1].endswith("ing") or found[-1] in ("scheduled", "submitted"):
            tone = Tone.BUSY
    if tone is Tone.GOOD and runs_to_an_end(kind) and not (known.FINISHED | {"ready", "available"}) & {*found}:
        return Tone.BUSY if {"running", "active", "started"} & {*found} else Tone.EARLY
    return tone


@lru_cache(maxsize=4096)
def _flag(key: str, value: bool, weight: Weight, path: str) -> Signal | None:
    found, tone = words(key), tone_of(key)
    name = one_word(re.sub("^is(?=[A-Z])", "", key)) or "Flag"
    if known.ADVISORY.intersection(found) or (tone is Tone.GOOD and {"update", "upgrade"} & {*found[:-1]}):
        return None
    if found[-1] in _STATE_KEYS and tone is None:
        return _good_flag(("ready",), "Ready", value, weight, path)
    if tone is Tone.GOOD:
        return _good_flag(found, name, value, weight, path)
    # In failOnError and noProxy the flag is a setting, and in upgradeFailed it is news.
    is_news = tone_of(found[-1]) is tone or (found[0] in known.NEGATIONS and tone is Tone.BROKEN)
    if not value or tone is None or tone not in TROUBLE or not is_news or "on" in found:
        return None
    if tone is Tone.HELD and weight is not Weight.SUMMARY:
        return None
    return Signal(tone, min(weight, Weight.PART), name, "", path)


def _good_flag(key: tuple[str, ...], name: str, value: bool, weight: Weight, path: str) -> Signal | None:
    if key[0] in _VITAL_FLAGS and weight is Weight.PART:
        weight = Weight.SUMMARY  # as in readyToUse
    elif not _VITAL_FLAGS.intersection(key):
        # That tlsConfigured is false may be just what was asked for.
        if not value and key[-1] not in _OUTCOME_FLAGS:
            return None
        weight = Weight.PART if weight is Weight.SUMMARY else Weight.HINT
    return Signal(Tone.GOOD, weight, name, "", path) if value else Signal(Tone.DOWN, weight, f"Not{name}", "", path)


def _error(value: object, weight: Weight, path: str, holder: Fields) -> Signal | None:
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(first, dict):
        text = _message(Fields(first)) or next((entry for entry in first.values() if isinstance(entry, str)), "")
    else:
        text = first if isinstance(first, str) else ""
    if text.strip().lower() in _NO_ERROR or (len(words(text)) <= 2 and tone_of(text) is Tone.HARMLESS):
        return None
    reason = one_word(holder.text("failureReason") or holder.text("errorReason")) or "Error"
    return Signal(Tone.BROKEN, weight, reason, holder.text("failureMessage") or text, path)


def _remark(value: str, path: str) -> Signal | None:
    tone = tone_of_message(value) if " " in value else tone_of(value)
    if tone is None and _WARNINGS.intersection(words(value)):
        return Signal(Tone.DOWN, Weight.HINT, "Warning", "", path)
    if tone is Tone.BROKEN or tone is Tone.BUSY or (tone is Tone.GOOD and known.FINISHED.intersection(words(value))):
        return Signal(tone, Weight.HINT, (" " not in value and one_word(value)) or _STAND_INS[tone], "", path)
    return None
