"""Commands to suggest. Each must be safe to paste, so none holds a placeholder."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Sequence

from kubectl_ready.causes.known_kinds import JOB, POD
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.wording import shortened

_READS = re.compile(r"kubectl (-n \S+ )?(get|describe|logs|auth|ready|top|rollout history) |helm .*\b(history|status) ")
_CUSTOM_GROUP = re.compile(r".*\..*(?<!\.k8s\.io)|.*(gateway\.networking|snapshot\.storage)\.k8s\.io")
_HELM_FLAGS = {
    "--kubeconfig": "--kubeconfig",
    "--context": "--kube-context",
    "--server": "--kube-apiserver",
    "--as": "--kube-as-user",
    "--as-group": "--kube-as-group",
    "--certificate-authority": "--kube-ca-file",
    "--insecure-skip-tls-verify": "--kube-insecure-skip-tls-verify",
    "--tls-server-name": "--kube-tls-server-name",
}


def kubectl(namespace: str | None, *words: str) -> str:
    scope = ["-n", namespace] if namespace else []
    # kubectl takes no flag before a plugin's name.
    return shlex.join(["kubectl", *words, *scope] if words[0] == "ready" else ["kubectl", *scope, *words])


def resource_of(ref: Ref) -> str:
    """TYPE/NAME in one word, so that a name that begins with a dash cannot pass for a flag."""
    return ref.resource_name if _CUSTOM_GROUP.fullmatch(ref.group_kind.group) else f"{ref.kind.lower()}/{ref.name}"


def command(verb: str, ref: Ref, *flags: str) -> str:
    return kubectl(ref.namespace, *verb.split(), resource_of(ref), *flags)


def edit(ref: Ref) -> str:
    """The server refuses most changes to a Pod or to a Job's template, so those are fetched to be made anew."""
    return command("get", ref, "-o", "yaml") if ref.group_kind in (POD, JOB) else command("edit", ref)


def destroy(ref: Ref, loss: str) -> list[str]:
    return [f"# The next command destroys {shortened(loss, 200)}.", command("delete", ref)]


def safe_steps(steps: Iterable[str], flags: Sequence[tuple[str, str]]) -> tuple[str, ...]:
    """What only reads comes first, and every command goes to the cluster that was asked."""
    ordered = sorted(dict.fromkeys(steps), key=lambda step: not _READS.match(step))
    return tuple(with_flags(step, flags) for step in ordered)


def with_flags(step: str, flags: Sequence[tuple[str, str]]) -> str:
    program, _, rest = step.partition(" ")
    if program == "helm":
        flags = [(_HELM_FLAGS[flag], value) for flag, value in flags if flag in _HELM_FLAGS]
    if program not in ("kubectl", "helm") or not flags:
        return step
    words = shlex.join(f"{flag}={value}" for flag, value in flags)
    # kubectl takes no flag before a plugin's name.
    return f"{step} {words}" if rest.startswith("ready ") else f"{program} {words} {rest}"
