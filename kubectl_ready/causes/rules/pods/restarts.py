"""A container that keeps being restarted, and is Ready in between."""

from __future__ import annotations

from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command
from kubectl_ready.causes.candidate import Candidate, Found, causing, edges
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import has_ready_pods
from kubectl_ready.causes.relations import OWNS
from kubectl_ready.causes.rules.pods.crashes import ending, why_it_ended
from kubectl_ready.causes.rules.pods.probes import killed_by_probe
from kubectl_ready.causes.signals.containers import Container, containers_of, is_active
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import ago
from kubectl_ready.model.wording import counted

_LONGEST_LOOP_SECONDS = 3600
_PROBE_SLACK_SECONDS = 120
_SLACK_SECONDS = 20
_MANY_RESTARTS = 100
_DAY_SECONDS = 24 * 3600


def _is_in_a_loop(ctx: Context, container: Container, slack: int) -> bool:
    """It has not yet outlived its last run, so nothing shows that it has recovered."""
    ran, age = container.last_run, ctx.age(container.status.time("state.running.startedAt"))
    is_lost = container.ended.text("reason") == "Unknown"
    return container.restarts > 1 and not is_lost and ran is not None and age - slack < ran < _LONGEST_LOOP_SECONDS


def _has_many_restarts(ctx: Context, container: Container) -> bool:
    is_recent = ctx.age(container.status.time("state.running.startedAt")) < _DAY_SECONDS
    return container.restarts >= _MANY_RESTARTS and is_recent and container.ended.text("reason") != "Unknown"


def restarts_often(ctx: Context, pod: KubeObject) -> bool:
    running = [each for each in containers_of(pod) if each.is_running] if pod.has_restarts else []
    return any(_is_in_a_loop(ctx, each, _PROBE_SLACK_SECONDS) or _has_many_restarts(ctx, each) for each in running)


def restarting_pods(ctx: Context, workload: KubeObject) -> list[Found]:
    selector = read_selector(workload, "spec.selector")
    pods = ctx.view.select(kinds.POD, workload.namespace, selector) if selector and has_ready_pods(workload) else []
    return edges(OWNS, (pod for pod in pods if restarts_often(ctx, pod) and is_active(pod)))


def between_restarts(ctx: Context, pod: KubeObject) -> list[Found]:
    found: list[Found] = []
    for container in (each for each in (containers_of(pod) if restarts_often(ctx, pod) else []) if each.is_running):
        is_looping = _is_in_a_loop(ctx, container, _PROBE_SLACK_SECONDS)
        causes = killed_by_probe(ctx, container, ending(container)) if is_looping else []
        restarts = counted(container.restarts, "restart")
        causes = causing(causes, f"It is Ready for the moment, after {restarts}.")
        # Many programs crash once or twice while what they need is still starting.
        if not causes and container.restarts > 3 and _is_in_a_loop(ctx, container, _SLACK_SECONDS):
            causes = causing(why_it_ended(ctx, container), "It is Ready for the moment.")
        found += causes
        if not causes and _has_many_restarts(ctx, container):
            last = ago(container.ended.time("finishedAt"), ctx.now)
            summary = f"{container.title} is Ready, but has had {restarts}, the last {last}."
            steps = [command("logs", pod.ref, f"--container={container.name}", "--previous")]
            own = Candidate(Code.FREQUENT_RESTARTS, pod.ref, summary, [ending(container)], steps, restarts)
            found.append(replace(own, severity=Severity.SUSPECT, fault=container.identity))
    return found
