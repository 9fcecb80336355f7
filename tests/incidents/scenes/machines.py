"""Plays Cluster API, in either of its API versions. Times are minutes ago, and None means "not yet"."""

from tests.incidents.stage import MINUTE, annotated, owned_by
from tests.support import manifests

GROUP = "cluster.x-k8s.io"
_INFRASTRUCTURE = f"infrastructure.{GROUP}"
_MANAGER = "capi-controller-manager"
_CLUSTER = "prod-eu"
_TIMED_OUT = "Node failed to report startup in 10m0s"


def install(stage, version):
    """Returns the CRDs."""
    kinds = [(kind, GROUP) for kind in ("Cluster", "Machine", "MachineSet", "MachineHealthCheck")]
    return stage.install(*(manifests.crd(*each, (version,)) for each in [*kinds, ("AWSMachine", _INFRASTRUCTURE)]))


def _condition(type_, status, reason="", message="", minutes=0):
    return manifests.condition(type_, status, reason, message, -minutes * MINUTE)


class Fleet:
    def __init__(self, stage, version):
        self._stage, self._version, self._is_new = stage, version, version == "v1beta2"
        self._namespace = stage.namespace("fleet")

    def _manifest(self, kind, name, spec, labels=None, group=GROUP):
        labels = {f"{GROUP}/cluster-name": _CLUSTER, **(labels or {})}
        return manifests.manifest(f"{group}/{self._version}", kind, name, self._namespace, labels, spec=spec)

    def _add(self, obj, minutes, status):
        obj = self._stage.backdate(self._stage.add(obj, _MANAGER), minutes * MINUTE)
        return self._stage.api.patch_status(obj, {"observedGeneration": 1, **status}, _MANAGER)

    def _milestone(self, type_, minutes, old_reason, new_reason):
        if minutes is None:
            return _condition(type_, False, new_reason if self._is_new else old_reason, minutes=25)
        return _condition(type_, True, "Ready" if self._is_new else "", minutes=minutes)

    def cluster(self, infrastructure=50, control_plane=45, **spec):
        conditions = [
            self._milestone("Available" if self._is_new else "Ready", control_plane, "ScalingUp", "NotAvailable"),
            self._milestone("InfrastructureReady", infrastructure, "WaitingForInfrastructure", "NotReady"),
            self._milestone(
                "ControlPlaneInitialized", control_plane, "WaitingForControlPlaneProviderInitialized", "NotInitialized"
            ),
        ]
        return self._add(self._manifest("Cluster", _CLUSTER, spec), 60, {"conditions": conditions})

    def health_check(self, seconds=600, blocked=None, selector=None):
        """`blocked` is the reason and the message of RemediationAllowed=False."""
        old = {"nodeStartupTimeout": f"{seconds // 60}m0s", "maxUnhealthy": "40%"}
        new = {
            "checks": {"nodeStartupTimeoutSeconds": seconds},
            "remediation": {"triggerIf": {"unhealthyLessThanOrEqualTo": "40%"}},
        }
        selector = {"matchLabels": selector or {f"{GROUP}/cluster-name": _CLUSTER}}
        spec = {"clusterName": _CLUSTER, "selector": selector, **(new if self._is_new else old)}
        allowed = _condition("RemediationAllowed", not blocked, *(blocked or ()), minutes=20)
        status = {"expectedMachines": 5, "currentHealthy": 2 if blocked else 4, "conditions": [allowed]}
        return self._add(self._manifest("MachineHealthCheck", f"{_CLUSTER}-nodes", spec), 60, status)

    def machine(self, age=25, infrastructure=23, is_control_plane=False, timed_out=False, failure="", annotations=None):
        """`failure` is what its infrastructure provider reports."""
        name = f"{_CLUSTER}-{'control-plane' if is_control_plane else 'md-0-7c9f4'}-x2k8p"
        instance = self._instance(name, age, infrastructure, failure)
        place = {"apiGroup": _INFRASTRUCTURE} if self._is_new else {"apiVersion": instance["apiVersion"]}
        spec = {"clusterName": _CLUSTER, "infrastructureRef": {**place, "kind": "AWSMachine", "name": name}}
        machine = self._manifest("Machine", name, spec, {f"{GROUP}/control-plane": ""} if is_control_plane else {})
        owner = self._stage.add(self._manifest("MachineSet", f"{_CLUSTER}-md-0-7c9f4", {"clusterName": _CLUSTER}))
        conditions = [self._milestone("InfrastructureReady", infrastructure, "WaitingForInfrastructure", "NotReady")]
        if self._is_new:
            waiting = "Waiting for a Node with spec.providerID aws:///eu-west-1a/i-0f3a9c2e7b1d45a68 to exist"
            conditions.append(_condition("NodeHealthy", "Unknown", "InspectionFailed", waiting, age))
            conditions.append(_condition("Ready", "Unknown", "ReadyUnknown", f"* NodeHealthy: {waiting}", age))
        else:
            conditions.append(_condition("NodeHealthy", False, "NodeProvisioning", minutes=age))
            conditions.append({**conditions[0], "type": "Ready"})
        if timed_out:
            conditions.append(_condition("HealthCheckSucceeded", False, "NodeStartupTimeout", _TIMED_OUT, 1))
        status = {"phase": "Provisioning" if infrastructure is None else "Provisioned", "conditions": conditions}
        return self._add(owned_by(owner, annotated(machine, annotations)), age, status)

    def _instance(self, name, age, ready, failure):
        condition = {**_condition("Ready", False, "InstanceProvisionStarted", minutes=age), "severity": "Info"}
        if ready is not None:
            condition = _condition("Ready", True, minutes=ready)
        if failure:
            condition = {**_condition("Ready", False, "InstanceProvisionFailed", failure, age), "severity": "Error"}
        instance = self._manifest("AWSMachine", name, {"instanceType": "m6i.large"}, group=_INFRASTRUCTURE)
        return self._add(instance, age, {"ready": ready is not None, "conditions": [condition]})


def clock_started_late(stage):
    """The Machine is far older than the timeout, but the control plane came up only just now."""
    install(stage, "v1beta2")
    fleet = Fleet(stage, "v1beta2")
    fleet.cluster(control_plane=4)
    fleet.health_check()
    return fleet.machine()
