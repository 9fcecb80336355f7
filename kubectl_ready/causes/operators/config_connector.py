"""Why Config Connector is updating a resource. history.leases has the inference."""

from __future__ import annotations

from dataclasses import replace

from kubectl_ready.causes.citing import command, from_condition, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight
from kubectl_ready.causes.known_kinds import NAMESPACE
from kubectl_ready.causes.walk import Walk
from kubectl_ready.history.leases import POLICY_ANNOTATION, LeaseRhythm, UpdateCause, read_lease_rhythm
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import ago, short_duration


def why_updating(walk: Walk, obj: KubeObject) -> list[Finding]:
    namespace = None if POLICY_ANNOTATION in obj.annotations else walk.view.get(NAMESPACE, None, obj.namespace or "")
    rhythm, ready = read_lease_rhythm(obj, walk.view.events(obj), namespace, walk.now), obj.condition("Ready")
    if not rhythm or not ready:
        return []
    code, summary, weight = _reading(walk, obj, rhythm)
    finding = Finding(code, obj.ref, summary, [from_condition(obj, ready), *rhythm.evidence], weight=weight)
    if ready.is_true and rhythm.cause is not UpdateCause.DRIFT:
        return [replace(finding, weight=Weight.NOTE)] if rhythm.cause is UpdateCause.RENEWAL else []
    if rhythm.cause is UpdateCause.RENEWAL:
        holder = rhythm.policy_holder or obj
        steps = [command("annotate", holder.ref, "--overwrite", f"{POLICY_ANNOTATION}=none")]
        return [replace(finding, next=steps, inferred=True, note="renewing its lease", fault=obj.namespace)]
    steps = [command("ready history", obj.ref)]
    suspect = Suspect(obj, "spec") if rhythm.cause is UpdateCause.EDIT else None
    return [replace(finding, next=steps, inferred=rhythm.cause is UpdateCause.DRIFT, suspect=suspect)]


def _reading(walk: Walk, obj: KubeObject, rhythm: LeaseRhythm) -> tuple[Code, str, Weight]:
    if rhythm.cause is UpdateCause.RENEWAL:
        summary = (
            f"Config Connector appears to be renewing its lease on {obj.ref}, as it does about every "
            f"{short_duration(rhythm.period_seconds or 0)} with no spec write. That is harmless. Setting the "
            "conflict-prevention policy to none ends it, but then two clusters can fight over the resource."
        )
        return Code.LEASE_RENEWAL, summary, Weight.DELAY
    if rhythm.cause is UpdateCause.CONFLICT:
        summary = f"Another Config Connector holds the lease on {obj.ref}, so this one does not manage it"
        return Code.LEASE_HELD_ELSEWHERE, f"{summary}: {quoted(rhythm.because, 230)}.", Weight.FAULT
    if rhythm.cause is UpdateCause.EDIT:
        write = rhythm.spec_write
        edit = f", written by {write.manager} {ago(write.time, walk.now)}" if write else ""
        summary = f"{obj.ref} is applying a change to its spec (generation {obj.generation}{edit})."
        return Code.SPEC_CHANGE_APPLYING, summary, Weight.DELAY
    if rhythm.cause is UpdateCause.DRIFT:
        summary = (
            f"{obj.ref} drifts: {rhythm.because}. Something outside keeps changing the cloud resource, "
            "or a field never converges."
        )
        return Code.DRIFT, summary, Weight.FAULT if rhythm.updating else Weight.CHOICE
    return Code.IN_PROGRESS, f"{obj.ref} is being updated, and why cannot be told: {rhythm.because}.", Weight.DELAY
