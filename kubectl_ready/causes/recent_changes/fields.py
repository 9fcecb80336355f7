"""Which fields of a pod template each kind of fault points to."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes.candidate import Candidate
from kubectl_ready.causes.codes import Code
from kubectl_ready.changes.ties import is_named_in
from kubectl_ready.model.field_change import FieldChange
from kubectl_ready.model.quantities import parse_quantity

PROGRAM_FAILS = frozenset(
    [
        Code.ACCESS_FORBIDDEN,
        Code.CONFIG_CHANGED,
        Code.CONTAINER_CANNOT_START,
        Code.CONTAINER_EXITED,
        Code.CONTAINER_FAILED,
        Code.CRASH_LOOP,
        Code.FREQUENT_RESTARTS,
        Code.INIT_CONTAINER_RUNNING,
        Code.LIVENESS_PROBE_FAILED,
        Code.MISSING_SERVICE,
        Code.OOM_KILLED,
        Code.PORT_MISMATCH,
        Code.READINESS_PROBE_FAILED,
        Code.STARTUP_PROBE_FAILED,
    ]
)
"""Any change to what the program is given can be behind these."""
LACKS_SOMETHING = frozenset([Code.MISSING_SERVICE, Code.PORT_MISMATCH])
"""Of those, the ones that a change elsewhere explains as well, unless the earlier revision still works."""
OUT_OF_ROOM = frozenset(
    [
        Code.HOST_PORT_CONFLICT,
        Code.INSUFFICIENT_RESOURCES,
        Code.POD_AFFINITY_UNMET,
        Code.QUOTA_EXCEEDED,
        Code.TOPOLOGY_SPREAD_UNMET,
    ]
)
"""More replicas can be behind these."""

_IMAGE, _RESOURCES, _MEMORY_LIMIT = r"\.image$", r"\.resources\.", r"\.resources\.limits\.memory$"
_PLACEMENT = r"\.spec\.(nodeSelector|nodeName|affinity|tolerations|topologySpread)"
_VOLUMES = r"\.volume(s|Mounts)\["
_POINTS_TO = {
    Code.ACCESS_FORBIDDEN: r"\.serviceAccountName$",
    Code.ADMISSION_DENIED: r"\.securityContext\.|\.labels\.|\.resources\.|\.image$|\.host[A-Z]",
    Code.CONTAINER_CANNOT_START: r"\]\.(command|lifecycle|workingDir)|\.securityContext\.",
    Code.CONTAINER_EXITED: r"\]\.(command|args)\b",
    Code.CONTAINER_PORT_CONFLICT: r"\]\.ports\[|\.image$",
    Code.DEVICE_UNAVAILABLE: r"\.resources\.|\.resourceClaims",
    Code.DNS_MISCONFIGURED: r"\.spec\.(dnsPolicy|dnsConfig|hostNetwork)",
    Code.EVICTED: r"\.resources\.limits\.ephemeral-storage$|\.sizeLimit$",
    Code.HOST_PORT_CONFLICT: r"\.host(Port|Network)$",
    Code.IMAGE_NOT_FOUND: _IMAGE,
    Code.IMAGE_PLATFORM_MISMATCH: rf"{_IMAGE}|{_PLACEMENT}",
    Code.IMAGE_PULL_DENIED: rf"{_IMAGE}|\.imagePullSecrets|\.serviceAccountName$",
    Code.IMAGE_PULL_FAILED: rf"{_IMAGE}|\.imagePullPolicy$",
    Code.INSUFFICIENT_RESOURCES: rf"{_RESOURCES}|{_PLACEMENT}",
    Code.INVALID_IMAGE_NAME: _IMAGE,
    Code.LIMIT_RANGE_VIOLATED: _RESOURCES,
    Code.LIVENESS_PROBE_FAILED: r"\.(liveness|startup)Probe\.|\]\.ports\[",
    Code.MISSING_SERVICE_ACCOUNT: r"\.serviceAccountName$",
    Code.NETWORK_POLICY_BLOCKS: r"\.labels\.",
    Code.NODE_SELECTOR_MISMATCH: _PLACEMENT,
    Code.OOM_KILLED: _MEMORY_LIMIT,
    Code.POD_AFFINITY_UNMET: _PLACEMENT,
    Code.POD_SECURITY_VIOLATED: r"\.securityContext\.|\.host[A-Z]",
    Code.QUOTA_EXCEEDED: _RESOURCES,
    Code.QUOTA_NEEDS_RESOURCES: _RESOURCES,
    Code.READINESS_GATE_UNMET: r"\.readinessGates",
    Code.READINESS_PROBE_FAILED: r"\.readinessProbe\.|\]\.ports\[",
    Code.SANDBOX_FAILED: r"\.runtimeClassName$|\.sysctls|\.annotations\..*cni",
    Code.SCHEDULER_ABSENT: r"\.schedulerName$",
    Code.SCHEDULING_GATED: r"\.schedulingGates",
    Code.STARTUP_PROBE_FAILED: r"\.startupProbe\.|\]\.ports\[",
    Code.TOPOLOGY_SPREAD_UNMET: _PLACEMENT,
    Code.UNSCHEDULABLE: rf"{_RESOURCES}|{_PLACEMENT}",
    Code.UNTOLERATED_TAINT: _PLACEMENT,
    Code.VOLUME_MOUNT_FAILED: _VOLUMES,
    Code.VOLUME_NODE_CONFLICT: rf"{_PLACEMENT}|{_VOLUMES}",
}
# These can come of a container that was added, which a comparison tells by its image alone.
_OF_ANY_CONTAINER = OUT_OF_ROOM | {
    Code.LIMIT_RANGE_VIOLATED,
    Code.MISSING_CONFIG_MAP,
    Code.MISSING_KEY,
    Code.MISSING_SECRET,
    Code.POD_SECURITY_VIOLATED,
    Code.QUOTA_NEEDS_RESOURCES,
}
_FAILING_CONTAINER = re.compile(r"\b[Cc]ontainer (\S+) of Pod ")
_CHANGED_CONTAINER = re.compile(r"[cC]ontainers\[([^\]]*)\]")
_OF_THE_REGISTRY = (Code.REGISTRY_UNREACHABLE, Code.IMAGE_PULL_RATE_LIMITED)


def words_of(cause: Candidate) -> str:
    """What the program or the cluster said of the fault."""
    return "\n".join(each.detail for each in (*cause.evidence, *cause.proof) if " ended: " not in each.detail)


def points_to(cause: Candidate, change: FieldChange, is_own: bool) -> bool:
    """A workload whose own fault it is not can only have been set to call the one that fails."""
    if not is_own:
        return isinstance(change.new, str) and is_named_in("\n".join(each.detail for each in cause.proof), change)
    if is_remedy(cause, [change]) or _is_of_another_container(cause, change):
        return False
    if change.path.endswith(".image") and cause.code in _OF_THE_REGISTRY:
        return str(change.old).partition("/")[0] != str(change.new).partition("/")[0]
    if change.path.endswith(".image") and change.old is None and cause.code in _OF_ANY_CONTAINER:
        return True
    if change.new == cause.culprit.name and cause.code.value.startswith("Missing"):
        return True
    if (pattern := _POINTS_TO.get(cause.code)) and re.search(pattern, change.path):
        return True
    # The summary of a missing object names it, and the setting that calls for it.
    return is_named_in(f"{words_of(cause)}\n{cause.summary if cause.code.value.startswith('Missing') else ''}", change)


def _is_of_another_container(cause: Candidate, change: FieldChange) -> bool:
    failing, changed = _FAILING_CONTAINER.search(cause.summary), _CHANGED_CONTAINER.search(change.path)
    return bool(failing and changed and failing[1] != changed[1])


def is_remedy(cause: Candidate, changes: Sequence[FieldChange]) -> bool:
    """Whether they only gave more of what ran out, or asked for less of it. Going back would make that worse."""

    def helps(change: FieldChange) -> bool:
        old, new = parse_quantity(change.old), parse_quantity(change.new)
        if ".resources." not in change.path or change.values != "shown":
            return False
        if cause.code is Code.OOM_KILLED:
            return not re.search(_MEMORY_LIMIT, change.path) or new is None or (old is not None and new > old)
        is_less = old is not None and (new is None or new < old)
        return is_less and cause.code in (Code.INSUFFICIENT_RESOURCES, Code.QUOTA_EXCEEDED)

    return bool(changes) and all(map(helps, changes))
