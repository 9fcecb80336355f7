"""Keeps credentials out of what is printed or stored."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from kubectl_ready.model.fields import Json

MASK = "***"
_MOST_PASSES = 8

# Not a bare "secret" or "key": in Kubernetes those words come before names.
_CREDENTIAL_NAME = (
    r"(?:passw(?:or)?d|passphrase|_pass|_pwd|token"
    r"|(?:api|account|access|private)[_-]?key|_secret(?:_key)?|client-?secret)"
)
_PLACEHOLDER = r"VALUE|PASSWORD|TOKEN|<[\w -]+>|\.\.\.|…|\$\(\w+\)|\$\{\w+\}|\$[A-Z_]+"
_NOT_A_CREDENTIAL = re.compile(rf"""[\\"']{{0,2}}(?:true|false|null|{_PLACEHOLDER})?[\\"']{{0,2}}""")
_PLAIN_WORD = re.compile(r"(?:[A-Z]?[a-z]+|[a-z_]+=)[.,:;]?")
_QUOTED = r"""\\"[^"\n]*"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""


def _mask(match: re.Match[str]) -> str:
    """Each pattern's first group is kept, and its second is the credential."""
    value = match[2]
    if _NOT_A_CREDENTIAL.fullmatch(value):
        return match[0]
    quote = next((quote for quote in ('\\"', '"', "'") if value.startswith(quote) and value.endswith(quote)), "")
    return match[1] + quote + MASK + quote


def _mask_unless_prose(match: re.Match[str]) -> str:
    return match[0] if _PLAIN_WORD.fullmatch(match[2]) else _mask(match)


# No pattern may scan the same long run from many starting points, since logs go through here.
_PATTERNS: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
    (r"(?s)()(-----BEGIN [A-Z ]{0,20}PRIVATE KEY.*?(?:-----END [A-Z ]{0,40}-----|\Z))", _mask),
    (r"(?<![\w-])()(eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*)", _mask),
    (r"(?<![\w-])()((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-)[\w-]{20,})", _mask),
    (r"""(://)(?!git@)([^/?\s"'<>]+)(?=@(?!sha\d+:))""", _mask),
    (r"(\w:)([^\s:/]+)(?=@tcp\()", _mask),
    (r"""(?i)(authorization[\\"']{0,2}[:=] ?[\\"'\[]{0,3}(?:basic|bearer) +)([\w.~+/=-]+)""", _mask),
    (r"(?i)(\bbearer +)([\w.~+/-]{8,}=*)", _mask_unless_prose),
    (rf"""(?i)((?:{_CREDENTIAL_NAME}|[?&-]signature|[?&]sig)=)({_QUOTED}|["']?[^\s&"']+)""", _mask),
    (rf"""(?i)({_CREDENTIAL_NAME}\\?["'] ?: ?)({_QUOTED})""", _mask),
    (rf"(?im)^([ \t]*[\w.-]{{0,40}}{_CREDENTIAL_NAME}: +)(\S+)$", _mask),
    (r"(?m)^([ \t]*- name: \S+\n[ \t]+value: +)(\S.*)$", _mask),  # a variable in embedded YAML
    (rf"(?i)(--[a-z-]{{0,40}}{_CREDENTIAL_NAME} +)(?!-)({_QUOTED}|[^\s\"']+)", _mask_unless_prose),
)
# What any match must hold, in lower case. Nearly all text is cleared by this one quick search.
_SUSPECT = re.compile(
    r"@|bearer |authorization|private key|eyj|gh[pousr]_|_pat_|glpat-|xox|sig(?:nature)?=| value: |"
    r"""(?:passw(?:or)?d|passphrase|_pass|_pwd|token|key|secret)(?:[=:]|\\?["'] ?:)"""
    r"|--[a-z_-]{0,60}(?:pass|token|key|secret)"
)

_VALUE_FIELDS = ("data", "binaryData", "stringData")
_NAMES_AND_SELECTORS = frozenset(("managedFields", "labels", "matchLabels", "selector", "nodeSelector"))
_COPY_OF_OBJECT = re.compile(r"last-?applied|/original|/applied$|token-secret\.value", re.IGNORECASE)
_LITERALS_FIELD = re.compile(r"(?:^e|E)nv(?:s|Vars|ironment|ironmentVariables)?$|^httpHeaders$")
_CREDENTIAL_FIELD = re.compile(rf"{_CREDENTIAL_NAME}$", re.IGNORECASE)


