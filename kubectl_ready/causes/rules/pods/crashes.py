"""Containers that end: crashes, memory kills, and kills by a probe."""

from __future__ import annotations

import re

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field
from kubectl_ready.causes.rules.pods.failed_calls import wrong_settings
from kubectl_ready.causes.rules.pods.logged_failures import last_words, with_words
from kubectl_ready.causes.rules.pods.probes import killed_by_probe
from kubectl_ready.causes.signals.containers import Container, is_finished
from kubectl_ready.causes.signals.log_lines import Level
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import counted

_CANNOT_START = ("CreateContainerError", "RunContainerError", "StartError", "ContainerCannotRun", "PostStartHookError")
_EXIT_MEANINGS = {
    126: "command not executable",
    127: "command not found",
    132: "SIGILL",
    134: "SIGABRT",
    137: "SIGKILL",
    139: "SIGSEGV",
    143: "SIGTERM",
}
_LOOP_SECONDS = 600  # the kubelet forgets its back-off after a run this long


def crash(ctx: Context, container: Container) -> list[Found]:
    return why_it_ended(ctx, container) if _is_down(ctx, container) else []


def why_it_ended(ctx: Context, container: Container) -> list[Found]:
    return cannot_start(ctx, container) or _out_of_memory(ctx, container) or _probe_or_exit(ctx, container)


def _is_down(ctx: Context, container: Container) -> bool:
    if container.waiting.text("reason") in ("CrashLoopBackOff", *_CANNOT_START):
        return True
    if container.status.has("state.terminated"):
        must_stay_up = container.pod.spec.text("restartPolicy") in ("Always", "") and not container.is_init
        if container.is_sidecar and is_finished(container.pod):
            return False  # the kubelet stops sidecars once the pod's work is over
        if container.ended.text("reason") == "Unknown" and not is_finished(container.pod):
            return False  # the runtime lost it, as at a reboot
        return not container.has_succeeded or (must_stay_up and not is_finished(container.pod))
    # Between two crashes it runs for a moment.
    ended = container.ended.time("finishedAt")
    is_recent = ended is not None and ctx.age(ended) < _LOOP_SECONDS
    is_recent &= container.ended.text("reason") != "Unknown"  # which says that its node or runtime restarted
    return container.is_running and is_recent and container.status.count("restartCount") > 1


def ending(container: Container) -> Evidence:
    ended = container.ended
    detail = f"container {container.name} ended: {ended.text('reason')}, exit code {ended.count('exitCode')}"
    restarts = container.status.count("restartCount")
    if not ended:
        detail = f"container {container.name} is waiting: {container.waiting.text('reason')}"
    return from_field(
        container.pod, f"{detail}; {counted(restarts, 'restart')}" if restarts else detail, ended.time("finishedAt")
    )


def _log_command(container: Container) -> str:
    previous = [] if container.status.has("state.terminated") else ["--previous"]
    return command("logs", container.pod.ref, f"--container={container.name}", *previous)


def cannot_start(ctx: Context, container: Container) -> list[Found]:
    state = next((each for each in (container.waiting, container.ended) if each.text("reason") in _CANNOT_START), None)
    hooks = [
        event
        for event in ctx.warnings(container.pod)
        if event.reason == "FailedPostStartHook" and event.container == container.name
    ]
    if not state and not hooks:
        return []
    message = hooks[0].message if hooks else state.text("message") if state else ""
    # The runtime wraps the reason in several layers of its own.
    reason = re.split(r"unable to start container process: |starting container process caused:? ", message)[-1]
    evidence = from_event(hooks[0]) if hooks else from_field(container.pod, message, container.ended.time("finishedAt"))
    suspect = template_field(ctx, container.pod)
    lead = "is killed because its postStart hook fails" if hooks else "cannot be started"
    return [
        Candidate(
            Code.CONTAINER_CANNOT_START,
            container.pod.ref,
            f"{container.title} {lead}: {quoted(reason.removesuffix(': unknown'), 240)}.",
            [evidence],
            [edit(suspect.obj.ref)],
            fault=container.identity,
            suspect=suspect,
        )
    ]


def _out_of_memory(ctx: Context, container: Container) -> list[Found]:
    if container.ended.text("reason") != "OOMKilled":
        return []
    suspect = template_field(ctx, container.pod)
    where, more = memory_limit(container)
    return [
        Candidate(
            Code.OOM_KILLED,
            container.pod.ref,
            f"{container.title} was OOM-killed {where}{_aside(container)}.{more}",
            [ending(container)],
            [_log_command(container), edit(suspect.obj.ref)],
            note="OOMKilled",
            fault=container.identity,
            suspect=suspect,
        )
    ]


