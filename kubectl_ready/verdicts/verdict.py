"""What one object says of itself."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from kubectl_ready.model.report import State


class Verdict(NamedTuple):
    state: State
    reason: str
    message: str
    decided_by: str
    """The field or rule behind it."""
    since: datetime | None = None
    """When the object entered this state, if it records that."""
    counts: tuple[int, int] | None = None
    """Ready and desired."""
    final: bool = False
    """A failure that cannot heal by itself, such as a failed Job or a passed progress deadline."""
    stale: bool = False
    """The status is absent, or describes an earlier generation."""
