"""Several watches as one stream."""

from __future__ import annotations

import queue
import threading

from kubectl_ready.model.errors import Unreadable
from kubectl_ready.sources.base import Selection, Source, Update

_BACKLOG = 2000  # a full queue holds the watches back, so that memory stays flat behind a slow reader


class WatchFailed(Unreadable):
    """One watch has ended for good. The others go on."""

    def __init__(self, selection: Selection, error: Unreadable) -> None:
        super().__init__(str(error), error.status)
        self.selection = selection


class Watches:
    """Runs a thread a selection. Use it in a `with` block."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._stop = threading.Event()
        self._updates: queue.Queue[Update | Exception | None] = queue.Queue(_BACKLOG)
        self._running = 0

    def __enter__(self) -> Watches:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()

    @property
    def running(self) -> bool:
        """False once every watch has ended and all that they sent has been taken."""
        return self._running > 0

    def add(self, selection: Selection) -> None:
        self._running += 1
        threading.Thread(target=self._follow, args=(selection,), daemon=True).start()

    def next(self, timeout: float) -> Update | None:
        """The next update, or None if none came in time or a watch ended. It raises what a watch raised."""
        try:
            taken = self._updates.get(timeout=max(timeout, 0))
        except queue.Empty:
            return None
        if isinstance(taken, Update):
            return taken
        self._running -= 1
        if taken is not None:
            raise taken
        return None

    def _follow(self, selection: Selection) -> None:
        ending: Exception | None = None
        try:
            for update in self._source.watch(selection, self._stop):
                self._send(update)
        except Unreadable as error:
            ending = WatchFailed(selection, error)
        except Exception as error:  # raised again in the reader's thread
            ending = error
        self._send(ending)

    def _send(self, message: Update | Exception | None) -> None:
        while not self._stop.is_set():
            try:
                return self._updates.put(message, timeout=0.2)
            except queue.Full:
                continue
        return None
