"""Claims that do not bind."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, destroy, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, amended, edges, symptoms
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.controllers import broken_controllers
from kubectl_ready.causes.graph.ownership import template_field, workload_of
from kubectl_ready.causes.relations import MOUNTS, REFERS_TO
from kubectl_ready.causes.rules.absence import missing
from kubectl_ready.causes.rules.cluster.admission import Refusal, refused
from kubectl_ready.causes.rules.notes import note
from kubectl_ready.causes.signals.containers import claim_names, is_finished
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.quantities import parse_quantity
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_PROVISIONING_SECONDS = 300
_DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class"
_NO_PROVISIONER = "kubernetes.io/no-provisioner"


def users_of(ctx: Context, claim: KubeObject) -> list[KubeObject]:
    def by_claim() -> dict[str, list[KubeObject]]:
        users: dict[str, list[KubeObject]] = {}
        for pod in ctx.view.select(kinds.POD, claim.namespace):
            for name in set(claim_names(pod)):
                users.setdefault(name, []).append(pod)
        return users

    return ctx.once((users_of, claim.namespace), by_claim).get(claim.name, [])


def unusable_claims(ctx: Context, pod: KubeObject, message: str, said: Sequence[Evidence]) -> list[Found]:
    """For a pod with no node. `message` is the scheduler's."""
    is_about_volumes = not message or bool(re.search(r"volume|storage|PVC", message, re.I))
    findings: list[Found] = []
    for name in claim_names(pod) if is_about_volumes else []:
        claim = ctx.view.find(kinds.CLAIM, pod.namespace, name)
        effect = f"So {pod.ref} cannot be scheduled."
        refusal = next(
            (each for each in ctx.view.events(pod) if each.reason == "FailedBinding" and name in each.message), None
        )
        if not claim.obj and refusal:
            found = Refusal(
                ctx, pod, refusal.message, from_event(refusal), f"Claim {name} of {pod.ref} cannot be created"
            )
            summary = f"{found.effect}: {quoted(refusal.message, 240)}."
            findings += refused(found) or [Candidate(Code.CREATE_FAILED, pod.ref, summary, [found.said])]
        elif claim.obj and f"{name} was not created for pod" in f"{message} {refusal.message if refusal else ''}":
            summary = (
                f"{claim.ref} has the name that an ephemeral volume of {pod.ref} needs, but that pod does not own it."
            )
            evidence = [*said, from_field(claim.obj, "it was created", claim.obj.created)]
            findings.append(
                Candidate(Code.VOLUME_IN_USE, claim.ref, summary, evidence, [command("describe", claim.ref)])
            )
        elif not claim.obj:
            proof = said if f'"{name}" not found' in message else []
            need = f"so {pod.ref} cannot be scheduled"
            findings += missing(ctx, claim, need, proof, template_field(ctx, pod, "volumes"))
        elif not ctx.is_ready(claim.obj):
            findings += edges(MOUNTS, [claim.obj], effect, *said)
    return findings


def unbound_claim(ctx: Context, claim: KubeObject) -> list[Found]:
    return symptoms(_why_unbound(ctx, claim), of=_unready_source(ctx, claim))


def _why_unbound(ctx: Context, claim: KubeObject) -> list[Found]:
    events = ctx.view.events(claim)
    if claim.spec.text("volumeName"):
        return _named_volume(ctx, claim)
    class_name = claim.spec.text("storageClassName") or claim.annotations.get("volume.beta.kubernetes.io/storage-class")
    if not class_name:
        return [_no_volume(ctx, claim, "", events)]
    storage_class = ctx.view.find(kinds.STORAGE_CLASS, None, class_name)
    failure = next((event for event in events if event.reason == "ProvisioningFailed"), None)
    says_missing = [from_event(failure)] if failure and f'"{class_name}" not found' in failure.message else []
    if not storage_class.obj and (says_missing or not events):
        need = f"so claim {claim.ref.full_name} never binds"
        steps = [kubectl(None, "get", "storageclasses"), *_with_another_class(ctx, claim, class_name)]
        found = missing(ctx, storage_class, need, says_missing, Suspect(claim, "spec.storageClassName"))
        return amended(found, next=steps)
    if failure and _NO_PROVISIONER in failure.message:
        return [_no_volume(ctx, claim, class_name, events)]
    if failure and not says_missing:
        summary = f"No volume can be provisioned for {claim.ref} from class {class_name}: "
        summary += f"{quoted(failure.message.rpartition('desc = ')[2], 230)}."
        steps = [command("describe", storage_class.ref)]
        return [Candidate(Code.PROVISIONING_FAILED, claim.ref, summary, [from_event(failure)], steps, fault=class_name)]
    return _awaiting_provisioner(ctx, claim, storage_class.obj, events)


