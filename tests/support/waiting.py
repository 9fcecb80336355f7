"""Waiting on a condition, since a fixed sleep is either slow or flaky."""

import time


def eventually(check, timeout=60.0, interval=0.1, what=""):
    """Calls `check` until it returns something true, and returns that. A failed assertion in it means "not yet"."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            if found := check():
                return found
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        else:
            if time.monotonic() > deadline:
                raise AssertionError(f"waited {timeout:g}s for {what or check}; it last gave {found!r}")
        time.sleep(interval)
