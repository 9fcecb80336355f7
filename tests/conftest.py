"""Fixtures for every test. One that uses a control plane is marked `cluster`: `-m "not cluster"` leaves those out."""

import compileall
import contextlib
import functools
import os
import signal
import sys
import uuid

import pytest

import kubectl_ready
from tests.support import manifests, scheduling
from tests.support.binaries import BinariesUnavailable, find_binaries
from tests.support.commands import Command
from tests.support.control_plane import ControlPlane
from tests.support.kubelet import Kubelet

_HIDDEN_PREFIXES = (
    "KUBERNETES_",
    "KUBECTL_",
    "KUBERC",
    "KUBECACHEDIR",
    "HOMEDRIVE",
    "NO_COLOR",
    "FORCE_COLOR",
    "PYTHONUTF8",
)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """It is asked before `pytest_configure` has registered the rest of the scheduling."""
    return scheduling.workers(config)


def pytest_configure(config):
    config.pluginmanager.register(scheduling)
    # A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "cluster: needs a real control plane")
    config.addinivalue_line("markers", "packaging: installs the plugin or a tool, which needs a package index")
    if not hasattr(config, "workerinput"):
        # Under PYTHONDONTWRITEBYTECODE every command would compile the package again, which triples its time.
        compileall.compile_dir(kubectl_ready.__path__[0], quiet=2)


def _point_at(home, monkeypatch):
    for name in list(os.environ):
        if name.startswith(_HIDDEN_PREFIXES) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("KUBECONFIG", str(home / "no-kubeconfig"))
    for name in ("USERPROFILE", "WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):  # for Windows
        monkeypatch.setenv(name, str(home))
    for folder in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(home / folder.lower()))


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Guards the fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        _point_at(tmp_path_factory.mktemp("home"), monkeypatch)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home for each test, which keeps it from the user's own kubeconfig, settings and journal."""
    folder = tmp_path_factory.mktemp("home")
    _point_at(folder, monkeypatch)
    if not hasattr(os, "mkfifo"):
        monkeypatch.setattr(os, "mkfifo", lambda *_: pytest.skip("this system has no named pipes"), raising=False)
    return folder


@pytest.fixture(scope="session")
def control_planes():
    """Makes a control plane for a test that needs one of its own: `with control_planes(controllers=False) as own`."""

    def make(version=None, **options):
        try:
            find_binaries(version)
        except BinariesUnavailable as error:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
        return ControlPlane(version, **options)

    return make


@pytest.fixture(scope="session")
def _plane_for(control_planes):
    """Each area gets a new control plane, so that no test depends on which other areas its worker ran before."""
    with contextlib.ExitStack() as running:

        @functools.lru_cache(maxsize=1)
        def plane_for(area):
            running.close()
            return running.enter_context(control_planes())

        yield plane_for


@pytest.fixture(scope="module")
def cluster(_plane_for, request):
    return _plane_for(scheduling.area_of(request.path))


@pytest.fixture
def api(cluster):
    return cluster.api


@pytest.fixture
def namespace(api):
    name = api.create_namespace(f"test-{uuid.uuid4().hex[:8]}")
    yield name
    api.delete(manifests.manifest("v1", "Namespace", name))


@pytest.fixture
def kubelet(api):
    with contextlib.closing(Kubelet(api)) as played:
        yield played


@pytest.fixture
def make_crd(api):
    """Installs a `manifests.crd` for this test, by default in a group of its own, and returns it."""
    installed = []

    def make(kind="Widget", group=None, **options):
        installed.append(api.install_crd(manifests.crd(kind, group or f"g{uuid.uuid4().hex[:8]}.test", **options)))
        return installed[-1]

    yield make
    for crd in installed:
        api.delete(crd)


@pytest.fixture
def kubeconfig(cluster, namespace):
    """An admin's, with the test's namespace as the default."""
    return cluster.write_kubeconfig({"token": cluster.token}, namespace)


@pytest.fixture
def kubectl(cluster, kubeconfig):
    with contextlib.closing(Command([cluster.binaries["kubectl"]], {"KUBECONFIG": kubeconfig})) as command:
        yield command


@pytest.fixture
def ready(cluster, kubeconfig):
    """`kubectl ready ...` through real kubectl. `ready.start(...)` runs it in the background."""
    with contextlib.closing(Command([cluster.binaries["kubectl"], "ready"], {"KUBECONFIG": kubeconfig})) as command:
        yield command


@pytest.fixture
def cli():
    """The plugin by itself, with no cluster."""
    with contextlib.closing(Command([sys.executable, "-m", "kubectl_ready"])) as command:
        yield command
