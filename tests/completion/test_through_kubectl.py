"""kubectl runs the shim, and the plugin asks kubectl about the real control plane."""

import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

from tests.completion.terminals import on_terminal
from tests.support import manifests
from tests.support.commands import SCRIPTS
from tests.support.processes import free_port
from tests.support.servers import Interceptor, WebServer
from tests.support.waiting import eventually

COMPLETIONS = Path(__file__).parents[2] / "completions"
DEFAULT_DEADLINE = {"KUBECTL_READY_COMPLETION_TIMEOUT": None}


@pytest.fixture
def path(cluster):
    return os.pathsep.join(map(str, (COMPLETIONS, SCRIPTS, cluster.binaries["kubectl"].parent, os.environ["PATH"])))


@pytest.fixture
def offered(kubectl, path):
    def offered(line, env=None):
        done = kubectl("__completeNoDesc", "ready", *line.split(" "), env={"PATH": path, **(env or {})}, exit_code=0)
        *words, directive = done.stdout.splitlines()
        assert directive == ":4"
        return words

    return offered


def test_commands_flags_kinds_and_names(api, namespace, offered):
    api.create(manifests.deployment("web", namespace, replicas=0))
    api.create(manifests.manifest("v1", "Service", "front", namespace, spec={"ports": [{"port": 80}]}))
    assert offered("ex") == ["explain"]
    assert offered("get --not") == ["--not-ready"]
    assert offered("explain dep") == ["deployments"]
    assert offered("explain deployments ") == ["web"]
    assert offered("explain deploy/") == ["deploy/web"]
    assert offered("get deploy,svc ") == ["front", "web"]
    assert offered("get -n kube-s") == offered("get --namespace=kube-s") == ["kube-system"]
    assert offered("get --context ") == ["test"]
    assert offered("get nonsense ") == []


def test_custom_kinds(api, namespace, make_crd, offered):
    crd = make_crd("Gizmo", names={"shortNames": ["gzz"], "categories": ["gadgetry"]})
    api.create(manifests.manifest(f"{crd['spec']['group']}/v1", "Gizmo", "first", namespace))
    assert offered("get giz") == ["gizmos"]
    assert offered("get gizmos.") == [crd["metadata"]["name"]]
    assert offered("get gz") == ["gzz"]
    assert offered("get gadg") == ["gadgetry"]
    assert offered("get gzz/") == ["gzz/first"]
    assert offered("get tokenrev") == []  # it cannot be listed


def test_flags_on_the_line_choose_the_cluster_the_user_and_the_namespace(cluster, api, namespace, tmp_path, offered):
    api.create(manifests.deployment("web", namespace, replicas=0))
    assert offered("-n default get svc ") == offered("get svc -n=default ") == ["kubernetes"]
    assert offered("get deploy --as x --as-group system:masters --as-group other ") == ["web"]
    assert offered("get deploy --as nobody ") == offered("get deploy --token wrong ") == []

    config = cluster.config({"token": cluster.token}, "default")
    config["contexts"].append({"name": "own", "context": {**config["contexts"][0]["context"], "namespace": namespace}})
    (tmp_path / "config").write_text(json.dumps(config))
    assert offered(f"get --kubeconfig {tmp_path}/config deploy ") == []
    assert offered(f"get --kubeconfig {tmp_path}/config --context own deploy ") == ["web"]


def test_secrets_are_not_fetched_and_a_kuberc_changes_nothing(cluster, api, namespace, home, offered):
    for kind in ("Secret", "ConfigMap"):
        api.create(manifests.manifest("v1", kind, "login", namespace))
    preference = {"command": "get", "options": [{"name": "output", "default": "yaml"}]}
    kuberc = {"apiVersion": "kubectl.config.k8s.io/v1beta1", "kind": "Preference", "defaults": [preference]}
    (home / ".kube").mkdir()
    (home / ".kube" / "kuberc").write_text(json.dumps(kuberc))
    with Interceptor(cluster) as front:
        through = {"KUBECONFIG": front.kubeconfig(namespace)}
        assert (offered("get cm l", through), offered("get Secret ", through)) == (["login"], [])
        assert not [request for request in front.requests if "secrets" in request.path]
        assert {request.command for request in front.requests} == {"GET"}


