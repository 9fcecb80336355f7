"""--release, on what real Helm leaves in a cluster and on snapshots."""

import contextlib
import json

import pytest

from tests.causes.scenes import NOW, condition, make, pod, workload
from tests.support import manifests
from tests.support.commands import Command
from tests.support.tools import program
from tests.support.waiting import eventually


def rows(done):
    return [
        (item["object"]["kind"], item["object"]["name"], item["state"]) for item in json.loads(done.stdout)["items"]
    ]


@pytest.fixture
def helm(kubeconfig):
    with contextlib.closing(Command([program("helm", "kubernetes-helm")], {"KUBECONFIG": kubeconfig})) as command:
        yield command


@pytest.fixture
def chart(tmp_path):
    """A Deployment, a ConfigMap, and a hook before each upgrade that has no labels."""
    hook = manifests.manifest("batch/v1", "Job", "{{ .Release.Name }}-migrate")
    hook["metadata"]["annotations"] = {"helm.sh/hook": "pre-upgrade"}
    hook["spec"] = {"backoffLimit": 0, "template": {"spec": manifests.pod_spec(restartPolicy="Never")}}
    objects = [
        manifests.deployment("{{ .Release.Name }}", None),
        manifests.manifest("v1", "ConfigMap", "{{ .Release.Name }}", data={"mode": "fast"}),
        hook,
    ]
    folder = tmp_path / "chart"
    (folder / "templates").mkdir(parents=True)
    (folder / "Chart.yaml").write_text("apiVersion: v2\nname: app\nversion: 1.0.0\n")
    for obj in objects:
        (folder / "templates" / f"{obj['kind']}.yaml").write_text(json.dumps(obj))
    return folder


def test_a_release_through_a_failed_upgrade_and_back(api, namespace, kubelet, helm, chart, cluster, ready, tmp_path):
    with_kubectl = {"PATH": f"{cluster.binaries['kubectl'].parent}:{ready.environment()['PATH']}"}
    kubelet.add_node()
    for name in ("shop", "shop-db"):
        helm("install", name, chart, exit_code=0)
        kubelet.run(kubelet.pods(namespace, f"app={name}")[0])
    ready("wait", "--release", "shop", "--timeout", "30s", exit_code=0)
    healthy = [("Deployment", "shop", "Ready"), ("ConfigMap", "shop", "Ready"), ("Release", "shop", "Ready")]
    assert rows(ready("get", "--release", "shop", "-o", "json", exit_code=0)) == healthy
    assert "Deployment" in ready("history", "--release", "shop", exit_code=0).stdout
    assert ready("__complete", "get", "--release", "", env=with_kubectl).stdout.split() == ["shop", "shop-db", ":4"]
    assert 'did you mean "shop"?' in ready("get", "--release", "shpo", exit_code=2).stderr
    assert namespace in ready("get", "--release", "shop", "-n", "default", exit_code=2).stderr

    upgrade = helm.start("upgrade", "shop", chart)
    migration = kubelet.pods(namespace, "job-name=shop-migrate")[0]
    assert ("Release", "shop", "Progressing") in rows(ready("get", "--release", "shop", "-o", "json"))
    gate = ready.start("wait", "--release", "shop", "--timeout", "60s")
    kubelet.finish(migration, exit_code=1)
    assert upgrade.finish().returncode == 1
    assert gate.finish().returncode == 1
    saved = tmp_path / "saved.yaml"
    explained = ready("explain", "--release", "shop", "-o", "json", "--save", saved, exit_code=1)
    assert rows(explained) == [("Job", "shop-migrate", "Failing"), *healthy[:2], ("Release", "shop", "Failing")]
    assert rows(ready("explain", "--from", saved, "-o", "json", exit_code=1)) == rows(explained)
    assert "revision 2 of Helm release" in ready("get", "--release", "shop", "-o", "wide").stdout
    ready("explain", "--release", "shop-db", exit_code=0)

    helm("rollback", "shop", "1", exit_code=0)
    after = eventually(lambda: (done := ready("explain", "--release", "shop")).returncode == 0 and done)
    assert "failed hook" in after.stderr


