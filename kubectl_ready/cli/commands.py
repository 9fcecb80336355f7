"""Turns a function into a typer command."""

from __future__ import annotations

import dataclasses
import importlib
import inspect
from collections.abc import Callable
from typing import Any

import typer

COMMANDS = ("get", "explain", "history", "record", "wait", "clocks", "completion")
"""Each is a module of this package with a function of the same name, and EXAMPLES."""


def add_command(app: typer.Typer, name: str) -> None:
    module = importlib.import_module(f"kubectl_ready.cli.{name}")
    # \b keeps the lines from being wrapped as a paragraph.
    epilog = "\b\nExamples:\n" + "\n".join(f"  {line}" for line in module.EXAMPLES.strip().splitlines())
    app.command(name, epilog=epilog, options_metavar="[flags]")(_with_groups_spread(getattr(module, name)))


def _with_groups_spread(command: Callable[..., int]) -> Callable[..., int]:
    """Shows typer each field of a dataclass parameter as a flag of its own, after the command's own flags."""
    parameters = inspect.signature(command, eval_str=True).parameters.values()
    groups: dict[str, Any] = {
        each.name: each.annotation for each in parameters if dataclasses.is_dataclass(each.annotation)
    }
    flags = [each for each in parameters if each.name not in groups]
    flags += [each for group in groups.values() for each in inspect.signature(group).parameters.values()]

    def spread(**given: Any) -> int:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in dataclasses.fields(group)})
        return command(**given)

    spread.__doc__ = command.__doc__
    spread.__annotations__ = {flag.name: flag.annotation for flag in flags}
    signature = inspect.Signature([flag.replace(kind=inspect.Parameter.KEYWORD_ONLY) for flag in flags])
    spread.__signature__ = signature  # type: ignore[attr-defined]
    return spread
