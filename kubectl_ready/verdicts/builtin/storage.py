"""Claims on volumes and devices, and the volumes behind them."""

from __future__ import annotations

from datetime import datetime

from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import State
from kubectl_ready.verdicts.verdict import Verdict, from_condition, no_status

_CLAIM_CHANGES = {
    "ControllerResizeError": State.FAILING,
    "NodeResizeError": State.FAILING,
    "ModifyVolumeError": State.FAILING,
    "FileSystemResizePending": State.PROGRESSING,
    "Resizing": State.PROGRESSING,
    "ModifyingVolume": State.PROGRESSING,
}


def judge_claim(claim: KubeObject, now: datetime) -> Verdict:
    phase = claim.status.text("phase")
    if not phase:
        return no_status(claim)
    if phase == "Lost":
        message = f"its volume {claim.spec.text('volumeName')} is gone or bound to another claim"
        return Verdict(State.FAILING, "Lost", message, "status.phase", final=True)
    if phase != "Bound":
        return Verdict(State.PROGRESSING, "Pending", "not yet bound to a volume", "status.phase", claim.created)
    for name, state in _CLAIM_CHANGES.items():
        if (change := claim.condition(name)) and change.is_true:
            return from_condition(state, change)._replace(reason=name)
    return Verdict(State.READY, "Bound", "", "status.phase")


def judge_volume(volume: KubeObject, now: datetime) -> Verdict:
    phase, message = volume.status.text("phase"), volume.status.text("message")
    since = volume.status.time("lastPhaseTransitionTime")
    if not phase:
        return no_status(volume)
    if phase in ("Available", "Bound"):
        return Verdict(State.READY, phase, message, "status.phase", since)
    if phase == "Failed":
        return Verdict(State.FAILING, phase, message, "status.phase", since)
    if phase != "Released":
        return Verdict(State.PROGRESSING, "Pending", message, "status.phase", since)
    if volume.spec.text("persistentVolumeReclaimPolicy") in ("Delete", "Recycle"):
        return Verdict(State.PROGRESSING, phase, message or "waiting to be reclaimed", "status.phase", since)
    return Verdict(State.SUSPENDED, phase, "its claim is gone, and it is retained", "status.phase", since)


def judge_attachment(attachment: KubeObject, now: datetime) -> Verdict:
    for field, reason in (("attachError", "AttachError"), ("detachError", "DetachError")):
        if error := attachment.status.child(field):
            return Verdict(State.FAILING, reason, error.text("message"), f"status.{field}")
    if attachment.status.flag("attached"):
        return Verdict(State.READY, "Attached", "", "status.attached")
    message = f"waiting for {attachment.spec.text('attacher')} to attach it to {attachment.spec.text('nodeName')}"
    return Verdict(State.PROGRESSING, "Attaching", message, "status.attached")


def judge_resource_claim(claim: KubeObject, now: datetime) -> Verdict:
    if not claim.status.has("allocation"):
        return Verdict(State.PROGRESSING, "Pending", "no device is allocated until a pod uses it", "status.allocation")
    for device in claim.status.each("devices"):
        for entry in device.each("conditions"):
            if entry.text("type") == "Ready" and not entry.flag("status"):
                path = f"status.devices[{device.text('device')}].conditions[Ready]"
                since = entry.time("lastTransitionTime")
                return Verdict(State.PROGRESSING, "DeviceNotReady", entry.text("message"), path, since)
    return Verdict(State.READY, "Allocated", "", "status.allocation")
