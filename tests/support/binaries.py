"""Finds or installs etcd, the control plane and kubectl."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from filelock import FileLock

DEFAULT_VERSION = "1.34.3"
NAMES = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl")
TOOLS = Path(__file__).resolve().parents[2] / ".tools"

# Taken before the tests hide the user's home and proxies, which an installer needs.
_USER_ENVIRONMENT = dict(os.environ)
_HOW_TO_GET = (
    f"Put {', '.join(NAMES)} on PATH or in the folder that KUBEBUILDER_ASSETS names, "
    "or install micromamba, mamba or conda so that they can be taken from conda-forge."
)


class BinariesUnavailable(Exception):
    pass


@cache
def find_binaries(version=None):
    """Each program's path, by its name. Without a version, any complete set will do."""
    for search_path in (_USER_ENVIRONMENT.get("KUBEBUILDER_ASSETS"), _USER_ENVIRONMENT.get("PATH")):
        found = _complete_set(search_path)
        if found and version in (None, _version_of(found)):
            return found
    return _install(version or DEFAULT_VERSION)


def _complete_set(search_path):
    found = {name: shutil.which(name, path=search_path) for name in NAMES} if search_path else {}
    return {name: Path(path).absolute() for name, path in found.items()} if found and all(found.values()) else None


def _version_of(binaries):
    printed = subprocess.run([binaries["kube-apiserver"], "--version"], capture_output=True, text=True).stdout
    match = re.search(r"\d+\.\d+\.\d+", printed)
    return match and match[0]


def _install(version):
    prefix = TOOLS / f"kubernetes-{version}"
    TOOLS.mkdir(exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if found := _complete_set(str(prefix / "bin")):
            return found
        installers = (
            shutil.which(name, path=_USER_ENVIRONMENT.get("PATH")) for name in ("micromamba", "mamba", "conda")
        )
        installer = next(filter(None, installers), None)
        if not installer:
            raise BinariesUnavailable(f"Kubernetes {version} is not installed. {_HOW_TO_GET}")
        shutil.rmtree(prefix, ignore_errors=True)
        packages = [f"kubernetes-server={version}", f"kubernetes-client={version}", "etcd"]
        command = [installer, "create", "--yes", "--prefix", prefix, "--override-channels", "-c", "conda-forge"]
        done = subprocess.run([*command, *packages], env=_USER_ENVIRONMENT, capture_output=True, text=True)
        if found := _complete_set(str(prefix / "bin")):
            return found
        raise BinariesUnavailable(f"Kubernetes {version} could not be installed. {_HOW_TO_GET}\n{done.stderr[-500:]}")
