"""Pods that the kubelet ended or refused."""

from __future__ import annotations

import re

from kubectl_ready.causes.citing import command, edit, from_field, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, faults
from kubectl_ready.causes.known_kinds import NODE
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject


def ended_by_kubelet(walk: Walk, pod: KubeObject) -> list[Finding]:
    reason, message = pod.status.text("reason"), pod.status.text("message")
    if pod.status.text("phase") != "Failed" or not reason:
        return []
    node = walk.view.find(NODE, None, pod.spec.text("nodeName"))
    said = from_field(pod, f"status.reason is {reason}: {message}", walk.verdict(pod).since)
    code, verb = {
        "Evicted": (Code.EVICTED, "evicted"),
        "DeadlineExceeded": (Code.DEADLINE_EXCEEDED, "stopped"),
        "Terminated": (Code.EVICTED, "stopped"),
    }.get(reason, (Code.REJECTED_BY_KUBELET, f"refused ({reason})"))
    is_nodes_doing = bool(re.search(r"node (was low|had condition)|node shut", message, re.I))
    suspect = None if is_nodes_doing else template_field(walk, pod)
    own = Finding(
        code,
        pod.ref,
        f"The kubelet on {node.ref.name} {verb} {pod.ref}: {quoted(message or reason, 260)}.",
        [said],
        [edit(suspect.obj.ref) if suspect else command("describe", node.ref)],
        fault=(reason, pod.controller.uid) if pod.controller else None,
        suspect=suspect,
    )
    pressure = faults(walk.explain(node.obj)) if node.obj and is_nodes_doing else []
    effect = f"The kubelet evicted {pod.ref}."
    return [finding.causing(effect, said) for finding in pressure if finding.code is Code.NODE_PRESSURE] or [own]
