"""Deletions that do not finish: which finalizer holds them, and what that waits for."""

from __future__ import annotations

import re

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, destroy
from kubectl_ready.causes.candidate import Candidate, Found, Standing, amended, causing, edges, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.controllers import with_controller
from kubectl_ready.causes.graph.definitions import served_kinds
from kubectl_ready.causes.graph.dependents import dependents_of
from kubectl_ready.causes.relations import HELD_BY
from kubectl_ready.causes.rules.cluster.claims import users_of
from kubectl_ready.causes.rules.cluster.collector import foreground_deletion
from kubectl_ready.causes.rules.cluster.conversion import broken_conversion
from kubectl_ready.causes.rules.cluster.nodes import on_broken_node
from kubectl_ready.causes.rules.operators.complaints import complaints
from kubectl_ready.causes.rules.operators.custom import behind_messages
from kubectl_ready.causes.signals.containers import is_finished
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_PATIENCE_SECONDS = 120
_MOST_CONTENTS = 20
_FOREGROUND = "foregroundDeletion"


def stuck_deletion(ctx: Context, obj: KubeObject) -> list[Found]:
    held = listed(obj.finalizers + obj.spec.texts("finalizers"))
    said = from_field(obj, f"deletion requested{f'; finalizer {held}' if held else ''}", ctx.verdict(obj).since)
    by_kind = {
        kinds.POD: _pod,
        kinds.NAMESPACE: _namespace,
        kinds.CLAIM: _claim,
        kinds.VOLUME: _volume,
        kinds.CRD: _crd,
    }.get(obj.group_kind)
    found = by_kind(ctx, obj, said) if by_kind else []
    if _FOREGROUND in obj.finalizers:
        found += amended(foreground_deletion(ctx, obj, said), standing=Standing.SECONDARY)
    return found + amended(_finalizers(ctx, obj, said), standing=Standing.PROGRESS)


def _pod(ctx: Context, pod: KubeObject, said: Evidence) -> list[Found]:
    if ctx.age(pod.deleted) == 0:
        return []
    kills = [event for event in ctx.warnings(pod) if event.reason in ("FailedKillPod", "FailedPreStopHook")]
    if lost := on_broken_node(ctx, pod):
        return causing(lost, "", said)
    if not kills or pod.finalizers:
        return []
    summary = f"The kubelet on {pod.spec.text('nodeName')} cannot stop {pod.ref}: {quoted(kills[0].message, 240)}."
    return [Candidate(Code.DELETING, pod.ref, summary, [said, from_event(kills[0])], [command("describe", pod.ref)])]


def _namespace(ctx: Context, namespace: KubeObject, said: Evidence) -> list[Found]:
    found = []
    for condition in (each for each in namespace.conditions if each.is_true):
        reported = from_condition(namespace, condition)
        behind = []
        if condition.type == "NamespaceDeletionDiscoveryFailure":
            behind = _dead_apis(ctx, condition.message, reported)
        elif condition.type == "NamespaceDeletionContentFailure":
            behind = behind_messages(ctx, namespace, [reported])
        elif condition.type == "NamespaceContentRemaining":
            behind = edges(HELD_BY, _contents(ctx, namespace, condition.message))
        effect = f"{namespace.ref} cannot finish deleting until that is resolved."
        found += [each.causing(effect, reported, said) for each in behind]
    return found


def _dead_apis(ctx: Context, message: str, reported: Evidence) -> list[Found]:
    found = []
    for group, version in dict.fromkeys(re.findall(r"([\w.-]+\.[\w-]+)/(v\w+):", message)):
        api = ctx.view.find(kinds.API_SERVICE, None, f"{version}.{group}")
        summary = f"APIService {api.ref.name} does not answer discovery."
        own = Candidate(Code.API_SERVICE_UNAVAILABLE, api.ref, summary, [reported], [command("describe", api.ref)])
        found += edges(HELD_BY, [api.obj]) or [own]
    return found


def _contents(ctx: Context, namespace: KubeObject, message: str) -> list[KubeObject]:
    remaining = {name.rstrip(".") for name in re.findall(r"(\S+) has \d+ resource", message)}
    wanted = sorted(kind.group_kind for kind in ctx.view.catalog if str(kind) in remaining)
    return [obj for kind in wanted for obj in ctx.view.select(kind, namespace.name)[:_MOST_CONTENTS] if obj.deleted]


