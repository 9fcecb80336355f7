"""How to go back to the last good revision, through whatever manages the workload."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kubectl_ready.changes.onset import is_ready
from kubectl_ready.changes.revisions import Revision, RevisionChange
from kubectl_ready.model.objects import KubeObject

_FLUX_KINDS = {"helm.toolkit.fluxcd.io": "HelmRelease", "kustomize.toolkit.fluxcd.io": "Kustomization"}
_ARGO_WRITERS = ("argocd-controller", "argocd-application-controller")
_WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet")
# Anyone who can annotate an object can choose this name, and one that began with a dash would be a flag.
_RELEASE_NAME = re.compile(r"[a-z0-9][a-z0-9.-]*")
_MOST_STUCK_PODS = 5


class Manager(NamedTuple):
    """What would overwrite an edit by hand."""

    tool: Literal["Helm", "Argo CD", "Flux", "operator"]
    kind: str
    namespace: str | None
    name: str

    def __str__(self) -> str:
        """As in "Helm release shop/books" or "Flux Kustomization flux-system/apps"."""
        tool = "" if self.tool == "operator" else self.tool
        return " ".join(filter(None, (tool, self.kind, "/".join(filter(None, (self.namespace, self.name))))))


def manager_of(obj: KubeObject) -> Manager | None:
    """The labels that a chart's templates print prove nothing, since `helm template | kubectl apply` has them too."""
    owner = obj.controller
    if owner and obj.kind != "Pod" and owner.ref.group_kind.group not in ("apps", "batch"):
        return Manager("operator", owner.ref.kind, owner.ref.namespace, owner.ref.name)
    for group, kind in _FLUX_KINDS.items():
        if name := obj.labels.get(f"{group}/name"):
            return Manager("Flux", kind, obj.labels.get(f"{group}/namespace"), name)
    application = obj.annotations.get("argocd.argoproj.io/tracking-id", "").partition(":")[0]
    application = application or obj.labels.get("argocd.argoproj.io/instance", "")
    if application or any(write.manager in _ARGO_WRITERS for write in obj.writes):
        # An Application outside Argo CD's own namespace is written NAMESPACE_NAME.
        namespace, _, name = (application or obj.labels.get("app.kubernetes.io/instance", "")).rpartition("_")
        return Manager("Argo CD", "application", namespace or None, name)
    release = obj.annotations.get("meta.helm.sh/release-name", "")
    if not release and any(write.manager == "helm" for write in obj.writes):  # Helm annotates only since 3.2
        release = obj.labels.get("app.kubernetes.io/instance") or obj.labels.get("release", "")
    if _RELEASE_NAME.fullmatch(release):
        return Manager("Helm", "release", obj.annotations.get("meta.helm.sh/release-namespace", obj.namespace), release)
    return None


def commands(workload: KubeObject, change: RevisionChange, releases: Sequence[KubeObject] = ()) -> tuple[str, ...]:
    """The steps back, or nothing where no revision is known to be good. A line that is no command begins with "# ".

    `releases` are the Secrets in which Helm keeps the release. Only their labels are read.
    """
    good = change.good
    if not good or change.is_restart or not change.change.changes or workload.kind not in _WORKLOADS:
        return ()
    manager = manager_of(workload)
    if not manager:
        return (*_undo(workload, good), *_stuck_pods(workload, change))
    if _is_edit_by_hand(change):
        note = f"# This edit by hand departs from {manager}. Undoing it restores what that last applied."
        return (note, *_undo(workload, good), *_stuck_pods(workload, change))
    if manager.tool == "Helm":
        steps = _helm_rollback(manager, change, good, releases)
        return (*steps, *(() if steps[-1].startswith("#") else _stuck_pods(workload, change)))
    if manager.tool == "operator":
        return (f"# Revert the change in {manager}, which would overwrite an undo. Revision {good.number} was good.",)
    return (f"# Revert the change in the Git source of {manager}: its next sync would overwrite an undo.",)


def _is_edit_by_hand(change: RevisionChange) -> bool:
    """Argo CD once wrote as `kubectl` and `kubectl-client-side-apply`, so only the editing commands count."""
    return len(change.since_good) == 1 and change.change.manager in ("kubectl-edit", "kubectl-patch", "kubectl-set")


def _kubectl(obj: KubeObject, *words: str) -> str:
    return shlex.join(["kubectl", *(["-n", obj.namespace] if obj.namespace else []), *words])


def _undo(workload: KubeObject, good: Revision) -> list[str]:
    name = f"{workload.kind.lower()}/{workload.name}"
    undo = _kubectl(workload, "rollout", "undo", name, f"--to-revision={good.number}")
    # kubectl refuses to undo a paused Deployment.
    return [_kubectl(workload, "rollout", "resume", name), undo] if workload.spec.flag("paused") else [undo]


def _stuck_pods(workload: KubeObject, change: RevisionChange) -> list[str]:
    """A StatefulSet that rolls out in order waits for its broken pod for ever, and OnDelete replaces nothing."""
    is_ordered = workload.kind == "StatefulSet" and workload.spec.text("podManagementPolicy") != "Parallel"
    if not is_ordered and workload.spec.text("updateStrategy.type") != "OnDelete":
        return []
    stuck = [f"pod/{pod.name}" for each in change.since_good for pod in each.pods if not is_ready(pod)]
    note = f"# The {workload.kind} will not replace a broken pod by itself. Deleting one loses its logs and emptyDirs."
    return [note, _kubectl(workload, "delete", *stuck[:_MOST_STUCK_PODS])] if stuck else []


def _helm_rollback(
    manager: Manager, change: RevisionChange, good: Revision, releases: Sequence[KubeObject]
) -> list[str]:
    def helm(*words: str) -> str:
        return shlex.join(["helm", *(["-n", manager.namespace] if manager.namespace else []), *words])

    if number := _good_release(change, releases):
        return [helm("rollback", manager.name, number)]
    # Helm numbers its revisions apart from the workload's, and with no number it goes back by one.
    if len(change.since_good) == 1 and not releases:
        return [helm("history", manager.name), helm("rollback", manager.name)]
    ended = change.since_good[0].time
    when = f"until {ended:%Y-%m-%d %H:%M} UTC" if ended else f"as the workload's revision {good.number}"
    return [helm("history", manager.name), f"# Roll {manager} back to the revision that ran {when}."]


def _good_release(change: RevisionChange, releases: Sequence[KubeObject]) -> str | None:
    """The last release that succeeded before the one that made the first bad revision."""
    began = change.since_good[0].time
    earlier = sorted(
        (int(secret.labels["version"]), secret.labels.get("status"))
        for secret in releases
        if secret.labels.get("version", "").isdecimal() and began and secret.created and secret.created <= began
    )
    return next(
        (str(number) for number, status in reversed(earlier[:-1]) if status in ("superseded", "deployed")), None
    )
