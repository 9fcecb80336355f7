"""Pods that the kubelet ended or refused."""

from __future__ import annotations

import re

from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Standing, amended, edges
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field
from kubectl_ready.causes.known_kinds import NODE
from kubectl_ready.causes.relations import RUNS_ON
from kubectl_ready.model.objects import KubeObject


def ended_by_kubelet(ctx: Context, pod: KubeObject) -> list[Found]:
    reason, message = pod.status.text("reason"), pod.status.text("message")
    if pod.status.text("phase") != "Failed" or reason in ("", "Preempting"):
        return []
    node = ctx.view.find(NODE, None, pod.spec.text("nodeName"))
    said = from_field(pod, f"status.reason is {reason}: {message}", ctx.verdict(pod).since)
    code, verb = {
        "Evicted": (Code.EVICTED, "evicted"),
        "DeadlineExceeded": (Code.DEADLINE_EXCEEDED, "stopped"),
        "Terminated": (Code.EVICTED, "stopped"),
    }.get(reason, (Code.REJECTED_BY_KUBELET, f"refused ({reason})"))
    is_nodes_doing = bool(re.search(r"node (was low|had condition)|node shut", message, re.I))
    suspect = None if is_nodes_doing else template_field(ctx, pod)
    own = Candidate(
        code,
        pod.ref,
        f"The kubelet on {node.ref.name} {verb} {pod.ref}: {quoted(message or reason, 260)}.",
        [said],
        [edit(suspect.obj.ref) if suspect else command("describe", node.ref)],
        fault=(reason, pod.controller.uid) if pod.controller else None,
        suspect=suspect,
        standing=Standing.DECISIVE,
    )
    pressure = edges(RUNS_ON, [node.obj] if is_nodes_doing else [], f"The kubelet evicted {pod.ref}.", said)
    return [own.unless(*amended(pressure, only=Code.NODE_PRESSURE))]
