"""How to go back to the last good revision, through whatever manages the workload."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from kubectl_ready.changes.onset import SLACK, is_ready
from kubectl_ready.changes.revisions import Revision, RevisionChange
from kubectl_ready.model.object_change import ObjectChange
from kubectl_ready.model.objects import KubeObject

_FLUX_KINDS = {"helm.toolkit.fluxcd.io": "HelmRelease", "kustomize.toolkit.fluxcd.io": "Kustomization"}
_ARGO_WRITERS = ("argocd-controller", "argocd-application-controller")
# kubectl, k9s and a browser write for a person, and "before-first-apply" stands for an unknown writer.
_BY_HAND = ("kubectl", "k9s", "Mozilla", "before-first-apply")
_WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet")
# Anyone who can annotate an object can choose this name, and one that began with a dash would be a flag.
_RELEASE_NAME = re.compile(r"[a-z0-9][a-z0-9.-]*")
_MOST_STUCK_PODS = 5
_LONGEST_HOOKS = timedelta(minutes=15)
"""Helm stores a release, runs its hooks, and only then writes the objects."""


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


def keeper_of(obj: KubeObject) -> str | None:
    """The owner of a ConfigMap or a Secret, or else the program other than kubectl that last wrote its data."""
    if obj.kind not in ("ConfigMap", "Secret"):
        return None
    write = obj.last_write("data")
    return next((str(owner.ref) for owner in obj.owners), _program(write.manager if write else None))


def _program(writer: str | None) -> str | None:
    return None if not writer or writer.startswith(_BY_HAND) else writer


def commands(workload: KubeObject, change: RevisionChange, releases: Sequence[KubeObject] = ()) -> tuple[str, ...]:
    """The steps back to the good revision, or else to the history. A line that is no command begins with "# ".

    `releases` are the Secrets in which Helm keeps the release. Only their labels are read.
    """
    good, manager = change.good, manager_of(workload)
    if not good:
        return (_helm(manager, "history") if manager and manager.tool == "Helm" else _rollout(workload, "history"),)
    began = change.since_good[0].time
    undo = () if change.only_restarts else (*_undo(workload, good), *_stuck_pods(workload, change))
    if not manager or change.change.is_restart:
        return undo
    if len(change.since_good) == 1 and _departs_from(manager, change.change, releases):
        note = f"# This change was made outside {manager}. Undoing it restores what that last applied."
        return (note, *undo) if undo else ()
    steps = _through(manager, began, releases, is_last=len(change.since_good) == 1)
    # Where the way back is no command, a pod that was deleted at once would only come back as it is.
    return steps if steps[-1].startswith("#") else (*steps, *_stuck_pods(workload, change))


def write_commands(obj: KubeObject, change: ObjectChange, releases: Sequence[KubeObject] = ()) -> tuple[str, ...]:
    """The steps back from a write to a ConfigMap, a Secret, a Service or a policy. These keep no revisions."""
    if obj.kind in _WORKLOADS or (change.created and obj.kind == "NetworkPolicy"):
        return ()
    manager, name = manager_of(obj), f"{obj.kind.lower()}/{obj.name}"
    if manager and not _departs_from(manager, change, releases):
        return _through(manager, change.time, releases, is_last=False)
    if keeper := next((str(owner.ref) for owner in obj.owners), _program(change.manager)):
        return (f"# {keeper} writes {obj.kind} {obj.name} and would overwrite an edit. Revert it at that source.",)
    if any(field.values == "shown" for field in change.changes):
        note = f"# Put back the old value in {obj.kind} {obj.name}."
    else:
        note = (
            f"# Restore {obj.kind} {obj.name} from {manager or 'its manifest'}: the cluster keeps no earlier version."
        )
    return (note, _kubectl(obj, "edit", name))


def _departs_from(manager: Manager, change: ObjectChange, releases: Sequence[KubeObject]) -> bool:
    """Whether someone other than its manager made the change."""
    if manager.tool != "Helm":
        return change.is_by_hand
    if change.manager and (change.manager == "helm" or change.manager.startswith("kubectl")):
        return change.manager != "helm"
    # Helm writes under the name of whatever program embeds it, so an upgrade at that time is the surer sign.
    time, dates = change.time, [each.created for each in releases if each.created]
    return bool(time and dates and not any(time - _LONGEST_HOOKS <= date <= time + SLACK for date in dates))


def _through(
    manager: Manager, began: datetime | None, releases: Sequence[KubeObject], is_last: bool
) -> tuple[str, ...]:
    """Back to before `began`. `is_last` says that the manager has made no change since that one."""
    if manager.tool == "operator":
        return (f"# Revert the change in {manager}, which would overwrite an undo.",)
    if manager.tool != "Helm":
        return (f"# Revert the change in the Git source of {manager}: its next sync would overwrite an undo.",)
    if number := _good_release(began, releases):
        note = f"# Helm counts its own revisions, and its revision {number} is the last good one before this change."
        return (note, _helm(manager, "rollback", number))
    # Helm numbers its revisions apart from the workload's, and with no number it goes back by one.
    if is_last and not releases:
        return (_helm(manager, "history"), _helm(manager, "rollback"))
    when = f"until {began:%Y-%m-%d %H:%M} UTC" if began else "before this change"
    return (_helm(manager, "history"), f"# Roll {manager} back to the revision that ran {when}.")


def _helm(manager: Manager, verb: str, *more: str) -> str:
    return shlex.join(["helm", *(["-n", manager.namespace] if manager.namespace else []), verb, manager.name, *more])


def _rollout(workload: KubeObject, verb: str, *more: str) -> str:
    return _kubectl(workload, "rollout", verb, f"{workload.kind.lower()}/{workload.name}", *more)


def _kubectl(obj: KubeObject, *words: str) -> str:
    return shlex.join(["kubectl", *(["-n", obj.namespace] if obj.namespace else []), *words])


def _undo(workload: KubeObject, good: Revision) -> list[str]:
    undo = _rollout(workload, "undo", f"--to-revision={good.number}")
    together = "# Run the next two together. An undo needs the resume, which by itself lets the bad rollout go on."
    return [together, _rollout(workload, "resume"), undo] if workload.spec.flag("paused") else [undo]


def _stuck_pods(workload: KubeObject, change: RevisionChange) -> list[str]:
    """A StatefulSet that rolls out in order waits for its broken pod for ever, and OnDelete replaces nothing."""
    is_ordered = workload.kind == "StatefulSet" and workload.spec.text("podManagementPolicy") != "Parallel"
    if not is_ordered and workload.spec.text("updateStrategy.type") != "OnDelete":
        return []
    stuck = [f"pod/{pod.name}" for each in change.since_good for pod in each.pods if not is_ready(pod)]
    note = f"# The {workload.kind} will not replace a broken pod by itself. Deleting one loses its logs and emptyDirs."
    return [note, _kubectl(workload, "delete", *stuck[:_MOST_STUCK_PODS])] if stuck else []


def _good_release(began: datetime | None, releases: Sequence[KubeObject]) -> str | None:
    """The last release that succeeded before the one that made the change."""
    earlier = sorted(
        (int(secret.labels["version"]), secret.labels.get("status"))
        for secret in releases
        if secret.labels.get("version", "").isdecimal() and began and secret.created and secret.created <= began
    )
    return next(
        (str(number) for number, status in reversed(earlier[:-1]) if status in ("superseded", "deployed")), None
    )