def test_kubectl_is_not_run_where_it_might_rewrite_the_kubeconfig(cluster, namespace, offered):
    config = {"client-id": "c", "idp-issuer-url": "https://127.0.0.1:1", "id-token": cluster.token}
    kubeconfig = cluster.write_kubeconfig({"auth-provider": {"name": "oidc", "config": config}}, namespace)
    assert offered("get -n ", {"KUBECONFIG": kubeconfig}) == []


def test_names_that_a_shell_would_act_on_are_not_offered(api, namespace, offered, hostile_names):
    for name in ("system:viewer", *hostile_names):
        api.create(manifests.manifest("rbac.authorization.k8s.io/v1", "Role", name, namespace))
    assert offered("get roles ") == ["system:viewer"]


def test_a_dead_cluster_leaves_the_built_in_kinds(cluster, offered):
    dead = {"KUBECONFIG": cluster.write_kubeconfig({"token": "t"}, server=f"https://127.0.0.1:{free_port()}")}
    assert offered("get dep", dead) == ["deployments"]
    assert offered("get deploy ", dead) == []


def test_a_silent_cluster_is_given_up_on(cluster, offered):
    """kubectl by itself would wait for ever here, since only the list is never answered."""
    with Interceptor(cluster) as front:
        front.fault = lambda request: request.route.endswith("/pods") and request.hang()
        silent = {"KUBECONFIG": front.kubeconfig(), **DEFAULT_DEADLINE}

        def has_hung_and_returned():
            assert offered("get pods ", silent) == []
            return any(request.route.endswith("/pods") for request in front.requests)

        eventually(has_hung_and_returned)
    with WebServer(lambda request: request.hang()) as mute:
        assert offered(f"get --server {mute.url} dep", DEFAULT_DEADLINE) == ["deployments"]


def test_a_credential_plugin_cannot_prompt_and_does_not_outlive_the_deadline(cluster, kubectl, path, tmp_path):
    login = tmp_path / "login"
    login.write_text(
        f'#!/bin/sh\necho "Password:" >&2\necho "Password:" > /dev/tty\necho "$DISPLAY" > {tmp_path}/display\n'
        f"exec 9> {tmp_path}/lock\n: > {tmp_path}/started\nexec cat {tmp_path}/never\n"
    )
    login.chmod(0o755)
    os.mkfifo(tmp_path / "never")
    os.mkfifo(tmp_path / "lock")
    lock = os.open(tmp_path / "lock", os.O_RDONLY | os.O_NONBLOCK)
    plugin = {"apiVersion": "client.authentication.k8s.io/v1", "command": str(login), "interactiveMode": "IfAvailable"}
    changes = {"PATH": path, "KUBECONFIG": cluster.write_kubeconfig({"exec": plugin}), "DISPLAY": ":0"}
    screen, terminal = pty.openpty()
    in_terminal = on_terminal(*kubectl.words("__complete", "ready", "get", "pods", ""))

    def has_started():
        environment = kubectl.environment(changes | DEFAULT_DEADLINE)
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        subprocess.run(in_terminal, env=environment, start_new_session=True, check=True, timeout=120, **streams)
        return (tmp_path / "started").exists()

    def has_ended():
        try:
            return os.read(lock, 1) == b""  # no process holds its other end
        except BlockingIOError:
            return False

    try:
        eventually(has_started)
        eventually(has_ended)
        shown = os.read(screen, 65536)
    finally:
        for descriptor in (lock, screen, terminal):
            os.close(descriptor)
    assert b":4" in shown
    assert b"Password" not in shown
    assert (tmp_path / "display").read_text() == "\n"
