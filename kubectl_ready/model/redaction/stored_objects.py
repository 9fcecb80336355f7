"""What is stored of an object. A string stays only where its field and its form show that it is harmless."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from kubectl_ready.model.fields import Json
from kubectl_ready.model.redaction.field_names import (
    mentions_credential,
    names_address,
    names_credential,
    word_set,
    words,
)
from kubectl_ready.model.redaction.messages import MASK, looks_generated, scrub
from kubectl_ready.model.redaction.settings import stored_arguments, stored_url, stored_value

# The last words of fields that hold references, enums, quantities, schedules, images and paths.
_HARMLESS_WORDS = word_set("""
    account action actions add affinity algorithm approval arch architecture attacher branch bucket capabilities
    categories category channel chart cidr cidrs class classes cluster component condition conditions container
    containers controller cpu cron day deleted depends dir directory driver drivers drop duration edition effect
    effects engine except external families family field fields file finalizer finalizers format from gate
    group groups handler health holder identity image images inject instance interval kind kinds label labels level
    limit limits location managed manager medium member memory method methods mode modes name names namespace
    namespaces node on operation operations operator os owner patch path paths period phase platform plural policies
    policy pool port ports preference prefix priority profile project propagation protocol protocols provider
    provisioner ranges reason ref reference references refs region regions release replicas repo repository request
    requests resource resources result rev revision revisions role roles rule scaled schedule scheme scope scopes
    searches selector semver served severity singular size source state status step storage strategy subdomain
    subresource subset surge tag tags tier time timeout timestamp topology traffic type types uid unavailable
    unsatisfiable usage usages verbs version versions zone zones
""")
_HARMLESS_FIELDS = word_set("""
    topologyKey topologyKeys matchLabelKeys mismatchLabelKeys volumeHandle nonResourceURLs
    existingSecret imagePullSecret imagePullSecrets pullSecret tlsSecret
""")
_NAME_FORM = r"[\w.*/:@~^$|(){}\[\]<>%+, -]{1,512}"
_HARMLESS_FORM = (
    r"(?i:true|false|yes|no|on|off|none|auto|enabled|disabled)|-?\d{1,5}(?:\.\d{1,5}){0,3}(?:/\d\d?)?"
    r"|\d{1,12}(?:\.\d+)?(?:[KMGTPE]i|[mkMGT%])|(?:\d{1,6}(?:ms|[smhd])){1,3}|\d{4}-\d\d-\d\dT[\d:.Z+-]+"
)
_READABLE_FIELDS = word_set("message messages note reason error errors expression")
_LABEL_MAPS = word_set("labels matchLabels nodeSelector")
_SELECTOR_TERMS = word_set("matchExpressions matchFields matchLabelExpressions requirements tolerations taints")
_HOLDS_KEY_NAMES = r"(?:Refs?|References?|Selector|From|[sS]ecret|[cC]onfigMap)$|^items$"
_HOLDS_VARIABLES = r"(?:^e|E)nv(?:s|Vars?|Variables|ironment|ironmentVariables)?$|^variables$|^vars$"
_HOLDS_ANYTHING = r"(?:^v|V)alues(?:Object|Inline)?$|^(?:string|binary|encrypted)Data$|^data$|^substitute$"
_COPY_OF_SPEC = (
    r"(?:^s|S)pec$|(?:^t|T)emplates?$|(?:^m|M)anifests?$|^helm$|^plugin$|^outputs?$|(?:^p|P)aram(?:eter)?s$|[aA]pplied$"
    r"|^args$|^command$"
)
_COPY_OF_OBJECT = r"(?i)last-?applied|/original|/applied$|token-secret\.value"
_KNOWN_ANNOTATION = (
    r"(?!.*(?:snippet|change-cause|description))(?:[\w.-]+\.)?"
    r"(?:kubernetes\.io|k8s\.io|x-k8s\.io|helm\.sh|argoproj\.io|fluxcd\.io|cert-manager\.io|cnrm\.cloud\.google\.com)/.*"
)
_READABLE_ANNOTATIONS = word_set("""
    kubernetes.io/limit-ranger autoscaling.alpha.kubernetes.io/conditions control-plane.alpha.kubernetes.io/leader
