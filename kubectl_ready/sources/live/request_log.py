"""What -v prints: a line on stderr for each request. Credentials travel in headers, which are never shown."""

from __future__ import annotations

import contextlib
import sys
import time
from datetime import datetime
from http.client import responses


class RequestLog:
    def __init__(self, is_on: bool) -> None:
        self._is_on = is_on

    def note(self, text: str) -> None:
        if self._is_on:
            moment = datetime.now().astimezone().time().isoformat("milliseconds")
            with contextlib.suppress(OSError, ValueError):  # a closed stderr must not fail the request
                sys.stderr.write(f"{moment} {text}\n")

    def finished(self, url: str, status: int | None, began: float) -> None:
        """`began` is by `time.monotonic`. No status means that no whole answer came."""
        outcome = f"{status} {responses.get(status, '')}".strip() if status else "no answer"
        self.note(f"GET {url} {outcome} in {(time.monotonic() - began) * 1000:.0f} ms")
