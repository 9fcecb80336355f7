"""Keeps credentials out of what is printed or stored."""

from __future__ import annotations

import re
from typing import Any

from kubectl_ready.model.fields import Json

MASK = "***"
_CREDENTIAL = re.compile(r"(?i)((?:password|token)=|bearer )[^\s&\"']+")


def scrub(text: str) -> str:
    """Free text with its credentials masked."""
    return _CREDENTIAL.sub(rf"\1{MASK}", text)


def without_values(raw: Json) -> Json:
    """A Secret or ConfigMap with its keys alone."""
    keys = [
        key for field in ("data", "stringData", "binaryData") if isinstance(raw.get(field), dict) for key in raw[field]
    ]
    kept = {field: value for field, value in raw.items() if field not in ("data", "stringData", "binaryData")}
    return {**_redacted(kept), "data": dict.fromkeys(keys, "")}


def redact(raw: Json) -> Json:
    """A copy of an object that is fit to be stored."""
    if raw.get("apiVersion") == "v1" and raw.get("kind") in ("Secret", "ConfigMap"):
        return without_values(raw)
    redacted: Json = _redacted(raw)
    return redacted


def _redacted(value: Any, field: str = "") -> Any:
    if isinstance(value, dict):
        return {
            key: _redacted(entry, key)
            for key, entry in value.items()
            if "last-applied" not in key and not (key == "value" and field in ("env", "httpHeaders"))
        }
    if isinstance(value, list):
        return [_redacted(entry, field) for entry in value]
    return scrub(value) if isinstance(value, str) else value
