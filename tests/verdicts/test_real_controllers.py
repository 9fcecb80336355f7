"""Verdicts on what Kubernetes' own controllers write."""

import pytest

from kubectl_ready.model.kinds import Catalog
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import local_now
from kubectl_ready.verdicts.judge import Judge
from tests.support import manifests
from tests.support.manifests import manifest
from tests.support.waiting import eventually

JUDGE = Judge(Catalog([]))
NEW_IMAGE = {"spec": {"template": {"spec": manifests.pod_spec("registry.invalid/app:2")}}}


@pytest.fixture
def becomes(api):
    def wait(obj, wanted):
        def check():
            verdict = JUDGE.verdict(KubeObject(api.get(obj)), local_now())
            assert f"{verdict.state} {verdict.reason}" == wanted
            return verdict

        return eventually(check)

    return wait


def test_a_deployment_through_its_life(api, namespace, kubelet, becomes):
    kubelet.add_node()
    web = api.create(manifests.deployment("web", namespace))
    (pod,) = kubelet.pods(namespace)
    assert becomes(web, "Progressing PodsNotReady").counts == (0, 1)
    kubelet.run(pod)
    assert becomes(web, "Ready Available").since is not None
    api.patch(web, NEW_IMAGE)
    becomes(web, "Progressing RollingOut")
    api.patch(web, {"spec": {"progressDeadlineSeconds": 1}})
    assert becomes(web, "Failing ProgressDeadlineExceeded").final
    api.patch(web, {"spec": {"replicas": 0}})
    becomes(web, "Ready ScaledToZero")


def test_a_stateful_set_stops_at_its_partition(api, namespace, kubelet, becomes):
    kubelet.add_node()
    kubelet.manage(namespace)
    spec = manifests.deployment("db", namespace, replicas=2)["spec"]
    spec["updateStrategy"] = {"rollingUpdate": {"partition": 1}}
    db = api.create(manifest("apps/v1", "StatefulSet", "db", namespace, spec=spec))
    becomes(db, "Ready Available")
    api.patch(db, NEW_IMAGE)
    becomes(db, "Ready Partitioned")


@pytest.mark.parametrize(("exit_code", "outcome"), [(0, "Ready Complete"), (1, "Failing BackoffLimitExceeded")])
def test_a_job(api, namespace, kubelet, becomes, exit_code, outcome):
    kubelet.add_node()
    spec = {"backoffLimit": 0, "template": {"spec": manifests.pod_spec(restartPolicy="Never")}}
    job = api.create(manifest("batch/v1", "Job", "once", namespace, spec=spec))
    becomes(job, "Progressing Running")
    kubelet.finish(kubelet.pods(namespace)[0], exit_code)
    assert becomes(job, outcome).final == bool(exit_code)


def test_a_budget_for_an_absent_workload(api, namespace, becomes):
    budget = {"minAvailable": 1, "selector": {"matchLabels": {"app": "web"}}}
    pdb = api.create(manifest("policy/v1", "PodDisruptionBudget", "web", namespace, spec=budget))
    assert JUDGE.verdict(KubeObject(pdb), local_now()).stale
    becomes(pdb, "Progressing InsufficientPods")


@pytest.mark.parametrize(
    ("api_version", "kind"),
    [
        ("flowcontrol.apiserver.k8s.io/v1", "FlowSchema"),
        ("flowcontrol.apiserver.k8s.io/v1", "PriorityLevelConfiguration"),
        ("apiregistration.k8s.io/v1", "APIService"),
        ("networking.k8s.io/v1", "ServiceCIDR"),
    ],
)
def test_what_a_cluster_starts_with_is_ready(api, api_version, kind):
    def states():
        own = [raw for raw in api.list(api_version, kind) if not raw["spec"].get("service")]
        return {JUDGE.verdict(KubeObject(raw), local_now()).state for raw in own}

    eventually(lambda: states() == {"Ready"})
