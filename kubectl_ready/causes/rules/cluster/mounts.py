"""Volumes that do not attach or mount."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, causing, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field, workload_of
from kubectl_ready.causes.rules.cluster.claims import users_of
from kubectl_ready.causes.rules.cluster.drivers import with_absent_driver
from kubectl_ready.causes.rules.cluster.nodes import broken_agents, on_broken_node
from kubectl_ready.causes.rules.operators.mentions import named_in_messages
from kubectl_ready.causes.signals.containers import claim_names, is_finished
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.times import ago

_DETACH_SECONDS = 360  # after this the attach controller detaches by force from a node that is down
_RETRY_SECONDS = 60
_SAYS_NO_REASON = re.compile(
    r"Unable to attach or mount volumes.*(timed out waiting|deadline)|failed to sync \w+ cache"
)


def volume_trouble(ctx: Context, pod: KubeObject, events: Sequence[Event]) -> list[Found]:
    """`events` are the pod's unresolved volume failures, the newest first."""
    attached = next((event.last for event in ctx.view.events(pod) if event.reason == "SuccessfulAttachVolume"), None)
    events = [
        event
        for event in events
        if not (event.reason == "FailedAttachVolume" and attached and event.last and event.last <= attached)
    ]
    event = next((each for each in events if not _SAYS_NO_REASON.search(each.message)), next(iter(events), None))
    if not event:
        return []
    if re.search(r"Multi-Attach|Waiting for detach", event.message):
        return _in_use_elsewhere(ctx, pod, event)
    node, is_attach = pod.spec.text("nodeName"), event.reason == "FailedAttachVolume"
    volume = re.search(r'for volume "([^"]+)"', event.message)
    reason = re.split(r'for volume "[^"]+" ?: |desc = ', event.message)[-1]
    own = Candidate(
        Code.VOLUME_ATTACH_FAILED if is_attach else Code.VOLUME_MOUNT_FAILED,
        pod.ref,
        f"{f'Volume {volume[1]}' if volume else 'A volume'} of {pod.ref} cannot be "
        f"{'attached to' if is_attach else 'mounted on'} node {node}: {quoted(reason, 220)}.",
        [from_event(event)],
        [command("describe", pod.ref)],
        note="cannot attach" if is_attach else "cannot mount",
        severity=Severity.FAULT if event.count > 2 or ctx.age(event.first) > _RETRY_SECONDS else Severity.DELAY,
        fault=(pod.namespace, volume[1]) if volume else None,
        suspect=template_field(ctx, pod, "volumes"),
    )
    lacks_driver = re.search(r"registered CSI drivers|does not contain driver|csi\.sock", event.message)
    effect = f"So the CSI driver is not registered on node {node}, and {pod.ref} cannot mount its volume."
    agents = causing(broken_agents(ctx, node, "storage"), effect, from_event(event)) if lacks_driver else []
    if lacks_driver and not agents:
        own = with_absent_driver(ctx, own, node, event.message)
    return [own.unless(*agents, *faults(named_in_messages(ctx, pod, [from_event(event)])))]


def _still_attached(ctx: Context, pod: KubeObject, claim: KubeObject | None, event: Event) -> Candidate:
    """No other pod has the volume, so it is the detach that is slow or stuck."""
    stale = [
        each
        for each in ctx.view.select(kinds.VOLUME_ATTACHMENT)
        if f'"{each.spec.text("source.persistentVolumeName")}"' in event.message
        and each.spec.text("nodeName") != pod.spec.text("nodeName")
    ][:1]
    where = f"node {stale[0].spec.text('nodeName')}" if stale else "another node"
    error = stale[0].status.child("detachError") if stale else None
    whose = f"claim {claim.name} of {pod.ref}" if claim else pod.ref
    summary = f"The volume of {whose} is still attached to {where} (Multi-Attach)."
    node = ctx.view.get(kinds.NODE, None, stale[0].spec.text("nodeName")) if stale else None
    if node and (ready := node.condition("Ready")) and not ready.is_true:
        summary += f" That node has been down since {ago(ready.since, ctx.now)}, so it cannot let go of the volume."
    return Candidate(
        Code.VOLUME_IN_USE,
        claim.ref if claim else pod.ref,
        f"{summary} The detach fails: {quoted(error.text('message'), 160)}." if error else summary,
        [from_event(event), *([from_field(stale[0], error.text("message"), error.time("time"))] if error else [])],
        [command("describe", stale[0].ref) if stale else kubectl(None, "get", "volumeattachments")],
        severity=Severity.FAULT if error or ctx.age(event.first) > _DETACH_SECONDS else Severity.DELAY,
    )


def _in_use_elsewhere(ctx: Context, pod: KubeObject, event: Event) -> list[Found]:
    claims = [claim for name in claim_names(pod) if (claim := ctx.view.get(kinds.CLAIM, pod.namespace, name))]
    claim = next((each for each in claims if f'"{each.spec.text("volumeName")}"' in event.message), None)
    holders = [
        other
        for other in (users_of(ctx, claim) if claim else [])
        if other.spec.text("nodeName") not in ("", pod.spec.text("nodeName")) and not is_finished(other)
    ]
    said, what = from_event(event), f"ReadWriteOnce claim {claim.name}" if claim else "A volume"
    if not holders:
        return [_still_attached(ctx, pod, claim, event)]
    holder, workload = holders[0], workload_of(ctx, pod)
    held = f"{what} is still attached to node {holder.spec.text('nodeName')} for pod {holder.name}"
    lost = causing(faults(on_broken_node(ctx, holder)), f"{held}, so {pod.name} cannot have it.", said)
    summary = f"{held}, so {pod.ref} cannot attach it on {pod.spec.text('nodeName')} (Multi-Attach)."
    steps, suspect = [command("describe", holder.ref)], None
    is_sibling = workload.group_kind == kinds.DEPLOYMENT and workload_of(ctx, holder).ref == workload.ref
    if is_sibling and not holder.deleted and holder.controller != pod.controller:
        summary += " The rolling update will not stop the old pod until the new one is ready."
        patch = '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
        steps += ["# Recreate stops the old pod first, so nothing serves until the new one is ready."]
        steps, suspect = [*steps, command("patch", workload.ref, "-p", patch)], Suspect(workload, "spec.strategy")
    is_leaving = holder.deleted is not None and ctx.age(holder.deleted) < _DETACH_SECONDS
    return [
        Candidate(
            Code.VOLUME_IN_USE,
            claim.ref if claim else pod.ref,
            summary,
            [said, from_field(holder, "it mounts the claim", holder.status.time("startTime"))],
            steps,
            note=f"held by pod {holder.name}",
            severity=Severity.DELAY if is_leaving else Severity.FAULT,
            symptom_of=tuple(lost),
            suspect=suspect,
        )
    ]
