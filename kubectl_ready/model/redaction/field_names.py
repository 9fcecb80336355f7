"""What the name of a field, flag or variable says about its value."""

from __future__ import annotations

import re
from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CREDENTIAL_ENDING = r"(?:pass(?:wo?r?d|phrase|code)?|pwd|token|secret|key|credential|cred|salt|cookie|signature)s?$"
_CREDENTIAL_WORDS = word_set("auth authorization dsn jwt kubeconfig licence license otp pin psk pw sas seed")
_ADDRESS_WORDS = word_set("""
    addr address addresses api backend backends broker brokers connect domain domains endpoint endpoints fqdn gateway
    host hostname hostnames hosts ip ips master nameserver nameservers nodes peers proxy seeds server servers service
    svc target targets upstream upstreams uri uris url urls
""")


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """In lower case, whether the name is written as podCIDRs, POD_CIDRS or --pod-cidrs."""
    return tuple(word.lower() for word in re.findall(r"[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))


def _is_credential_word(word: str) -> bool:
    return word in _CREDENTIAL_WORDS or bool(re.search(_CREDENTIAL_ENDING, word))


@lru_cache(maxsize=4096)
def names_credential(name: str) -> bool:
    """True of secretKey, but not of secretName."""
    return any(map(_is_credential_word, words(name)[-1:]))


@lru_cache(maxsize=4096)
def mentions_credential(name: str) -> bool:
    """True of SECRET_KEY_BASE and PASSWORD_FOR_DB too, but not of AUTH_HOST."""
    names_place = names_address(name) or words(name)[-1:] == ("port",)
    return not names_place and any(_is_credential_word(word) or word == "private" for word in words(name))


def names_address(name: str) -> bool:
    return any(word in _ADDRESS_WORDS or word.endswith(("host", "addr", "server")) for word in words(name)[-1:])