""")
_VALUE_FIELDS = ("data", "binaryData", "stringData")


def is_hidden(value: object) -> bool:
    """Whether a stored value, or an entry of a stored list, stands for more than it shows."""
    return any(map(is_hidden, value)) if isinstance(value, list) else isinstance(value, str) and MASK in value


def redact(raw: Json) -> Json:
    """An object that is fit to be stored. The original is not changed, though the two may share parts."""
    return _UNNUMBERED.redact(raw)


def redact_field(kind: str, path: str, value: Any) -> Any:
    """What `redact` keeps of one value, at a path such as `spec.containers[app].env[PORT].value`."""
    dotted_key = re.fullmatch(r"(.*?\b(?:annotations|labels|matchLabels|nodeSelector|selector|data))\.([^\[]*)", path)
    is_map = dotted_key and not (kind == "ControllerRevision" and dotted_key[1] == "data")
    steps = re.findall(r"\[[^\]]*\]|[^.\[]+", dotted_key[1] if dotted_key and is_map else path)
    steps += [dotted_key[2]] if dotted_key and is_map else []
    nested = value
    for step in reversed(steps):
        is_entry = step.startswith("[") and isinstance(nested, dict)
        nested = [{"name": step[1:-1], **nested}] if is_entry else [nested] if step[:1] == "[" else {step: nested}
    kept: Any = redact({"kind": kind, **nested}) if isinstance(nested, dict) else MASK
    for step in steps:
        kept = kept[0] if isinstance(kept, list) else kept.get(step, MASK) if isinstance(kept, dict) else MASK
    return kept


class Redactor:
    """Redacts the objects of one file.

    With `numbered`, masks get numbers that are equal only for equal values, so that two revisions still show what
    changed between them. The numbers count up, and so tell nothing else about a value.
    """

    def __init__(self, kinds: Iterable[str] = (), numbered: bool = False, needed: Iterable[Sequence[str]] = ()) -> None:
        """A field named after one of `kinds` is a reference. `needed` has the keys to fields that rules read."""
        self._needed = [keys for keys in needed if not names_credential(keys[-1])]
        self._kinds = " ".join(kind.lower() for kind in kinds) + " "
        self._numbers: dict[tuple[str, str], int] | None = {} if numbered else None
        self._lock = threading.Lock()

    def redact(self, raw: Json) -> Json:
        kept = self._mapping(raw, "", readable=raw.get("kind") == "Event")
        for keys in self._needed:
            _put_back(raw, kept, keys)
        return kept

    def _mapping(self, raw: Json, holder: str, readable: bool) -> Json:
        kind = raw.get("kind")
        if kind in ("Secret", "ConfigMap"):
            raw = with_keys_alone(raw)
        kept = {}
        for field, value in raw.items():
            if field == "managedFields" or (kind in ("Secret", "ConfigMap") and field in _VALUE_FIELDS):
                kept[field] = value
            elif field == "data" and kind == "ControllerRevision" and isinstance(value, dict):
                kept[field] = self._mapping(value, "", readable=False)
            elif field == "value" and isinstance(value, str | int) and not isinstance(value, bool):
                kept[field] = self._named_value(str(raw.get("name") or raw.get("key") or ""), value, holder, readable)
            else:
                kept[field] = self._value(str(field), value, holder, readable or (field == "status" and not holder))
        return kept

    def _value(self, field: str, value: Any, holder: str, readable: bool) -> Any:
        """`readable` is set in a status, whose words the verdicts read and people need."""
        if isinstance(value, str):
            return self._numbered(field, value, self._text(field, value, holder, readable))
        if not isinstance(value, dict | list):
            is_pin = isinstance(value, int) and value > 999 and names_credential(field) and not field.endswith("s")
            return MASK if is_pin else value
        role = _role(field, holder)
        readable = readable and not role
        if isinstance(value, list):
            if role == "arguments" and all(isinstance(entry, str) for entry in value):
                stored = stored_arguments(value, begins_with_program=field == "command")
                return [self._numbered(field, *pair) for pair in zip(value, stored, strict=True)]
            return [self._value(field, entry, holder, readable) for entry in value]
        if role == "labels":
            return {key: self._label(str(key), entry, field) for key, entry in value.items()}
        if role == "annotations":
            return {
                key: self._annotation(str(key), text) for key, text in value.items() if not is_copy_of_object(key, text)
            }
        if role == "anything" or (role == "variables" and not value.keys() & {"name", "value", "valueFrom"}):
            return {key: self._setting(str(key), entry, role == "variables") for key, entry in value.items()}
        return self._mapping(value, field, readable)

    def _text(self, field: str, text: str, holder: str, readable: bool) -> str:
        if not text or field in _READABLE_FIELDS or (readable and field == "selector"):
            return scrub(text)
        if field == "kind" and text.isalnum():
            return text
        if holder in _SELECTOR_TERMS or field in _HARMLESS_FIELDS:
            return _if_name(text)
        if field == "key" and (readable or holds_key_names(holder)):
            return _if_name(text)
        role = _role(field, holder)
        variable = role == "variables" and re.fullmatch(r"([A-Z_][A-Z0-9_]*|[a-z][a-z_.-]*)=([^=].*)", text, re.DOTALL)
        if variable:
            return f"{variable[1]}={stored_value(variable[1], variable[2])}"
        if names_credential(field):
            return text if re.fullmatch("true|false", text) else MASK
        if readable and not role:
            return MASK if mentions_credential(field) and looks_generated(text) else scrub(text)
        return self._spec_text(field, text, holder)

    def _spec_text(self, field: str, text: str, holder: str) -> str:
        if re.fullmatch(_HARMLESS_FORM, text):
            return text
        if "://" in text:
            names_code = field in ("repoURL", "repository", "repo", "imageID", "providerID") or holder == "clientConfig"
            is_plain = (names_code or text.endswith(".git")) and "@" not in text and _if_name(text) == text
            return text if is_plain else stored_url(text) or MASK
        if _is_harmless_field(field) or (len(field) > 2 and f"{field.lower()} " in self._kinds):
            path, mark, _ = text.partition("?")
            return f"{_if_name(path)}?{MASK}" if mark and path.startswith("/") else _if_name(text)
        if names_address(field):
            return (
                text if re.fullmatch(r"\*(?:\.[a-z0-9.-]+)?|[0-9a-f]*:[0-9a-f:/]+", text) else stored_value(field, text)
            )
        return MASK

    def _named_value(self, name: str, value: str | int, holder: str, readable: bool) -> str | int:
        """The value of an entry such as {name: PORT, value: "80"}."""
        text = str(value)
        if holder in _SELECTOR_TERMS or (holder == "path" and text.startswith("/")):
            stored = _if_name(text)
        elif names_credential(holder):
            stored = MASK
        elif not isinstance(value, str):
            stored = MASK if mentions_credential(name) else text
        elif readable and not mentions_credential(name):
            stored = scrub(text)
        elif _role(holder, "") != "variables" and not mentions_credential(name) and re.fullmatch(_HARMLESS_FORM, text):
            stored = text
        else:
            stored = stored_value(name, text)
        return value if stored == text else self._numbered(name, text, stored)

    def _label(self, key: str, value: Any, holder: str) -> Any:
        """A selector may also be a LabelSelector, or anything else in a custom resource."""
        if isinstance(value, str) and re.fullmatch(r"[\w.-]{0,63}", value):
            return value
        return self._value(key, value, holder, readable=False)

    def _annotation(self, key: str, value: Any) -> Any:
        if not isinstance(value, str):
            return self._setting(key, value, is_variable=False)
        if key in _READABLE_ANNOTATIONS:
            return scrub(value)
        if re.fullmatch(_KNOWN_ANNOTATION, key) and not names_credential(key) and "://" not in value:
            return self._numbered(key, value, _if_name(value))
        return self._numbered(key, value, self._text(key.rpartition("/")[2], value, "", readable=False))

    def _setting(self, name: str, value: Any, is_variable: bool) -> Any:
        """A value under a name that the user chose, as in a chart's values, where names prove little."""
        if isinstance(value, dict):
            if is_variable or value.get("kind") in ("Secret", "ConfigMap"):
                return self._mapping(value, name, readable=False)
            return {key: self._setting(str(key), entry, is_variable) for key, entry in value.items()}
        if isinstance(value, list):
            return [self._setting(name, entry, is_variable) for entry in value]
        if not isinstance(value, str) or name in ("image", "tag", "repository", "version"):
            return self._value(name, value, "", readable=False)
        return self._numbered(name, value, stored_value(name, value))

    def _numbered(self, field: str, original: str, stored: str) -> str:
        if self._numbers is None or stored == original or MASK not in stored or field in _READABLE_FIELDS:
            return stored
        with self._lock:
            number = self._numbers.setdefault((field, original), len(self._numbers) + 1)
        before, _, after = stored.rpartition(MASK)
        return f"{before}{MASK}{number}{after}"


