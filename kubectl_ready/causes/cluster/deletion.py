"""Deletions that do not finish: which finalizer holds them, and what that waits for."""

from __future__ import annotations

import re

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import command, from_condition, from_event, from_field, quoted
from kubectl_ready.causes.cluster.apis import served_kinds
from kubectl_ready.causes.cluster.claims import users_of
from kubectl_ready.causes.cluster.collector import foreground_deletion
from kubectl_ready.causes.cluster.conversion import conversion_faults
from kubectl_ready.causes.cluster.nodes import on_broken_node
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight, faults
from kubectl_ready.causes.operators.complaints import complaints
from kubectl_ready.causes.operators.controllers import controller_trouble
from kubectl_ready.causes.operators.custom import behind_messages
from kubectl_ready.causes.operators.relatives import dependents_of
from kubectl_ready.causes.pods.status import is_finished
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_PATIENCE_SECONDS = 120
_MOST_CONTENTS = 20
_FOREGROUND = "foregroundDeletion"


def stuck_deletion(walk: Walk, obj: KubeObject) -> list[Finding]:
    held = listed(obj.finalizers + obj.spec.texts("finalizers"))
    said = from_field(obj, f"deletion requested{f'; finalizer {held}' if held else ''}", walk.verdict(obj).since)
    by_kind = {
        kinds.POD: _pod,
        kinds.NAMESPACE: _namespace,
        kinds.CLAIM: _claim,
        kinds.VOLUME: _volume,
        kinds.CRD: _crd,
    }.get(obj.group_kind)
    found = by_kind(walk, obj, said) if by_kind else []
    if not found and _FOREGROUND in obj.finalizers:
        found = foreground_deletion(walk, obj, said)
    return found or _finalizers(walk, obj, said)


def _pod(walk: Walk, pod: KubeObject, said: Evidence) -> list[Finding]:
    if walk.age(pod.deleted) == 0:
        return []
    kills = [event for event in walk.warnings(pod) if event.reason in ("FailedKillPod", "FailedPreStopHook")]
    if lost := on_broken_node(walk, pod):
        return [finding.causing("", said) for finding in lost]
    if not kills or pod.finalizers:
        return []
    summary = f"The kubelet on {pod.spec.text('nodeName')} cannot stop {pod.ref}: {quoted(kills[0].message, 240)}."
    return [Finding(Code.DELETING, pod.ref, summary, [said, from_event(kills[0])], [command("describe", pod.ref)])]


def _namespace(walk: Walk, namespace: KubeObject, said: Evidence) -> list[Finding]:
    found = []
    for condition in (each for each in namespace.conditions if each.is_true):
        reported = from_condition(namespace, condition)
        behind = []
        if condition.type == "NamespaceDeletionDiscoveryFailure":
            behind = _dead_apis(walk, condition.message, reported)
        elif condition.type == "NamespaceDeletionContentFailure":
            behind = behind_messages(walk, namespace, [reported])
        elif condition.type == "NamespaceContentRemaining":
            behind = walk.explain_each(_contents(walk, namespace, condition.message))
        effect = f"{namespace.ref} cannot finish deleting until that is resolved."
        found += [each.causing(effect, reported, said) for each in behind]
    return found


def _dead_apis(walk: Walk, message: str, reported: Evidence) -> list[Finding]:
    found = []
    for group, version in dict.fromkeys(re.findall(r"([\w.-]+\.[\w-]+)/(v\w+):", message)):
        api = walk.view.find(kinds.API_SERVICE, None, f"{version}.{group}")
        summary = f"APIService {api.ref.name} does not answer discovery."
        own = Finding(Code.API_SERVICE_UNAVAILABLE, api.ref, summary, [reported], [command("describe", api.ref)])
        found += walk.explain(api.obj) if api.obj else [own]
    return found


def _contents(walk: Walk, namespace: KubeObject, message: str) -> list[KubeObject]:
    remaining = {name.rstrip(".") for name in re.findall(r"(\S+) has \d+ resource", message)}
    wanted = sorted(kind.group_kind for kind in walk.view.catalog if str(kind) in remaining)
    return [obj for kind in wanted for obj in walk.view.select(kind, namespace.name)[:_MOST_CONTENTS] if obj.deleted]


