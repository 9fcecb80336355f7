"""Any object that has no rule of its own: what it names, owns and refers to, and last what it says itself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes.absence import dangling
from kubectl_ready.causes.citing import command, edit, from_field
from kubectl_ready.causes.cluster.admission import Refusal, refused
from kubectl_ready.causes.cluster.conversion import reported_conversion
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.graph.view import Presence
from kubectl_ready.causes.operators.complaints import RELAYS, STUCK_SECONDS, complaints, message_of, what_it_says
from kubectl_ready.causes.operators.controllers import controller_trouble
from kubectl_ready.causes.operators.mentions import SAYS_MISSING, awaited, named_in_messages
from kubectl_ready.causes.operators.parts import failing_parts, is_troubled
from kubectl_ready.causes.operators.references import Reference, references_of
from kubectl_ready.causes.operators.relatives import is_custom
from kubectl_ready.causes.walk import Walk
from kubectl_ready.causes.workloads.policies import blocking_budgets
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence, State
from kubectl_ready.model.times import short_duration

_PROMPT_SECONDS = 60
# What an application does when something that it needs is down.
_SYMPTOMS = (Code.READINESS_PROBE_FAILED, Code.STARTUP_PROBE_FAILED, Code.INIT_CONTAINER_RUNNING)
_REFUSED = re.compile(r"invalid|validation|unsupported|immutable|is forbidden", re.I)
_FAILED_CALL = re.compile(r"https?://|dial tcp|context deadline exceeded")
_AWAITS = re.compile(r"wait|depend|not ready|missing|resolv", re.I)


def behind_messages(walk: Walk, obj: KubeObject, messages: Sequence[Evidence]) -> list[Finding]:
    for said in messages:
        refusal = Refusal(walk, obj, said.detail, said, f"a write for {obj.ref} is refused")
        if found := reported_conversion(walk, said.detail, said) or refused(refusal):
            return found
    return [*blocking_budgets(walk, messages), *named_in_messages(walk, obj, messages)]


def custom_trouble(walk: Walk, obj: KubeObject) -> list[Finding]:
    verdict = walk.verdict(obj)
    if verdict.state is State.SUSPENDED:
        return []
    unobserved = _unobserved(walk, obj) if verdict.stale else []
    if faults(unobserved) and unobserved[0].culprit != obj.ref:
        return unobserved
    messages = complaints(walk, obj)
    references = references_of(walk, obj)
    named = _named_references(walk, obj, references, messages)
    # A reference knows its namespace, which a message often leaves out.
    known = {(finding.culprit.kind, finding.culprit.name) for finding in named}
    named += [
        each for each in behind_messages(walk, obj, messages) if (each.culprit.kind, each.culprit.name) not in known
    ]
    if faults(named):
        return named
    own = what_it_says(walk, obj)
    below = failing_parts(walk, obj, messages) if is_custom(obj.group) else []
    # What is absent and unmentioned may be an output, or no longer needed, so it is no fault in work that is going on.
    is_held = faults(own) or walk.troubled_for(obj) > STUCK_SECONDS or any(_AWAITS.search(m.detail) for m in messages)
    beside = _other_references(walk, obj, references, with_absent=bool(is_held))
    if faults(beside) and faults(below) and all(finding.code in _SYMPTOMS for finding in faults(below)):
        return [replace(finding.guessed(), weight=Weight.UNDERLYING) for finding in faults(beside)] + below
    # A part that fails explains the whole, unless the whole was refused. A mere neighbour needs more than failing.
    says = messages[0].detail if messages and faults(own) else ""
    if says and _FAILED_CALL.search(says) and not faults(below) and all(each.inferred for each in faults(beside)):
        return own + faults(beside)
    if says and (_REFUSED.search(says) or not (faults(below) or RELAYS.search(message_of(messages[0])))):
        return own + [finding for finding in faults(below + beside) if not finding.inferred]
    if found := [finding for finding in named + below + beside if finding.is_fault or not faults(own)]:
        return [replace(each, weight=max(each.weight, Weight.DELAY)) for each in found]
    return _cycle(walk, obj, references) or (own if faults(own) else unobserved or own)


def _is_named(reference: Reference, messages: Sequence[Evidence]) -> Evidence | None:
    name = re.compile(rf"(?<![\w-]){re.escape(reference.lookup.ref.name)}(?![\w-])")
    role = re.sub(r"Ref(erence)?s?$|Name$", "", reference.path.rpartition(".")[2])
    kind = re.compile(
        rf"\b({re.escape(reference.lookup.ref.kind)}|{re.escape(role)}(?-i:(?![a-z])))" if role else name.pattern, re.I
    )
    return next((said for pattern in (name, kind) for said in messages if pattern.search(said.detail)), None)


def _named_references(
    walk: Walk, obj: KubeObject, references: Sequence[Reference], messages: Sequence[Evidence]
) -> list[Finding]:
    found = []
    for reference in references:
        said, lookup = _is_named(reference, messages), reference.lookup
        if said and lookup.obj and not obj.is_owned_by(lookup.obj):
            found += awaited(walk, obj, lookup.obj, said)
        elif said and not lookup.obj and reference.is_needed and SAYS_MISSING.search(said.detail):
            proof = [said] if lookup.seems_absent or lookup.ref.name in said.detail else []
            found += dangling(walk, obj, reference.path, lookup, proof)
    return found


def _other_references(walk: Walk, obj: KubeObject, references: Sequence[Reference], with_absent: bool) -> list[Finding]:
    found = []
    for reference in references:
        lookup, other = reference.lookup, reference.lookup.obj
        if other and is_troubled(walk, other) and not obj.is_owned_by(other):
            found += awaited(walk, obj, other, from_field(obj, f"{reference.path} names {other.ref}"))
        elif with_absent and lookup.presence is Presence.ABSENT and reference.is_needed:
            found += [finding.guessed() for finding in dangling(walk, obj, reference.path, lookup)]
    return found


def _cycle(walk: Walk, obj: KubeObject, references: Sequence[Reference]) -> list[Finding]:
    back = next((each for each in references if "dependsOn" in each.path and each.lookup.ref in walk.trail), None)
    if not back:
        return []
    ring = walk.trail[walk.trail.index(back.lookup.ref) :]
    names = " → ".join(ref.name for ref in [*ring, ring[0]])
    summary = f"These {obj.kind} objects wait for each other in a dependency cycle, so none can be ready: {names}."
    evidence = [from_field(obj, f"{back.path} names {back.lookup.ref}")]
    steps, suspect = [edit(obj.ref)], Suspect(obj, back.path)
    return [Finding(Code.DEPENDENCY_CYCLE, obj.ref, summary, evidence, steps, fault=frozenset(ring), suspect=suspect)]


def _unobserved(walk: Walk, obj: KubeObject) -> list[Finding]:
    write = obj.last_write("spec")
    changed = write.time if write else obj.created if obj.generation in (None, 1) else None
    waited = f" for {short_duration(walk.age(changed))}" if changed else ""
    what = f"generation {obj.generation} of {obj.ref}" if obj.status else str(obj.ref)
    outcome = "its status is stale" if obj.status else "it has no status"
    is_late = changed is None or walk.age(changed) > _PROMPT_SECONDS
    own = Finding(
        Code.NOT_RECONCILED,
        obj.ref,
        f"No controller has reconciled {what}{waited}, so {outcome}.",
        [from_field(obj, walk.verdict(obj).message, changed)],
        [command("describe", obj.ref)],
        note="not reconciled",
        weight=Weight.VAGUE if walk.age(changed) > STUCK_SECONDS else Weight.DELAY,
        suspect=Suspect(obj, "spec"),
    )
    effect = f"{what} has not been reconciled{waited}, and {outcome}."
    return controller_trouble(walk, obj, obj.finalizers, effect, own, is_silent=True) if is_late else [own]
