"""The parts of the report that tell an object's past. Every time is on the API server's clock unless reconstructed."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, field

from kubectl_ready.model.refs import Ref

FlapCause = Literal["LeaseRenewal", "Drift", "MetadataWrite", "SpecWrite", "Mixed", "Unexplained"]


class FieldChange(Struct, frozen=True, rename="camel"):
    path: str
    old: Any
    new: Any
    manager: str | None
    time: datetime | None = None
    values: Literal["shown", "hidden", "unknown"] = "shown"
    """Hidden values may be secret. Unknown ones come from managedFields, which date a write and no more."""

    @property
    def section(self) -> Literal["metadata", "status", "spec"]:
        """All that is neither metadata nor status says what is wanted, as a ConfigMap's data does."""
        if self.path.startswith("metadata.") and self.path != "metadata.generation":
            return "metadata"
        return "status" if self.path.partition(".")[0] == "status" else "spec"

    @property
    def subject(self) -> str:
        """The path as a sentence names it, such as "label app"."""
        for word in ("label", "annotation"):
            if self.path.startswith(f"metadata.{word}s."):
                return f"{word} {self.path.removeprefix(f'metadata.{word}s.')}"
        return self.path


class PastEvent(Struct, frozen=True, rename="camel"):
    """An event's latest occurrence. Of `count` in all, only that one and the first have a known time."""

    time: datetime | None
    type: str
    reason: str
    message: str
    count: int = 1
    first_time: datetime | None = None


class Transition(Struct, frozen=True, rename="camel"):
    time: datetime | None
    condition: str
    before: str | None = field(name="from")
    """None if the condition is new, or if what it was is not known."""
    after: str | None = field(name="to")
    """None if the condition was removed."""
    reason: str
    source: Literal["recorded", "status", "event"]
    changes: tuple[FieldChange, ...] = ()
    """The writes since this condition's previous transition."""
    events: tuple[PastEvent, ...] = ()
    message: str = ""
    good: bool | None = None
    """Whether `after` is the healthy value. None for a condition that has none."""
    duration_seconds: float | None = None
    """Until the next transition, or until now if `ongoing`. None if the end was not seen."""
    ongoing: bool = False
    omitted: int = 0
    """How many earlier changes and events were left out."""


class Flapping(Struct, frozen=True, rename="camel"):
    condition: str
    count: int
    period_seconds: int | None
    benign: bool
    summary: str = ""
    cause: FlapCause = "Unexplained"
    explanation: str = ""
    """The part of the summary that says what the drops have in common."""
    source: Literal["recorded", "event"] = "recorded"
    drop_seconds: float | None = None
    """How long a drop usually lasts."""
    not_ready_share: float | None = None
    """From 0 to 1, of the time that was seen."""
    last_drop: datetime | None = None
    ongoing: bool = True
    """Whether the next drop is still to be expected."""
    common_change: FieldChange | None = None
    """The latest instance of the write that most drops have in common."""


class Gap(Struct, frozen=True, rename="camel"):
    """Time that no recorder saw. No start means since before anything that is known."""

    start: datetime | None
    end: datetime
    reason: str
    caught_up: bool = False
    """The watch resumed where it had stopped, so changes arrived late and none is missing."""


class Milestone(Struct, frozen=True, rename="camel"):
    """A dated fact that is not a condition, such as a container's exit or a rollout."""

    time: datetime
    kind: Literal["created", "container", "revision", "deleting", "deleted"]
    detail: str


class Timeline(Struct, frozen=True, rename="camel"):
    """What `history` shows of one object beside its transitions."""

    uid: str
    recorded: bool
    """False if all of it is reconstructed."""
    start: datetime | None
    end: datetime
    earlier: tuple[Transition, ...] = ()
    """With --since, each condition's last transition before `start`."""
    gaps: tuple[Gap, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    other_changes: tuple[FieldChange, ...] = ()
    """Writes that no transition has followed."""
    other_events: tuple[PastEvent, ...] = ()
    omitted: int = 0


class FlapGroup(Struct, frozen=True, rename="camel"):
    """Objects that flap for one reason."""

    condition: str
    cause: FlapCause
    benign: bool
    summary: str
    count: int
    """The drops of all of them."""
    period_seconds: int | None
    objects: tuple[Ref, ...]
    ongoing: bool = True
