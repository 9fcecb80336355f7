"""The cause codes. They are a public interface: add to them, and rename none."""

from __future__ import annotations

from enum import Enum, IntEnum


class Code(str, Enum):
    CRASH_LOOP = "CrashLoop"
    CONTAINER_FAILED = "ContainerFailed"
    CONTAINER_EXITED = "ContainerExited"
    OOM_KILLED = "OOMKilled"
    LIVENESS_PROBE_FAILED = "LivenessProbeFailed"
    STARTUP_PROBE_FAILED = "StartupProbeFailed"
    READINESS_PROBE_FAILED = "ReadinessProbeFailed"
    READINESS_GATE_UNMET = "ReadinessGateUnmet"
    CONTAINER_CANNOT_START = "ContainerCannotStart"
    INIT_CONTAINER_RUNNING = "InitContainerRunning"
    SANDBOX_FAILED = "SandboxFailed"
    POD_STARTING = "PodStarting"

    IMAGE_NOT_FOUND = "ImageNotFound"
    IMAGE_PULL_DENIED = "ImagePullDenied"
    IMAGE_PULL_RATE_LIMITED = "ImagePullRateLimited"
    REGISTRY_UNREACHABLE = "RegistryUnreachable"
    IMAGE_PLATFORM_MISMATCH = "ImagePlatformMismatch"
    INVALID_IMAGE_NAME = "InvalidImageName"
    IMAGE_PULL_FAILED = "ImagePullFailed"

    MISSING_CONFIG_MAP = "MissingConfigMap"
    MISSING_SECRET = "MissingSecret"
    MISSING_KEY = "MissingKey"
    CONFIG_CHANGED = "ConfigChanged"
    MISSING_SERVICE_ACCOUNT = "MissingServiceAccount"
    MISSING_REFERENCE = "MissingReference"

    INSUFFICIENT_RESOURCES = "InsufficientResources"
    NODE_SELECTOR_MISMATCH = "NodeSelectorMismatch"
    UNTOLERATED_TAINT = "UntoleratedTaint"
    POD_AFFINITY_UNMET = "PodAffinityUnmet"
    TOPOLOGY_SPREAD_UNMET = "TopologySpreadUnmet"
    HOST_PORT_CONFLICT = "HostPortConflict"
    VOLUME_NODE_CONFLICT = "VolumeNodeConflict"
    SCHEDULING_GATED = "SchedulingGated"
    SCHEDULER_ABSENT = "SchedulerAbsent"
    UNSCHEDULABLE = "Unschedulable"

    EVICTED = "Evicted"
    PREEMPTED_BY_KUBELET = "PreemptedByKubelet"
    PREEMPTED_BY_SCHEDULER = "PreemptedByScheduler"
    REJECTED_BY_KUBELET = "RejectedByKubelet"
    DEADLINE_EXCEEDED = "DeadlineExceeded"

    NODE_UNREACHABLE = "NodeUnreachable"
    NODE_NOT_READY = "NodeNotReady"
    NODE_PRESSURE = "NodePressure"
    NODE_CORDONED = "NodeCordoned"

    MISSING_CLAIM = "MissingClaim"
    MISSING_STORAGE_CLASS = "MissingStorageClass"
    PROVISIONING_FAILED = "ProvisioningFailed"
    PROVISIONER_SILENT = "ProvisionerSilent"
    NO_MATCHING_VOLUME = "NoMatchingVolume"
    VOLUME_IN_USE = "VolumeInUse"
    VOLUME_ATTACH_FAILED = "VolumeAttachFailed"
    VOLUME_MOUNT_FAILED = "VolumeMountFailed"

    QUOTA_EXCEEDED = "QuotaExceeded"
    QUOTA_NEEDS_RESOURCES = "QuotaNeedsResources"
    LIMIT_RANGE_VIOLATED = "LimitRangeViolated"
    POD_SECURITY_VIOLATED = "PodSecurityViolated"
    ADMISSION_DENIED = "AdmissionDenied"
    WEBHOOK_FAILED = "WebhookFailed"
    CREATE_FAILED = "CreateFailed"

    ROLLOUT_PAUSED = "RolloutPaused"
    STUCK_ON_OLD_REVISION = "StuckOnOldRevision"
    SCALED_TO_ZERO = "ScaledToZero"
    SUSPENDED = "Suspended"
    JOB_FAILED = "JobFailed"
    JOB_RUNNING = "JobRunning"
    JOB_HELD_BY_SIDECAR = "JobHeldBySidecar"

    MISSING_SERVICE = "MissingService"
    SELECTOR_MATCHES_NOTHING = "SelectorMatchesNothing"
    NO_ENDPOINTS = "NoEndpoints"
    PORT_MISMATCH = "PortMismatch"
    LOAD_BALANCER_PENDING = "LoadBalancerPending"
    ROUTE_REJECTED = "RouteRejected"

    MISSING_RESOURCE_REQUEST = "MissingResourceRequest"
    METRICS_UNAVAILABLE = "MetricsUnavailable"
    DISRUPTION_BLOCKED = "DisruptionBlocked"

    CRD_NOT_ESTABLISHED = "CRDNotEstablished"
    CRD_NAME_CONFLICT = "CRDNameConflict"
    CRD_NOT_SERVED = "CRDNotServed"
    CONVERSION_WEBHOOK_FAILED = "ConversionWebhookFailed"
    API_SERVICE_UNAVAILABLE = "APIServiceUnavailable"

    DELETING = "Deleting"
    FINALIZER_PENDING = "FinalizerPending"
    CLAIM_IN_USE = "ClaimInUse"
    OWNER_GONE = "OwnerGone"

    LEASE_RENEWAL = "LeaseRenewal"
    LEASE_HELD_ELSEWHERE = "LeaseHeldElsewhere"
    SPEC_CHANGE_APPLYING = "SpecChangeApplying"
    DRIFT = "Drift"

    MACHINE_CLOCK_NOT_STARTED = "MachineClockNotStarted"
    MACHINE_AWAITING_NODE = "MachineAwaitingNode"
    MACHINE_STARTUP_TIMED_OUT = "MachineStartupTimedOut"

    NOT_RECONCILED = "NotReconciled"
    DEPENDENCY_CYCLE = "DependencyCycle"
    REPORTED_ERROR = "ReportedError"
    IN_PROGRESS = "InProgress"
    ACCESS_FORBIDDEN = "AccessForbidden"
    NETWORK_POLICY_BLOCKS = "NetworkPolicyBlocks"
    DNS_MISCONFIGURED = "DNSMisconfigured"
    NODE_CLOCK_SKEWED = "NodeClockSkewed"
    CONTAINER_PORT_CONFLICT = "ContainerPortConflict"
    FREQUENT_RESTARTS = "FrequentRestarts"
    DEVICE_UNAVAILABLE = "DeviceUnavailable"
    UNDETERMINED = "Undetermined"
    MISSING = "Missing"


class Severity(IntEnum):
    NOTE = 0
    """Nothing is wrong. It is shown as a note."""
    VAGUE = 1
    """The evidence ran out."""
    SUSPECT = 2
    """It looks wrong, and nothing shows yet that it does harm."""
    DELAY = 3
    """It should pass by itself."""
    CHOICE = 4
    """Someone asked for it, as with a pause."""
    FAULT = 5
