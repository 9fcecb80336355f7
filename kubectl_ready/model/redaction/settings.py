"""Env values and command lines: which may be shown whole, and the addresses that are stored of the others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from kubectl_ready.model.redaction.field_names import mentions_credential, names_address, word_set, words
from kubectl_ready.model.redaction.messages import MASK, looks_generated, scrub

_HOST = r"(?:[a-z0-9](?:[a-z0-9_.-]{0,251}[a-z0-9.])?|\[[0-9a-f:]{2,45}\]|\$\(\w+\))"
_PORT = r"(?:\d{1,5}|\$\(\w+\))"
_HOSTS = rf"{_HOST}(?::{_PORT})?(?:,{_HOST}(?::{_PORT})?){{0,20}}"
_URL = rf"((?:[a-z][a-z0-9+.-]{{0,20}}:){{1,3}}///?)(.*@)?({_HOSTS})([/?#;].*)?"
_GO_DATABASE = rf"(.*@)?(tcp\({_HOSTS}\))(.*)"
_LOGIN_AT_HOST = rf"(?:[\w.-]{{1,64}}:.*|\*\*\*\d*)@({_HOST}:\d{{2,5}})(/[^@]*)?"
_SURE_HOST = rf"{_HOST}?:{_PORT}|{_HOST}\.(?:svc|local|internal)\.?|localhost|\d{{1,3}}(?:\.\d{{1,3}}){{3}}(?:/\d\d?)?"
_FLAG = r"--[a-z][a-z0-9._-]{0,60}|-[a-z][a-z.-]{0,40}|-[A-Z]|--?"
_CAMEL_FLAG = r"(?:--|-(?!p))[a-z]+(?:[A-Z][a-z]+){1,4}"
_SETTING = rf"{_FLAG}|{_CAMEL_FLAG}|-D[a-z][\w.-]{{0,60}}|[A-Z][A-Z_]{{1,40}}|[a-z][a-z_.]{{1,30}}"
_PROGRAM = r"(?:\.?/)?(?:[a-z0-9_.-]{1,40}/){0,8}[a-z][a-z0-9_.-]{0,30}"
_PLAIN_PART = r"[a-z]{0,16}|[A-Z][a-z]{1,15}|[A-Z]{1,10}|\d{1,6}[A-Za-z]{0,3}|[a-z]{1,4}\d{1,2}"
# What follows one of these is the host that a script waits for.
_NETWORK_TOOLS = word_set("curl dig getent nc ncat nslookup pg_isready ping telnet wait-for wait-for-it wget")
_SHELL_WORDS = word_set("&& || | ! ; bash do done echo exec fi for if sh sleep then until waiting while")
_FLAGS_BEFORE_HOST = r"-[hzv]+|-q|-s|-f|--spider"


def is_plainly_harmless(name: str, value: str) -> bool:
    """Whether an env var's or flag's value may be shown: a short word, a number, a path or an address."""
    if not value or value.lower() in ("true", "false"):
        return True
    if MASK in value or mentions_credential(name) or scrub(value) != value:
        return False
    if stored_value(name, value) == value:
        return True
    url = re.fullmatch(_URL, value)
    plain = (url[4] or "") if url and not url[2] else value
    parts = re.split(r"[-_./,]", plain)
    is_short = len(plain) <= 80 and len(parts) <= (8 if plain.startswith("/") else 4) and not looks_generated(plain)
    return is_short and all(re.fullmatch(_PLAIN_PART, part) for part in parts)


def stored_value(name: str, value: str) -> str:
    """The hosts and ports in a variable's value. A mask stands wherever something was left out."""
    if not value or value.lower() in ("true", "false"):
        return value
    if len(value.split()) > 1 and not re.fullmatch(r"[^\s,]+(?:, ?[^\s,]+)+", value):
        return MASK if mentions_credential(name) else _stored_script(value)
    if address := stored_url(value):
        return address
    if (login := re.fullmatch(_LOGIN_AT_HOST, value)) and (not mentions_credential(name) or "dsn" in words(name)):
        return f"{MASK}@{login[1]}" + (f"/{MASK}" if login[2] else "")
    if mentions_credential(name):
        return MASK
    if _is_port(value) or all(re.fullmatch(_SURE_HOST, part) for part in value.split(",")):
        return value
    if (hosts := re.fullmatch(rf"({_HOSTS})(/[^@]*)?", value)) and (names_address(name) or ":" in hosts[1]):
        return MASK if re.search(r"[a-z0-9]{32}", hosts[1]) else hosts[1] + (f"/{MASK}" if hosts[2] else "")
    return _stored_list(value)


