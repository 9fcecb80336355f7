"""Whether a fault's own words name what was changed."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kubectl_ready.model.field_change import FieldChange

_NAMED_ENTRY = re.compile(r"\.(?:env|envFrom|args|command|volumeMounts)\[(.+?)\](?:\.value.*|\.name)?$")
_SHORTEST = 3
# A log holds these whatever went wrong.
_COMMON = re.compile(r"true|false|set|none|null|all|debug|info|warn(ing)?|error|fatal|https?|tcp|config|data|app", re.I)


def mentions(text: str, words: Iterable[str]) -> bool:
    """As whole words, so that port 80 is not found in 8080, nor --prefetch in --prefetch-count."""
    telling = (word for word in words if len(word) >= _SHORTEST and not _COMMON.fullmatch(word))
    return any(re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-]|\.\w)", text) for word in telling)


def is_named_in(text: str, change: FieldChange) -> bool:
    """By its variable, flag or mount path, or by its new value. Most messages about a pod name its image anyway."""
    entry = _NAMED_ENTRY.search(change.path)
    words = [entry[1]] if entry else []
    if entry and entry[1].startswith("--"):
        words.append(entry[1][1:])  # Go's flag package prints one dash
    if isinstance(change.new, str | int) and not change.path.endswith(".image"):
        value = str(change.new)
        host = re.fullmatch(r"(?:\w+://)?([\w.-]+)(?::\d+)?(?:/.*)?", value)
        words += [value, *([host[1]] if host and ":" in value else [])]
    return mentions(text, words)
