"""Claims that do not bind."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.absence import missing
from kubectl_ready.causes.citing import command, edit, from_event, from_field, kubectl, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.operators.controllers import broken_controllers
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.pods.status import claim_names, is_finished
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.quantities import parse_quantity
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_PROVISIONING_SECONDS = 300
_DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class"
_NO_PROVISIONER = "kubernetes.io/no-provisioner"


def users_of(walk: Walk, claim: KubeObject) -> list[KubeObject]:
    def by_claim() -> dict[str, list[KubeObject]]:
        users: dict[str, list[KubeObject]] = {}
        for pod in walk.view.select(kinds.POD, claim.namespace):
            for name in set(claim_names(pod)):
                users.setdefault(name, []).append(pod)
        return users

    return walk.once((users_of, claim.namespace), by_claim).get(claim.name, [])


def unusable_claims(walk: Walk, pod: KubeObject, message: str, said: Sequence[Evidence]) -> list[Finding]:
    """For a pod with no node. `message` is the scheduler's."""
    is_about_volumes = not message or bool(re.search(r"volume|storage", message, re.I))
    findings = []
    for name in claim_names(pod) if is_about_volumes else []:
        claim = walk.view.find(kinds.CLAIM, pod.namespace, name)
        effect = f"So {pod.ref} cannot be scheduled."
        if not claim.obj:
            proof = said if f'"{name}" not found' in message else []
            need = f"so {pod.ref} cannot be scheduled"
            findings += missing(walk, claim, need, proof, template_field(walk, pod, "volumes"))
        elif not walk.is_ready(claim.obj):
            behind = [finding for finding in walk.explain(claim.obj) if finding.weight >= Weight.DELAY]
            findings += [finding.causing(effect, *said) for finding in behind]
    return findings


def unbound_claim(walk: Walk, claim: KubeObject) -> list[Finding]:
    events = walk.view.events(claim)
    if claim.spec.text("volumeName"):
        return _named_volume(walk, claim)
    class_name = claim.spec.text("storageClassName") or claim.annotations.get("volume.beta.kubernetes.io/storage-class")
    if not class_name:
        return [_no_volume(walk, claim, "", events)]
    storage_class = walk.view.find(kinds.STORAGE_CLASS, None, class_name)
    failure = next((event for event in events if event.reason == "ProvisioningFailed"), None)
    says_missing = [from_event(failure)] if failure and f'"{class_name}" not found' in failure.message else []
    if not storage_class.obj and (says_missing or not events):
        need = f"so claim {claim.ref.full_name} never binds"
        return missing(walk, storage_class, need, says_missing, Suspect(claim, "spec.storageClassName"))
    if from_source := _unready_source(walk, claim):
        return from_source
    if failure and not says_missing:
        summary = f"No volume can be provisioned for {claim.ref} from class {class_name}: "
        summary += f"{quoted(failure.message.rpartition('desc = ')[2], 230)}."
        steps = [command("describe", storage_class.ref)]
        return [Finding(Code.PROVISIONING_FAILED, claim.ref, summary, [from_event(failure)], steps, fault=class_name)]
    return _awaiting_provisioner(walk, claim, storage_class.obj, events)


def _unready_source(walk: Walk, claim: KubeObject) -> list[Finding]:
    """A claim that restores a snapshot or clones another claim waits for that."""
    named = claim.spec.child("dataSourceRef") or claim.spec.child("dataSource")
    source = walk.view.get(GroupKind(named.text("apiGroup"), named.text("kind")), claim.namespace, named.text("name"))
    if not source:
        return []
    said = from_field(claim, f"its data source is {source.ref}")
    effect = f"{claim.ref} is to be filled from {source.kind} {source.name}."
    return [finding.causing(effect, said) for finding in faults(walk.explain(source))]


def _awaiting_provisioner(
    walk: Walk, claim: KubeObject, storage_class: KubeObject | None, events: Sequence[Event]
) -> list[Finding]:
    provisioner = claim.annotations.get("volume.kubernetes.io/storage-provisioner", "")
    provisioner = storage_class.text("provisioner") if storage_class else provisioner
    is_lazy = storage_class.text("volumeBindingMode") == "WaitForFirstConsumer" if storage_class else False
    asked = next((event for event in events if event.reason == "ExternalProvisioning"), None)
    is_lazy = is_lazy or any(event.reason == "WaitForFirstConsumer" for event in events)
    if is_lazy and not asked and "volume.kubernetes.io/selected-node" not in claim.annotations:
        return _awaiting_consumer(walk, claim, storage_class if provisioner == _NO_PROVISIONER else None, events)
    if provisioner == _NO_PROVISIONER and storage_class:
        return [_no_volume(walk, claim, storage_class.name, events)]
    waited = walk.age(asked.first if asked else claim.created)
    is_overdue = waited > _PROVISIONING_SECONDS
    is_working = any(event.reason == "Provisioning" for event in events)
    evidence = [from_event(asked) if asked else from_field(claim, "status.phase is Pending", claim.created)]
    silence = ", which has not answered: it is probably not installed or not running" if not is_working else ""
    own = Finding(
        Code.PROVISIONER_SILENT if is_overdue else Code.IN_PROGRESS,
        claim.ref,
        f"{claim.ref} has waited {short_duration(waited)} for a volume from provisioner "
        f"{provisioner or 'of its class'}{silence if is_overdue else ''}.",
        evidence,
        [kubectl(None, "get", "csidrivers")],
        weight=Weight.FAULT if is_overdue else Weight.DELAY,
        inferred=is_overdue,
        fault=provisioner,
    )
    effect = f"So provisioner {provisioner} makes no volume for {claim.ref}."
    behind = broken_controllers(walk, [provisioner]) if provisioner and is_overdue else []
    return [finding.causing(effect, *evidence) for finding in behind] or [own]


