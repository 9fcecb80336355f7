"""Why Config Connector is updating a resource. history.leases has the inference."""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta

from kubectl_ready.causes.citing import command, from_condition, from_field, kubectl, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.known_kinds import NAMESPACE
from kubectl_ready.causes.operators.mentions import awaited
from kubectl_ready.causes.operators.references import references_of
from kubectl_ready.causes.walk import Walk
from kubectl_ready.history.leases import LONGEST_RENEWAL, POLICY_ANNOTATION, LeaseRhythm, UpdateCause, read_lease_rhythm
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import ago, short_duration

_LONGEST_RETRY_SECONDS = 15 * 60  # reconciles come no further apart


def _rhythm(walk: Walk, obj: KubeObject) -> LeaseRhythm | None:
    namespace = None if POLICY_ANNOTATION in obj.annotations else walk.view.get(NAMESPACE, None, obj.namespace or "")
    return read_lease_rhythm(obj, walk.view.events(obj), namespace, walk.now)


def why_updating(walk: Walk, obj: KubeObject) -> list[Finding]:
    ready = obj.condition("Ready")
    if ready and ready.reason in ("DependencyNotReady", "DependencyNotFound"):  # older versions say either
        return _lagging(walk, obj, ready)
    rhythm = _rhythm(walk, obj)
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
    if rhythm.cause is UpdateCause.CONFLICT:
        # Each installation keeps its holder ids in this ConfigMap, which tells whether the holder is in this cluster.
        own_ids = kubectl(None, "get", "configmaps", "-A", "--field-selector=metadata.name=namespace-id", "-o", "yaml")
        return [replace(finding, next=[own_ids])]
    steps = [command("ready history", obj.ref)]
    return [replace(finding, next=steps, inferred=rhythm.cause is UpdateCause.DRIFT)]


def _lagging(walk: Walk, obj: KubeObject, ready: Condition) -> list[Finding]:
    """A renewal takes seconds, so a dependant that it flipped is often found after the resource is Ready again."""
    others = filter(None, (each.lookup.obj for each in references_of(walk, obj)))
    other = next((each for each in others if f"{each.kind} {each.ref.full_name} " in ready.message), None)
    if not other or not ready.since or walk.age(ready.since) > _LONGEST_RETRY_SECONDS:
        return []
    said = from_condition(obj, ready)
    if not walk.is_ready(other):
        found = awaited(walk, obj, other, said)
        return found if found and found[0].code is Code.LEASE_RENEWAL else []
    rhythm = _rhythm(walk, other)
    began = rhythm.last_update if rhythm and rhythm.cause is UpdateCause.RENEWAL else None
    if began and timedelta() <= ready.since - began <= timedelta(seconds=LONGEST_RENEWAL):
        effect = f"{obj.kind} {obj.name} looked just then, and should recover at its next retry."
        renewal = why_updating(walk, other)[0].causing(effect, said)
        return [replace(renewal, weight=Weight.DELAY, inferred=True, note="Ready again", fault=other.namespace)]
    summary = f"{obj.ref} waits for {other.kind} {other.name}, which is Ready now, so its next retry should pass."
    evidence = [said, from_field(other, "it is Ready", walk.verdict(other).since)]
    return [
        Finding(Code.IN_PROGRESS, obj.ref, summary, evidence, [command("ready wait", obj.ref)], weight=Weight.DELAY)
    ]


def _reading(walk: Walk, obj: KubeObject, rhythm: LeaseRhythm) -> tuple[Code, str, Weight]:
    if rhythm.cause is UpdateCause.RENEWAL:
        renews = "be renewing" if rhythm.updating else "have renewed"
        when = "" if rhythm.updating else f" {ago(rhythm.last_update, walk.now)}"
        summary = (
            f"Config Connector appears to {renews} its lease on {obj.ref}{when}, as it does about every "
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
        part = "labels" if obj.generation == 1 and write and write.time != obj.created else "spec"
        summary = f"{obj.ref} is applying a change to its {part} (generation {obj.generation}{edit})."
        return Code.SPEC_CHANGE_APPLYING, summary, Weight.DELAY
    if rhythm.cause is UpdateCause.DRIFT:
        summary = (
            f"{obj.ref} drifts: {rhythm.because}. Something outside keeps changing the cloud resource, "
            "or a field never converges."
        )
        return Code.DRIFT, summary, Weight.FAULT if rhythm.updating else Weight.CHOICE
    return Code.IN_PROGRESS, f"{obj.ref} is being updated, and why cannot be told: {rhythm.because}.", Weight.DELAY
