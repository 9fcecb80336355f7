"""Faults that no owner or selector leads to."""

import pytest

from tests.causes.scenes import (
    ago,
    check,
    condition,
    custom,
    deployed,
    event,
    looping,
    make,
    node,
    pending,
    pod,
    running,
    waiting,
    workload,
)

BROKEN = condition("Ready", False, "AuthFailed", "login refused")
WAITING = condition("Ready", False, "Waiting", "waiting for 1 of 2 dependencies")
SYSTEM = {"meta": {"namespace": "kube-system"}}


def test_a_failed_lookup_leads_to_cluster_dns_only_if_that_is_down():
    web = pod(looping(1, message="fatal: lookup db on 10.96.0.10:53: read udp: connection refused"))
    service = make("Service", "kube-dns", spec={"selector": {"app": "dns"}}, **SYSTEM)
    check([web, service, pod(looping(1), "dns-a", **SYSTEM)], "CrashLoop", "Pod/dns-a")
    check([web, service, pod(name="dns-a", **SYSTEM)], "CrashLoop", "Pod/web")


def test_an_uninitialized_node_leads_to_the_cloud_controller():
    taints = [{"key": "node.cloudprovider.kubernetes.io/uninitialized", "effect": "NoSchedule"}]
    objects = [pending("0/1 nodes are available: 1 node(s) had untolerated taint(s)."), node(spec={"taints": taints})]
    check(objects, "UntoleratedTaint", "Pod/web")
    off = workload("Deployment", "x-cloud-controller-manager", replicas=0)
    check([*objects, off], "ScaledToZero", "Deployment/x-cloud-controller-manager")


