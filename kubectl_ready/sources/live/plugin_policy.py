"""The policy on credential plugins in the user's kuberc, which kubectl does not apply on behalf of its plugins."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

import yaml

from kubectl_ready.model.errors import UsageError
from kubectl_ready.model.fields import Fields
from kubectl_ready.sources.kubeconfig import home_folder, read_small_file

_GROUP = "kubectl.config.k8s.io/"


def check_allowed(command: str, title: str) -> None:
    """Raises UsageError unless the command may run. A policy that cannot be understood allows nothing."""
    chosen = os.environ.get("KUBERC")
    if chosen == "off" or os.environ.get("KUBECTL_KUBERC", "").lower() == "false":
        return
    path = Path(chosen) if chosen else home_folder() / ".kube" / "kuberc"
    preferences = _preferences(path, must_exist=bool(chosen))
    policy = preferences.value("credentialPluginPolicy") or "AllowAll"
    if policy not in ("AllowAll", "DenyAll", "Allowlist"):
        raise UsageError(f"credentialPluginPolicy in {path} must be AllowAll, DenyAll or Allowlist")
    if policy != "Allowlist" and preferences.value("credentialPluginAllowlist") is not None:
        raise UsageError(f"{path} has a credentialPluginAllowlist, so its credentialPluginPolicy must be Allowlist")
    if policy == "DenyAll":
        raise UsageError(f"{title} may not run: credentialPluginPolicy is DenyAll in {path}")
    allowed = (entry.text("command") or entry.text("name") for entry in preferences.each("credentialPluginAllowlist"))
    if policy == "Allowlist" and _resolved(command) not in {_resolved(name) for name in allowed if name}:
        raise UsageError(f"{title} may not run: it is not in the credentialPluginAllowlist of {path}")


def _preferences(path: Path, must_exist: bool) -> Fields:
    """The first document with a policy. The file may hold one document for each version of the format."""
    try:
        documents = [Fields(document) for document in yaml.safe_load_all(read_small_file(path)) if document]
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError) and not must_exist:
            return Fields({})
        raise UsageError(f"cannot read the kuberc {path}: {error.strerror}") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise UsageError(f"the kuberc {path} is not valid YAML") from None
    known = [each for each in documents if each.text("apiVersion").startswith(_GROUP)]
    if documents and not known:
        raise UsageError(f"{path} is not a kuberc: it needs the apiVersion {_GROUP}v1beta1")
    fields = ("credentialPluginPolicy", "credentialPluginAllowlist")
    return next((each for each in known if any(map(each.has, fields))), Fields({}))


def _resolved(command: str) -> str:
    return os.path.normcase(os.path.normpath(shutil.which(command) or command))
