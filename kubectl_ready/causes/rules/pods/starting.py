"""Pods that have a node and whose containers have not started."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes.advice import command, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Standing, causing, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, from_log, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field
from kubectl_ready.causes.known_kinds import NODE
from kubectl_ready.causes.rules.cluster.mounts import volume_trouble
from kubectl_ready.causes.rules.cluster.nodes import broken_agents
from kubectl_ready.causes.rules.pods.config import absent_volumes, from_message
from kubectl_ready.causes.rules.pods.failed_calls import behind_failed_call
from kubectl_ready.causes.rules.pods.logged_failures import Words, line_with_address, telling_line, with_words
from kubectl_ready.causes.signals.containers import Container, containers_of, is_finished
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_PAST_SET_UP = ("Pulling", "Pulled", "Created", "Started")
_VOLUME_FAILURES = ("FailedMount", "FailedAttachVolume", "FailedMapVolume")
_SANDBOX_FAILURES = (
    "FailedCreatePodSandBox",
    "NetworkNotReady",
    "FailedCreatePodContainer",
    "FailedPrepareDynamicResources",
)
_SLOW_START_SECONDS = 600
_RETRY_SECONDS = 60
_BEFORE_START = ("", "ContainerCreating", "PodInitializing")


def _has_begun(pod: KubeObject) -> bool:
    return any(each.is_running or each.ended for each in containers_of(pod))


def set_up_failure(ctx: Context, pod: KubeObject) -> list[Found]:
    """The kubelet mounts volumes, then makes the sandbox, then pulls. A later stage clears the earlier ones."""
    is_past = any(each.is_running or each.waiting.text("reason") not in _BEFORE_START for each in containers_of(pod))
    if not pod.spec.text("nodeName") or is_finished(pod) or is_past:
        return []
    events = ctx.view.events(pod)
    progress = next((event.last for event in events if event.reason in _PAST_SET_UP), None)
    failures = [event for event in events if not (progress and event.last and event.last <= progress)]
    latest = next((event for event in failures if event.reason in _VOLUME_FAILURES + _SANDBOX_FAILURES), None)
    if latest and latest.reason in _SANDBOX_FAILURES:
        return _sandbox(ctx, pod, latest)
    volumes = [event for event in failures if event.reason in _VOLUME_FAILURES]
    for event in volumes:
        if found := from_message(ctx, pod, event.message, from_event(event), f"so {pod.ref} cannot mount it"):
            return found
    absent = [] if progress or _has_begun(pod) else absent_volumes(ctx, pod) or _unattributed(ctx, pod, events)
    # A mere gap in a snapshot does not outrank what the kubelet says.
    sure = [each for each in absent if not (isinstance(each, Candidate) and each.inferred and volumes)]
    return sure or volume_trouble(ctx, pod, volumes)


def _unattributed(ctx: Context, pod: KubeObject, own: Sequence[Event]) -> list[Found]:
    """An Insights archive does not say which object an event is about, so only the volume's name can tell."""
    names = [f'volume "{each.text("name")}"' for each in pod.spec.each("volumes")]
    may_have_lost = not own and names and ctx.age(pod.created) > _RETRY_SECONDS
    for event in ctx.view.events_where(pod.namespace, {"reason": "FailedMount"}) if may_have_lost else []:
        if not event.about.name and any(name in event.message for name in names):
            said = from_event(replace(event, about=pod.ref))
            return guessed(from_message(ctx, pod, event.message, said, f"so {pod.ref} cannot mount it"))
    return []


