"""What the benchmarks share: a control plane, objects in bulk, and commands timed side by side."""

import compileall
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import yaml

import kubectl_ready
from benchmarks.relay import Relay
from tests.support.commands import Command
from tests.support.control_plane import ControlPlane

WRITERS = 12
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024

# A child's peak memory starts at its parent's, so a small process starts the command and measures it.
_MEASURE = """
import os, sys, time
started = time.time()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as figures:
    print(started, time.time(), usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=figures)
"""


class Run(NamedTuple):
    seconds: float
    peak_mebibytes: float
    exit_code: int
    stdout: str
    stderr: str
    ended: float
    """By `time.time`."""


class Bench(NamedTuple):
    plane: ControlPlane
    kubectl: Command
    """The plugin is `kubectl ready`, so that its times include kubectl's handing over to it."""

    def run(self, *arguments):
        with tempfile.NamedTemporaryFile("r") as figures:
            words = self.kubectl.words(*arguments, wrapper=(sys.executable, "-S", "-c", _MEASURE, figures.name))
            done = subprocess.run(
                words, env=self.kubectl.environment(), stdin=subprocess.DEVNULL, capture_output=True, text=True
            )
            if done.returncode:
                raise RuntimeError(done.stderr)
            started, ended, peak, code = map(float, figures.read().split())
        return Run(ended - started, peak * _RSS_UNIT / 2**20, int(code), done.stdout, done.stderr, ended)

    def median(self, *arguments, runs=5, exit_code=0):
        """The middle run by time. Every run must end with that exit code."""
        results = [self.run(*arguments) for _ in range(runs)]
        for result in results:
            if result.exit_code != exit_code:
                raise RuntimeError(f"kubectl {arguments} exited with {result.exit_code}:\n{result.stderr[-2000:]}")
        return statistics.median_low(results)

    def side_by_side(self, *commands, runs):
        """The median of each pair of arguments and exit code. They take turns, after a run to fill their caches."""
        rounds = [[self.median(*words, runs=1, exit_code=code) for words, code in commands] for _ in range(1 + runs)]
        return [statistics.median_low(results) for results in zip(*rounds[1:], strict=True)]

    def python(self):
        """Runs Python itself in place of kubectl."""
        return self._replace(kubectl=Command([sys.executable]))

    def through(self, server, namespace):
        """With a kubeconfig for that address. It is YAML, as most are, which costs more to read than JSON."""
        path = self.plane.write_kubeconfig({"token": self.plane.token}, namespace, server=server)
        path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text())))
        return self._replace(kubectl=self.kubectl.with_environment({"KUBECONFIG": path}))

    @contextlib.contextmanager
    def far_away(self, round_trip, namespace):
        """A Bench whose commands reach the cluster through a Relay, and that Relay."""
        with Relay(self.plane.port, round_trip) as relay:
            yield self.through(relay.url, namespace), relay


@contextlib.contextmanager
def bench(**options):
    """Options go to ControlPlane."""
    with ControlPlane(**options) as plane, _environment(plane.kubeconfig) as environment:
        yield Bench(plane, Command([plane.binaries["kubectl"]], environment))


@contextlib.contextmanager
def bench_without_cluster():
    """Runs the plugin by itself, so its arguments do not start with "ready"."""
    with _environment(os.devnull) as environment:
        yield Bench(None, Command([sys.executable, "-m", "kubectl_ready"], environment))


@contextlib.contextmanager
def _environment(kubeconfig):
    """The commands get an empty home, and so none of the user's settings or caches."""
    # pip compiles what it installs, but not an editable install, which PYTHONDONTWRITEBYTECODE then leaves uncached.
    compileall.compile_dir(kubectl_ready.__path__[0], quiet=1)
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, {time.strftime('%Y-%m-%d')}")
    with tempfile.TemporaryDirectory() as home:
        folders = {f"XDG_{name}_HOME": f"{home}/{name.lower()}" for name in ("CONFIG", "DATA", "STATE", "CACHE")}
        yield {"KUBECONFIG": kubeconfig, "HOME": home, "KUBECACHEDIR": None, **folders}


def in_bulk(write, inputs):
    with ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(write, inputs))


def print_run(label, run, baseline=None):
    line = f"  {label:<52} {run.seconds:8.3f} s {run.peak_mebibytes:6.0f} MiB  exit {run.exit_code}"
    if baseline:
        line += f"  {run.seconds / baseline.seconds:.3g}× the time"
        line += f", {run.peak_mebibytes / baseline.peak_mebibytes:.2f}× the memory"
    print(line, flush=True)


def print_target(claim, holds):
    print(f"  {'met' if holds else 'MISSED'}: {claim}", flush=True)
    return holds
