import sys
import zipfile

import pytest

from tests.support.commands import Command

pytestmark = pytest.mark.packaging


@pytest.fixture(scope="module")
def wheel(source, git, build, tmp_path_factory):
    """By way of the source distribution, so that a file left out of either is missed."""
    folder = tmp_path_factory.mktemp("wheel")
    git(folder, "clone", source, ".")
    build(sys.executable, "-m", "build", cwd=folder)
    return next(folder.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def scripts(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    build(sys.executable, "-m", "venv", ".", cwd=folder)
    return folder / "bin"


def test_the_wheel_holds_the_whole_package_and_no_more(wheel, source, git):
    with zipfile.ZipFile(wheel) as opened:
        held = {name for name in opened.namelist() if ".dist-info/" not in name}
    assert held == set(git(source, "ls-files", "kubectl_ready").decode().splitlines())


@pytest.mark.parametrize("origin", ["wheel", "git URL"])
def test_installed_outside_the_checkout(origin, wheel, source, scripts, build, cluster, kubeconfig, check_answers):
    build(scripts / "pip", "uninstall", "--yes", "kubectl-ready", cwd=scripts)
    assert not (scripts / "kubectl-ready").exists()
    wanted = wheel if origin == "wheel" else f"git+{source.as_uri()}"
    build(scripts / "pip", "install", "--no-compile", wanted, cwd=scripts)
    environment = {"PATH": scripts, "PYTHONPATH": None, "KUBECONFIG": kubeconfig}
    check_answers(Command([cluster.binaries["kubectl"], "ready"], environment))