def _awaiting_consumer(
    walk: Walk, claim: KubeObject, static_class: KubeObject | None, events: Sequence[Event]
) -> list[Finding]:
    pods = [pod for pod in users_of(walk, claim) if not is_finished(pod)]
    scheduled = [condition for pod in pods if (condition := pod.condition("PodScheduled"))]
    if static_class and any("find available persistent volumes" in condition.message for condition in scheduled):
        return [_no_volume(walk, claim, static_class.name, events)]
    effect = f"{claim.ref} binds only once its pod has a node."
    if behind := faults(walk.explain_each(pods)):
        return [finding.causing(effect) for finding in behind]
    summary = f"{claim.ref} is Pending by design: its class binds on first consumer"
    summary += "." if pods else ", and no pod uses it yet."
    return [Finding(Code.IN_PROGRESS, claim.ref, summary, [], weight=Weight.NOTE)]


def _no_volume(walk: Walk, claim: KubeObject, class_name: str, events: Sequence[Event]) -> Finding:
    volumes = [each for each in walk.view.select(kinds.VOLUME) if each.spec.text("storageClassName") == class_name]
    misfits = [
        f"{volume.name} {_misfit(claim, volume)}" for volume in volumes if volume.status.text("phase") != "Bound"
    ]
    classes = walk.view.select(kinds.STORAGE_CLASS)
    why = f"class {class_name} provisions nothing" if class_name else "it names no StorageClass"
    if not class_name and not claim.spec.has("storageClassName") and classes:
        has_default = any(each.annotations.get(_DEFAULT_CLASS) == "true" for each in classes)
        why += "" if has_default else f", none is the default (there is {listed(each.name for each in classes)})"
    return Finding(
        Code.NO_MATCHING_VOLUME,
        claim.ref,
        f"{claim.ref} cannot bind: {why}, and no available PersistentVolume matches it"
        f"{f' ({listed(misfits, 2)})' if misfits else ''}.",
        [*map(from_event, events[:1]), from_field(claim, "status.phase is Pending", claim.created)],
        [kubectl(None, "get", "persistentvolumes,storageclasses")],
        suspect=Suspect(claim, "spec"),
    )


def _misfit(claim: KubeObject, volume: KubeObject) -> str:
    phase, holder = volume.status.text("phase"), volume.spec.child("claimRef")
    size, wanted = volume.spec.text("capacity.storage"), claim.spec.text("resources.requests.storage")
    if holder and (holder.text("uid") or holder.text("name")) not in (claim.uid, claim.name):
        which = "an earlier claim" if holder.text("name") == claim.name else "claim"
        return f"is {phase} and its claimRef holds it for {which} {holder.text('name')}"
    if (parse_quantity(size) or 0) < (parse_quantity(wanted) or 0):
        return f"has {size}, less than {wanted}"
    if modes := set(claim.spec.texts("accessModes")) - set(volume.spec.texts("accessModes")):
        return f"lacks access mode {listed(sorted(modes))}"
    if volume.spec.text("storageClassName") != claim.spec.text("storageClassName"):
        return f"has storage class {volume.spec.text('storageClassName') or 'none'}"
    return f"is {phase}"


def _named_volume(walk: Walk, claim: KubeObject) -> list[Finding]:
    phase = claim.status.text("phase")
    if phase == "Bound":
        return []
    volume = walk.view.find(kinds.VOLUME, None, claim.spec.text("volumeName"))
    state = from_field(claim, f"status.phase is {phase}; spec.volumeName is {volume.ref.name}")
    if not volume.obj:
        return missing(walk, volume, f"so claim {claim.ref.full_name} is {phase}", [state] if phase == "Lost" else [])
    misfit = _misfit(claim, volume.obj)
    if misfit in ("is Available", "is Bound"):
        return []
    summary = f"{claim.ref} cannot bind to the volume that it names: {volume.ref.name} {misfit}."
    return [Finding(Code.NO_MATCHING_VOLUME, volume.ref, summary, [state], [edit(volume.ref)])]
