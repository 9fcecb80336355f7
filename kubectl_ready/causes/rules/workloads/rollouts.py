"""A Deployment's revisions, and a StatefulSet's pod that is stuck on an old one."""

from __future__ import annotations

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, destroy
from kubectl_ready.causes.candidate import Candidate, Edge, Found, Place, Standing, Suspect, amended, edges, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import owned, owner_object
from kubectl_ready.causes.relations import ROLLS_OUT
from kubectl_ready.causes.rules.cluster.nodes import on_broken_node
from kubectl_ready.causes.rules.pods.containers import failing_containers
from kubectl_ready.causes.rules.pods.restarts import restarts_often
from kubectl_ready.causes.rules.pods.scheduling import unscheduled
from kubectl_ready.causes.rules.pods.starting import set_up_failure
from kubectl_ready.causes.rules.workloads.replicas import cannot_create
from kubectl_ready.causes.signals.containers import is_active
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.wording import counted

_REVISION = "deployment.kubernetes.io/revision"


def _revision(replica_set: KubeObject) -> tuple[int, float]:
    number = replica_set.annotations.get(_REVISION, "")
    return (int(number) if number.isdecimal() else 0, replica_set.created.timestamp() if replica_set.created else 0)


def deployment_trouble(ctx: Context, deployment: KubeObject) -> list[Found]:
    sets = sorted(owned(ctx, deployment, kinds.REPLICA_SET), key=_revision, reverse=True)
    if not sets:
        pods = ctx.view.select(kinds.POD, deployment.namespace, read_selector(deployment, "spec.selector"))
        unready = [pod for pod in pods if is_active(pod) and (not ctx.is_ready(pod) or restarts_often(ctx, pod))]
        return cannot_create(ctx, deployment, pods) + edges(ROLLS_OUT, unready)
    newest, *older = sets
    found = edges(ROLLS_OUT, [newest] if newest.spec.count("replicas") else [])
    found += amended(edges(ROLLS_OUT, (each for each in older if each.spec.count("replicas"))), place=Place.OUTGOING)
    if deployment.spec.text("strategy.type") == "Recreate":
        leaving = (pod for each in older[:2] for pod in owned(ctx, each, kinds.POD) if pod.deleted)
        found += amended(edges(ROLLS_OUT, leaving), standing=Standing.SECONDARY)
    return found


def stuck_on_old_revision(ctx: Context, pod: KubeObject) -> list[Found]:
    """Under OrderedReady a pod that never became ready is not replaced, even once the template is mended."""
    revision, owner = pod.labels.get("controller-revision-hash"), pod.controller
    if not (revision and owner and owner.ref.group_kind == kinds.STATEFUL_SET and is_active(pod)):
        return []
    stateful_set = owner_object(ctx, owner)
    wanted = _revision_rolled_out_in_order(stateful_set) if stateful_set else ""
    if not stateful_set or wanted in ("", revision) or on_broken_node(ctx, pod):
        return []
    found = faults(unscheduled(ctx, pod) + failing_containers(ctx, pod) + set_up_failure(ctx, pod))
    in_template = [
        each
        for each in found
        if isinstance(each, Candidate) and each.suspect and each.suspect.obj.ref == stateful_set.ref
    ]
    return [
        Candidate(
            Code.STUCK_ON_OLD_REVISION,
            pod.ref,
            f"{pod.ref} is still on the old revision {revision} and is not ready, so its StatefulSet will not "
            f"update it to {wanted}: delete the pod. {behind.summary}",
            [from_field(stateful_set, f"status.updateRevision is {wanted}"), *behind.evidence],
            destroy(pod.ref, "the pod's logs and emptyDir volumes. Its claims are kept"),
            note="on an old revision",
            suspect=Suspect(stateful_set, "spec.template"),
            symptom_of=tuple(each for each in behind.symptom_of if isinstance(each, Edge)),
            standing=Standing.DECISIVE,
        )
        for behind in in_template[:1]
    ]


def paused(ctx: Context, deployment: KubeObject) -> list[Found]:
    if not deployment.spec.flag("paused"):
        return []
    updated, desired = deployment.status.count("updatedReplicas"), deployment.spec.count("replicas", 1)
    return [
        Candidate(
            Code.ROLLOUT_PAUSED,
            deployment.ref,
            f"{deployment.ref} is paused, with {updated} of {counted(desired, 'pod')} on its current template.",
            [from_field(deployment, "spec.paused is true")],
            [command("rollout resume", deployment.ref)],
            note="paused",
            severity=Severity.CHOICE,
            suspect=Suspect(deployment, "spec.paused"),
        )
    ]


def _revision_rolled_out_in_order(stateful_set: KubeObject) -> str:
    strategy = stateful_set.spec.child("updateStrategy")
    is_manual = strategy.text("type") == "OnDelete" or strategy.count("rollingUpdate.partition")
    is_parallel = stateful_set.spec.text("podManagementPolicy") == "Parallel"
    return "" if is_manual or is_parallel else stateful_set.status.text("updateRevision")
