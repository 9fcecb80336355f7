"""From a symptom to the component or object that knows why."""

import pytest

from tests.causes.scenes import (
    ago,
    app,
    check,
    condition,
    custom,
    event,
    explain,
    looping,
    make,
    node,
    pending,
    pod,
    service,
    workload,
)

FULL = "0/1 nodes are available: 1 Insufficient cpu."


def unplaced(reason, message, reporter="cluster-autoscaler", first=2):
    pod = pending(FULL, container={"resources": {"requests": {"cpu": "2"}}})
    said = event(pod, reason, message, first=first) | {"source": {"component": reporter}}
    return [pod, node(), said]


def test_the_autoscalers_reason_for_adding_no_node():
    objects = unplaced("NotTriggerScaleUp", "pod didn't trigger scale-up: 1 max node group size reached")
    check(objects, "InsufficientResources", "Pod/web", "max node group size reached")


def test_an_autoscaler_that_backs_off_leads_to_the_clouds_reason():
    objects = unplaced("NotTriggerScaleUp", "pod didn't trigger scale-up: 1 in backoff after failed scale-up")
    failure = event(objects[0], "FailedScaleUp", "Node scale up failed: quota exceeded", last=9)
    check([*objects, failure], "InsufficientResources", "Pod/web", "quota exceeded")


@pytest.mark.parametrize(("is_other_ready", "culprit"), [(False, "NodePool"), (True, "Pod")])
def test_node_pools_are_blamed_only_if_none_is_ready(is_other_ready, culprit):
    states = {"a": False, "b": is_other_ready}
    pools = [
        custom("NodePool", name, condition("Ready", state, "" if state else "ValidationFailed"), api="karpenter.sh/v1")
        for name, state in states.items()
    ]
    assert explain(*unplaced("", "")[:2], *pools).causes[0].object.kind == culprit


@pytest.mark.parametrize(("age", "culprit"), [(12, "NodeClaim"), (1, "Pod")])
def test_a_node_claim_that_does_not_register(age, culprit):
    steps = condition("Launched", True), condition("Registered", "Unknown", "NodeNotFound", "not registered")
    node_claim = custom("NodeClaim", "a-1", *steps, api="karpenter.sh/v1", age=age)
    objects = unplaced("Nominated", "Pod should schedule on: nodeclaim/a-1", "karpenter")
    assert explain(*objects, node_claim).causes[0].object.kind == culprit


def test_karpenters_reason_for_adding_no_node():
    message = 'Failed to schedule pod, all available instance types exceed limits for nodepool "general"'
    check(unplaced("FailedScheduling", message, "karpenter"), "InsufficientResources", "Pod/web", "exceed limits")


@pytest.mark.parametrize(("minutes", "needs_someone"), [(2, False), (40, True)])
def test_a_node_that_is_on_its_way(minutes, needs_someone):
    objects = unplaced("TriggeredScaleUp", "pod triggered scale-up: [{pool 1->2 (max: 5)}]", first=minutes)
    assert check(objects, "InsufficientResources", "Pod/web").failing == needs_someone


@pytest.mark.parametrize(
    "reason", ["1 node(s) exceed max volume count", "1 cannot allocate all claims", "1 node(s) had no licence"]
)
def test_a_reason_that_cannot_be_checked_is_quoted_and_no_control_plane_taint_is_blamed(reason):
    message = f"0/2 nodes are available: {reason}, 1 node(s) had untolerated taint(s)."
    taint = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
    cause = check([pending(message), node(), node("cp", spec={"taints": [taint]})], "Unschedulable", "Pod/web", reason)
    assert "taint" not in cause.summary


def claim(**spec):
    asked = {"storageClassName": "", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "5Gi"}}}
    return make("PersistentVolumeClaim", "data", spec=asked | spec, status={"phase": "Pending"})


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"resources": {"requests": {"storage": "50Gi"}}}, "less than 50Gi"),
        ({"accessModes": ["ReadWriteMany"]}, "lacks access mode ReadWriteMany"),
        ({"selector": {"matchLabels": {"tier": "fast"}}}, "selector tier=fast"),
        ({"volumeMode": "Block"}, "volumeMode Filesystem"),
    ],
    ids=["size", "mode", "selector", "block"],
)
def test_why_a_volume_does_not_fit_a_claim(spec, words):
    offered = {"capacity": {"storage": "10Gi"}, "accessModes": ["ReadWriteOnce"]}
    volume = make("PersistentVolume", "disk", spec=offered, status={"phase": "Available"})
    check([claim(**spec), volume], "NoMatchingVolume", "PersistentVolumeClaim/data", words)


