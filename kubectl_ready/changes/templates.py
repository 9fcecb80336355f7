"""How one pod template differs from another, with the likeliest source of harm first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from kubectl_ready.model.field_change import FieldChange
from kubectl_ready.model.fields import Fields, Json
from kubectl_ready.model.object_change import RESTARTED_AT
from kubectl_ready.model.redaction import is_hidden, is_plainly_harmless, scrub

_DEEPEST = 20
_NOISE = re.compile(r"\.\$patch$|labels\.pod-template-hash$|metadata\.creationTimestamp$|spec\.serviceAccount$")
_FLAG = re.compile(r"(--?[A-Za-z][\w.-]{0,80})(?:=(.*))?", re.DOTALL)
_JOINED_PASSWORD = re.compile(r"(-p)(?!ort|ro|ath)([^=]+)")  # as mysql takes it
_LIST_KEYS = ("mountPath", "name", "containerPort", "key", "topologyKey", "configMapRef.name", "secretRef.name")
_FREE_TEXT = re.compile(r"\.(?:env|httpHeaders)\[(.*)\]\.value$|\.(?:annotations|volumeAttributes|options)\.(.*)$")
_LIKELIEST_FIRST = (
    r"\.image$",
    r"\]\.(?:command|args)\b",
    r"\]\.env(?:From)?\[",
    r"Probe\.",
    r"\]\.resources\.",
    r"\.volume(?:s|Mounts)\[",
    r"^spec\.template\.spec\.",
    r"\.labels\.",
    "",
)


class _Leaf(NamedTuple):
    value: Any
    is_harmless: bool


def differences(old: Fields, new: Fields, manager: str | None, time: datetime | None) -> tuple[FieldChange, ...]:
    before, after = (dict(_leaves("spec.template", each.raw, 0)) for each in (old, new))
    paths = [path for path in after | before if before.get(path) != after.get(path) and not _NOISE.search(path)]
    changes = []
    for path in sorted(_folded(paths, before, after), key=_likelihood):
        was, now = before.get(path, _Leaf(None, True)), after.get(path, _Leaf(None, True))
        if was.is_harmless and now.is_harmless:
            changes.append(FieldChange(path, was.value, now.value, manager, time))
        else:
            changes.append(FieldChange(path, None, None, manager, time, "hidden"))
    return tuple(changes)


def _likelihood(path: str) -> int:
    return next(place for place, pattern in enumerate(_LIKELIEST_FIRST) if re.search(pattern, path))


def _folded(paths: list[str], before: dict[str, _Leaf], after: dict[str, _Leaf]) -> list[str]:
    """A new container is told by its image, and a new probe by its handler, without the defaults that came along."""
    whole = [
        path.removesuffix("image")
        for path in paths
        if path.endswith("].image") and (path not in before or path not in after)
    ]
    paths = [path for path in paths if path.endswith("].image") or not path.startswith(tuple(whole))]
    return [
        path
        for path in paths
        if (path in before and path in after)
        or not re.search(r"Probe\.(?:\w+Threshold|periodSeconds|timeoutSeconds|httpGet\.scheme)$|\.protocol$", path)
    ] or paths


def _leaves(path: str, value: Any, depth: int) -> Iterator[tuple[str, _Leaf]]:
    if value is None or value == [] or (value == {} and not path.endswith(".emptyDir")):
        return
    if depth >= _DEEPEST:
        yield path, _Leaf(value, False)
    elif isinstance(value, dict) and value:
        for key, entry in value.items():
            yield from _leaves(f"{path}.{key}", entry, depth + 1)
    elif isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
        yield from _record_leaves(path, value, depth)
    elif isinstance(value, list) and path.endswith((".args", ".command")):
        yield from _argument_leaves(path, [str(word) for word in value])
    elif path != RESTARTED_AT and (named := _FREE_TEXT.search(path)):
        yield path, _Leaf(value, is_plainly_harmless(named[1] or named[2] or "", str(value)))
    else:
        yield path, _Leaf(value, not is_hidden(value) and scrub(str(value)) == str(value))


def _record_leaves(path: str, records: list[Json], depth: int) -> Iterator[tuple[str, _Leaf]]:
    for key_path in _LIST_KEYS:
        keys = [Fields(record).text(key_path) for record in records]
        # Of two variables with one name the later counts, as it does in the mapping that these leaves go into.
        if all(keys) and (len(set(keys)) == len(keys) or path.endswith(".env")):
            break
    else:
        key_path, keys = "", [str(place) for place in range(len(records))]
    for key, record in zip(keys, records, strict=True):
        rest = {field: value for field, value in record.items() if field != key_path}
        leaves = list(_leaves(f"{path}[{key}]", rest, depth + 1))
        if leaves or not path.endswith(".env"):
            yield from leaves or [(f"{path}[{key}]", _Leaf("set", True))]
        else:  # it is empty, or a stored file has dropped its value
            yield f"{path}[{key}].value", _Leaf("", False)


def _argument_leaves(path: str, words: Sequence[str]) -> Iterator[tuple[str, _Leaf]]:
    """Each flag is a field of its own, so that one changed flag among twenty is what shows."""
    flags: dict[str, list[str]] = {}
    others: list[str] = []
    open_flag = None
    for word in words:
        if flag := _JOINED_PASSWORD.fullmatch(word) or _FLAG.fullmatch(word):
            flags.setdefault(flag[1], []).extend(() if flag[2] is None else (flag[2],))
            open_flag = flag[1] if flag[2] is None else None
        else:
            (flags[open_flag] if open_flag else others).append(word)
            open_flag = None
    if others:
        # A word may be the value of whichever word came before it.
        is_harmless = all(is_plainly_harmless(" ".join(words[: words.index(word)][-1:]), word) for word in others)
        yield path, _Leaf(" ".join(others), is_harmless)
    for name, values in flags.items():
        yield (
            f"{path}[{name}]",
            _Leaf(" ".join(values) if values else "set", all(_is_harmless_value(name, v) for v in values)),
        )


def _is_harmless_value(flag: str, value: str) -> bool:
    """One letter does not say what its flag is for, and -p or -a is often a password."""
    is_unnamed = len(flag) == 2 and not (value.isdigit() and len(value) <= 5) and not value.startswith("/")
    return not is_unnamed and is_plainly_harmless(flag, value)
