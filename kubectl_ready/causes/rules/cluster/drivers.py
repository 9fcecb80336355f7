"""A CSI driver whose DaemonSet leaves a node out."""

from __future__ import annotations

import re
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import edit
from kubectl_ready.causes.candidate import Candidate
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import owned, pods_on
from kubectl_ready.causes.signals.placement import admits, taint_text, untolerated
from kubectl_ready.model.objects import KubeObject

_DRIVER = re.compile(r"(?:driver name|does not contain driver) ([\w.-]+)")
_GENERIC = {"csi", "k8s", "io", "com", "org", "storage", "driver"}


def with_absent_driver(ctx: Context, finding: Candidate, node_name: str, message: str) -> Candidate:
    """Adds why the driver that the message names has no pod on the node, if that can be told."""
    driver, node = _DRIVER.search(message), ctx.view.get(kinds.NODE, None, node_name)
    plugins = _plugins(ctx, driver[1]) if driver and node else []
    if not node or any(pod.is_owned_by(plugin) for plugin in plugins for pod in pods_on(ctx, node_name)):
        return finding
    barred = [(plugin, why) for plugin in plugins if (why := _barrier(plugin, node))]
    if len(barred) != 1:
        return finding
    plugin, why = barred[0]
    told = finding.causing(f"{plugin.ref} seems to be that driver, and {why}.", from_field(plugin, f"it {why}"))
    return replace(told, next=(edit(plugin.ref), *finding.next))


def _plugins(ctx: Context, driver: str) -> list[KubeObject]:
    """Nothing links a driver to its DaemonSet but their names. One with no pods is for another platform."""
    telling = set(driver.split(".")) - _GENERIC
    return [
        each
        for each in ctx.view.select(kinds.DAEMON_SET)
        if "csi" in each.name and telling & set(each.name.split("-")) and owned(ctx, each, kinds.POD)
    ]


def _barrier(plugin: KubeObject, node: KubeObject) -> str:
    template = KubeObject(plugin.child("spec.template").raw)
    if not admits(template, node):
        return f"does not select node {node.name}"
    # The DaemonSet controller adds tolerations for the taints that Kubernetes itself sets.
    taints = [each for each in untolerated(template, node) if not each.text("key").startswith("node.kubernetes.io/")]
    return f"does not tolerate the node's taint {taint_text(taints[0])}" if taints else ""
