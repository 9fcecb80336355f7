"""Jobs and CronJobs."""

from __future__ import annotations

from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import command, edit, from_condition, from_event, from_field, quoted
from kubectl_ready.causes.cluster.admission import Refusal, refused
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.operators.parts import failing_parts
from kubectl_ready.causes.ownership import has_unseen_pods, newest_first, owned, template_field
from kubectl_ready.causes.pods.crowds import explain_pods
from kubectl_ready.causes.pods.status import containers_of, is_active
from kubectl_ready.causes.walk import Walk
from kubectl_ready.causes.workloads.replicas import cannot_create
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import counted, listed

_LINGERING_SECONDS = 300


def job_trouble(walk: Walk, job: KubeObject) -> list[Finding]:
    pods = newest_first(owned(walk, job, kinds.POD))
    failed = [pod for pod in pods if pod.status.text("phase") == "Failed"]
    ending = next((each for each in job.conditions if each.type in ("Failed", "FailureTarget") and each.is_true), None)
    if ending:
        return _failed(walk, job, ending, pods, failed)
    if walk.verdict(job).state is State.SUSPENDED:
        # A queue keeps a Job suspended until it admits it, and says why on an object that the Job owns.
        return [each.causing(f"So {job.ref} stays suspended.") for each in failing_parts(walk, job, [])]
    active = list(filter(is_active, pods))
    found = cannot_create(walk, job, pods) + [finding for pod in active for finding in _held_by_sidecar(walk, pod)]
    found = found or explain_pods(walk, [pod for pod in active if not walk.is_ready(pod)])
    failures = max(job.status.count("failed"), len(failed))
    retries = f"{job.kind} {job.name} has had {counted(failures, 'failure')} and is trying again."
    earlier = [replace(finding.causing(retries), heals=True) for finding in faults(explain_pods(walk, failed))]
    return faults(found) or earlier or found or _running(walk, job)


def _failed(
    walk: Walk, job: KubeObject, ending: Condition, pods: list[KubeObject], failed: list[KubeObject]
) -> list[Finding]:
    said = from_condition(job, ending)
    if ending.reason != "DeadlineExceeded":
        attempts = counted(job.status.count("failed") or len(failed), "failed attempt")
        effect = f"{job.kind} {job.name} gave up after {attempts} ({ending.reason})."
        why = "Its pods do not say why" if pods else "No pod is left to say why"
        why = "Its pods cannot be seen" if has_unseen_pods(walk, job) else why
        summary = f"{job.ref} failed: {quoted(ending.message or ending.reason or ending.type)}. {why}."
        own = Finding(Code.JOB_FAILED, job.ref, summary, [said], [command("describe", job.ref)])
        return [finding.causing(effect, said) for finding in faults(explain_pods(walk, failed or pods))] or [own]
    limit = short_duration(job.spec.count("activeDeadlineSeconds"))
    summary = f"{job.ref} ran past its activeDeadlineSeconds of {limit} and was stopped (DeadlineExceeded)."
    suspect = Suspect(job, "spec.activeDeadlineSeconds")
    own = Finding(Code.DEADLINE_EXCEEDED, job.ref, summary, [said], [command("describe", job.ref)], suspect=suspect)
    # A pod that ended at the deadline was killed by it, and tells nothing.
    earlier = [pod for pod in failed if ending.since and walk.troubled_for(pod) > walk.age(ending.since) + 5]
    behind = faults(([] if pods else cannot_create(walk, job, pods)) + explain_pods(walk, earlier))
    return [*(finding.causing(f"So the Job used up its deadline of {limit}.", said) for finding in behind), own]


def _held_by_sidecar(walk: Walk, pod: KubeObject) -> list[Finding]:
    containers = [each for each in containers_of(pod) if not each.is_init]
    done = [each for each in containers if each.has_succeeded]
    running = listed(each.name for each in containers if each.is_running)
    if not done or not running:
        return []
    finished = done[0].ended.time("finishedAt")
    is_lingering = walk.age(finished) > _LINGERING_SECONDS
    suspect = template_field(walk, pod, "containers")
    return [
        Finding(
            Code.JOB_HELD_BY_SIDECAR,
            pod.ref,
            f"{done[0].title} finished {short_duration(walk.age(finished))} ago, but container {running} "
            "keeps running, so the Job cannot complete. A sidecar belongs in initContainers with restartPolicy Always.",
            [from_field(pod, f"container {done[0].name} ended with exit code 0; {running} is running", finished)],
            [edit(suspect.obj.ref)],
            weight=Weight.FAULT if is_lingering else Weight.DELAY,
            inferred=True,
            fault=done[0].identity,
            suspect=suspect,
        )
    ]


def _running(walk: Walk, job: KubeObject) -> list[Finding]:
    active, started = job.status.count("active"), job.status.time("startTime")
    if not active:
        return []
    done = f"{job.status.count('succeeded')} of {job.spec.count('completions', 1)} completions done"
    summary = f"{job.ref} has been running for {short_duration(walk.age(started))}, with {done}."
    evidence = [from_field(job, f"started; {counted(active, 'pod')} active", started)]
    return [Finding(Code.JOB_RUNNING, job.ref, summary, evidence, [command("logs", job.ref)], weight=Weight.DELAY)]


def cron_job_trouble(walk: Walk, cron_job: KubeObject) -> list[Finding]:
    if cron_job.spec.flag("suspend"):
        return []
    jobs = newest_first(walk.view.owned_by(cron_job, [kinds.JOB]))
    blocks = cron_job.spec.text("concurrencyPolicy") == "Forbid" and cron_job.status.each("active")
    effect = f"Until it ends, concurrencyPolicy Forbid skips the runs of CronJob {cron_job.name}." if blocks else ""
    latest = [finding.causing(effect) for finding in faults(walk.explain_each(jobs[:1]))]
    event = next(iter(walk.view.events(cron_job)), None)
    if event and event.reason == "FailedCreate":
        return refused(Refusal(walk, cron_job, event.message, from_event(event), f"{cron_job.ref} cannot create Jobs"))
    return latest
