"""What is shown of an object whose fields the user asks for by name. Only what seems to be a credential is masked."""

from __future__ import annotations

from typing import Any

from kubectl_ready.model.fields import Json
from kubectl_ready.model.redaction.field_names import mentions_credential, names_credential
from kubectl_ready.model.redaction.messages import MASK, scrub
from kubectl_ready.model.redaction.stored_objects import holds_key_names, is_copy_of_object, with_keys_alone

_NAMES_AND_SELECTORS = frozenset(("managedFields", "labels", "matchLabels", "selector", "nodeSelector"))


def for_display(raw: Json, holder: str = "") -> Json:
    """The original is not changed."""
    if raw.get("kind") == "Secret":
        raw = with_keys_alone(raw)
    hides_value = names_credential(holder) or mentions_credential(str(raw.get("name", "")))
    return {
        field: MASK if field == "value" and value and hides_value else _shown(str(field), value, holder)
        for field, value in raw.items()
    }


def _shown(field: str, value: Any, holder: str) -> Any:
    if isinstance(value, str):
        is_credential = names_credential(field) and not (field.endswith(("key", "Key")) and holds_key_names(holder))
        return MASK if is_credential and value not in ("", "true", "false") and field != "topologyKey" else scrub(value)
    if isinstance(value, list):
        return [
            MASK if _is_credential_argument(before, entry) else _shown(field, entry, holder)
            for before, entry in zip([None, *value], value, strict=False)
        ]
    if not isinstance(value, dict) or field in _NAMES_AND_SELECTORS:
        return value
    if field == "annotations":
        value = {key: text for key, text in value.items() if not is_copy_of_object(key, text)}
    return dict.fromkeys(value, MASK) if field == "stringData" else for_display(value, field)


def _is_credential_argument(flag: object, argument: object) -> bool:
    if not (isinstance(flag, str) and isinstance(argument, str) and flag.startswith("-")) or "=" in flag:
        return False
    return names_credential(flag) and not argument.startswith(("-", "$(", "/"))
