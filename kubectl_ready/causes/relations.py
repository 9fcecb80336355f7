"""The ways in which one object depends on another. Each is declared here once, with what travels along it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from kubectl_ready.causes.codes import Code, Severity


class Basis(IntEnum):
    """How we know that an edge exists."""

    DECLARED = 0
    """An owner, a selector or a reference says so."""
    LOGGED = 1
    """A log or a message names the target."""
    GUESSED = 2
    """A name or an address only looks like the target's."""


@dataclass(frozen=True)
class Relation:
    name: str
    least: Severity = Severity.VAGUE
    """Anything milder at the target is no reason for trouble at the source."""
    needs_target: bool = False
    """The source cannot work without the target, so a pause or a cordon there is a fault here."""
    ignores: frozenset[Code] = frozenset()


# A client inside the cluster reaches a Service whether or not it has a load balancer.
_FROM_INSIDE = frozenset([Code.LOAD_BALANCER_PENDING])

OWNS = Relation("owns")
ROLLS_OUT = Relation("rolls out", Severity.DELAY)
CONTAINS = Relation("contains", Severity.FAULT, ignores=frozenset([Code.SCALED_TO_ZERO]))
SELECTS = Relation("selects", needs_target=True)
RUNS_ON = Relation("runs on")
MOUNTS = Relation("mounts", Severity.DELAY)
CALLS = Relation("calls", Severity.FAULT, ignores=_FROM_INSIDE)
ROUTES_TO = Relation("routes to", Severity.DELAY, ignores=_FROM_INSIDE)
REFERS_TO = Relation("refers to", Severity.FAULT)
WAITS_FOR = Relation("waits for", needs_target=True)
NEEDS = Relation("needs", Severity.CHOICE, needs_target=True)
RELIES_ON_AGENT = Relation(
    "relies on the agent", Severity.FAULT, ignores=frozenset([Code.NODE_NOT_READY, Code.NODE_UNREACHABLE])
)
MADE_BY = Relation("is made by")
HELD_BY = Relation("is held by")
