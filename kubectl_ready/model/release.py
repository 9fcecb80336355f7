"""A Helm release, as the labels of its Secrets tell it. Their payload holds the chart's values, and is never read."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime, timezone

from msgspec import Struct

from kubectl_ready.model.objects import KubeObject, version_number
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import State

_STATES = {
    "deployed": State.READY,
    "failed": State.FAILING,
    "pending-install": State.PROGRESSING,
    "pending-upgrade": State.PROGRESSING,
    "pending-rollback": State.PROGRESSING,
    "uninstalling": State.TERMINATING,
    "uninstalled": State.MISSING,
}
_LAST_SECOND = 253402300799  # of the year 9999


class Release(Struct, frozen=True, rename="camel"):
    """Its newest revision."""

    namespace: str
    name: str
    revision: int
    status: str
    """In Helm's words, such as deployed, failed or pending-upgrade."""
    since: datetime | None = None
    created: datetime | None = None
    """When the oldest revision that Helm still keeps was made."""
    last_deployed: int | None = None
    """The newest revision that Helm finished without an error."""
    began: datetime | None = None
    """When Helm began this revision."""

    @property
    def ref(self) -> Ref:
        return Ref("helm.sh/v1", "Release", self.namespace, self.name)

    @property
    def state(self) -> State:
        return _STATES.get(self.status, State.UNKNOWN)

    def __str__(self) -> str:
        return f"revision {self.revision} of Helm release {self.ref.full_name} has the status {self.status}"


def read_release(secrets: Iterable[KubeObject], namespace: str, name: str) -> Release | None:
    revisions = {
        number: secret
        for secret in secrets
        if (secret.namespace, secret.labels.get("name")) == (namespace, name)
        and (number := version_number(secret.labels.get("version", "")))
    }
    if not revisions:
        return None
    newest = revisions[max(revisions)]
    modified = version_number(newest.labels.get("modifiedAt", ""))
    since = datetime.fromtimestamp(modified, timezone.utc) if modified and modified < _LAST_SECOND else newest.created
    deployed = max((number for number, each in revisions.items() if each.labels.get("status") == "deployed"), default=0)
    status = newest.labels.get("status", "unknown")
    created = revisions[min(revisions)].created
    return Release(namespace, name, max(revisions), status, since, created, deployed or None, newest.created)
