"""The state that `explain`, `wait` and triage show: an object's own verdict, with its causes taken into account."""

from __future__ import annotations

from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.candidate import Candidate
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.relations import SELECTS
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.verdicts.builtin.jobs import OUTCOME_NOT_RECORDED
from kubectl_ready.verdicts.verdict import Verdict


def is_failing(cause: Candidate) -> bool:
    """Whether someone must act. Otherwise it should pass by itself, or was asked for."""
    return cause.severity in (Severity.FAULT, Severity.SUSPECT) and not cause.heals


def state_of(obj: KubeObject, verdict: Verdict, causes: Sequence[Candidate]) -> State:
    if not causes:
        # The CronJob's status does not say how its last run went, and a Job that failed would have been a cause.
        return State.READY if verdict.reason == OUTCOME_NOT_RECORDED else verdict.state
    first = causes[0]
    # A lease renewal can look like a failure, and is none.
    if verdict.state not in (State.READY, State.PROGRESSING, State.UNKNOWN) and first.code is not Code.LEASE_RENEWAL:
        return verdict.state
    if first.severity is Severity.DELAY or first.heals:
        return State.PROGRESSING
    if first.is_fault:
        return State.FAILING
    # However vague the reason, a Service with no endpoints is not Ready.
    has_no_endpoints = obj.group_kind == kinds.SERVICE and SELECTS in first.through
    return State.PROGRESSING if has_no_endpoints and first.severity is Severity.VAGUE else verdict.state


def gist(verdict: Verdict) -> str:
    """A few words to stand beside an object in the tree."""
    if verdict.counts and verdict.state is State.PROGRESSING and verdict.counts[0] < verdict.counts[1]:
        return f"{verdict.counts[0]}/{verdict.counts[1]} ready"
    return "" if verdict.state is State.READY else verdict.reason or verdict.state.value


def is_serving(obj: KubeObject, state: State) -> bool:
    """Whether what fails is a rollout, while its old pods are all ready."""
    if obj.group_kind not in kinds.LONG_RUNNING or state is not State.FAILING:
        return False
    status = obj.status
    ready = status.count("readyReplicas") + status.count("numberReady")
    old = status.count("replicas") + status.count("currentNumberScheduled")
    old -= status.count("updatedReplicas") + status.count("updatedNumberScheduled")
    return 0 < old <= ready