def _with_another_class(ctx: Context, claim: KubeObject, class_name: str) -> list[str]:
    """A claim's class cannot be changed, and a StatefulSet finds its claim by name even once its template is mended."""
    for owner in (workload_of(ctx, pod) for pod in users_of(ctx, claim)):
        if any(each.text("spec.storageClassName") == class_name for each in owner.spec.each("volumeClaimTemplates")):
            return [f"# Create that class, or make {owner.ref} anew with another one and then delete this empty claim."]
    return destroy(claim.ref, "the claim, which holds no data yet. Its class cannot be edited, so make it anew")


def _unready_source(ctx: Context, claim: KubeObject) -> list[Found]:
    """A claim that restores a snapshot or clones another claim waits for that."""
    named = claim.spec.child("dataSourceRef") or claim.spec.child("dataSource")
    source = ctx.view.get(GroupKind(named.text("apiGroup"), named.text("kind")), claim.namespace, named.text("name"))
    if not source:
        return []
    said = from_field(claim, f"its data source is {source.ref}")
    effect = f"{claim.ref} is to be filled from {source.kind} {source.name}."
    return edges(REFERS_TO, [source], effect, said)


def _awaiting_provisioner(
    ctx: Context, claim: KubeObject, storage_class: KubeObject | None, events: Sequence[Event]
) -> list[Found]:
    provisioner = claim.annotations.get("volume.kubernetes.io/storage-provisioner", "")
    # CSI migration hands an in-tree class's claims to a driver, which only the claim's annotation names.
    provisioner = provisioner or (storage_class.text("provisioner") if storage_class else "")
    is_lazy = storage_class.text("volumeBindingMode") == "WaitForFirstConsumer" if storage_class else False
    asked = next((event for event in events if event.reason == "ExternalProvisioning"), None)
    is_lazy = is_lazy or any(event.reason == "WaitForFirstConsumer" for event in events)
    if is_lazy and not asked and "volume.kubernetes.io/selected-node" not in claim.annotations:
        return _awaiting_consumer(ctx, claim, storage_class if provisioner == _NO_PROVISIONER else None, events)
    if provisioner == _NO_PROVISIONER and storage_class:
        return [_no_volume(ctx, claim, storage_class.name, events)]
    waited = ctx.age(asked.first if asked else claim.created)
    is_overdue = waited > _PROVISIONING_SECONDS
    is_working = any(event.reason == "Provisioning" for event in events)
    evidence = [from_event(asked) if asked else from_field(claim, "status.phase is Pending", claim.created)]
    silence = ", which has not answered: it is probably not installed or not running" if not is_working else ""
    if (
        is_overdue
        and silence
        and "csi" in provisioner
        and ctx.view.find(kinds.CSI_DRIVER, None, provisioner).seems_absent
    ):
        silence = ", which has not answered and has no CSIDriver object: it is probably not installed"
    own = Candidate(
        Code.PROVISIONER_SILENT if is_overdue else Code.IN_PROGRESS,
        claim.ref,
        f"{claim.ref} has waited {short_duration(waited)} for a volume from provisioner "
        f"{provisioner or 'of its class'}{silence if is_overdue else ''}.",
        evidence,
        [kubectl(None, "get", "csidrivers")] if is_overdue else [],
        severity=Severity.FAULT if is_overdue else Severity.DELAY,
        inferred=is_overdue,
        fault=provisioner,
    )
    effect = f"So provisioner {provisioner} makes no volume for {claim.ref}."
    return [
        own.unless(*(broken_controllers(ctx, [provisioner], effect, *evidence) if provisioner and is_overdue else []))
    ]


