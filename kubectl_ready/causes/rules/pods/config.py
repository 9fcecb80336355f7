"""ConfigMaps, Secrets and keys that a pod needs and does not get."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, edges, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field, nearest, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import owner_object, template_field
from kubectl_ready.causes.graph.view import Lookup
from kubectl_ready.causes.known_kinds import CONFIG_MAP, SECRET
from kubectl_ready.causes.relations import MADE_BY
from kubectl_ready.causes.rules.absence import missing
from kubectl_ready.causes.signals.containers import Container
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.wording import listed

_KINDS = {"configmap": CONFIG_MAP, "secret": SECRET}
_NOT_FOUND = re.compile(r'\b(configmap|secret)s? "([^"]+)" not found', re.I)
_NO_KEY = re.compile(r"couldn't find key (\S+) in (ConfigMap|Secret) [^/\s]+/(\S+)")
_NO_VOLUME_KEY = re.compile(r'volume "([^"]+)".*references non-existent (?:config|secret) key: (\S+)')


def container_config(ctx: Context, container: Container) -> list[Found]:
    if container.waiting.text("reason") != "CreateContainerConfigError":
        return []
    pod, message = container.pod, container.waiting.text("message")
    said = from_field(pod, f"container {container.name} is waiting: CreateContainerConfigError: {message}")
    if found := from_message(ctx, pod, message, said, f"so {container} cannot start"):
        return found
    suspect = template_field(ctx, pod)
    summary = f"{container.title} cannot be created: {quoted(re.sub(r' [(]pod: .*', '', message), 260)}."
    steps = [edit(suspect.obj.ref)]
    return [
        Candidate(
            Code.CONTAINER_CANNOT_START, pod.ref, summary, [said], steps, fault=container.identity, suspect=suspect
        )
    ]


def from_message(ctx: Context, pod: KubeObject, message: str, said: Evidence, need: str) -> list[Found]:
    """What the kubelet says is lacking, in a container's status or in a FailedMount event."""
    if match := _NOT_FOUND.search(message):
        lookup = ctx.view.find(_KINDS[match[1].lower()], pod.namespace, match[2])
        return missing(ctx, lookup, need, [said], template_field(ctx, pod))
    if match := _NO_KEY.search(message):
        return _missing_key(ctx, ctx.view.find(_KINDS[match[2].lower()], pod.namespace, match[3]), match[1], need, said)
    if match := _NO_VOLUME_KEY.search(message):
        for volume, kind, name, source in _mounted(pod):
            if volume == match[1] and match[2] in [item.text("key") for item in source.each("items")]:
                return _missing_key(ctx, ctx.view.find(kind, pod.namespace, name), match[2], need, said)
    return []


def absent_volumes(ctx: Context, pod: KubeObject) -> list[Found]:
    """For a pod whose events have expired or cannot be read."""
    return [
        finding
        for volume, kind, name, source in _mounted(pod)
        if not source.flag("optional") and name != "kube-root-ca.crt"
        for finding in missing(
            ctx,
            ctx.view.find(kind, pod.namespace, name),
            f"so {pod.ref} cannot mount volume {volume}",
            suspect=template_field(ctx, pod, "volumes"),
        )
    ]


def _mounted(pod: KubeObject) -> Iterator[tuple[str, GroupKind, str, Fields]]:
    for volume in pod.spec.each("volumes"):
        for holder in (volume, *volume.each("projected.sources")):
            for key, kind in (("configMap", CONFIG_MAP), ("secret", SECRET)):
                if source := holder.child(key):
                    yield volume.text("name"), kind, source.text("name") or source.text("secretName"), source


def _missing_key(ctx: Context, lookup: Lookup, key: str, need: str, said: Evidence) -> list[Found]:
    ref, holder = lookup.ref, lookup.obj
    keys = sorted([*holder.child("data").raw, *holder.child("binaryData").raw]) if holder else []
    if key in keys:
        summary = f"{ref} had no key {key}, {need}. It has the key now, so the next retry should work."
        return [Candidate(Code.IN_PROGRESS, ref, summary, [said], severity=Severity.DELAY)]
    close = nearest(key, keys)
    has = f" The closest key is {close}." if close else f" It has {listed(keys, 6)}." if keys else ""
    own = Candidate(
        Code.MISSING_KEY,
        ref,
        f"{ref} exists but has no key {key}, {need}.{has}",
        [said],
        [command("describe", ref)],
        note=f"no key {key}",
        fault=(ref.key, key),
        suspect=Suspect(holder, "data") if holder else None,
    )
    writer = owner_object(ctx, holder.controller) if holder and holder.controller else None
    made = edges(MADE_BY, [writer] if writer and "Secret" in writer.kind else [], f"So {ref} has no key {key}.", said)
    return [own.unless(*(each.under(ref, own.note) for each in faults(made)))]
