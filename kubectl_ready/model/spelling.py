"""Finds what a mistyped name was meant to be."""

from __future__ import annotations

from collections.abc import Iterable


def nearest(word: str, names: Iterable[str]) -> str | None:
    """The name that is spelled most like the word, or else the shortest that begins with it, as a pod's name does."""
    import difflib

    names = sorted(set(names), key=lambda name: (len(name), name))
    close = difflib.get_close_matches(word.lower(), names, n=1, cutoff=0.66)
    return next(iter(close or [name for name in names if name.startswith(f"{word.lower()}-")]), None)


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """The end of an error message, or nothing if no name is close."""
    found = nearest(word, names)
    return f'; did you mean "{found}"?' if found else ""