def memory_limit(container: Container) -> tuple[str, str]:
    """Which limit applies, and a sentence to add. During a resize the status has the one in force."""
    wanted, pod = container.spec.text("resources.limits.memory"), container.pod
    limit, resize = container.status.text("resources.limits.memory") or wanted, pod.condition("PodResizePending")
    if limit and resize and resize.is_true and limit != wanted:
        return (
            f"at its memory limit of {limit}",
            f" Its resize to {wanted} is {resize.reason}: {quoted(resize.message, 120)}.",
        )
    if limit:
        return f"at its memory limit of {limit}", ""
    if shared := pod.spec.text("resources.limits.memory"):
        return f"at the pod's memory limit of {shared}, which its containers share", ""
    return "with no memory limit of its own", " Probably its node ran out."


def _rhythm(container: Container) -> str:
    ran = "" if container.last_run is None else f", {short_duration(container.last_run)} after it started"
    return f"{ran}, {counted(container.restarts, 'restart')} so far" if container.restarts else ran


def _aside(container: Container) -> str:
    return f" ({rhythm.removeprefix(', ')})" if (rhythm := _rhythm(container)) else ""


def _probe_or_exit(ctx: Context, container: Container) -> list[Found]:
    if by_probe := killed_by_probe(ctx, container, ending(container)):
        return by_probe
    if container.ended.count("exitCode") == 255 and _lost_at_reboot(ctx, container):
        return []
    words = last_words(ctx, container)
    code, summary, how = _exit(container)
    if words and "exec format error" in words.line.text:
        code, summary, how = Code.IMAGE_PLATFORM_MISMATCH, f"{summary[:-1]} ({how})." if how else summary, ""
        summary += f" Image {container.image} is probably built for another CPU architecture than its node's."
    elif how and not words:
        summary = f"{summary[:-1]} with {how}."
    no_log = from_field(container.pod, "its log is empty, or could not be read")
    # A workload's container that dies with the same complaint has the same fault, whatever its image or arguments.
    is_told_by_words = words and words.line.is_trouble and container.pod.controller
    own = Candidate(
        code,
        container.pod.ref,
        summary,
        [ending(container), *([no_log] if ctx.may_read_log(container) and not words else [])],
        [_log_command(container)],
        fault=(*container.identity[: 3 if is_told_by_words else None], container.ended.count("exitCode")),
        suspect=template_field(ctx, container.pod),
    )
    if not words and code is not Code.CONTAINER_EXITED:
        return [own.unless(*wrong_settings(ctx, container, own.evidence[0]))]
    is_telling = words and (code is not Code.CONTAINER_EXITED or words.line.level > Level.WARNING)
    return [with_words(ctx, container, own, words if is_telling else None, how)]


def _lost_at_reboot(ctx: Context, container: Container) -> bool:
    """CRI-O records that like a real exit, so only the Node's event tells."""
    node, finished = (
        ctx.view.get(kinds.NODE, None, container.pod.spec.text("nodeName")),
        container.ended.time("finishedAt"),
    )
    reboots = [event.last for event in (ctx.view.events(node) if node else []) if event.reason == "Rebooted"]
    is_near = any(each and finished and abs((each - finished).total_seconds()) < _LOOP_SECONDS for each in reboots)
    return is_near and (container.last_run or 0) > _LOOP_SECONDS and not is_finished(container.pod)


def _exit(container: Container) -> tuple[Code, str, str]:
    """The code, a sentence, and the details that the sentence leaves out."""
    if not container.ended:
        return Code.CRASH_LOOP, f"{container.title} keeps crashing; its status does not say how.", ""
    code = container.ended.count("exitCode")
    if code == 0:
        summary = f"{container.title} exits with code 0{_aside(container)}, but the pod restarts it: "
        return Code.CONTAINER_EXITED, f"{summary}its command finishes where it should keep running.", ""
    how = f"exit code {code}{f', {_EXIT_MEANINGS[code]}' if code in _EXIT_MEANINGS else ''}{_rhythm(container)}"
    if container.restarts or container.waiting:
        return Code.CRASH_LOOP, f"{container.title} keeps crashing.", how
    return Code.CONTAINER_FAILED, f"{container.title} failed.", how
