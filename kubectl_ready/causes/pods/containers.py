"""Goes through a pod's containers in the order that the kubelet starts them."""

from __future__ import annotations

from kubectl_ready.causes.finding import Finding
from kubectl_ready.causes.pods.config import container_config
from kubectl_ready.causes.pods.crashes import crash
from kubectl_ready.causes.pods.images import image_pull
from kubectl_ready.causes.pods.probes import not_passing
from kubectl_ready.causes.pods.starting import init_container_running
from kubectl_ready.causes.pods.status import containers_of
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject

# In order of precedence across containers too: one that crashes often fails another's readiness probe.
_CHECKS = (image_pull, container_config, crash, init_container_running, not_passing)


def failing_containers(walk: Walk, pod: KubeObject) -> list[Finding]:
    found = []
    for container in containers_of(pod):
        if container.status.flag("ready"):
            continue
        for precedence, check in enumerate(_CHECKS):
            if findings := check(walk, container):
                found.append((precedence, findings))
                break
    return [finding for _, findings in sorted(found, key=lambda pair: pair[0]) for finding in findings]
