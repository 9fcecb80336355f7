"""Pods that have a node and whose containers have not started."""

from __future__ import annotations

import re

from kubectl_ready.causes.citing import command, from_condition, from_event, from_field, kubectl, quoted
from kubectl_ready.causes.cluster.mounts import volume_trouble
from kubectl_ready.causes.cluster.nodes import broken_agents
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.known_kinds import NODE
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.pods import config
from kubectl_ready.causes.pods.logs import last_words, unreachable_services
from kubectl_ready.causes.pods.status import Container, containers_of, is_finished
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import short_duration

_PAST_SET_UP = ("Pulling", "Pulled", "Created", "Started")
_VOLUME_FAILURES = ("FailedMount", "FailedAttachVolume", "FailedMapVolume")
_SANDBOX_FAILURES = ("FailedCreatePodSandBox", "NetworkNotReady", "FailedCreatePodContainer")
_SLOW_START_SECONDS = 600
_RETRY_SECONDS = 60


def _has_begun(pod: KubeObject) -> bool:
    return any(each.is_running or each.ended for each in containers_of(pod))


def set_up_failure(walk: Walk, pod: KubeObject) -> list[Finding]:
    """The kubelet mounts volumes, then makes the sandbox, then pulls. A later stage clears the earlier ones."""
    if not pod.spec.text("nodeName") or is_finished(pod) or any(each.is_running for each in containers_of(pod)):
        return []
    events = walk.view.events(pod)
    progress = next((event.last for event in events if event.reason in _PAST_SET_UP), None)
    failures = [event for event in events if not (progress and event.last and event.last <= progress)]
    latest = next((event for event in failures if event.reason in _VOLUME_FAILURES + _SANDBOX_FAILURES), None)
    if latest and latest.reason in _SANDBOX_FAILURES:
        return _sandbox(walk, pod, latest)
    volumes = [event for event in failures if event.reason in _VOLUME_FAILURES]
    for event in volumes:
        if found := config.from_message(walk, pod, event.message, from_event(event), f"so {pod.ref} cannot mount it"):
            return found
    absent = [] if progress or _has_begun(pod) else config.absent_volumes(walk, pod)
    # A mere gap in a snapshot does not outrank what the kubelet says.
    return [finding for finding in absent if not (finding.inferred and volumes)] or volume_trouble(walk, pod, volumes)


def _sandbox(walk: Walk, pod: KubeObject, event: Event) -> list[Finding]:
    node = walk.view.find(NODE, None, pod.spec.text("nodeName"))
    reason = re.split(r'for sandbox "\w+": |desc = ', event.message)[-1]
    is_network = bool(re.search(r"network|cni", event.message, re.I))
    own = Finding(
        Code.SANDBOX_FAILED,
        pod.ref,
        f"Node {node.ref.name} cannot set up the {'network' if is_network else 'sandbox'} of {pod.ref}: "
        f"{quoted(reason, 240)}.",
        [from_event(event)],
        [kubectl(None, "get", "pods", "-A", f"--field-selector=spec.nodeName={node.ref.name}")],
        note="no sandbox",
        weight=Weight.FAULT if event.count > 2 or walk.age(event.first) > _RETRY_SECONDS else Weight.DELAY,
        fault=node.ref.name,
    )
    agents = broken_agents(walk, node.ref.name, "network") if is_network else []
    effect = f"So node {node.ref.name} cannot set up pod networks (CNI)."
    return [*(finding.causing(effect, from_event(event)) for finding in agents), own]


def init_container_running(walk: Walk, container: Container) -> list[Finding]:
    if not container.is_init or container.is_sidecar or not container.is_running:
        return []
    pod, started = container.pod, container.status.time("state.running.startedAt")
    is_slow = walk.age(started) > _SLOW_START_SECONDS
    words = last_words(walk, container, previous=False)[-1:] if walk.age(started) > _RETRY_SECONDS else []
    script = " ".join(container.spec.texts("command") + container.spec.texts("args"))
    evidence = [from_field(pod, f"init container {container.name} started: {script or container.image}", started)]
    said = f' It last said: "{quoted(words[0].detail, 160)}".' if words else ""
    own = Finding(
        Code.INIT_CONTAINER_RUNNING,
        pod.ref,
        f"{container.title} has run for {short_duration(walk.age(started))} without finishing.{said}",
        evidence + words,
        [command("logs", pod.ref, f"--container={container.name}")],
        weight=Weight.FAULT if is_slow and re.search(r"until|while|wait", container.name + script) else Weight.DELAY,
        fault=container.identity,
        suspect=template_field(walk, pod, "initContainers"),
    )
    return [*unreachable_services(walk, container, [script, *(line.detail for line in words)], own.evidence), own]


def still_starting(walk: Walk, pod: KubeObject) -> list[Finding]:
    node, scheduled = pod.spec.text("nodeName"), pod.condition("PodScheduled")
    if not node or pod.status.text("phase") not in ("Pending", ""):
        return []
    waited = walk.age(scheduled.since if scheduled and scheduled.since else pod.created)
    latest = walk.view.events(pod)[:1]
    doing = f"; the kubelet's last step was: {quoted(latest[0].message)}" if latest and latest[0].host == node else ""
    is_slow = waited > _SLOW_START_SECONDS
    summary = f"{pod.ref} has been starting on node {node} for {short_duration(waited)}{doing}."
    if is_slow:
        summary += " No event says what holds it up." if pod.status.has("startTime") else " Its kubelet is silent."
    placed = from_condition(pod, scheduled) if scheduled else from_field(pod, f"spec.nodeName is {node}", pod.created)
    return [
        Finding(
            Code.POD_STARTING,
            pod.ref,
            summary,
            [*map(from_event, latest), placed],
            [command("describe", pod.ref)] if is_slow else [],
            weight=Weight.DELAY,
            fault=pod.controller.uid if pod.controller else None,
        )
    ]
