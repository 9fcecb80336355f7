"""`wait` with --release and -k."""

import contextlib
import json

import pytest

from tests.support import manifests
from tests.support.commands import Command
from tests.support.tools import program
from tests.support.waiting import eventually
from tests.waiting.widgets import documents, names, outcome


@pytest.fixture
def helm(kubeconfig):
    with contextlib.closing(Command([program("helm", "kubernetes-helm")], {"KUBECONFIG": kubeconfig})) as command:
        yield command


def test_a_release_that_helm_rolls_back_is_no_success(ready, helm, kubelet, namespace, tmp_path):
    job = {"spec": {"template": {"spec": manifests.pod_spec(restartPolicy="Never")}}}
    cron = manifests.manifest("batch/v1", "CronJob", "nightly", spec={"schedule": "0 3 * * *", "jobTemplate": job})
    cron["spec"]["suspend"] = True
    (tmp_path / "templates").mkdir()
    (tmp_path / "Chart.yaml").write_text("apiVersion: v2\nname: app\nversion: 1.0.0\n")
    web = manifests.deployment("web", None, image="registry.invalid/app:{{ .Values.tag }}")
    (tmp_path / "templates" / "all.yaml").write_text(documents(web, cron))
    kubelet.add_node()
    kubelet.manage(namespace, lambda pod: kubelet.run(pod, pod["spec"]["containers"][0]["image"].endswith(":good")))
    helm("install", "shop", tmp_path, "--set=tag=good", exit_code=0)
    assert names(outcome(ready("wait", "--release=shop", "-o", "json"), 0)["idle"]) == ["nightly"]

    helm("upgrade", "shop", tmp_path, "--set=tag=bad", exit_code=0)
    waiting = ready.start("wait", "--release=shop", "--save", tmp_path / "incident.json")
    waiting.wait_for("web is Progressing")
    helm("rollback", "shop", "1", exit_code=0)
    done = waiting.finish()
    assert done.returncode == 1
    assert "web was rolled back" in done.stdout
    assert "replaced it with revision 3" in " ".join(done.stdout.split())
    assert "Deployment" in {each["kind"] for each in json.loads((tmp_path / "incident.json").read_text())["items"]}

    # Here the objects are first seen after the rollback, when they are all Ready again.
    upgrade = helm.start("upgrade", "shop", tmp_path, "--set=tag=worse", "--atomic", "--timeout=8s")
    eventually(lambda: "pending-upgrade" in helm("status", "shop").stdout)
    done = ready("wait", "--release=shop", exit_code=1)
    assert "Waiting for Helm: revision 4" in done.stderr
    assert "Revision 4 of Helm release" in done.stdout
    assert upgrade.finish().returncode == 1


def test_a_kustomization(ready, widgets, namespace, tmp_path):
    (tmp_path / "widget.yaml").write_text(documents(widgets.manifest("a")))
    (tmp_path / "kustomization.yaml").write_text("namePrefix: dev-\nresources: [widget.yaml]\n")
    waiting = ready.start("wait", "-k", tmp_path)
    waiting.wait_for("dev-a is Missing")
    widgets.add("dev-a")
    assert waiting.finish().returncode == 0
