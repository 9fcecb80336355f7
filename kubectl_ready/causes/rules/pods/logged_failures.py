"""Quotes the line of a container's log that tells why it fails, and ties that line to the cluster."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import kubectl
from kubectl_ready.causes.candidate import Candidate, Found
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field, from_log, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.definitions import behind_unserved_kind
from kubectl_ready.causes.rules.pods.failed_calls import behind_failed_call
from kubectl_ready.causes.signals.addresses import failed_call
from kubectl_ready.causes.signals.containers import Container
from kubectl_ready.causes.signals.log_lines import LogLine, causal_line, read_log
from kubectl_ready.clocks.offsets import NODE_LEASE_NAMESPACE, of_lease
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import LONGEST_SUMMARY
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_FORBIDDEN = re.compile(
    r"User \W*system:serviceaccount:([\w.-]+):([\w.-]+)\W* cannot (\w+) resource \W*([\w/.-]+)\W*"
    r' in API group \\?"([\w.-]*)'
    r"(?:\W* in the namespace \W*([\w.-]+))?"
)
_FILE_TROUBLE = re.compile(
    r"permission denied|EACCES|operation not permitted|read-only file system|no space left", re.I
)
_PATH = re.compile(r"(?<![\w:/.])/[\w.@/-]+")
_BAD_LOGIN = re.compile(
    r"password authentication failed|access denied for user|authentication failed|WRONGPASS|login failed", re.I
)
_TOO_EARLY = re.compile(r"not yet valid.*is before|certificate is not yet valid|used before issued|NotYetValid", re.I)
_SERVER_IS_FULL = re.compile(r"too many (connections|clients)|max_(user_)?connections|remaining connection slots", re.I)
_SKEW_SECONDS = 30


class Words(NamedTuple):
    line: LogLine
    said: Evidence


def last_words(ctx: Context, container: Container) -> Words | None:
    """Of a container that ended: from its termination message, or else from its log."""
    pod, time = container.pod, container.ended.time("finishedAt")
    if line := causal_line(read_log(container.ended.text("message")), has_ended=True):
        return Words(line, from_field(pod, line.text, time))
    # A restart between our two reads moves the crash from one log to the other.
    first = not container.status.has("state.terminated")
    line = causal_line(ctx.log(container, first), has_ended=True)
    if container.restarts and not (line and line.is_trouble):
        other = causal_line(ctx.log(container, not first), has_ended=True)
        line = other if other and (other.is_trouble or not line) else line
    return Words(line, from_log(pod, line, time)) if line else None


def present_words(ctx: Context, container: Container) -> Words | None:
    """Of a container that runs."""
    line = causal_line(ctx.log(container, previous=False), has_ended=False)
    return Words(line, from_log(container.pod, line)) if line else None


def with_words(ctx: Context, container: Container, own: Candidate, words: Words | None, aside: str = "") -> Candidate:
    """The container's own candidate with its words, as a symptom of whatever they point to.

    With an `aside`, the words end the candidate's sentence and the aside follows them in brackets.
    """
    if not words:
        return own
    text = words.line.text
    hint, steps = _volume_hint(container, text) or _login_hint(container, text) or _node_hint(text) or ("", [])
    room = max(120, LONGEST_SUMMARY - len(own.summary + hint + aside) - 20)
    quote = f'"{quoted(words.line.text, min(room, 220))}"'
    summary = f"{own.summary[:-1]}: {quote} ({aside}).{hint}" if aside else f"{own.summary} It says: {quote}.{hint}"
    # Clients of a server that has no connection left all fail for that one reason.
    is_shared = _SERVER_IS_FULL.search(words.line.text)
    fault = (container.pod.namespace if is_shared else own.fault, words.line.signature)
    own = replace(own, summary=summary, evidence=[*own.evidence, words.said], next=[*own.next, *steps], fault=fault)
    behind = [*_forbidden(container, words), *_slow_clock(ctx, container, words)]
    behind += behind_unserved_kind(ctx.view, words.said, words.line.text)
    return own.unless(*behind, *behind_failed_call(ctx, container, words.line.text, words.said))


def _volume_hint(container: Container, text: str) -> tuple[str, list[str]] | None:
    trouble, pod = _FILE_TROUBLE.search(text), container.pod
    if not trouble:
        return None
    mounts = [
        mount
        for path in _PATH.findall(text)
        for mount in container.spec.each("volumeMounts")
        if f"{path}/".startswith(f"{mount.text('mountPath').rstrip('/')}/")
    ]
    mount = max(mounts, key=lambda each: len(each.text("mountPath")), default=None)
    if not mount:
        is_sealed = "read-only" in trouble[0].lower() and container.spec.flag("securityContext.readOnlyRootFilesystem")
        return (" No volume is mounted there, and readOnlyRootFilesystem is set.", []) if is_sealed else None
    volume = next((each for each in pod.spec.each("volumes") if each.text("name") == mount.text("name")), Fields({}))
    claim, hint = volume.text("persistentVolumeClaim.claimName"), f" That path is on volume {mount.text('name')}"
    user = container.spec.text("securityContext.runAsUser") or pod.spec.text("securityContext.runAsUser")
    if "space" in trouble[0]:
        hint += f", claim {claim}" if claim else ""
    elif mount.flag("readOnly") or volume.has("configMap") or volume.has("secret"):
        hint += ", which is mounted read-only"
    elif user not in ("", "0") and not pod.spec.has("securityContext.fsGroup"):
        hint += f", and it runs as user {user} with no fsGroup"
    return f"{hint}.", [kubectl(pod.namespace, "describe", f"persistentvolumeclaim/{claim}")] if claim else []


def _login_hint(container: Container, text: str) -> tuple[str, list[str]] | None:
    keyed = [each for each in container.spec.each("env") if re.search(r"PASS|PWD|AUTH", each.text("name"), re.I)]
    names = [each.text("valueFrom.secretKeyRef.name") for each in keyed]
    secrets = list(filter(None, names)) or list(
        filter(None, (each.text("secretRef.name") for each in container.spec.each("envFrom")))
    )
    if not secrets or not _BAD_LOGIN.search(text):
        return None
    return f" It reads Secret {listed(secrets)}.", [
        kubectl(container.pod.namespace, "describe", f"secret/{secrets[0]}")
    ]


def _node_hint(text: str) -> tuple[str, list[str]] | None:
    call = failed_call(text)
    if not call or call.how != "name" or not any(each.is_a_kubelet for each in call.addresses):
        return None
    return " That is a node's name, which DNS cannot resolve: have it reach kubelets by their InternalIP.", []


def _forbidden(container: Container, words: Words) -> list[Found]:
    match = _FORBIDDEN.search(words.line.text)
    if not match:
        return []
    namespace, name, verb, resource, group, scope = match.groups()
    account, what = Ref("v1", "ServiceAccount", namespace, name), ".".join(filter(None, (resource, group)))
    summary = f"{account} may not {verb} {what} {f'in namespace {scope}' if scope else 'across the cluster'}: "
    summary += f"no role bound to it grants that, so {container} fails."
    user = f"--as=system:serviceaccount:{namespace}:{name}"
    steps = [
        kubectl(scope, "auth", "can-i", "--list", user),
        kubectl(namespace, "get", "rolebindings,clusterrolebindings", "-o", "wide"),
    ]
    return [Candidate(Code.ACCESS_FORBIDDEN, account, summary, [words.said], steps, f"may not {verb} {resource}")]


def _slow_clock(ctx: Context, container: Container, words: Words) -> list[Found]:
    name = container.pod.spec.text("nodeName")
    lease = ctx.view.get(kinds.LEASE, NODE_LEASE_NAMESPACE, name) if _TOO_EARLY.search(words.line.text) else None
    behind = -(of_lease(lease, ctx.now).offset_seconds or 0) if lease else 0
    if not lease or behind < _SKEW_SECONDS:
        return []
    node, offset = Ref("v1", "Node", None, name), short_duration(behind)
    summary = f"The clock of {node} is {offset} behind, so {container} finds a certificate or token not yet valid."
    evidence = [words.said, from_field(lease, f"renewTime is {offset} before the API server's time for that write")]
    return [
        Candidate(Code.NODE_CLOCK_SKEWED, node, summary, evidence, [kubectl(None, "ready", "clocks")], "slow clock")
    ]