def _sandbox(ctx: Context, pod: KubeObject, event: Event) -> list[Found]:
    node = ctx.view.find(NODE, None, pod.spec.text("nodeName"))
    reason = re.split(r'for sandbox "\w+": |desc = ', event.message)[-1]
    is_network = bool(re.search(r"network|cni", event.message, re.I))
    own = Candidate(
        Code.SANDBOX_FAILED,
        pod.ref,
        f"Node {node.ref.name} cannot set up the {'network' if is_network else 'sandbox'} of {pod.ref}: "
        f"{quoted(reason, 240)}.",
        [from_event(event)],
        [kubectl(None, "get", "pods", "-A", f"--field-selector=spec.nodeName={node.ref.name}")],
        note="no sandbox",
        severity=Severity.FAULT if event.count > 2 or ctx.age(event.first) > _RETRY_SECONDS else Severity.DELAY,
        fault=node.ref.name,
    )
    if event.reason == "FailedPrepareDynamicResources":
        reason = quoted(reason.rpartition("resources: ")[2], 240)
        summary = f"Node {node.ref.name} cannot prepare the devices of {pod.ref}: {reason}."
        return [replace(own, code=Code.DEVICE_UNAVAILABLE, summary=summary, note="no device")]
    if "OOM-killed" in event.message:
        limits = listed(filter(None, (each.text("resources.limits.memory") for each in pod.spec.each("containers"))))
        summary = f"{pod.ref} is OOM-killed before it can start: its memory limit"
        summary += f" of {limits} is too low." if limits else " is too low."
        suspect = template_field(ctx, pod)
        own = replace(own, code=Code.OOM_KILLED, summary=summary, severity=Severity.FAULT, next=[edit(suspect.obj.ref)])
        return [replace(own, fault=suspect.obj.ref.key, suspect=suspect)]
    effect = f"So node {node.ref.name} cannot set up pod networks (CNI)."
    agents = broken_agents(ctx, node.ref.name, "network") if is_network else []
    return [own.unless(*causing(agents, effect, from_event(event)))]


def init_container_running(ctx: Context, container: Container) -> list[Found]:
    if not container.is_init or container.is_sidecar or not container.is_running:
        return []
    pod, started = container.pod, container.status.time("state.running.startedAt")
    is_slow = ctx.age(started) > _SLOW_START_SECONDS
    lines = ctx.log(container, previous=False) if ctx.age(started) > _RETRY_SECONDS else []
    line = (telling_line(lines, has_ended=False) or line_with_address(lines) or lines[-1]) if lines else None
    words = Words(line, from_log(pod, line)) if line else None
    script = " ".join(container.spec.texts("command") + container.spec.texts("args"))
    is_waiting = re.search(r"until|while|wait", container.name + script)
    evidence = [from_field(pod, f"init container {container.name} started: {script or container.image}", started)]
    own = Candidate(
        Code.INIT_CONTAINER_RUNNING,
        pod.ref,
        f"{container.title} has run for {short_duration(ctx.age(started))} without finishing.",
        evidence,
        [command("logs", pod.ref, f"--container={container.name}")],
        severity=Severity.FAULT if is_slow and is_waiting else Severity.DELAY,
        fault=container.identity,
        suspect=template_field(ctx, pod, "initContainers"),
        standing=Standing.SECONDARY,
    )
    awaited = guessed(behind_failed_call(ctx, container, script, evidence[0]))
    return [with_words(ctx, container, own, words).unless(*awaited)]


def still_starting(ctx: Context, pod: KubeObject) -> list[Found]:
    node, scheduled = pod.spec.text("nodeName"), pod.condition("PodScheduled")
    if not node or pod.status.text("phase") not in ("Pending", ""):
        return []
    waited = ctx.age(scheduled.since if scheduled and scheduled.since else pod.created)
    latest = ctx.view.events(pod)[:1]
    doing = f"; the kubelet's last step was: {quoted(latest[0].message)}" if latest and latest[0].host == node else ""
    is_slow = waited > _SLOW_START_SECONDS
    summary = f"{pod.ref} has been starting on node {node} for {short_duration(waited)}{doing}."
    if is_slow:
        summary += " No event says what holds it up." if pod.status.has("startTime") else " Its kubelet is silent."
    placed = from_condition(pod, scheduled) if scheduled else from_field(pod, f"spec.nodeName is {node}", pod.created)
    return [
        Candidate(
            Code.POD_STARTING,
            pod.ref,
            summary,
            [*map(from_event, latest), placed],
            [command("describe", pod.ref)] if is_slow else [],
            severity=Severity.DELAY,
            fault=pod.controller.uid if pod.controller else None,
            standing=Standing.PROGRESS,
        )
    ]
