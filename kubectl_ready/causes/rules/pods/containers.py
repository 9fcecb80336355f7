"""Runs the checks of a container on each one of a pod that is not ready."""

from __future__ import annotations

from kubectl_ready.causes.candidate import Candidate, Found
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.rules.pods.config import container_config
from kubectl_ready.causes.rules.pods.crashes import crash
from kubectl_ready.causes.rules.pods.images import image_pull
from kubectl_ready.causes.rules.pods.probes import not_passing
from kubectl_ready.causes.rules.pods.shared_network import custom_resolver, shared_port
from kubectl_ready.causes.rules.pods.starting import init_container_running
from kubectl_ready.causes.signals.containers import containers_of
from kubectl_ready.model.objects import KubeObject

_CHECKS = (image_pull, container_config, crash, init_container_running, not_passing)
_WHILE_RUNNING = (
    Code.CRASH_LOOP,
    Code.CONTAINER_FAILED,
    Code.INIT_CONTAINER_RUNNING,
    Code.LIVENESS_PROBE_FAILED,
    Code.READINESS_PROBE_FAILED,
    Code.STARTUP_PROBE_FAILED,
)


def failing_containers(ctx: Context, pod: KubeObject) -> list[Found]:
    unready = [container for container in containers_of(pod) if not container.status.flag("ready")]
    found = [each for check in _CHECKS for container in unready for each in check(ctx, container)]
    # These break every container of a pod, so one container's log may tell why another fails.
    shared = [*custom_resolver(ctx, pod, unready), *shared_port(ctx, pod, unready)] if found else []
    return [
        each.unless(*shared) if isinstance(each, Candidate) and each.code in _WHILE_RUNNING else each for each in found
    ]
