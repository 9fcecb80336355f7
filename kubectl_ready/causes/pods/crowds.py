"""Explains many pods with few requests: those with the same symptoms are sampled."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import replace

from kubectl_ready.causes.finding import Finding, Step
from kubectl_ready.causes.pods.status import claim_names, containers_of
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref

_SAMPLES = 3


def explain_crowd(walk: Walk, pods: Iterable[KubeObject]) -> dict[Ref, list[Finding]]:
    crowds: dict[Hashable, list[KubeObject]] = {}
    for pod in pods:
        crowds.setdefault(_symptoms(walk, pod), []).append(pod)
    explained: dict[Ref, list[Finding]] = {}
    for crowd in crowds.values():
        samples = crowd if len(crowd) <= _SAMPLES else [crowd[0], crowd[len(crowd) // 2], crowd[-1]]
        explained.update((pod.ref, walk.explain(pod)) for pod in samples)
        agree = len({tuple(finding.key for finding in explained[pod.ref]) for pod in samples}) == 1
        model = crowd[0].ref
        for pod in crowd:
            if pod.ref not in explained:
                alike = agree and [_moved(finding, model, pod.ref) for finding in explained[model]]
                explained[pod.ref] = alike or walk.explain(pod)
    return explained


def explain_pods(walk: Walk, pods: Iterable[KubeObject]) -> list[Finding]:
    return [finding for findings in explain_crowd(walk, pods).values() for finding in findings]


def _symptoms(walk: Walk, pod: KubeObject) -> Hashable:
    """All that a pod shows without its events. Pods of different controllers are never taken to be alike."""
    verdict = walk.verdict(pod)
    # A pod that has no complaint of its own is often held up by its node.
    containers = containers_of(pod)
    has_complaint = any(
        each.ended or each.waiting.text("message") for each in containers if not each.status.flag("ready")
    )
    is_unready_by_itself = any(each.is_running and not each.status.flag("ready") for each in containers)
    states = tuple(
        (
            each.identity,
            each.waiting.text("reason"),
            each.waiting.text("message").replace(pod.name, "").replace(pod.uid or pod.name, ""),
            each.ended.text("reason"),
            each.ended.count("exitCode"),
            each.status.flag("ready"),
        )
        for each in containers
    )
    scheduled = pod.condition("PodScheduled")
    return (
        pod.namespace,
        pod.controller.uid if pod.controller else tuple(each.text("image") for each in pod.spec.each("containers")),
        verdict.state,
        verdict.reason,
        scheduled.message if scheduled else "",
        states,
        "" if (has_complaint or is_unready_by_itself) and not pod.deleted else pod.spec.text("nodeName"),
        tuple(claim_names(pod)),
        tuple(pod.finalizers),
    )


def _moved(finding: Finding, sampled: Ref, other: Ref) -> Finding:
    if finding.culprit == sampled:
        summary = f"{other} shows the same symptoms as {sampled.name}. {finding.summary}"
        return replace(finding, culprit=other, summary=summary, fault=finding.fault or sampled.key, inferred=True)
    return replace(finding, above=(Step(other, finding.above[0].note), *finding.above[1:]))
