"""The test control plane does what other tests count on."""

import subprocess
import sys
from pathlib import Path

from tests.support import manifests
from tests.support.waiting import eventually


def test_a_deployment_becomes_available_on_a_played_node(api, namespace, kubelet, kubectl):
    kubelet.add_node()
    kubelet.manage(namespace)
    web = api.create(manifests.deployment("web", namespace, replicas=2))
    eventually(lambda: api.get(web)["status"].get("availableReplicas") == 2)
    assert "2/2" in kubectl("get", "deploy", "web", exit_code=0).stdout


def test_kubectl_reads_played_failures_as_real_ones(api, namespace, kubelet, kubectl):
    node = kubelet.add_node()["metadata"]["name"]
    crashing, pulling, done = (api.create(manifests.pod(name, namespace, nodeName=node)) for name in "abc")
    kubelet.crash_loop(crashing)
    kubelet.wait(pulling, "ImagePullBackOff")
    kubelet.finish(done)
    kubelet.post_event(crashing, "BackOff", "Back-off restarting", container="app")
    rows = kubectl("get", "pods", "--no-headers").stdout.splitlines()
    assert [row.split()[2] for row in rows] == ["CrashLoopBackOff", "ImagePullBackOff", "Completed"]
    assert "Back-off restarting" in kubectl("describe", "pod", "a").stdout


def test_a_user_has_only_the_given_role_and_is_audited(cluster, namespace, kubectl, make_crd):
    make_crd()
    viewer = cluster.add_user("view", namespace=namespace)
    kubectl("--kubeconfig", viewer, "get", "pods", exit_code=0)
    kubectl("--kubeconfig", viewer, "get", "nodes", exit_code=1)
    assert cluster.requests("kubectl")[-1]["objectRef"]["resource"] == "nodes"


def test_a_child_does_not_outlive_a_killed_test_run():
    script = (
        "import os; from tests.support.processes import Child\n"
        "print(Child(['sleep', '600']).process.pid, flush=True); os.kill(os.getpid(), 9)"
    )
    # The child shares the pipe, so the output ends only when the child has.
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, timeout=60
    )
    assert done.stdout.strip().isdigit()
    assert done.returncode == -9