def _claim(walk: Walk, claim: KubeObject, said: Evidence) -> list[Finding]:
    # A finished pod holds a claim too, until it is deleted.
    pods = [pod for pod in users_of(walk, claim) if pod.spec.text("nodeName")]
    if "kubernetes.io/pvc-protection" not in claim.finalizers or not pods:
        return []
    effect = f"So it keeps {claim.ref} from being deleted (finalizer kubernetes.io/pvc-protection)."
    staying = [pod for pod in pods if not pod.deleted]
    if not staying:
        return [finding.causing(effect, said) for finding in walk.explain_each(pods)]
    pod = staying[0]
    return [
        Finding(
            Code.CLAIM_IN_USE,
            pod.ref,
            f"{claim.ref} cannot finish deleting: finalizer kubernetes.io/pvc-protection waits for pod "
            f"{listed(each.name for each in staying)}, which still uses it"
            f"{' although it has finished' if is_finished(pod) else ''}.",
            [said, from_field(pod, f"phase {pod.status.text('phase')}; it mounts claim {claim.name}", pod.created)],
            [command("delete" if is_finished(pod) else "describe", pod.ref)],
            note="uses the claim",
            fault=claim.ref.key,
        )
    ]


def _volume(walk: Walk, volume: KubeObject, said: Evidence) -> list[Finding]:
    if volume.status.text("phase") != "Bound" or "kubernetes.io/pv-protection" not in volume.finalizers:
        return []
    claim = walk.view.find(kinds.CLAIM, volume.spec.text("claimRef.namespace"), volume.spec.text("claimRef.name"))
    summary = f"{volume.ref} cannot finish deleting: finalizer kubernetes.io/pv-protection waits for {claim.ref}."
    if claim.obj and claim.obj.deleted:
        return [finding.causing(summary, said) for finding in walk.explain(claim.obj)]
    return [Finding(Code.CLAIM_IN_USE, claim.ref, summary, [said], [command("describe", claim.ref)], "still bound")]


def _crd(walk: Walk, crd: KubeObject, said: Evidence) -> list[Finding]:
    instances = [obj for kind in served_kinds(crd)[:1] for obj in walk.view.select(kind.group_kind)[:_MOST_CONTENTS]]
    found = conversion_faults(walk, crd) or walk.explain_each(obj for obj in instances if obj.deleted)
    return [
        finding.causing(f"CRD {crd.name} cannot finish deleting until its objects are gone.", said) for finding in found
    ]


def _finalizers(walk: Walk, obj: KubeObject, said: Evidence) -> list[Finding]:
    held = obj.finalizers + obj.spec.texts("finalizers")
    waited = short_duration(walk.troubled_for(obj))
    is_overdue = walk.age(obj.deleted) > _PATIENCE_SECONDS
    reports = [] if held == [_FOREGROUND] else complaints(walk, obj, since=walk.verdict(obj).since)
    subject = f"finalizer {listed(held)}" if held else f"the kubelet on {obj.spec.text('nodeName') or 'its node'}"
    summary = f"{obj.ref} has been deleting for {waited} and waits for {subject}"
    own = Finding(
        Code.FINALIZER_PENDING if held else Code.DELETING,
        obj.ref,
        f"{summary}: {quoted(reports[0].detail, 200)}." if reports else f"{summary}.",
        [said, *reports[:2]],
        [command("describe", obj.ref)],
        note=f"waits for {subject}",
        weight=Weight.FAULT if is_overdue else Weight.DELAY,
        fault=(obj.group_kind, tuple(held), obj.controller or obj.name),
    )
    foreign = [name for name in held if name not in (_FOREGROUND, "orphan", "kubernetes")]
    if not foreign:
        return [own]
    effect = f"finalizer {listed(foreign)} keeps {obj.ref} from being deleted."
    behind = faults(behind_messages(walk, obj, reports)) or faults(_deleting_dependents(walk, obj))
    if behind:
        return [finding.causing(f"So {effect}", said) for finding in behind]
    return controller_trouble(walk, obj, foreign, effect, own, is_silent=is_overdue and not reports)


def _deleting_dependents(walk: Walk, obj: KubeObject) -> list[Finding]:
    is_custom = "." in obj.group
    return walk.explain_each(each for each in dependents_of(walk, obj) if each.deleted) if is_custom else []
