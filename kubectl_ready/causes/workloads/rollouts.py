"""Deployments and StatefulSets, and what their last change of template has to do with it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import command, from_condition, from_field
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults, ranked
from kubectl_ready.causes.ownership import owned, owner_object
from kubectl_ready.causes.pods.crowds import explain_pods
from kubectl_ready.causes.pods.status import is_active
from kubectl_ready.causes.walk import Rule, Walk
from kubectl_ready.causes.workloads.replicas import cannot_create, replica_trouble
from kubectl_ready.causes.writes import changes_between
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.wording import counted, listed

_REVISION = "deployment.kubernetes.io/revision"


def _revision(replica_set: KubeObject) -> tuple[int, float]:
    number = replica_set.annotations.get(_REVISION, "")
    return (int(number) if number.isdecimal() else 0, replica_set.created.timestamp() if replica_set.created else 0)


def deployment_trouble(walk: Walk, deployment: KubeObject) -> list[Finding]:
    sets = sorted(owned(walk, deployment, kinds.REPLICA_SET), key=_revision, reverse=True)
    if not sets:
        pods = walk.view.select(kinds.POD, deployment.namespace, read_selector(deployment, "spec.selector"))
        unready = [pod for pod in pods if is_active(pod) and not walk.is_ready(pod)]
        return _paused(deployment) + cannot_create(walk, deployment, pods) + explain_pods(walk, unready)
    newest, *older = sets
    live = [each for each in older if each.spec.count("replicas")]
    found = walk.explain(newest) if newest.spec.count("replicas") else []
    found = [_with_rollout(deployment, newest, older, finding) for finding in found]
    # While the newest revision is on its way, what ails the old pods is about to be replaced.
    if not found or faults(found):
        keys = {finding.key for finding in found}
        found += [
            _outgoing(each) if keys and each.key not in keys and _is_in_template(each, deployment) else each
            for each in walk.explain_each(live)
        ]
    if not found and deployment.spec.text("strategy.type") == "Recreate":
        found = explain_pods(walk, [pod for each in older[:2] for pod in owned(walk, each, kinds.POD) if pod.deleted])
    return _paused(deployment) + [finding for finding in found if finding.weight is not Weight.VAGUE]


def _is_in_template(finding: Finding, workload: KubeObject) -> bool:
    return finding.is_fault and finding.suspect is not None and finding.suspect.obj.ref == workload.ref


def _outgoing(finding: Finding) -> Finding:
    return replace(finding.causing("That is in an earlier revision."), outgoing=True)


def _with_rollout(deployment: KubeObject, newest: KubeObject, older: list[KubeObject], finding: Finding) -> Finding:
    """Where the fault is in the template, says what the revision changed."""
    if not older or not _is_in_template(finding, deployment):
        return finding
    progress = deployment.condition("Progressing")
    is_complete = progress is not None and progress.reason == "NewReplicaSetAvailable"
    changes = changes_between(older[0].child("spec.template"), newest.child("spec.template"))
    if is_complete or not changes:
        return finding
    evidence = [from_field(newest, f"revision {_revision(newest)[0]} changed {listed(changes)}", newest.created)]
    evidence += [from_condition(deployment, progress)] if progress and progress.is_false else []
    serving = sum(each.status.count("readyReplicas") for each in older)
    effect = f"The rollout is held up, with {counted(serving, 'old pod')} still ready." if serving else ""
    if serving and finding.code in (Code.POD_AFFINITY_UNMET, Code.HOST_PORT_CONFLICT):
        effect = "The rollout keeps its old pods until a new one is ready; maxUnavailable 1 would free a place."
    was_broken = older[0].spec.count("replicas") and not older[0].status.count("readyReplicas")
    undo = [] if was_broken else [command("rollout undo", deployment.ref)]
    return replace(finding.causing(effect, *evidence), next=(*finding.next, *undo))


def _paused(deployment: KubeObject) -> list[Finding]:
    if not deployment.spec.flag("paused"):
        return []
    updated, desired = deployment.status.count("updatedReplicas"), deployment.spec.count("replicas", 1)
    return [
        Finding(
            Code.ROLLOUT_PAUSED,
            deployment.ref,
            f"{deployment.ref} is paused, with {updated} of {counted(desired, 'pod')} on its current template.",
            [from_field(deployment, "spec.paused is true")],
            [command("rollout resume", deployment.ref)],
            note="paused",
            weight=Weight.CHOICE,
            suspect=Suspect(deployment, "spec.paused"),
        )
    ]


def stateful_set_trouble(walk: Walk, stateful_set: KubeObject) -> list[Finding]:
    found = replica_trouble(walk, stateful_set)
    pods = owned(walk, stateful_set, kinds.POD)
    if stateful_set.spec.text("podManagementPolicy") == "Parallel" or not faults(found):
        return found
    uncreated = stateful_set.spec.count("replicas", 1) - len(pods)
    is_pods_fault = found[0].path[0].ref.kind == "Pod"
    effect = (
        f"OrderedReady holds back the {counted(uncreated, 'pod')} after it." if uncreated > 0 and is_pods_fault else ""
    )
    return [finding.causing(effect) for finding in found]


def on_old_revision(rules: Sequence[Rule]) -> Rule:
    """Under OrderedReady a pod that never became ready is not replaced, even once the template is mended.

    `rules` say what else is wrong with the pod.
    """

    def stuck_on_old_revision(walk: Walk, pod: KubeObject) -> list[Finding]:
        revision, owner = pod.labels.get("controller-revision-hash"), pod.controller
        if not (revision and owner and owner.ref.group_kind == kinds.STATEFUL_SET and is_active(pod)):
            return []
        stateful_set = owner_object(walk, owner)
        wanted = _revision_rolled_out_in_order(stateful_set) if stateful_set else ""
        if not stateful_set or wanted in ("", revision):
            return []
        found = walk.first_found(rules, pod)
        return [
            Finding(
                Code.STUCK_ON_OLD_REVISION,
                pod.ref,
                f"{pod.ref} is still on the old revision {revision} and is not ready, so its StatefulSet will not "
                f"update it to {wanted}: delete the pod. {behind.summary}",
                [from_field(stateful_set, f"status.updateRevision is {wanted}"), *behind.evidence],
                [command("delete", pod.ref)],
                note="on an old revision",
                weight=Weight.UNDERLYING,
                suspect=Suspect(stateful_set, "spec.template"),
            )
            for behind in ranked(found)[:1]
            if _is_in_template(behind, stateful_set)
        ] or found

    return stuck_on_old_revision


def _revision_rolled_out_in_order(stateful_set: KubeObject) -> str:
    strategy = stateful_set.spec.child("updateStrategy")
    is_manual = strategy.text("type") == "OnDelete" or strategy.count("rollingUpdate.partition")
    is_parallel = stateful_set.spec.text("podManagementPolicy") == "Parallel"
    return "" if is_manual or is_parallel else stateful_set.status.text("updateRevision")