def secret(revision, status, name="shop"):
    labels = {"owner": "helm", "name": name, "version": str(revision), "status": status}
    return make("Secret", f"sh.helm.release.v1.{name}.v{revision}", labels=labels, data={"release": "UEFZTE9BRA=="})


def installed(obj, name="shop", namespace="shop"):
    obj["metadata"]["annotations"] = {"meta.helm.sh/release-name": name, "meta.helm.sh/release-namespace": namespace}
    return obj


def failed_hook(name, **labels):
    status = {"failed": 1, "conditions": [condition("Failed", True, "BackoffLimitExceeded")]}
    return make("Job", name, labels=labels, meta={"annotations": {"helm.sh/hook": "pre-upgrade"}}, status=status)


@pytest.fixture
def on(cli):
    def run(objects, *words, **options):
        text = json.dumps({"kind": "List", "items": objects})
        return cli(*words, "--from", "-", "--now", NOW.isoformat(), input=text, **options)

    return run


def test_what_belongs_to_a_release(on):
    instance = {"app.kubernetes.io/instance": "shop", "app.kubernetes.io/managed-by": "Helm"}
    config = installed(make("ConfigMap", "settings"))
    objects = [
        config,
        installed(make("ConfigMap", "elsewhere", meta={"namespace": "monitoring"})),
        make("ConfigMap", "templated", labels=instance),
        failed_hook("migrate", release="shop"),
        failed_hook("shop-seed"),
        # These look like members and are not.
        failed_hook("shop-db-migrate"),
        installed(make("ConfigMap", "of-subchart", labels=instance), "shop-db"),
        make("Endpoints", "copied", labels=instance),
        make("PersistentVolumeClaim", "data-shop-3", labels=instance),
        pod(name="made", owner=config, labels=instance),
        make("ConfigMap", "by-hand", labels={"app.kubernetes.io/instance": "shop"}),
    ]
    names = on(objects, "get", "--release", "shop", "-o", "jsonpath={.items[*].metadata.name}", exit_code=0).stdout
    assert names.split() == ["migrate", "shop-seed", "settings", "elsewhere", "templated"]
    assert on(objects, "get", "pods", "--release", "shop", "-o", "name", exit_code=0).stdout == "pod/made\n"
    assert "no object of Helm release" in on(objects, "get", "sts", "--release", "shop", exit_code=2).stderr


@pytest.mark.parametrize(("status", "state"), [("failed", "Failing"), ("pending-upgrade", "Failing")])
def test_ready_objects_do_not_clear_a_release_that_helm_did_not_finish(on, status, state):
    objects = [installed(make("ConfigMap", "settings")), secret(10, status), secret(9, "deployed")]
    done = on(objects, "explain", "--release", "shop", "-o", "json", exit_code=1)
    assert rows(done)[0] == ("Release", "shop", state)
    text = on(objects, "explain", "--release", "shop", exit_code=1).stdout
    assert "Revision 10" in text
    assert "UEFZTE9BRA" not in text + done.stdout


def test_a_release_with_no_objects_is_not_a_question_about_everything(on):
    objects = [secret(1, "failed"), workload("Deployment", ready=0)]
    for command in ("get", "explain"):
        assert rows(on(objects, command, "--release", "shop", "-o", "json")) == [("Release", "shop", "Failing")]


def test_a_name_in_two_namespaces_needs_one_to_be_chosen(on):
    objects = [installed(make("ConfigMap", "c", meta={"namespace": each}), namespace=each) for each in ("a", "b")]
    assert "in namespaces a and b; choose one with -n" in on(objects, "get", "--release", "shop", exit_code=2).stderr
    assert on(objects, "get", "--release", "shop", "-n", "b", "-o", "jsonpath={..namespace}").stdout == "b"