def _awaiting_consumer(
    ctx: Context, claim: KubeObject, static_class: KubeObject | None, events: Sequence[Event]
) -> list[Found]:
    pods = [pod for pod in users_of(ctx, claim) if not is_finished(pod)]
    scheduled = [condition for pod in pods if (condition := pod.condition("PodScheduled"))]
    if static_class and any("find available persistent volumes" in condition.message for condition in scheduled):
        return [_no_volume(ctx, claim, static_class.name, events)]
    effect = f"{claim.ref} binds only once its pod has a node."
    summary = f"{claim.ref} is Pending by design: its class binds on first consumer"
    summary += "." if pods else ", and no pod uses it yet."
    return [note(claim, summary).unless(*edges(REFERS_TO, pods, effect))]


def _no_volume(ctx: Context, claim: KubeObject, class_name: str, events: Sequence[Event]) -> Candidate:
    # The volumes that miss by the least come first.
    ranked = sorted(
        ((_misfits(claim, each), each) for each in ctx.view.select(kinds.VOLUME)),
        key=lambda pair: (len(pair[0]), ctx.age(pair[1].created)),
    )
    misfits = [f"{volume.name} {' and '.join(reasons[:2])}" for reasons, volume in ranked if 0 < len(reasons) <= 2]
    nearest_misses = f": {'; '.join(misfits[:3])}" if misfits else ""
    classes = ctx.view.select(kinds.STORAGE_CLASS)
    why = f"Its class {class_name} provisions nothing" if class_name else "It names no StorageClass"
    if not class_name and not claim.spec.has("storageClassName") and classes:
        has_default = any(each.annotations.get(_DEFAULT_CLASS) == "true" for each in classes)
        why += "" if has_default else f", and none is the default (there is {listed(each.name for each in classes)})"
    return Candidate(
        Code.NO_MATCHING_VOLUME,
        claim.ref,
        f"{claim.ref} cannot bind, as no available PersistentVolume matches it{nearest_misses}. {why}.",
        [*map(from_event, events[:1]), from_field(claim, "status.phase is Pending", claim.created)],
        [kubectl(None, "get", "persistentvolumes,storageclasses")],
        suspect=Suspect(claim, "spec"),
    )


def _named_volume(ctx: Context, claim: KubeObject) -> list[Found]:
    phase = claim.status.text("phase")
    if phase == "Bound":
        return []
    volume = ctx.view.find(kinds.VOLUME, None, claim.spec.text("volumeName"))
    state = from_field(claim, f"status.phase is {phase}; spec.volumeName is {volume.ref.name}")
    if not volume.obj:
        return missing(ctx, volume, f"so claim {claim.ref.full_name} is {phase}", [state] if phase == "Lost" else [])
    misfit = " and ".join(_misfits(claim, volume.obj))
    if not misfit:
        return []
    summary = f"{claim.ref} cannot bind to the volume that it names: {volume.ref.name} {misfit}."
    return [Candidate(Code.NO_MATCHING_VOLUME, volume.ref, summary, [state], [edit(volume.ref)])]


def _misfits(claim: KubeObject, volume: KubeObject) -> list[str]:
    """Each reason why the volume cannot be bound to the claim."""
    phase, holder, reasons = volume.status.text("phase"), volume.spec.child("claimRef"), []
    size, wanted = volume.spec.text("capacity.storage"), claim.spec.text("resources.requests.storage")
    if holder and (holder.text("uid") or holder.text("name")) not in (claim.uid, claim.name):
        which = "an earlier claim" if holder.text("name") == claim.name else "claim"
        held = "is already bound to" if phase == "Bound" else f"is {phase} and its claimRef holds it for"
        reasons.append(f"{held} {which} {holder.text('name')}")
    if (parse_quantity(size) or 0) < (parse_quantity(wanted) or 0):
        reasons.append(f"has a capacity of {size}, less than {wanted}")
    if modes := set(claim.spec.texts("accessModes")) - set(volume.spec.texts("accessModes")):
        reasons.append(f"lacks access mode {listed(sorted(modes))}")
    if not (selector := read_selector(claim, "spec.selector")).matches(volume.labels):
        reasons.append(f"does not match its selector {selector}")
    for key, name, default in (
        ("storageClassName", "storage class", "none"),
        ("volumeMode", "volumeMode", "Filesystem"),
    ):
        if (volume.spec.text(key) or default) != (claim.spec.text(key) or default):
            reasons.append(f"has {name} {volume.spec.text(key) or default}")
    return reasons
