"""One watch request, as a stream of events."""

from __future__ import annotations

import contextlib
import queue
import random
import threading
import time
from collections.abc import Generator
from datetime import datetime
from typing import NamedTuple

import msgspec

from kubectl_ready.model.fields import Json
from kubectl_ready.sources.live.failures import Cut, ErrorResponse, NoAnswer
from kubectl_ready.sources.live.tasks import POLL_SECONDS
from kubectl_ready.sources.live.transport import GONE_SILENT, ApiRequest, Transport, abort, lines_of

_LASTING_SECONDS = (120, 240)  # spread out, so that many watches do not reconnect together
_OVERDUE_SECONDS = 10.0
_BACKLOG = 32  # reads; a full queue holds the server back


class WatchEvent(NamedTuple):
    type: str
    object: Json
    time: datetime


class _Line(msgspec.Struct):
    type: str
    object: Json


_LINE = msgspec.json.Decoder(_Line)


def watch_events(transport: Transport, request: ApiRequest, version: str) -> Generator[WatchEvent | None]:
    """The events after a version, and None for each moment without one. It ends when the server ends the watch."""
    # Bookmarks are no heartbeat, so only a watch that fails to end on time shows that the server has gone silent.
    lasting = max(1, round(transport.request_timeout or random.uniform(*_LASTING_SECONDS)))
    longest = lasting + min(_OVERDUE_SECONDS, lasting + 1)
    watching = {"watch": "true", "resourceVersion": version, "allowWatchBookmarks": "true"}
    response = transport.open_stream(request.with_parameters({**watching, "timeoutSeconds": lasting}), longest + 1)
    deadline = time.monotonic() + longest
    arrivals: queue.Queue[tuple[list[bytes], datetime] | Exception | None] = queue.Queue(_BACKLOG)
    closed = threading.Event()

    def hand_over(arrival: tuple[list[bytes], datetime] | Exception | None) -> None:
        while not closed.is_set():
            with contextlib.suppress(queue.Full):
                return arrivals.put(arrival, timeout=POLL_SECONDS)
        return None

    def read() -> None:
        try:
            for lines in lines_of(response):
                hand_over((lines, transport.clock.now()))
        except Exception as error:  # raised again below
            hand_over(error)
        hand_over(None)

    threading.Thread(target=read, daemon=True).start()
    try:
        while True:
            try:
                arrival = arrivals.get(timeout=POLL_SECONDS)
            except queue.Empty:
                if time.monotonic() > deadline:
                    raise NoAnswer(f"cannot {request.action}: {GONE_SILENT}") from None
                yield None
                continue
            if arrival is None:
                return
            if isinstance(arrival, Cut | NoAnswer):
                raise type(arrival)(f"cannot {request.action}: {arrival}")
            if isinstance(arrival, Exception):
                raise arrival
            yield from (_event(request, line, arrival[1]) for line in arrival[0] if line.strip())
    finally:
        closed.set()
        abort(response)


def _event(request: ApiRequest, line: bytes, arrived: datetime) -> WatchEvent:
    try:
        event = _LINE.decode(line)
    except (msgspec.DecodeError, ValueError, RecursionError):
        # Watching from the same version would only bring the same line again, so it counts as expired.
        raise ErrorResponse(request.action, 410, b"the server sent something that is not a watch event") from None
    if event.type == "ERROR":
        code = event.object.get("code")
        raise ErrorResponse(request.action, code if isinstance(code, int) else 500, msgspec.json.encode(event.object))
    return WatchEvent(event.type, event.object, arrived)
