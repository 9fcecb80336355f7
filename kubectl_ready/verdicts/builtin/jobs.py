"""Jobs and CronJobs."""

from __future__ import annotations

from datetime import datetime

from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.model.times import format_time
from kubectl_ready.verdicts.verdict import Verdict, from_condition, no_status

OUTCOME_NOT_RECORDED = "OutcomeNotRecorded"


def judge_job(job: KubeObject, now: datetime) -> Verdict:
    return _job(job)._replace(counts=(job.status.count("succeeded"), job.spec.count("completions", 1)))


def _job(job: KubeObject) -> Verdict:
    holding = {condition.type: condition for condition in job.conditions if condition.is_true}
    if failed := holding.get("Failed") or holding.get("FailureTarget"):
        return from_condition(State.FAILING, failed, "Failed", final=True)
    if complete := holding.get("Complete"):
        return from_condition(State.READY, complete)._replace(reason="Complete")
    if job.spec.flag("suspend"):
        since = holding["Suspended"].since if "Suspended" in holding else None
        return Verdict(State.SUSPENDED, "Suspended", "", "spec.suspend", since)
    if job.spec.integer("parallelism") == 0:
        return Verdict(State.SUSPENDED, "Paused", "its parallelism is 0", "spec.parallelism")
    if not job.status:
        return no_status(job)
    active, failures = job.status.count("active"), job.status.count("failed")
    reason = "Completing" if "SuccessCriteriaMet" in holding else "Running" if active else "Pending"
    message = f"{active} active, {job.status.count('succeeded')} succeeded, {failures} failed"
    return Verdict(State.PROGRESSING, reason, message, "status.active", job.status.time("startTime"))


def judge_cron_job(cron: KubeObject, now: datetime) -> Verdict:
    if cron.spec.flag("suspend"):
        return Verdict(State.SUSPENDED, "Suspended", "", "spec.suspend")
    scheduled, succeeded = cron.status.time("lastScheduleTime"), cron.status.time("lastSuccessfulTime")
    if cron.status.each("active"):
        return Verdict(State.READY, "Active", "a run is under way", "status.active")
    if not scheduled:
        return Verdict(State.READY, "Scheduled", "it has not run yet", "status.lastScheduleTime")
    if succeeded and succeeded >= scheduled:
        return Verdict(State.READY, "LastRunSucceeded", "", "status.lastSuccessfulTime")
    if not succeeded and (why := _why_success_goes_unrecorded(cron)):
        message = f"its status does not tell how the run scheduled for {format_time(scheduled)} ended: {why}"
        return Verdict(State.UNKNOWN, OUTCOME_NOT_RECORDED, message, "status.lastSuccessfulTime")
    message = f"the run scheduled for {format_time(scheduled)} ended without success"
    return Verdict(State.FAILING, "LastRunFailed", message, "status.lastSuccessfulTime")


def _why_success_goes_unrecorded(cron: KubeObject) -> str:
    if cron.api_version != "batch/v1":
        return "clusters before 1.21 record no successes"
    if cron.spec.integer("successfulJobsHistoryLimit") == 0:
        return "clusters before 1.31 record no successes when successfulJobsHistoryLimit is 0"
    return ""
