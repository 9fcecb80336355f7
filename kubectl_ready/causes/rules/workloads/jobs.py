"""Jobs and CronJobs."""

from __future__ import annotations

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Standing, Suspect, amended, causing, edges, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import has_unseen_pods, newest_first, owned, template_field
from kubectl_ready.causes.relations import OWNS
from kubectl_ready.causes.rules.cluster.admission import Refusal, refused
from kubectl_ready.causes.rules.operators.parts import failing_parts
from kubectl_ready.causes.rules.workloads.replicas import cannot_create
from kubectl_ready.causes.signals.containers import containers_of, is_active
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import counted, listed

_LINGERING_SECONDS = 300
_ENDINGS = ("Completed", "BackoffLimitExceeded", "DeadlineExceeded", "PodFailurePolicy")


def job_trouble(ctx: Context, job: KubeObject) -> list[Found]:
    pods = newest_first(owned(ctx, job, kinds.POD))
    failed = [pod for pod in pods if pod.status.text("phase") == "Failed"]
    ending = next((each for each in job.conditions if each.type in ("Failed", "FailureTarget") and each.is_true), None)
    if ending:
        return _failed(ctx, job, ending, pods, failed)
    if ctx.verdict(job).state is State.SUSPENDED:
        # A queue keeps a Job suspended until it admits it, and says why on an object that the Job owns.
        return causing(failing_parts(ctx, job, []), f"So {job.ref} stays suspended.")
    active = list(filter(is_active, pods))
    found = cannot_create(ctx, job, pods) + [finding for pod in active for finding in _held_by_sidecar(ctx, pod)]
    found += edges(OWNS, (pod for pod in active if not ctx.is_ready(pod)))
    failures = max(job.status.count("failed"), len(failed))
    retries = f"{job.kind} {job.name} has had {counted(failures, 'failure')} and is trying again."
    earlier = amended(faults(edges(OWNS, failed, retries)), heals=True)
    return found + earlier + amended(_running(ctx, job), standing=Standing.PROGRESS)


def _failed(
    ctx: Context, job: KubeObject, ending: Condition, pods: list[KubeObject], failed: list[KubeObject]
) -> list[Found]:
    said = from_condition(job, ending)
    if ending.reason != "DeadlineExceeded":
        attempts = counted(job.status.count("failed") or len(failed), "failed attempt")
        effect = f"{job.kind} {job.name} gave up after {attempts} ({ending.reason})."
        why = "Its pods do not say why" if pods else "No pod is left to say why"
        why = "Its pods cannot be seen" if has_unseen_pods(ctx, job) else why
        summary = f"{job.ref} failed: {quoted(ending.message or ending.reason or ending.type)}. {why}."
        own = Candidate(Code.JOB_FAILED, job.ref, summary, [said], [command("describe", job.ref)])
        return [own.unless(*faults(edges(OWNS, failed or pods, effect, said)))]
    limit = short_duration(job.spec.count("activeDeadlineSeconds"))
    summary = f"{job.ref} ran past its activeDeadlineSeconds of {limit} and was stopped (DeadlineExceeded)."
    suspect = Suspect(job, "spec.activeDeadlineSeconds")
    own = Candidate(Code.DEADLINE_EXCEEDED, job.ref, summary, [said], [command("describe", job.ref)], suspect=suspect)
    # A pod that ended at the deadline was killed by it, and tells nothing.
    earlier = [pod for pod in failed if ending.since and ctx.troubled_for(pod) > ctx.age(ending.since) + 5]
    behind = faults(([] if pods else cannot_create(ctx, job, pods)) + edges(OWNS, earlier))
    return [own.unless(*causing(behind, f"So the Job used up its deadline of {limit}.", said))]


def _held_by_sidecar(ctx: Context, pod: KubeObject) -> list[Found]:
    containers = [each for each in containers_of(pod) if not each.is_init]
    done = [each for each in containers if each.has_succeeded]
    running = listed(each.name for each in containers if each.is_running)
    if not done or not running:
        return []
    finished = done[0].ended.time("finishedAt")
    is_lingering = ctx.age(finished) > _LINGERING_SECONDS
    suspect = template_field(ctx, pod, "containers")
    return [
        Candidate(
            Code.JOB_HELD_BY_SIDECAR,
            pod.ref,
            f"{done[0].title} finished {short_duration(ctx.age(finished))} ago, but container {running} "
            "keeps running, so the Job cannot complete. A sidecar belongs in initContainers with restartPolicy Always.",
            [from_field(pod, f"container {done[0].name} ended with exit code 0; {running} is running", finished)],
            [edit(suspect.obj.ref)],
            severity=Severity.FAULT if is_lingering else Severity.DELAY,
            inferred=True,
            fault=done[0].identity,
            suspect=suspect,
        )
    ]


def _running(ctx: Context, job: KubeObject) -> list[Found]:
    active, started = job.status.count("active"), job.status.time("startTime")
    if not active:
        return []
    done = f"{job.status.count('succeeded')} of {job.spec.count('completions', 1)} completions done"
    summary = f"{job.ref} has been running for {short_duration(ctx.age(started))}, with {done}."
    evidence = [from_field(job, f"started; {counted(active, 'pod')} active", started)]
    return [
        Candidate(Code.JOB_RUNNING, job.ref, summary, evidence, [command("logs", job.ref)], severity=Severity.DELAY)
    ]


def cron_job_trouble(ctx: Context, cron_job: KubeObject) -> list[Found]:
    if cron_job.spec.flag("suspend"):
        return []
    jobs = newest_first(ctx.view.owned_by(cron_job, [kinds.JOB]))
    blocks = cron_job.spec.text("concurrencyPolicy") == "Forbid" and cron_job.status.each("active")
    effect = f"Until it ends, concurrencyPolicy Forbid skips the runs of CronJob {cron_job.name}." if blocks else ""
    latest = faults(edges(OWNS, jobs[:1], effect))
    event = next(iter(ctx.view.events(cron_job)), None)
    if event and event.reason == "FailedCreate":
        return refused(Refusal(ctx, cron_job, event.message, from_event(event), f"{cron_job.ref} cannot create Jobs"))
    return latest if jobs else _deleted_run(ctx, cron_job, event)


def _deleted_run(ctx: Context, cron_job: KubeObject, latest: Event | None) -> list[Found]:
    """With a history limit of 0, events may be all that is left of a run."""
    seen = latest if latest and latest.reason == "SawCompletedJob" and "Failed" in latest.message else None
    if not seen and ctx.is_ready(cron_job):
        return []
    endings = (
        each
        for each in ctx.view.events_where(cron_job.namespace, {"involvedObject.kind": "Job"})
        if each.about.name.rpartition("-")[0] == cron_job.name and each.reason in _ENDINGS
    )
    ending = next(endings, None)
    ending = ending if ending and ending.is_warning else None
    why = f" ({ending.reason}: {quoted(ending.message)})" if ending else ""
    summary = f"The last run of {cron_job.ref} failed{why}, and its Job was not kept."
    evidence = [from_event(each) for each in (ending, seen) if each]
    steps = [command("describe", cron_job.ref)]
    return [Candidate(Code.JOB_FAILED, cron_job.ref, summary, evidence, steps)] if evidence else []
