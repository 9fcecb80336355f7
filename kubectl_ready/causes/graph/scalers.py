"""Finds what scales a workload."""

from __future__ import annotations

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Found, edges
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.relations import REFERS_TO
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind

_SCALED_OBJECT = GroupKind("keda.sh", "ScaledObject")


def idler_of(ctx: Context, workload: KubeObject) -> str:
    """What scales the workload to zero while there is no demand, if anything does."""
    if any(key.startswith("serving.knative.dev/") for key in workload.labels):
        return "Knative"
    for scaler in ctx.view.select_each((_SCALED_OBJECT, kinds.AUTOSCALER), workload.namespace):
        # KEDA's own HPA has a minimum of 1, since KEDA takes the last step itself.
        is_kedas = _SCALED_OBJECT in (scaler.group_kind, scaler.controller and scaler.controller.ref.group_kind)
        if scaler.spec.text("scaleTargetRef.name") == workload.name and (
            is_kedas or scaler.spec.integer("minReplicas") == 0
        ):
            return f"{scaler.kind} {scaler.name}"
    return ""


def broken_scalers(ctx: Context, workload: KubeObject) -> list[Found]:
    """A workload at zero is idle only while its ScaledObject can see demand."""
    scalers = ctx.view.select(_SCALED_OBJECT, workload.namespace)
    own = (each for each in scalers if each.spec.text("scaleTargetRef.name") == workload.name)
    return edges(REFERS_TO, own, f"So {workload.ref} stays at 0 replicas, whatever the demand.")