def test_a_claim_for_one_pod_names_the_pod_that_has_it():
    spec = {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}
    held = claim(accessModes=["ReadWriteOncePod"]) | {"status": {"phase": "Bound"}}
    waiting = pending("0/1 nodes are available: 1 node(s) has a ReadWriteOncePod claim in use.", spec=spec)
    check([waiting, held, pod(name="debug", spec=spec)], "Unschedulable", "Pod/web", "in use by pod debug")


@pytest.mark.parametrize(("last", "codes"), [("BackoffLimitExceeded", ["JobFailed"]), ("Completed", ["ReportedError"])])
def test_the_events_of_a_run_whose_job_was_not_kept(last, codes):
    status = {"lastScheduleTime": ago(20), "lastSuccessfulTime": ago(900)}
    ending = event(make("Job", "sweep-291"), last, "ended", type_="Normal" if last == "Completed" else "Warning")
    cron_job = make("CronJob", "sweep", age=2000, spec={"schedule": "0 * * * *"}, status=status)
    assert [each.code for each in explain(cron_job, ending).causes] == codes


def test_a_migrated_claim_waits_for_the_driver_that_its_annotation_names():
    asked = claim(storageClassName="gp2")
    asked["metadata"]["annotations"] = {"volume.kubernetes.io/storage-provisioner": "ebs.csi.aws.com"}
    objects = [asked, make("StorageClass", "gp2", provisioner="kubernetes.io/aws-ebs")]
    check(objects, "ProvisionerSilent", "PersistentVolumeClaim/data", "ebs.csi.aws.com")


@pytest.mark.parametrize(("template_class", "is_advised"), [("fast", False), ("standard", True)])
def test_a_claim_is_not_to_be_deleted_while_its_template_would_bring_it_back(template_class, is_advised):
    owner = workload("StatefulSet", spec={"volumeClaimTemplates": [{"spec": {"storageClassName": template_class}}]})
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    objects = [claim(storageClassName="fast"), make("StorageClass", "standard"), owner]
    cause = explain(*objects, pending("", owner=owner, spec={"volumes": volumes})).causes[0]
    assert any(step.startswith("kubectl -n shop delete") for step in cause.next) == is_advised


def test_an_autoscaler_leads_to_why_its_metrics_server_fails():
    status = {"conditions": [condition("ScalingActive", False, "FailedGetResourceMetric", "unable to fetch metrics")]}
    target = {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}}
    spec = {"group": "metrics.k8s.io", "service": {"namespace": "shop", "name": "metrics"}}
    down = {"conditions": [condition("Available", False, "MissingEndpoints")]}
    objects = [make("HorizontalPodAutoscaler", "web", spec=target, status=status), *app("web"), service("metrics")]
    objects += [make("APIService", "v1beta1.metrics.k8s.io", spec=spec, status=down), *app("metrics", looping(1))]
    check(objects, "CrashLoop", "Pod/metrics-1-a", "gets no metrics")


@pytest.mark.parametrize(("cluster", "culprits"), [("prod", ["m1"]), ("test", [])])
def test_a_health_check_leads_to_its_own_clusters_machines(cluster, culprits):
    api, selector = "cluster.x-k8s.io/v1beta1", {"matchLabels": {"pool": "a"}}
    counts = {"expectedMachines": 1, "currentHealthy": 0}
    spec = {"clusterName": "prod", "selector": selector}
    allowed = condition("RemediationAllowed", True)
    health_check = custom("MachineHealthCheck", "a", allowed, api=api, spec=spec, status=counts)
    broken = condition("Ready", False, "InstanceProvisionFailed", "no capacity")
    machine = custom("Machine", "m1", broken, api=api, labels={"pool": "a"}, spec={"clusterName": cluster})
    causes = explain(health_check, machine).causes
    assert [each.object.name for each in causes if each.object.kind == "Machine"] == culprits