def _claim(ctx: Context, claim: KubeObject, said: Evidence) -> list[Found]:
    # A finished pod holds a claim too, until it is deleted.
    pods = [pod for pod in users_of(ctx, claim) if pod.spec.text("nodeName")]
    if "kubernetes.io/pvc-protection" not in claim.finalizers or not pods:
        return []
    effect = f"So it keeps {claim.ref} from being deleted (finalizer kubernetes.io/pvc-protection)."
    staying = [pod for pod in pods if not pod.deleted]
    if not staying:
        return edges(HELD_BY, pods, effect, said)
    pod = staying[0]
    return [
        Candidate(
            Code.CLAIM_IN_USE,
            pod.ref,
            f"{claim.ref} cannot finish deleting: finalizer kubernetes.io/pvc-protection waits for pod "
            f"{listed(each.name for each in staying)}, which still uses it"
            f"{' although it has finished' if is_finished(pod) else ''}.",
            [said, from_field(pod, f"phase {pod.status.text('phase')}; it mounts claim {claim.name}", pod.created)],
            destroy(pod.ref, "the finished pod and its logs, and lets the claim's data go")
            if is_finished(pod)
            else [command("describe", pod.ref)],
            note="uses the claim",
            fault=claim.ref.key,
        )
    ]


def _volume(ctx: Context, volume: KubeObject, said: Evidence) -> list[Found]:
    if volume.status.text("phase") != "Bound" or "kubernetes.io/pv-protection" not in volume.finalizers:
        return []
    claim = ctx.view.find(kinds.CLAIM, volume.spec.text("claimRef.namespace"), volume.spec.text("claimRef.name"))
    summary = f"{volume.ref} cannot finish deleting: finalizer kubernetes.io/pv-protection waits for {claim.ref}."
    if claim.obj and claim.obj.deleted:
        return edges(HELD_BY, [claim.obj], summary, said)
    return [Candidate(Code.CLAIM_IN_USE, claim.ref, summary, [said], [command("describe", claim.ref)], "still bound")]


def _crd(ctx: Context, crd: KubeObject, said: Evidence) -> list[Found]:
    instances = [obj for kind in served_kinds(crd)[:1] for obj in ctx.view.select(kind.group_kind)[:_MOST_CONTENTS]]
    found = faults(broken_conversion(ctx, crd)) or edges(HELD_BY, (obj for obj in instances if obj.deleted))
    return causing(found, f"CRD {crd.name} cannot finish deleting until its objects are gone.", said)


def _finalizers(ctx: Context, obj: KubeObject, said: Evidence) -> list[Found]:
    held = obj.finalizers + obj.spec.texts("finalizers")
    waited = short_duration(ctx.troubled_for(obj))
    is_overdue = ctx.age(obj.deleted) > _PATIENCE_SECONDS
    reports = [] if held == [_FOREGROUND] else complaints(ctx, obj, since=ctx.verdict(obj).since)
    subject = f"finalizer {listed(held)}" if held else f"the kubelet on {obj.spec.text('nodeName') or 'its node'}"
    summary = f"{obj.ref} has been deleting for {waited} and waits for {subject}"
    own = Candidate(
        Code.FINALIZER_PENDING if held else Code.DELETING,
        obj.ref,
        f"{summary}: {quoted(reports[0].detail, 200)}." if reports else f"{summary}.",
        [said, *reports[:2]],
        [command("describe", obj.ref)],
        note=f"waits for {subject}",
        severity=Severity.FAULT if is_overdue else Severity.DELAY,
        fault=(obj.group_kind, tuple(held), obj.controller or obj.name),
    )
    foreign = [name for name in held if name not in (_FOREGROUND, "orphan", "kubernetes")]
    if not foreign:
        return [own]
    effect = f"finalizer {listed(foreign)} keeps {obj.ref} from being deleted."
    dependents = [each for each in dependents_of(ctx, obj) if each.deleted] if "." in obj.group else []
    behind = causing(faults(behind_messages(ctx, obj, reports) + edges(HELD_BY, dependents)), f"So {effect}", said)
    return [with_controller(ctx, obj, foreign, effect, own, is_silent=is_overdue and not reports).unless(*behind)]
