"""The former names of history.config_connector, until causes/ and waiting/ import from there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kubectl_ready.history import config_connector
from kubectl_ready.history.config_connector import LONGEST_RENEWAL as LONGEST_RENEWAL
from kubectl_ready.history.config_connector import POLICY_ANNOTATION as POLICY_ANNOTATION
from kubectl_ready.history.config_connector import UpdateCause as UpdateCause
from kubectl_ready.history.config_connector import is_config_connector as is_config_connector
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject

LONGEST_RENEWAL_PERIOD = 36 * 60


@dataclass(frozen=True)
class LeaseRhythm(config_connector.LeaseRhythm):
    policy_holder: KubeObject | None = None


def read_lease_rhythm(
    obj: KubeObject, events: Sequence[Event], namespace: KubeObject | None, now: datetime
) -> LeaseRhythm | None:
    found = config_connector.read_lease_rhythm(obj, events, now)
    return LeaseRhythm(**vars(found)) if found else None
