"""Credential plugins."""

import contextlib
import json
import os
import pty
import subprocess
import sys

import pytest

from kubectl_ready.model.errors import Unreachable, UsageError
from tests.support.manifests import timestamp
from tests.support.processes import Child
from tests.support.sources import PODS, connect, names
from tests.support.waiting import eventually

V1 = "client.authentication.k8s.io/v1"
ANSWER = 'echo "$KUBERNETES_EXEC_INFO" >> "$HERE/runs"; cat "$HERE/answer"'


class Plugin:
    def __init__(self, cluster, folder):
        self._cluster, self.folder = cluster, folder

    def answers(self, version=V1, **status):
        (self.folder / "answer").write_text(
            json.dumps({"kind": "ExecCredential", "apiVersion": version, "status": status})
        )

    def answers_as(self, name, **status):
        pair = self._cluster.authority.issue(name)
        self.answers(clientCertificateData=pair.certificate, clientKeyData=pair.key, **status)

    def kubeconfig(self, script=ANSWER, cluster=None, **fields):
        (self.folder / "login").write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "login").chmod(0o755)
        entry = {"apiVersion": V1, "command": "./login", "interactiveMode": "IfAvailable", **fields}
        entry["env"] = [{"name": "HERE", "value": str(self.folder)}]
        (self.folder / "config").write_text(json.dumps(self._cluster.config({"exec": entry}, **(cluster or {}))))
        return self.folder / "config"

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().split("\n") if line]


@pytest.fixture
def plugin(cluster, tmp_path):
    return Plugin(cluster, tmp_path)


@pytest.mark.parametrize("version", [V1, f"{V1}beta1"])
def test_it_is_told_what_kubectl_tells_it(cluster, plugin, kubectl, seen_as, version):
    plugin.answers(version, token=cluster.token)
    details = {
        "certificate-authority-data": None,
        "certificate-authority": str(cluster.ca_file),
        "tls-server-name": "api.test",
        "extensions": [{"name": "client.authentication.k8s.io/exec", "extension": {"audience": "a", "tries": 2}}],
    }
    path = plugin.kubeconfig(apiVersion=version, provideClusterInfo=True, cluster=details, interactiveMode="Never")
    kubectl("--kubeconfig", path, "auth", "whoami", exit_code=0)
    assert seen_as(connect(path))["username"] == "admin"
    assert plugin.runs[-1] == plugin.runs[0]


def test_it_runs_once_even_for_a_token_that_expires_soon(cluster, plugin):
    plugin.answers(token=cluster.token, expirationTimestamp=timestamp(240))
    source = connect(plugin.kubeconfig())
    source.catalog()
    source.catalog(refresh=True)
    assert len(plugin.runs) == 1


def test_an_expired_certificate_is_replaced(plugin, seen_as):
    source = connect(plugin.kubeconfig('sed "s/SOON/$(cat "$HERE/soon")/" "$HERE/answer"'))
    plugin.answers_as("ann", expirationTimestamp="SOON")
    (plugin.folder / "soon").write_text(timestamp(4))
    assert seen_as(source)["username"] == "ann"
    plugin.answers_as("bob")
    eventually(lambda: seen_as(source)["username"] == "bob", timeout=90, interval=0.5)


def test_a_refused_token_is_replaced_without_an_error(cluster, plugin):
    plugin.answers(token=cluster.token)
    (plugin.folder / "answer").rename(plugin.folder / "next")
    plugin.answers(token="revoked")
    source = connect(plugin.kubeconfig(f'{ANSWER}; cp "$HERE/next" "$HERE/answer"'))
    assert source.catalog().resolve("pods")
    assert len(plugin.runs) == 2


def test_a_token_that_stays_refused_does_not_mean_endless_logins(plugin):
    plugin.answers(token="revoked-marker")
    with pytest.raises(Unreachable, match=r"refused the credentials \(401 Unauthorized\).*log in again") as raised:
        connect(plugin.kubeconfig()).catalog()
    assert "marker" not in str(raised.value)
    assert len(plugin.runs) == 2


def credential(version=V1, **status):
    return f"echo '{json.dumps({'kind': 'ExecCredential', 'apiVersion': version, 'status': status})}'"


def test_it_may_answer_in_yaml_and_leave_out_the_kind_as_for_kubectl(cluster, plugin, kubectl, ready):
    kubeconfig = plugin.kubeconfig(f"printf 'apiVersion: {V1}\\nstatus:\\n  token: {cluster.token}\\n'")
    for command in (kubectl, ready):
        assert "default" in command("get", "namespaces", "--kubeconfig", kubeconfig, exit_code=0).stdout


FAILURES = {
    "failed with exit code 3": {"script": "echo marker; exit 3"},
    "is not installed: Get it from us.": {"command": "no-such-plugin", "installHint": "Get it\nfrom us."},
    "cannot be run: Permission denied": {"command": "./config"},
    "did not print an ExecCredential": {"script": "echo token: marker"},
    "answered in another version": {"script": credential(f"{V1}beta1", token="marker")},
    "neither a token nor a certificate": {"script": credential(clientKeyData="marker")},
    "printed more than 1 MiB": {"script": "exec yes marker"},
    "did not finish within 3s": {"script": "exec sleep 60", "interactiveMode": "Never"},
}


@pytest.mark.parametrize("expected", FAILURES)
def test_a_failure_is_an_error_and_nothing_is_sent(front, plugin, expected):
    source = connect(plugin.kubeconfig(cluster={"server": front.url}, **FAILURES[expected]), request_timeout=3)
    with pytest.raises(Unreachable, match=f'the credential plugin .* \\(context "test"\\) .*{expected}') as raised:
        names(source, PODS)
    assert "marker" not in str(raised.value)
    assert not front.requests


