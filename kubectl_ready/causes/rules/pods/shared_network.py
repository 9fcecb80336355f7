"""What the containers of a pod share, and so can break for each other: its ports and its resolver."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes.advice import command, edit
from kubectl_ready.causes.candidate import Candidate, Found, Standing
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field, quoted
from kubectl_ready.causes.graph.calls import service_at
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field
from kubectl_ready.causes.rules.pods.logged_failures import Words, last_words, present_words
from kubectl_ready.causes.signals.addresses import Address, failed_call
from kubectl_ready.causes.signals.containers import Container, serving_specs
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.wording import listed


def shared_port(ctx: Context, pod: KubeObject, unready: Sequence[Container]) -> list[Found]:
    """The containers of a pod share its address, so only one can listen on a port."""
    holders: dict[tuple[str, str], set[str]] = {}
    for spec in serving_specs(pod.spec):
        for port in spec.each("ports"):
            place = port.text("containerPort"), port.text("protocol") or "TCP"
            holders.setdefault(place, set()).add(spec.text("name"))
    for (number, _), names in holders.items():
        loser = next((each for each in unready if each.name in names and each.ended), None) if len(names) > 1 else None
        words = last_words(ctx, loser) if loser else None
        is_confirmed = bool(words and re.search(r"in use|EADDRINUSE", words.line.text))
        if loser and (is_confirmed or not (words and words.line.is_trouble)):
            both = listed(sorted(names))
            summary = f"Containers {both} of {pod.ref} use the same port, {number}, so {loser.name} crashes."
            evidence = [from_field(pod, f"both declare containerPort {number}"), *([words.said] if words else [])]
            suspect = template_field(ctx, pod, "containers")
            steps = [command("logs", pod.ref, f"--container={loser.name}", "--previous"), edit(suspect.obj.ref)]
            own = Candidate(Code.CONTAINER_PORT_CONFLICT, pod.ref, summary, evidence, steps)
            return [replace(own, inferred=not is_confirmed, fault=loser.identity, suspect=suspect)]
    return []


def custom_resolver(ctx: Context, pod: KubeObject, containers: Sequence[Container]) -> list[Found]:
    """A pod that does not ask the cluster's DNS cannot look up a Service."""
    setting = _resolver_setting(pod)
    words = next(filter(None, (_failed_lookup(ctx, each) for each in containers)), None) if setting else None
    if not words:
        return []
    summary = f'{pod.ref} cannot resolve names: it has {setting}. It says: "{quoted(words.line.text, 170)}".'
    suspect, evidence = template_field(ctx, pod, "dnsPolicy"), [words.said, from_field(pod, setting)]
    own = Candidate(Code.DNS_MISCONFIGURED, pod.ref, summary, evidence, [edit(suspect.obj.ref)], "wrong resolver")
    return [replace(own, fault=suspect.obj.ref.key, suspect=suspect, standing=Standing.DECISIVE)]


def doubtful_resolver(ctx: Context, pod: KubeObject, address: Address) -> list[Found]:
    """For a pod that is set to call a Service by name. A private nameserver may pass lookups on to the cluster's."""
    setting, servers = _resolver_setting(pod), pod.spec.texts("dnsConfig.nameservers")
    if not setting or any(re.match(r"10\.|100\.|127\.|169\.|172\.|192\.|f", each) for each in servers):
        return []
    summary = f"{pod.ref} probably cannot resolve {address.host}{address.source}: it has {setting}."
    suspect = template_field(ctx, pod, "dnsPolicy")
    steps = [command("logs", pod.ref), edit(suspect.obj.ref)]
    own = Candidate(Code.DNS_MISCONFIGURED, pod.ref, summary, [from_field(pod, setting)], steps, "wrong resolver")
    return [replace(own, fault=suspect.obj.ref.key, suspect=suspect, severity=Severity.SUSPECT, inferred=True)]


def _resolver_setting(pod: KubeObject) -> str:
    policy = pod.spec.text("dnsPolicy")
    if policy == "None":
        return f"dnsPolicy None, with nameserver {listed(pod.spec.texts('dnsConfig.nameservers'))} in its dnsConfig"
    if policy == "ClusterFirst" and pod.spec.flag("hostNetwork"):
        return "hostNetwork, and asks its node's resolver unless dnsPolicy is ClusterFirstWithHostNet"
    return "dnsPolicy Default, which means its node's resolver" if policy == "Default" else ""


def _failed_lookup(ctx: Context, container: Container) -> Words | None:
    """One that the cluster's DNS would have answered."""
    if container.ended and not container.status.flag("ready"):
        words = last_words(ctx, container)
    else:
        words = present_words(ctx, container) if container.is_running else None
    call = failed_call(words.line.text) if words else None
    if not call or call.how not in ("name", "resolver"):
        return None
    is_own_server_down = call.how == "resolver" and container.pod.spec.text("dnsPolicy") == "None"
    lookups = (service_at(ctx, container.pod.namespace, each) for each in call.addresses if each.is_surely_inside)
    return words if is_own_server_down or any(each and not each.seems_absent for each in lookups) else None
