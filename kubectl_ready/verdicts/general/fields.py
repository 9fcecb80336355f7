"""Evidence from phases, flags and error texts."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.verdicts.general import vocabulary as known
from kubectl_ready.verdicts.general.signals import Section, Signal, Weight
from kubectl_ready.verdicts.general.words import Tone, runs_to_an_end, tone_of, tone_of_message, words
from kubectl_ready.verdicts.verdict import one_word

_STATE_KEYS = known.word_set("""
    condition health outcome phase progress readiness result robustness stage state status verdict
""")
_WHOLE = known.word_set("aggregate aggregated cluster current global is lifecycle overall resource summary")
_NOT_THE_PRESENT = known.word_set("desired expected next old prev previous requested target")
_ERROR_KEYS = known.word_set("err error errors exception failure failures problems")
_TEXT_KEYS = known.word_set("description detail details message messages msg reason text")
_MESSAGE_KEYS = ("message", "errorMessage", "statusMessage", "phaseReason", "reason", "error", "description", "details")
_SINCE_KEYS = ("lastTransitionTime", "lastPhaseTransitionTime", "phaseTransitionTime")
_VITAL_FLAGS = known.word_set("available healthy ready")
_STEADY = known.word_set("""
    accepting enabled forwarding leading listening monitoring operating replicating routing started streaming watching
    working
""")
_WARNINGS = known.word_set("warn warning warnings")
_NO_ERROR = ("", "none", "null", "nil", "<nil>", "false", "ok", "0", "-", "n/a")


def field_signals(obj: KubeObject, section: Section) -> Iterator[Signal]:
    subjects = _WHOLE | _STATE_KEYS | {*words(obj.kind)}
    # status.health.status speaks for the whole, and status.database.status for a part.
    is_whole = section.depth == 0 or (
        section.depth == 1 and "[" not in section.path and subjects.issuperset(words(section.key))
    )
    for key, value in section.fields.raw.items():
        found = words(key)
        if not found or _NOT_THE_PRESENT.intersection(found):
            continue
        path = f"{section.path}.{key}"
        if not is_whole or "last" in found:
            weight = Weight.HINT
        else:
            weight = Weight.SUMMARY if subjects.issuperset(found[:-1]) else Weight.PART
        if isinstance(value, bool) or value in ("true", "false", "True", "False"):
            signal = _flag(key, value in (True, "true", "True"), weight, path)
        elif _is_error_key(found):
            signal = _error(value, min(weight, Weight.PART), path, section.fields)
        elif isinstance(value, str) and (_is_state_key(found) or _is_state_map(section, found)):
            signal = _state(obj, value, weight, path)
            if signal and not is_whole and _is_part_in_trouble(signal, found):
                signal = signal._replace(weight=Weight.PART)
        elif isinstance(value, str) and section.depth == 0 and found in (("reason",), ("message",)):
            signal = _remark(value, path)
        else:
            continue
        if signal:
            yield signal._replace(message=signal.message or _message(section.fields), since=_since(section.fields))


def _is_state_key(found: tuple[str, ...]) -> bool:
    return found[-1] in _STATE_KEYS or (len(found) == 1 and tone_of(found[0]) is Tone.GOOD and found != ("current",))


def _is_part_in_trouble(signal: Signal, key: tuple[str, ...]) -> bool:
    """A part that has failed or is still on its way outweighs a good summary, unless it tells of a past run."""
    if key[-1] not in _STATE_KEYS or "last" in words(signal.path):
        return False
    return signal.tone is Tone.BROKEN or (signal.tone is Tone.BUSY and tone_of(signal.reason) is Tone.BUSY)


def _is_error_key(found: tuple[str, ...]) -> bool:
    return found[-1] in _ERROR_KEYS or (len(found) > 1 and found[-2] in _ERROR_KEYS and found[-1] in _TEXT_KEYS)


def _is_state_map(section: Section, found: tuple[str, ...]) -> bool:
    """As in status.components: {api: Ready, db: Failed}."""
    holder = words(section.key)[-1:]
    is_map = section.depth > 0 and holder in (("statuses",), ("states",), ("components",), ("health",), ("phases",))
    return is_map and "[" not in section.path and found[-1] not in _TEXT_KEYS | {"name", "type", "kind"}


def _message(holder: Fields) -> str:
    return next((text for key in _MESSAGE_KEYS if isinstance(text := holder.raw.get(key), str) and text), "")


def _since(holder: Fields) -> datetime | None:
    return next(filter(None, map(holder.time, _SINCE_KEYS)), None)


def _state(obj: KubeObject, value: str, weight: Weight, path: str) -> Signal | None:
    found, tone = words(value), tone_of(value)
    if not found or tone is Tone.HARMLESS:
        return None
    if tone in (None, Tone.GOOD) and _WARNINGS.intersection(found):
        tone = Tone.DOWN
    elif tone in (None, Tone.EARLY) and len(found) <= 3:
        is_gerund = found[0].endswith("ing") or found[-1].endswith("ing")
        is_handed_in = found[-1] in ("scheduled", "submitted") and runs_to_an_end(obj.kind)
        tone = Tone.GOOD if _STEADY.intersection(found) else Tone.BUSY if is_gerund or is_handed_in else tone
    if tone is Tone.GOOD and runs_to_an_end(obj.kind) and not (known.FINISHED | {"ready", "available"}) & {*found}:
        tone = Tone.BUSY if {"running", "active", "started"} & {*found} else Tone.EARLY
    if tone is None or tone is Tone.EARLY:
        # A phase that means nothing here may well mean "not yet".
        is_phase = weight is Weight.SUMMARY
        return Signal(Tone.EARLY, Weight.HINT, one_word(value) or "Unknown", "", path) if is_phase else None
    if tone is Tone.HELD and weight is not Weight.SUMMARY:
        return None
    reason = one_word(value)
    return Signal(tone, weight, reason or tone.name.title(), "" if reason else value, path)


def _flag(key: str, value: bool, weight: Weight, path: str) -> Signal | None:
    found, tone = words(key), tone_of(key)
    name = one_word(key.removeprefix("is")) or "Flag"
    if found[-1] in _STATE_KEYS and tone is None:
        tone, name = Tone.GOOD, "Ready"
    elif known.ADVISORY.intersection(found) or {"update", "upgrade"} & {*found[:-1]}:
        return None
    if tone is Tone.GOOD:
        if not _VITAL_FLAGS.intersection(found):
            weight = min(weight, Weight.PART if len(found) == 1 else Weight.HINT)
        elif found[0] in _VITAL_FLAGS and weight is Weight.PART:
            weight = Weight.SUMMARY
        return Signal(tone, weight, name, "", path) if value else Signal(Tone.DOWN, weight, f"Not{name}", "", path)
    if not value or tone not in (Tone.BROKEN, Tone.BUSY, Tone.HELD) or tone_of(found[-1]) is not tone:
        return None
    if tone is Tone.HELD and weight is not Weight.SUMMARY:
        return None
    return Signal(tone, min(weight, Weight.PART), name, "", path)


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
    if tone is Tone.BROKEN or tone is Tone.BUSY:
        return Signal(tone, Weight.HINT, (" " not in value and one_word(value)) or tone.name.title(), "", path)
    return None
