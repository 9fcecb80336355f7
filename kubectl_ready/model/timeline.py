"""The parts of the report that tell an object's past."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, field


class FieldChange(Struct, frozen=True, rename="camel"):
    path: str
    old: Any
    new: Any
    manager: str | None


class Transition(Struct, frozen=True, rename="camel"):
    time: datetime | None
    condition: str
    before: str | None = field(name="from")
    after: str | None = field(name="to")
    reason: str
    source: Literal["recorded", "status", "event"]
    changes: tuple[FieldChange, ...] = ()
    events: tuple[Any, ...] = ()


class Flapping(Struct, frozen=True, rename="camel"):
    condition: str
    count: int
    period_seconds: int | None
    benign: bool
    summary: str = ""


class Timeline(Struct, frozen=True, rename="camel"):
    """What `history` shows of one object beside its transitions."""


class FlapGroup(Struct, frozen=True, rename="camel"):
    """Objects that flap for one reason."""
