"""The part of the report that tells how a wait ended."""

from __future__ import annotations

from msgspec import Struct


class WaitOutcome(Struct, frozen=True, rename="camel"):
    met: bool
