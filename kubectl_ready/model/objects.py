"""A Kubernetes object of any kind."""

from __future__ import annotations

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from kubectl_ready.model.conditions import Condition, read_conditions
from kubectl_ready.model.fields import Fields, Json
from kubectl_ready.model.refs import GroupKind, Ref, group_of
from kubectl_ready.model.writes import Write, read_writes


class Owner(NamedTuple):
    ref: Ref
    """It carries the dependent's namespace, which a cluster-scoped owner does not have."""
    uid: str
    is_controller: bool
    blocks_deletion: bool


class KubeObject(Fields):
    """Wraps an object's JSON, which must have its apiVersion and kind and is never changed."""

    def __init__(self, raw: Json) -> None:
        super().__init__(raw)
        self.metadata = Fields(raw.get("metadata"))
        self.api_version = self.text("apiVersion")
        self.group = group_of(self.api_version)
        self.kind = self.text("kind")
        self.name = self.metadata.text("name")
        self.namespace = self.metadata.text("namespace") or None
        self.uid = self.metadata.text("uid")

    def __repr__(self) -> str:
        return f"<{self.ref}>"

    @cached_property
    def ref(self) -> Ref:
        return Ref(self.api_version, self.kind, self.namespace, self.name)

    @property
    def group_kind(self) -> GroupKind:
        return GroupKind(self.group, self.kind)

    @property
    def spec(self) -> Fields:
        return Fields(self.raw.get("spec"))

    @property
    def status(self) -> Fields:
        return Fields(self.raw.get("status"))

    @property
    def created(self) -> datetime | None:
        return self.metadata.time("creationTimestamp")

    @property
    def deleted(self) -> datetime | None:
        """For a pod this is when its grace period ends, so it is often in the future."""
        return self.metadata.time("deletionTimestamp")

    @property
    def generation(self) -> int | None:
        return self.metadata.integer("generation")

    @cached_property
    def labels(self) -> dict[str, str]:
        return self.metadata.text_map("labels")

    @cached_property
    def annotations(self) -> dict[str, str]:
        return self.metadata.text_map("annotations")

    @property
    def finalizers(self) -> list[str]:
        return self.metadata.texts("finalizers")

    @cached_property
    def conditions(self) -> list[Condition]:
        return read_conditions(self.status)

    def condition(self, condition_type: str) -> Condition | None:
        """Where an operator appends to the list in place of updating it, the last entry is the current one."""
        return next((found for found in reversed(self.conditions) if found.type == condition_type), None)

    @cached_property
    def owners(self) -> list[Owner]:
        return [
            Owner(
                Ref(entry.text("apiVersion"), entry.text("kind"), self.namespace, entry.text("name")),
                entry.text("uid"),
                entry.flag("controller"),
                entry.flag("blockOwnerDeletion"),
            )
            for entry in self.metadata.each("ownerReferences")
        ]

    @property
    def controller(self) -> Owner | None:
        return next((owner for owner in self.owners if owner.is_controller), None)

    def is_owned_by(self, other: KubeObject) -> bool:
        return any(other.answers_to(owner.ref, owner.uid) for owner in self.owners)

    def answers_to(self, ref: Ref, uid: str) -> bool:
        """Whether a reference means this object and not an earlier one of its name. Names decide only without UIDs."""
        if uid and self.uid:
            return uid == self.uid
        return (ref.kind, ref.name) == (self.kind, self.name) and self.namespace in (None, ref.namespace)

    @cached_property
    def writes(self) -> list[Write]:
        return read_writes(self.metadata)

    def last_write(self, path: str) -> Write | None:
        """The newest entry among those that own this dotted path or anything below it."""
        dated = [(write.time, write) for write in self.writes if write.time and write.owns(path)]
        return max(dated, key=lambda pair: pair[0])[1] if dated else None


def version_number(version: str) -> int | None:
    """etcd's resource versions rise with each write. An aggregated API's may be anything."""
    return int(version) if version.isascii() and version.isdigit() and len(version) < 19 else None