def kuberc(policy, *allowed, key="command"):
    document = {"apiVersion": "kubectl.config.k8s.io/v1beta1", "kind": "Preference", "credentialPluginPolicy": policy}
    return json.dumps(document | ({"credentialPluginAllowlist": [{key: name} for name in allowed]} if allowed else {}))


@pytest.fixture
def login_under(cluster, plugin, home, monkeypatch):
    """Logs in with a plugin that is on PATH, under a kuberc with the given text."""
    monkeypatch.setenv("PATH", f"{plugin.folder}{os.pathsep}{os.environ['PATH']}")
    plugin.answers(token=cluster.token)
    (home / ".kube").mkdir()

    def log_in(text):
        (home / ".kube" / "kuberc").write_text(text.replace("FOLDER", str(plugin.folder)))
        connect(plugin.kubeconfig(command="login")).catalog(refresh=True)

    return log_in


def test_a_kuberc_may_allow_it(login_under, plugin):
    allowing = [
        "",
        "apiVersion: kubectl.config.k8s.io/v1alpha1\nkind: Preference\naliases: []",
        kuberc("AllowAll"),
        kuberc("Allowlist", "other", "login"),
        kuberc("Allowlist", "FOLDER/login"),
        kuberc("Allowlist", "login", key="name"),
    ]
    for text in allowing:
        login_under(text)
    assert len(plugin.runs) == len(allowing)


FORBIDDING = {
    "credentialPluginPolicy is DenyAll": "apiVersion: kubectl.config.k8s.io/v1alpha1\n---\n" + kuberc("DenyAll"),
    "not in the credentialPluginAllowlist": kuberc("Allowlist", "/elsewhere/login"),
    "may not run": kuberc("Allowlist"),
    "must be AllowAll, DenyAll or Allowlist": kuberc("denyall"),
    "must be Allowlist": kuberc("", "login"),
    "is not valid YAML": "a: b: c",
    "is not a kuberc": "credentialPluginPolicy: DenyAll",
}


@pytest.mark.parametrize("expected", FORBIDDING)
def test_a_kuberc_may_forbid_it(login_under, plugin, expected):
    with pytest.raises(UsageError, match=expected):
        login_under(FORBIDDING[expected])
    assert not (plugin.folder / "runs").exists()


@pytest.mark.parametrize(("variable", "value"), [("KUBERC", "off"), ("KUBECTL_KUBERC", "false")])
def test_a_kuberc_can_be_switched_off(login_under, plugin, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    login_under(kuberc("DenyAll"))
    assert len(plugin.runs) == 1


def test_a_kuberc_forbids_only_plugins_and_does_so_with_exit_code_2(plugin, ready, tmp_path):
    (tmp_path / "kuberc").write_text(kuberc("DenyAll"))
    chosen = {"KUBERC": tmp_path / "kuberc"}
    ready("get", "namespaces", env=chosen, exit_code=0)
    assert "DenyAll" in ready("get", "ns", "--kubeconfig", plugin.kubeconfig(), env=chosen, exit_code=2).stderr


def test_its_own_words_reach_the_user(plugin, ready):
    path = plugin.kubeconfig("echo 'SSO session has ended' >&2; exit 1")
    done = ready("get", "pods", "--kubeconfig", path, exit_code=2)
    assert done.stderr.count("SSO session has ended") == 1
    assert "failed with exit code 1" in done.stderr


def test_it_may_prompt_on_a_terminal_while_the_output_is_piped(cluster, plugin, ready):
    plugin.answers(token=cluster.token)
    path = plugin.kubeconfig(f'printf "Code: " >&2; read code; [ "$code" = 1234 ] || exit 1; {ANSWER}')
    keyboard, terminal = pty.openpty()
    with open(keyboard, "r+b", buffering=0) as screen:
        words = ready.words("get", "namespaces", "--kubeconfig", path)
        child = Child(words, env=ready.environment(), stdin=terminal, stderr=terminal, stdout=subprocess.PIPE)
        os.close(terminal)
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(child.kill)
            shown = b""
            while b"Code: " not in shown:
                shown += screen.read(1024)
            screen.write(b"1234\n")
            assert b"kube-system" in child.process.communicate(timeout=60)[0]
    assert plugin.runs[0]["spec"]["interactive"] is True


def test_without_a_terminal_it_cannot_prompt_or_eat_the_input(cluster, plugin, ready):
    plugin.answers(token=cluster.token)
    path = plugin.kubeconfig(f"read line && exit 1; {ANSWER}")
    ready("get", "namespaces", "--kubeconfig", path, input="not for the plugin\n", exit_code=0)
    done = ready("get", "namespaces", "--kubeconfig", plugin.kubeconfig(interactiveMode="Always"), exit_code=2)
    assert "standard input is not a terminal" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="PyInstaller sets LD_LIBRARY_PATH only on Linux")
@pytest.mark.parametrize("original", ["/opt/lib", None])
def test_a_frozen_build_gives_it_the_users_own_library_path(cluster, plugin, monkeypatch, original):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle")
    if original:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original)
    plugin.answers(token=cluster.token)
    connect(plugin.kubeconfig(f'printf %s "${{LD_LIBRARY_PATH-None}}" > "$HERE/seen"; {ANSWER}')).catalog()
    assert (plugin.folder / "seen").read_text() == str(original)