@lru_cache(maxsize=1)
def _masks() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]]:
    return [(re.compile(pattern), mask) for pattern, mask in _PATTERNS]


def scrub(text: str) -> str:
    """Free text with whatever has the form of a credential masked. Scrubbing it again changes nothing."""
    if not _SUSPECT.search(text.lower()):
        return text
    for _ in range(_MOST_PASSES):  # masking a value that held a quote can bring another into view
        before = text
        for pattern, mask in _masks():
            text = pattern.sub(mask, text)
        if text == before:
            break
    return text


def redact(raw: Json) -> Json:
    """An object that is fit to be stored. The original is not changed, though the two may share parts."""
    if raw.get("kind") in ("Secret", "ConfigMap"):
        raw = _with_keys_alone(raw)
    elif isinstance(raw.get("value"), str) and _is_credential_field(str(raw.get("name"))):
        raw = _without_literal(raw)  # a parameter of a pipeline or a chart
    return {field: _redact_field(field, value) for field, value in raw.items()}


def _with_keys_alone(raw: Json) -> Json:
    kept = {field: value for field, value in raw.items() if field not in _VALUE_FIELDS}
    for field in _VALUE_FIELDS:
        if isinstance(raw.get(field), dict):
            kept.setdefault("data" if field == "stringData" else field, {}).update(dict.fromkeys(raw[field], ""))
    return kept


def _redact_field(field: str, value: Any) -> Any:
    if isinstance(value, str):
        return MASK if value and _is_credential_field(field) else scrub(value)
    if field in _NAMES_AND_SELECTORS or not isinstance(value, dict | list):
        return value
    if field == "annotations" and isinstance(value, dict):
        value = {key: text for key, text in value.items() if not _is_copy_of_object(key, text)}
    elif field == "stringData" and isinstance(value, dict):
        value = dict.fromkeys(value, "")
    elif _is_credential_field(field) and isinstance(value, dict):
        value = _without_literal(value)  # as in password: {value: …}, beside valueFrom
    elif _holds_literals(field):
        value = _without_literals(value)
    return redact(value) if isinstance(value, dict) else _redact_list(value)


def _redact_list(entries: list[Any]) -> list[Any]:
    return [
        MASK if _is_credential_argument(before, entry) else _redact_field("", entry)
        for before, entry in zip([None, *entries], entries, strict=False)
    ]


def _is_credential_argument(flag: object, argument: object) -> bool:
    if not (isinstance(flag, str) and isinstance(argument, str) and flag.startswith("-")) or "=" in flag:
        return False
    return _is_credential_field(flag) and not argument.startswith("-") and not _NOT_A_CREDENTIAL.fullmatch(argument)


def _is_copy_of_object(annotation: str, text: object) -> bool:
    """Tools keep what they applied under many names, so an embedded object counts whatever it is called."""
    if _COPY_OF_OBJECT.search(annotation):
        return True
    return isinstance(text, str) and any(f'"{field}":' in text for field in ("apiVersion", "env", *_VALUE_FIELDS))


def _without_literals(variables: Json | list[Any]) -> Json | list[Any]:
    """Pods list names and values. Custom resources also use mappings, and lists of NAME=value."""
    if isinstance(variables, dict):
        return {name: value if isinstance(value, dict | list) else "" for name, value in variables.items()}
    return [_without_literal(variable) for variable in variables]


def _without_literal(variable: Any) -> Any:
    if isinstance(variable, dict):
        return {field: value for field, value in variable.items() if field != "value"}
    return "".join(variable.partition("=")[:2]) if isinstance(variable, str) else variable


@lru_cache(maxsize=4096)
def _is_credential_field(field: str) -> bool:
    return bool(_CREDENTIAL_FIELD.search(field))


@lru_cache(maxsize=4096)
def _holds_literals(field: str) -> bool:
    return bool(_LITERALS_FIELD.search(field))
