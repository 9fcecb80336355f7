"""JSON values, one or several in a row."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from kubectl_ready.sources.snapshot.limits import check_nesting, too_deep
from kubectl_ready.sources.snapshot.text import Malformed

# No string holds a newline, and within one value a comma would come between the braces.
_BETWEEN_VALUES = re.compile(r"\}[ \t]*\n\s*(?=\{)")
_SPACE = re.compile(r"\s*")


def read_json(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each value, after the line on which it begins."""
    start = _skip_space(text, 0)
    line = 1 + text.count("\n", 0, start)
    for end in [*(match.end() for match in _BETWEEN_VALUES.finditer(text)), len(text)]:
        piece = text[start:end]
        try:
            values = [(line, msgspec.json.decode(piece))]
        except msgspec.DecodeError:
            values = list(_read_carefully(piece, name, line, is_last=end == len(text)))
        except RecursionError:
            raise too_deep(name, line) from None
        for first_line, value in values:
            check_nesting(value, name, first_line)
        yield from values
        start, line = end, line + piece.count("\n")


def _read_carefully(text: str, name: str, first_line: int, is_last: bool) -> Iterator[tuple[int, Any]]:
    """The standard library is slower, but it finds where a value ends and on which line a fault is."""
    decoder = json.JSONDecoder(parse_constant=str, parse_float=_finite)
    start, line = 0, first_line
    while start < len(text):
        try:
            value, end = decoder.raw_decode(text, start)
            # Half a surrogate pair is valid JSON, but could be neither printed nor saved.
            yield line, json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
        except json.JSONDecodeError as error:
            last_line = text.rstrip().count("\n") + 1
            ends_early = error.msg.startswith("Unterminated") or not text[error.pos :].strip()
            problem = "it is cut short" if ends_early and is_last else _in_lower_case(error.msg)
            raise Malformed(name, first_line + min(error.lineno, last_line) - 1, f"not valid JSON: {problem}") from None
        except ValueError:
            raise Malformed(name, line, "not valid JSON: a number is too long") from None
        except RecursionError:
            raise too_deep(name, line) from None
        end = _skip_space(text, end)
        start, line = end, line + text.count("\n", start, end)


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _finite(number: str) -> float | str:
    return float(number) if math.isfinite(float(number)) else number


def _in_lower_case(message: str) -> str:
    return message[:1].lower() + message[1:].removesuffix(" at")
