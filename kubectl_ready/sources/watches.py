"""Several watches as one stream, and the bookkeeping of which objects each of them holds."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.sources.base import Selection, Signal, Source, Update

Key = TypeVar("Key", bound=Hashable)

_BACKLOG = 2000  # a full queue holds the watches back, so that memory stays flat behind a slow reader


class MembershipChange(NamedTuple):
    began_list: bool
    """The update is the first of a list."""
    entered: bool
    """The update's object was not a member before."""


class Membership(Generic[Key]):
    """Which objects one watch holds, followed through lists, deletions and outages. `key` identifies an object."""

    def __init__(self, key: Callable[[KubeObject], Key]) -> None:
        self._key = key
        self.members: set[Key] = set()
        self.gone: set[Key] = set()
        """The members that the latest update removed: one that was deleted, or all that a complete list lacked."""
        self.has_synced = False
        """Whether any list has been completed."""
        self.is_lost = self._was_lost = False
        self._unlisted: set[Key] | None = None
        """While a list comes in, the members that it has not named yet."""

    @property
    def is_listing(self) -> bool:
        return self._unlisted is not None

    @property
    def has_answered(self) -> bool:
        """Whether the first list has either been completed or failed."""
        return self.has_synced or self._was_lost

    def take(self, update: Update) -> MembershipChange:
        signal = update.signal
        began_list = signal in (Signal.LISTED, Signal.SYNCED) and self._unlisted is None
        if began_list:
            self._unlisted = set(self.members)
        self.gone, self.is_lost, entered = set(), signal is Signal.LOST, False
        if signal is Signal.LOST:
            # A list that broke off proves nothing about what it did not name. It will start again.
            self._unlisted, self._was_lost = None, True
        elif signal is Signal.SYNCED:
            self.gone, self._unlisted, self.has_synced = self._unlisted or set(), None, True
        elif update.obj is not None:
            key = self._key(update.obj)
            if self._unlisted:
                self._unlisted.discard(key)
            if signal is Signal.DELETED:
                self.gone = {key} & self.members
            else:
                entered = key not in self.members
                self.members.add(key)
        self.members -= self.gone
        return MembershipChange(began_list, entered)


class WatchFailed(Unreadable):
    """One watch has ended for good. The others go on."""

    def __init__(self, selection: Selection, error: Unreadable) -> None:
        super().__init__(str(error), error.status)
        self.selection = selection


class Watches:
    """Runs a thread a selection. Use it in a `with` block."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._stops: list[tuple[Selection, threading.Event]] = []
        self._updates: queue.Queue[tuple[threading.Event, Update | Exception | None]] = queue.Queue(_BACKLOG)
        self._running = 0

    def __enter__(self) -> Watches:
        return self

    def __exit__(self, *_: object) -> None:
        for _selection, stop in self._stops:
            stop.set()

    @property
    def running(self) -> bool:
        """False once every watch has ended and all that they sent has been taken."""
        return self._running > 0

    def add(self, selection: Selection) -> None:
        self._running += 1
        self._stops.append((selection, stop := threading.Event()))
        threading.Thread(target=self._follow, args=(selection, stop), daemon=True).start()

    def restart(self, selection: Selection) -> None:
        """Gives up a watch that has gone silent, and begins again with a list on a new connection."""
        for watched, stop in self._stops:
            if watched == selection and not stop.is_set():
                stop.set()
                self._running -= 1
        self.add(selection)

    def next(self, timeout: float) -> Update | None:
        """The next update, or None if none came in time or a watch ended. It raises what a watch raised."""
        try:
            stop, taken = self._updates.get(timeout=max(timeout, 0))
            while stop.is_set():  # from a watch that was given up
                stop, taken = self._updates.get(timeout=max(timeout, 0))
        except queue.Empty:
            return None
        if isinstance(taken, Update):
            return taken
        stop.set()
        self._running -= 1
        if taken is not None:
            raise taken
        return None

    def _follow(self, selection: Selection, stop: threading.Event) -> None:
        ending: Exception | None = None
        try:
            for update in self._source.watch(selection, stop):
                self._send(update, stop)
        except Unreadable as error:
            ending = WatchFailed(selection, error)
        except Exception as error:  # raised again in the reader's thread
            ending = error
        self._send(ending, stop)

    def _send(self, message: Update | Exception | None, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                return self._updates.put((stop, message), timeout=0.2)
            except queue.Full:
                continue
        return None
