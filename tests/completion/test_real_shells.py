"""A real TAB in a real shell, on a terminal."""

import contextlib
import json
import os
import pty
import select
import termios
from pathlib import Path

import pytest

from tests.completion.terminals import on_terminal
from tests.support import manifests, tools
from tests.support.commands import SCRIPTS
from tests.support.processes import Child
from tests.support.waiting import eventually

pytestmark = pytest.mark.packaging

SHELLS = {"bash": ["--norc", "--noprofile", "-i"], "zsh": ["-f", "-i"], "fish": ["-i"]}
BASH_COMPLETION = "share/bash-completion/bash_completion"
_COMPINIT = "autoload -U compinit; compinit -u -D"


class Shell:
    def __init__(self, name, folder, path, **variables):
        self._folder, self._shown = folder, b""
        # It stands in for the command once the line is complete, and records the words as the shell parsed them.
        (folder / "note").write_text(
            f'#!/bin/sh\nprintf "%s\\n" "$@" > {folder}/draft; mv {folder}/draft {folder}/noted\n'
        )
        (folder / "note").chmod(0o755)
        environment = {**os.environ, "PATH": os.pathsep.join(map(str, path)), "TERM": "xterm", **variables}
        command = on_terminal(tools.program(name), *SHELLS[name])
        self._screen, terminal = pty.openpty()
        self._child = Child(command, env=environment, cwd=folder, stdin=terminal, stdout=terminal, stderr=terminal)
        os.close(terminal)
        if name == "zsh":
            self.run("bindkey -e")

    def close(self):
        os.close(self._screen)
        self._child.kill()

    def run(self, command):
        self._enter(f"{command}; ./note done")

    def completed(self, line):
        """Types a line with TABs in it. Ctrl-A then goes to its start, to hand the words to `note`."""
        return self._enter(f"{line}\x01./note ")

    def _enter(self, keys):
        noted = self._folder / "noted"
        noted.unlink(missing_ok=True)
        # Keys that come before the line editor has the terminal would be taken as plain text.
        self._wait(lambda: not termios.tcgetattr(self._screen)[3] & termios.ICANON)
        os.write(self._screen, f"{keys}\r".encode())
        self._wait(noted.exists)
        return " ".join(noted.read_text().splitlines())

    def _wait(self, check):
        def read_and_check():
            while select.select([self._screen], [], [], 0)[0]:
                shown = os.read(self._screen, 65536)
                self._shown += shown
                if b"\x1b[0c" in shown or b"\x1b[c" in shown:  # fish 4 waits to hear what terminal this is
                    os.write(self._screen, b"\x1b[?62c")
            assert check(), f"the shell showed {self._shown[-2000:]!r}"
            return True

        eventually(read_and_check, interval=0.02)


@pytest.fixture
def start(tmp_path, home):
    for folder in ("data", "cache"):  # or fish would read every manual page, in a process that outlives it
        (home / folder / "fish/generated_completions").mkdir(parents=True)
    with contextlib.ExitStack() as stack:

        def start(name, *folders, **variables):
            shell = Shell(name, tmp_path, [*folders, SCRIPTS, os.environ["PATH"]], **variables)
            return stack.enter_context(contextlib.closing(shell))

        yield start


def bash_completion():
    system = Path("/usr", BASH_COMPLETION)
    return f"source {system if system.exists() else tools.from_conda_forge('bash-completion', BASH_COMPLETION)}"


@pytest.mark.parametrize("name", SHELLS)
def test_the_plugin_by_its_own_name(name, start, dump, tmp_path):
    (tmp_path / "my config").write_text(json.dumps({"contexts": [{"name": "arn:aws:eks/prod"}, {"name": "me@lab"}]}))
    shell = start(name)
    loading = {"bash": "source <({})", "zsh": f"{_COMPINIT}; source <({{}})", "fish": "{} | source"}
    shell.run(loading[name].format(f"kubectl-ready completion {name}"))
    saved = "get --from dump.json"
    expected = {
        "ex\t--no-l\t-o j\t": "explain --no-logs -o json",
        "get --output=w\t": "get --output=wide",
        "get --from dum\t": saved,
        "get --from=dum\t": "get --from=dump.json",
        "get -l dum\t": "get -l dum",
        f"{saved} -n sh\tdep\t\t": f"{saved} -n shop deployments web",
        f"{saved} deploy/l\tpod\tw\t": f"{saved} deploy/ledger pods/web-1",
        f"{saved} clusterroles system:v\tx\t": f"{saved} clusterroles system:viewer xylophone",
        "get --kubeconfig 'my config' --context arn:aws:e\t": "get --kubeconfig my config --context arn:aws:eks/prod",
        "get --kubeconfig my\\ config --context=me@\t": "get --kubeconfig my config --context=me@lab",
    }
    completed = {keys: shell.completed(f"kubectl-ready {keys}").removeprefix("kubectl-ready ") for keys in expected}
    assert completed == expected
    assert not (tmp_path / "hacked").exists()


@pytest.mark.parametrize("name", SHELLS)
def test_an_installed_script_is_found_by_a_new_shell(name, start, cli):
    said = cli("completion", name, "--install", exit_code=0).stderr
    shell = start(name)
    if name == "bash":
        shell.run(bash_completion())
    elif name == "zsh":
        shell.run(f"{said.split('`')[1]}; {_COMPINIT}")
    assert shell.completed("kubectl-ready ex\t") == "kubectl-ready explain"


@pytest.mark.parametrize("name", SHELLS)
def test_through_kubectl(name, start, cli, cluster, api, namespace, kubeconfig, dump, tmp_path):
    api.create(manifests.deployment("web", namespace, replicas=0))
    cli("completion", "--install", "--dir", tmp_path / "bin", exit_code=0)
    shell = start(name, tmp_path / "bin", cluster.binaries["kubectl"].parent, KUBECONFIG=str(kubeconfig))
    if name == "fish":
        shell.run("kubectl completion fish | source")
    else:
        shell.run(f"{bash_completion() if name == 'bash' else _COMPINIT}; source <(kubectl completion {name})")
    assert shell.completed("kubectl ready ex\tdep\tw\t") == "kubectl ready explain deployments web"
    assert shell.completed("kubectl ready get deploy/\t") == "kubectl ready get deploy/web"
    assert shell.completed("kubectl ready get --context=t\t") == "kubectl ready get --context=test"
    assert shell.completed("kubectl ready get --from dum\t") == "kubectl ready get --from dump.json"
