"""Any object that has no rule of its own: what it names, owns and refers to, and last what it says itself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Edge, Found, Place, Standing, Suspect, amended, faults, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.controllers import with_controller
from kubectl_ready.causes.graph.definitions import behind_unserved_kind
from kubectl_ready.causes.graph.dependents import is_custom
from kubectl_ready.causes.graph.references import Reference, references_of
from kubectl_ready.causes.graph.view import Presence
from kubectl_ready.causes.rules.absence import dangling
from kubectl_ready.causes.rules.cluster.admission import Refusal, refused
from kubectl_ready.causes.rules.cluster.conversion import reported_conversion
from kubectl_ready.causes.rules.operators.complaints import RELAYS, STUCK_SECONDS, complaints, message_of, what_it_says
from kubectl_ready.causes.rules.operators.mentions import SAYS_MISSING, awaited, named_in_messages
from kubectl_ready.causes.rules.operators.parts import failing_parts, is_troubled
from kubectl_ready.causes.rules.workloads.policies import blocking_budgets
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence, State
from kubectl_ready.model.times import short_duration

_PROMPT_SECONDS = 60
_REFUSED = re.compile(r"invalid|validation|unsupported|immutable|is forbidden", re.I)
_FAILED_CALL = re.compile(r"https?://|dial tcp|context deadline exceeded")
_AWAITS = re.compile(r"wait|depend|not ready|missing|resolv", re.I)
_LONGEST_CYCLE = 20


def behind_messages(ctx: Context, obj: KubeObject, messages: Sequence[Evidence]) -> list[Found]:
    for said in messages:
        refusal = Refusal(ctx, obj, said.detail, said, f"a write for {obj.ref} is refused")
        if found := reported_conversion(ctx, said.detail, said) or refused(refusal):
            return found
    unserved = [each for said in messages for each in behind_unserved_kind(ctx.view, said, said.detail)]
    return [*unserved, *blocking_budgets(ctx, messages), *named_in_messages(ctx, obj, messages)]


def custom_trouble(ctx: Context, obj: KubeObject) -> list[Found]:
    verdict = ctx.verdict(obj)
    if verdict.state is State.SUSPENDED:
        return []
    messages, references = complaints(ctx, obj), references_of(ctx, obj)
    named = _named_references(ctx, obj, references, messages)
    # A reference knows its namespace, which a message often leaves out.
    known = set(map(_named, named))
    named += [each for each in behind_messages(ctx, obj, messages) if _named(each) not in known]
    own = what_it_says(ctx, obj)[0]
    below = failing_parts(ctx, obj, messages) if is_custom(obj.group) else []
    # What is absent and unmentioned may be an output, or no longer needed, so it is no fault in work that is going on.
    is_held = own.is_fault or ctx.troubled_for(obj) > STUCK_SECONDS or any(_AWAITS.search(m.detail) for m in messages)
    # Where no controller has looked at it, nothing has made its outputs either.
    beside = _other_references(ctx, obj, references, with_absent=is_held and bool(obj.status))
    # With a failing part of its own, that a neighbour is also to blame is a guess.
    beside = guessed(beside) if below else beside
    others = _beside_own_error(own, messages, below, beside) if own.is_fault else named + below + beside
    found = faults(named) + amended(others, standing=Standing.SECONDARY)
    return [*found, *_cycle(ctx, obj), *(_unobserved(ctx, obj) if verdict.stale else [])]


def _named(found: Found) -> tuple[str, str]:
    ref = found.culprit if isinstance(found, Candidate) else found.target.ref
    return ref.kind, ref.name


def _beside_own_error(
    own: Candidate, messages: Sequence[Evidence], below: list[Found], beside: list[Found]
) -> list[Found]:
    """A part that fails explains the whole, unless the whole was refused. A neighbour needs the error to say so."""
    says = messages[0].detail if messages else ""
    is_refused = bool(_REFUSED.search(says))
    relays = not says or (bool(RELAYS.search(message_of(messages[0]))) and not is_refused)
    sure = [each for each in beside if isinstance(each, Edge)]
    causes = ([] if is_refused else below) + ((sure if _FAILED_CALL.search(says) else beside) if relays else [])
    bystanders = [each for each in below + sure if each not in causes]
    return [own.unless(*faults(causes)), *amended(faults(bystanders), place=Place.ASIDE)]


def _is_named(reference: Reference, messages: Sequence[Evidence]) -> Evidence | None:
    name = re.compile(rf"(?<![\w-]){re.escape(reference.lookup.ref.name)}(?![\w-])")
    role = re.sub(r"Ref(erence)?s?$|Name$", "", reference.path.rpartition(".")[2])
    kind = re.compile(
        rf"\b({re.escape(reference.lookup.ref.kind)}|{re.escape(role)}(?-i:(?![a-z])))" if role else name.pattern, re.I
    )
    return next((said for pattern in (name, kind) for said in messages if pattern.search(said.detail)), None)


def _named_references(
    ctx: Context, obj: KubeObject, references: Sequence[Reference], messages: Sequence[Evidence]
) -> list[Found]:
    found = []
    for reference in references:
        said, lookup = _is_named(reference, messages), reference.lookup
        if said and lookup.obj and not obj.is_owned_by(lookup.obj):
            found += awaited(ctx, obj, lookup.obj, said)
        elif said and not lookup.obj and reference.is_needed and SAYS_MISSING.search(said.detail):
            proof = [said] if lookup.seems_absent or lookup.ref.name in said.detail else []
            found += dangling(ctx, obj, reference.path, lookup, proof)
    return found


def _other_references(ctx: Context, obj: KubeObject, references: Sequence[Reference], with_absent: bool) -> list[Found]:
    found = []
    for reference in references:
        lookup, other = reference.lookup, reference.lookup.obj
        if other and is_troubled(ctx, other) and not obj.is_owned_by(other):
            found += awaited(ctx, obj, other, from_field(obj, f"{reference.path} names {other.ref}"))
        elif with_absent and lookup.presence is Presence.ABSENT and reference.is_needed:
            found += [finding.guessed() for finding in dangling(ctx, obj, reference.path, lookup)]
    return found


def _cycle(ctx: Context, obj: KubeObject) -> list[Found]:
    """A search along dependsOn that comes back to where it began."""
    paths, seen = [[obj]], {obj.ref}
    for path in paths:
        for reference in references_of(ctx, path[-1]) if len(seen) < _LONGEST_CYCLE else []:
            other = reference.lookup.obj if "dependsOn" in reference.path else None
            if other and other.ref == obj.ref:
                names = " → ".join(each.name for each in [*path, obj])
                summary = f"These {obj.kind} objects wait for each other in a dependency cycle, "
                summary += f"so none can be ready: {names}."
                evidence = [from_field(path[-1], f"{reference.path} names {obj.ref}")]
                fault, suspect = frozenset(each.ref for each in path), Suspect(obj, reference.path)
                own = Candidate(Code.DEPENDENCY_CYCLE, obj.ref, summary, evidence, [edit(obj.ref)])
                return [replace(own, fault=fault, suspect=suspect, standing=Standing.DECISIVE)]
            if other and other.ref not in seen and not ctx.is_ready(other):
                seen.add(other.ref)
                paths.append([*path, other])
    return []


def _unobserved(ctx: Context, obj: KubeObject) -> list[Found]:
    write = obj.last_write("spec")
    changed = write.time if write else obj.created if obj.generation in (None, 1) else None
    waited = f" for {short_duration(ctx.age(changed))}" if changed else ""
    what = f"generation {obj.generation} of {obj.ref}" if obj.status else str(obj.ref)
    outcome = "its status is stale" if obj.status else "it has no status"
    is_late = changed is None or ctx.age(changed) > _PROMPT_SECONDS
    own = Candidate(
        Code.NOT_RECONCILED,
        obj.ref,
        f"No controller has reconciled {what}{waited}, so {outcome}.",
        [from_field(obj, ctx.verdict(obj).message, changed)],
        [command("describe", obj.ref)],
        note="not reconciled",
        severity=Severity.VAGUE if ctx.age(changed) > STUCK_SECONDS else Severity.DELAY,
        fault=(obj.group_kind, outcome),
        suspect=Suspect(obj, "spec"),
        standing=Standing.PROGRESS,
    )
    effect = f"{what} has not been reconciled{waited}, and {outcome}."
    own = with_controller(ctx, obj, obj.finalizers, effect, own, is_silent=True) if is_late else own
    # While its controller is down, all that its status says is out of date.
    return [replace(own, symptom_of=()), *amended(own.symptom_of, standing=Standing.DECISIVE)]
