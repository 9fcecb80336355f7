"""A write that came shortly before a fault, and the words for it."""

from __future__ import annotations

import json
import re
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from kubectl_ready.model.field_change import FieldChange
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.times import ago
from kubectl_ready.model.wording import listed, shortened

RESTARTED_AT = "spec.template.metadata.annotations.kubectl.kubernetes.io/restartedAt"

_LONGEST_VALUE = 80
_CONTAINER_FIELD = re.compile(r"spec\.template\.spec\.(?:initC|c)ontainers\[([^\]]*)\]\.(.+)", re.DOTALL)
_SHORT_NAMES = (
    (r"env\[(.+?)\](?:\.value)?$", r"env \1"),
    (r"env\[(.+?)\]\.valueFrom\.", r"env \1 "),
    (r"(args|command)\[(.+)\]$", r"\1 \2"),
    (r"resources\.(limit|request)s\.(.+)", r"\2 \1"),
    (r"(readiness|liveness|startup)Probe\.", r"\1 probe "),
    (r"(?:spec\.template\.)?metadata\.(label|annotation)s\.", r"\1 "),
    (r"(?:data|binaryData)\.", "key "),
    (r"(?:spec\.template\.)?spec\.", ""),
)


class ObjectChange(Struct, frozen=True, rename="camel"):
    """A workload's new revision, or one write to another object."""

    object: Ref
    time: datetime | None
    manager: str | None
    changes: tuple[FieldChange, ...]
    """The likeliest to have done harm comes first."""
    revision: int | None = None
    compared_with: int | None = None
    """The revision that the old values are from."""
    rollback: bool = False
    created: bool = False
    confidence: Literal["observed", "inferred"] = "inferred"
    """It is observed if the fault points to what changed, and inferred if only the timing speaks for it."""

    @property
    def is_exact(self) -> bool:
        """managedFields say which fields a writer manages, and not which of them it changed."""
        return any(field.values != "unknown" for field in self.changes)

    @property
    def is_by_hand(self) -> bool:
        """Argo CD once wrote as `kubectl` and `kubectl-client-side-apply`, so only the editing commands count."""
        return self.manager in ("kubectl-edit", "kubectl-patch", "kubectl-set")

    @property
    def is_sure(self) -> bool:
        """Whether its fields are the ones that changed. An edit by hand takes over no others."""
        return self.is_exact or (self.is_by_hand and len(self.changes) == 1)

    @property
    def is_restart(self) -> bool:
        return [field.path for field in self.changes] == [RESTARTED_AT]


def heading(change: ObjectChange, now: datetime, home: Ref | None = None) -> str:
    """As in "Changed in revision 7, by helm, 15m ago". A revision of `home` does not name its workload."""
    return _dated(_deed(change, home), change, now)


def sentence(change: ObjectChange, now: datetime) -> str:
    """As in "Revision 7 changed env PORT (8080 → 80a) 15m ago."."""
    when = f" {ago(change.time, now)}" if change.time else ""
    if change.created:
        return f"{change.object} was created{when}{_by(change)}."
    if change.is_restart:
        return f"Revision {change.revision} restarted the pods{when}."
    fields = listed((f"{name} ({values})" if values else name for name, values in rows(change)), 1)
    fields = fields or "the template"
    if change.revision is not None:
        return f"Revision {change.revision}{', a rollback,' * change.rollback} changed {fields}{when}."
    return f"{change.object} was changed{when}{_by(change)}{f': {fields}' if change.is_exact else ''}."


def rows(change: ObjectChange) -> list[tuple[str, str]]:
    """Each field's short name, with its old and new value where they may be shown."""
    parts = [_CONTAINER_FIELD.fullmatch(field.path) for field in change.changes]
    has_many_containers = len({part[1] for part in parts if part}) > 1
    return [
        (
            _short_name(part[2] if part else field.path) + (f" of {part[1]}" if part and has_many_containers else ""),
            _values(field),
        )
        for field, part in zip(change.changes, parts, strict=True)
    ]


def _deed(change: ObjectChange, home: Ref | None) -> str:
    if change.revision is None:
        return f"Created {change.object}" if change.created else f"Changed in {change.object}"
    deed = f"Changed in revision {change.revision}"
    if change.compared_with is not None and change.compared_with < change.revision - 1:
        deed = f"Changed from revision {change.compared_with} to {change.revision}"
    return deed + (f" of {change.object}" if home != change.object else "") + " (a rollback)" * change.rollback


def _dated(deed: str, change: ObjectChange, now: datetime) -> str:
    return ", ".join(filter(None, (deed, _by(change).strip(), ago(change.time, now) if change.time else "")))


def _by(change: ObjectChange) -> str:
    writer = next((field.user for field in change.changes if field.user), change.manager)
    return f" by {writer}" if writer else ""


def _short_name(path: str) -> str:
    for pattern, name in _SHORT_NAMES:
        if match := re.match(pattern, path):
            return match.expand(name) + path[match.end() :]
    return path


def _values(field: FieldChange) -> str:
    if field.values != "shown":
        return ""
    old, new = _text(field.old), _text(field.new)
    repository = old.rpartition(":")[0]
    if field.path.endswith(".image") and repository and repository == new.rpartition(":")[0]:
        old, new = old.rpartition("/")[2], new.rpartition("/")[2]
    return f"{shortened(old, _LONGEST_VALUE)} → {shortened(new, _LONGEST_VALUE)}"


def _text(value: Any) -> str:
    if value is None:
        return "unset"
    return value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