def _stored_list(value: str) -> str:
    """As in `Server=db;Port=5432;Pwd=…`, `cache:6379,password=…` or `http://a:80,http://b:80`."""
    if ";" in value or "@" in value:
        separator, parts = ";", value.split(";")
        kept = [part for part in parts if _is_place(*part.partition("=")[::2])]
    else:
        # A password may hold commas, so nothing is kept after the first part that is no address.
        separator, parts = ",", [part.strip(' "[]') for part in value.split(",")]
        kept = list(takewhile(lambda part: _is_place(*part.partition("=")[::2]) or _is_address(part), parts))
    return separator.join(kept if len(kept) == len(parts) else [*kept, MASK])


def stored_url(text: str) -> str | None:
    """The scheme, host and port, or None if it is no URL."""
    if url := re.fullmatch(_URL, text):
        if "@" in (url[4] or ""):  # what looked like the host is part of a password
            return MASK
        rest = url[4] if url[4] == "/" else f"/{MASK}" if url[4] else ""
        return url[1] + (f"{MASK}@" if url[2] else "") + url[3] + rest
    if database := re.fullmatch(_GO_DATABASE, text):
        return (f"{MASK}@" if database[1] else "") + database[2] + (f"/{MASK}" if database[3] else "")
    return None


def _is_port(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", text)) and int(text) < 2**16


def _is_place(key: str, value: str) -> bool:
    if not re.fullmatch(r"(?:-D)?[A-Za-z][\w.-]{0,60}", key) or mentions_credential(key):
        return False
    is_named = names_address(key) or key.lower().endswith("port")
    return _is_address(value) or bool(is_named and re.fullmatch(_HOSTS, value))


def _is_address(text: str) -> bool:
    return bool(re.fullmatch(_SURE_HOST, text)) or stored_url(text) == text


def stored_arguments(arguments: Sequence[str], begins_with_program: bool) -> list[str]:
    """The program, the names of flags, and addresses."""
    kept = list(_stored_words(arguments))
    if begins_with_program and arguments and re.fullmatch(_PROGRAM, arguments[0]):
        kept[0] = arguments[0]
    return kept


def _stored_script(script: str) -> str:
    stored = " ".join(_stored_words(re.findall(r"[^\s;]+|;", script))).replace(" ;", ";")
    return re.sub(r"\*\*\*(?:;? \*\*\*)+", MASK, stored)


def _stored_words(arguments: Sequence[str]) -> Iterator[str]:
    awaits_host = False
    for before, argument in zip(["", *arguments], arguments, strict=False):
        word = argument.strip("\"'")
        flag = before if before.startswith("-") and "=" not in before else ""
        name, equals, value = word.partition("=")
        if len(word.split()) > 1:
            yield MASK if mentions_credential(flag) else _stored_script(word)
        elif mentions_credential(flag) and not word.startswith("--"):
            yield stored_url(word) or MASK
        elif re.fullmatch(_PROGRAM, word) and word.rpartition("/")[2].removesuffix(".sh") in _NETWORK_TOOLS:
            awaits_host = True
            yield word
        elif word in _SHELL_WORDS:
            awaits_host = False
            yield word
        elif re.fullmatch(_FLAG, word):
            yield MASK if re.fullmatch(r"-p(?!ort|ro|ath|ass).+", word) else word  # as mysql takes a password
        elif equals and re.fullmatch(_SETTING, name):
            yield f"{name}={stored_value(name, value)}" if value.strip("=") else MASK
        elif flag in ("-u", "--user", "-a"):
            yield stored_url(word) or MASK
        elif flag == "-h" or (awaits_host and (not flag or re.fullmatch(_FLAGS_BEFORE_HOST, flag))):
            yield stored_value("host", word)
        else:
            yield stored_value(flag, word)