def test_pod_affinity_leads_to_the_partner_that_has_no_pods():
    term = {"topologyKey": "host", "labelSelector": {"matchLabels": {"app": "cache"}}}
    spec = {"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}}
    web = pending("0/1 nodes are available: 1 node(s) didn't match pod affinity rules.", spec=spec)
    check([web, workload("Deployment", "cache", replicas=0)], "ScaledToZero", "Deployment/cache")


def test_a_silent_load_balancer_leads_to_its_controller():
    service = make("Service", "web", spec={"type": "LoadBalancer", "loadBalancerClass": "lb.test/nlb"})
    controller = workload("Deployment", "x-load-balancer-controller", replicas=0)
    check([service, controller], "ScaledToZero", "Deployment/x-load-balancer-controller")


def test_a_claim_leads_to_the_snapshot_that_it_restores():
    source = {"apiGroup": "db.acme.test", "kind": "Snapshot", "name": "nightly"}
    claim = make("PersistentVolumeClaim", "data", spec={"storageClassName": "c", "dataSource": source})
    objects = [claim, event(claim, "ProvisioningFailed", "not ready"), custom("Snapshot", "nightly", BROKEN)]
    check(objects, "ReportedError", "Snapshot/nightly")


def test_a_volume_that_does_not_detach():
    web, spec = pod(waiting("ContainerCreating")), {"nodeName": "gone", "source": {"persistentVolumeName": "pv"}}
    status = {"detachError": {"message": "timed out"}}
    attachment = make(
        "VolumeAttachment", "a", api="storage.k8s.io/v1", meta={"namespace": None}, spec=spec, status=status
    )
    failure = event(web, "FailedAttachVolume", 'Multi-Attach error for volume "pv"')
    check([web, failure, attachment], "VolumeInUse", "Pod/web", "node gone", "detach fails: timed out")


def test_an_untrusted_webhook_leads_to_its_certificate():
    message = 'failed calling webhook "p.test": Post "https://p.shop.svc": x509: certificate has expired'
    refused = workload(status={"conditions": [condition("ReplicaFailure", True, "FailedCreate", message)]})
    meta = {"annotations": {"cert-manager.io/inject-ca-from": "shop/serving"}}
    configuration = make("ValidatingWebhookConfiguration", "p", meta=meta, webhooks=[{"name": "p.test"}])
    certificate = custom("Certificate", "serving", BROKEN, api="cert-manager.io/v1")
    check([refused, configuration, certificate], "ReportedError", "Certificate/serving", "webhook p.test")


def test_a_queued_job_leads_to_why_it_is_not_admitted():
    job = make("Job", "train", spec={"suspend": True}, status={"conditions": [condition("Suspended", True)]})
    check([job, custom("Ticket", "t", BROKEN, owner=job)], "ReportedError", "Ticket/t", state="Suspended")


def test_a_drain_that_a_budget_blocks():
    refusal = "Pod shop/web: cannot evict pod. The disruption budget web needs 1 healthy pods"
    meta = {"deletionTimestamp": ago(30), "finalizers": ["acme.test/drain"]}
    host = custom("Host", "h", condition("Ready", False, "Draining", refusal), meta=meta)
    status = {"currentHealthy": 1, "desiredHealthy": 1, "expectedPods": 1, "observedGeneration": 1}
    budget = make("PodDisruptionBudget", "web", spec={"minAvailable": 1}, status=status)
    check([host, budget], "DisruptionBlocked", "PodDisruptionBudget/web", state="Terminating")


def test_references_that_are_wrapped_or_are_plain_strings():
    objects = [
        custom("Tenant", "t", WAITING, spec={"database": "shop/main", "plan": "gold"}),
        custom("Database", "main", WAITING, spec={"serverRef": {"from": {"name": "eu"}}}),
        custom("DatabaseServer", "eu", status={"phase": "Failed", "validationErrors": ["no such region"]}),
    ]
    check(objects, "ReportedError", "DatabaseServer/eu", "no such region")


def test_a_failing_dependency_outranks_the_readiness_probe_that_it_fails():
    panel = custom("Panel", "p", WAITING, spec={"storeRef": {"name": "s"}})
    *workloads, web = deployed(running(), owner=panel)
    objects = [panel, *workloads, web, event(web, "Unhealthy", "Readiness probe failed: 503")]
    assert check([*objects, custom("Store", "s", BROKEN)], "ReportedError", "Store/s").confidence == "inferred"


def test_a_backup_that_failed_long_ago_is_not_blamed_for_todays_work():
    cluster = custom("Cluster", "c", condition("Ready", False, "Creating", since=1))
    backup = custom("Backup", "b", status={"phase": "Failed"}, owner=cluster, age=9000)
    check([cluster, backup], "InProgress", "Cluster/c", state="Progressing")


def test_pods_that_only_a_label_ties_to_a_resource():
    queue = custom("Queue", "q", condition("Ready", False, "Fatal", "Pod is not starting"))
    pod_set = custom("PodSet", "q-pool", api="core.acme.test/v1")

    def member(kind):
        return pod(looping(1), "q-0", owner=pod_set, labels={"acme.test/cluster": "q", "acme.test/kind": kind})

    check([queue, pod_set, member("Queue")], "CrashLoop", "Pod/q-0")
    check([queue, pod_set, member("Bridge")], "ReportedError", "Queue/q")


@pytest.mark.parametrize(
    ("name", "node_spec", "hint"),
    [
        ("csi-smb-node", {"taints": [{"key": "db", "effect": "NoSchedule"}]}, "tolerate the node's taint db:"),
        ("csi-nfs-node", {"taints": [{"key": "db", "effect": "NoSchedule"}]}, ""),
        ("csi-smb-node", {"unschedulable": True}, ""),
    ],
)
def test_a_storage_driver_that_leaves_the_node_out(name, node_spec, hint):
    web, plugin = pod(waiting("ContainerCreating")), workload("DaemonSet", name)
    failure = event(web, "FailedMount", "driver name smb.csi.k8s.io not found in the list of registered CSI drivers")
    objects = [web, failure, node(spec=node_spec), plugin, pod(name="csi-a", owner=plugin, node="n2")]
    cause = check(objects, "VolumeMountFailed", "Pod/web", hint)
    assert (name in cause.summary) == bool(hint)


def test_a_secret_that_was_made_in_another_namespace():
    web = pod(waiting("CreateContainerConfigError", 'secret "tls" not found'))
    objects = [web, make("Secret", "other"), make("Secret", "tls", **SYSTEM)]
    check(objects, "MissingSecret", "Secret/tls", "One of that name is in namespace kube-system")