_UNNUMBERED = Redactor()


@lru_cache(maxsize=4096)
def _role(field: str, holder: str) -> str:
    """What a field holds, where that changes how its contents are read."""
    if field in _LABEL_MAPS or field == "selector":
        return "labels"
    if words(field)[-1:] == ("annotations",):
        return "annotations"
    if words(field)[-1:] in (("args",), ("command",), ("arguments",), ("flags",)):
        return "arguments"
    if re.search(_HOLDS_VARIABLES, field):
        return "variables"
    if re.search(_HOLDS_ANYTHING, field) and holder not in _SELECTOR_TERMS:
        return "anything"
    return "spec" if re.search(_COPY_OF_SPEC, field) else ""


@lru_cache(maxsize=4096)
def holds_key_names(holder: str) -> bool:
    return holder in _SELECTOR_TERMS or bool(re.search(_HOLDS_KEY_NAMES, holder))


@lru_cache(maxsize=4096)
def _is_harmless_field(field: str) -> bool:
    last = "".join(words(field)[-1:])
    return last in _HARMLESS_WORDS or (last in ("id", "ids") and not mentions_credential(field))


@lru_cache(maxsize=16384)
def _if_name(text: str) -> str:
    """The text if it has the form of a name, an enum, an image or a path."""
    is_name = re.fullmatch(_NAME_FORM, text) and not looks_generated(text) and scrub(text) == text
    return text if is_name or not text else MASK


def _put_back(original: Any, kept: Any, keys: Sequence[str]) -> None:
    for key in keys[:-1]:
        original, kept = (each.get(key) if isinstance(each, dict) else None for each in (original, kept))
    if isinstance(original, dict) and isinstance(kept, dict) and is_hidden(kept.get(keys[-1])):
        text = original.get(keys[-1])
        if isinstance(text, str) and _if_name(text) == text:
            kept[keys[-1]] = text


def with_keys_alone(raw: Json) -> Json:
    kept = {field: value for field, value in raw.items() if field not in _VALUE_FIELDS}
    for field in _VALUE_FIELDS:
        if isinstance(raw.get(field), dict):
            kept.setdefault("data" if field == "stringData" else field, {}).update(dict.fromkeys(raw[field], ""))
    return kept


def is_copy_of_object(annotation: object, text: object) -> bool:
    """Tools keep what they applied under many names, so an embedded object counts whatever it is called."""
    if re.search(_COPY_OF_OBJECT, str(annotation)):
        return True
    return isinstance(text, str) and any(f'"{field}":' in text for field in ("apiVersion", "env", *_VALUE_FIELDS))
