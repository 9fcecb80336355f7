"""Containers that end: crashes, memory kills, and kills by a probe."""

from __future__ import annotations

import re

from kubectl_ready.causes.citing import command, edit, from_event, from_field, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.pods.logs import last_words, unreachable_services
from kubectl_ready.causes.pods.probes import killed_by_probe
from kubectl_ready.causes.pods.status import Container, is_finished
from kubectl_ready.causes.walk import Walk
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


def crash(walk: Walk, container: Container) -> list[Finding]:
    if not _is_down(walk, container):
        return []
    return cannot_start(walk, container) or _out_of_memory(walk, container) or _probe_or_exit(walk, container)


def _is_down(walk: Walk, container: Container) -> bool:
    if container.waiting.text("reason") in ("CrashLoopBackOff", *_CANNOT_START):
        return True
    if container.status.has("state.terminated"):
        must_stay_up = container.pod.spec.text("restartPolicy") in ("Always", "") and not container.is_init
        if container.is_sidecar and is_finished(container.pod):
            return False  # the kubelet stops sidecars once the pod's work is over
        return not container.has_succeeded or (must_stay_up and not is_finished(container.pod))
    # Between two crashes it runs for a moment.
    ended = container.ended.time("finishedAt")
    is_recent = ended is not None and walk.age(ended) < _LOOP_SECONDS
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


def cannot_start(walk: Walk, container: Container) -> list[Finding]:
    state = next((each for each in (container.waiting, container.ended) if each.text("reason") in _CANNOT_START), None)
    hooks = [
        event
        for event in walk.warnings(container.pod)
        if event.reason == "FailedPostStartHook" and event.container == container.name
    ]
    if not state and not hooks:
        return []
    message = hooks[0].message if hooks else state.text("message") if state else ""
    # The runtime wraps the reason in several layers of its own.
    reason = re.split(r"unable to start container process: |starting container process caused:? ", message)[-1]
    evidence = from_event(hooks[0]) if hooks else from_field(container.pod, message, container.ended.time("finishedAt"))
    suspect = template_field(walk, container.pod)
    lead = "is killed because its postStart hook fails" if hooks else "cannot be started"
    return [
        Finding(
            Code.CONTAINER_CANNOT_START,
            container.pod.ref,
            f"{container.title} {lead}: {quoted(reason.removesuffix(': unknown'), 240)}.",
            [evidence],
            [edit(suspect.obj.ref)],
            fault=container.identity,
            suspect=suspect,
        )
    ]


def _out_of_memory(walk: Walk, container: Container) -> list[Finding]:
    if container.ended.text("reason") != "OOMKilled":
        return []
    limit = container.spec.text("resources.limits.memory")
    where = f"at its memory limit of {limit}" if limit else "with no memory limit of its own"
    guess = "" if limit else " Probably its node ran out."
    suspect = template_field(walk, container.pod)
    fix = command("set resources", suspect.obj.ref, f"--containers={container.name}", "--limits=memory=MORE")
    return [
        Finding(
            Code.OOM_KILLED,
            container.pod.ref,
            f"{container.title} was OOM-killed {where}{_rhythm(container)}.{guess}",
            [ending(container)],
            [_log_command(container), *([fix] if limit and suspect.obj.kind not in ("Job", "CronJob", "Pod") else [])],
            note="OOMKilled",
            fault=container.identity,
            suspect=suspect,
        )
    ]


def _rhythm(container: Container) -> str:
    started, finished = container.ended.time("startedAt"), container.ended.time("finishedAt")
    restarts = container.status.count("restartCount")
    ran = f", {short_duration((finished - started).total_seconds())} after it started" if started and finished else ""
    return f"{ran} ({counted(restarts, 'restart')})" if restarts else ran


def _probe_or_exit(walk: Walk, container: Container) -> list[Finding]:
    if by_probe := killed_by_probe(walk, container, ending(container)):
        return by_probe
    words = last_words(walk, container, previous=not container.status.has("state.terminated"))
    suspect = template_field(walk, container.pod)
    code, summary = _exit(container)
    if words and code is not Code.CONTAINER_EXITED:
        summary += f' It last said: "{quoted(words[-1].detail, 170)}".'
    if any("exec format error" in line.detail for line in words):
        code = Code.IMAGE_PLATFORM_MISMATCH
        summary += f" Image {container.image} is probably built for another CPU architecture than its node's."
    own = Finding(
        code,
        container.pod.ref,
        summary,
        [ending(container), *words],
        [_log_command(container)],
        fault=(*container.identity, container.ended.count("exitCode")),
        suspect=suspect,
    )
    return [*unreachable_services(walk, container, [line.detail for line in words], words[-1:]), own]


def _exit(container: Container) -> tuple[Code, str]:
    if not container.ended:
        return Code.CRASH_LOOP, f"{container.title} keeps crashing; its status does not say how."
    code = container.ended.count("exitCode")
    if code == 0:
        return Code.CONTAINER_EXITED, (
            f"{container.title} exits with code 0{_rhythm(container)}, but the pod restarts it: "
            "its command finishes where it should keep running."
        )
    how = f"with exit code {code}{f' ({_EXIT_MEANINGS[code]})' if code in _EXIT_MEANINGS else ''}{_rhythm(container)}"
    if container.status.count("restartCount") or container.waiting:
        return Code.CRASH_LOOP, f"{container.title} keeps crashing {how}."
    return Code.CONTAINER_FAILED, f"{container.title} failed {how}."
