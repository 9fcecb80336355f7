"""Work in the background. Unlike an executor's threads, these never hold up Ctrl-C or the exit."""

from __future__ import annotations

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")

POLL_SECONDS = 0.2
"""How soon a wait notices that it should stop."""


class Task(Generic[T]):
    _value: T

    def __init__(self, work: Callable[[], T]) -> None:
        self._error: BaseException | None = None
        self._done = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._value = work()
        except BaseException as error:  # raised again by `result`
            self._error = error
        self._done.set()

    @property
    def is_done(self) -> bool:
        return self._done.is_set()

    def wait(self, seconds: float, stop: threading.Event | None = None) -> bool:
        """Whether it finished in time."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and not (stop and stop.is_set()):
            if self._done.wait(min(left, POLL_SECONDS)):
                break
        return self._done.is_set()

    def result(self) -> T:
        self._done.wait()
        if self._error:
            raise self._error
        return self._value


def in_parallel(work: Callable[[T], U], inputs: Iterable[T], at_once: int) -> Iterator[U]:
    """Results in the order of their inputs."""
    tasks = (Task(partial(work, each)) for each in inputs)
    running = deque(itertools.islice(tasks, at_once))
    while running:
        yield running.popleft().result()
        running.extend(itertools.islice(tasks, 1))
