"""Quotes the line of a container's log that tells why it fails, and ties that line to the cluster."""

from __future__ import annotations

import re
from collections.abc import Sequence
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
from kubectl_ready.causes.rules.pods.log_hints import hint_for
from kubectl_ready.causes.signals.addresses import failed_call
from kubectl_ready.causes.signals.containers import Container
from kubectl_ready.causes.signals.log_lines import LogLine, causal_line, read_log
from kubectl_ready.clocks.offsets import NODE_LEASE_NAMESPACE, of_lease
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import LONGEST_SUMMARY
from kubectl_ready.model.times import parse_time, short_duration

_FORBIDDEN = re.compile(
    r"User \W*system:serviceaccount:([\w.-]+):([\w.-]+)\W* cannot (\w+) resource \W*([\w/.-]+)\W*"
    r' in API group \\?"([\w.-]*)'
    r"(?:\W* in the namespace \W*([\w.-]+))?"
)
_TOO_EARLY = re.compile(r"not yet valid.*is before|certificate is not yet valid|used before issued|NotYetValid", re.I)
_TOO_LATE = re.compile(r"has expired.* is after (\d{4}-[\dT:-]+Z)")
_SERVER_IS_FULL = re.compile(r"too many (connections|clients)|max_(user_)?connections|remaining connection slots", re.I)
_SKEW_SECONDS = 30
_NEAR_LINES = 4


class Words(NamedTuple):
    line: LogLine
    said: Evidence


def telling_line(lines: Sequence[LogLine], has_ended: bool) -> LogLine | None:
    """The causal line. If that is a failed call with no address, then a line near it that has one."""
    line = causal_line(lines, has_ended)
    call = failed_call(line.text) if line else None
    return (line_with_address(lines) or line) if call and not call.addresses else line


def line_with_address(lines: Sequence[LogLine]) -> LogLine | None:
    calls = ((line, failed_call(line.text)) for line in reversed(lines[-_NEAR_LINES:]))
    return next(
        (line for line, call in calls if call and call.addresses and (line.is_trouble or not line.has_level)), None
    )


def last_words(ctx: Context, container: Container) -> Words | None:
    """Of a container that ended: from its termination message, or else from its log."""
    pod, time = container.pod, container.ended.time("finishedAt")
    if line := causal_line(read_log(container.ended.text("message")), has_ended=True):
        return Words(line, from_field(pod, line.text, time))
    # A restart between our two reads moves the crash from one log to the other.
    first = not container.status.has("state.terminated")
    line = telling_line(ctx.log(container, first), has_ended=True)
    if container.restarts and not (line and line.is_trouble):
        other = telling_line(ctx.log(container, not first), has_ended=True)
        line = other if other and (other.is_trouble or not line) else line
    return Words(line, from_log(pod, line, time)) if line else None


def present_words(ctx: Context, container: Container) -> Words | None:
    """Of a container that runs."""
    line = telling_line(ctx.log(container, previous=False), has_ended=False)
    return Words(line, from_log(container.pod, line)) if line else None


def with_words(ctx: Context, container: Container, own: Candidate, words: Words | None, aside: str = "") -> Candidate:
    """The container's own candidate with its words, as a symptom of whatever they point to.

    With an `aside`, the words end the candidate's sentence and the aside follows them in brackets.
    """
    if not words:
        return own
    text = words.line.text
    hint, steps = hint_for(ctx, container, text)
    room = max(120, LONGEST_SUMMARY - len(own.summary + hint + aside) - 20)
    quote = f'"{quoted(words.line.text, min(room, 220))}"'
    summary = f"{own.summary[:-1]}: {quote} ({aside}).{hint}" if aside else f"{own.summary} It says: {quote}.{hint}"
    # Clients of a server that has no connection left all fail for that one reason.
    fault = (container.pod.namespace if _SERVER_IS_FULL.search(text) else own.fault, words.line.signature)
    own = replace(own, summary=summary, evidence=[*own.evidence, words.said], next=[*own.next, *steps], fault=fault)
    behind = [*_forbidden(container, words), *_wrong_clock(ctx, container, words)]
    behind += behind_unserved_kind(ctx.view, words.said, words.line.text)
    return own.unless(*behind, *behind_failed_call(ctx, container, words.line.text, words.said))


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


def _wrong_clock(ctx: Context, container: Container, words: Words) -> list[Found]:
    name, text = container.pod.spec.text("nodeName"), words.line.text
    late = _TOO_LATE.search(text)
    lease = ctx.view.get(kinds.LEASE, NODE_LEASE_NAMESPACE, name) if late or _TOO_EARLY.search(text) else None
    seconds = (of_lease(lease, ctx.now).offset_seconds or 0) * (1 if late else -1) if lease else 0
    # A certificate that has expired by the server's clock too is no fault of the node's.
    has_expired = late and (parse_time(late[1]) or ctx.now) <= ctx.now
    if not lease or seconds < _SKEW_SECONDS or has_expired:
        return []
    node, offset = Ref("v1", "Node", None, name), f"{short_duration(seconds)} {'ahead' if late else 'behind'}"
    finds = "takes a valid certificate for expired" if late else "finds a certificate or token not yet valid"
    summary = f"The clock of {node} is {offset}, so {container} {finds}."
    evidence = [words.said, from_field(lease, f"renewTime is {offset}, against the API server's time for that write")]
    steps = [kubectl(None, "ready", "clocks")]
    return [Candidate(Code.NODE_CLOCK_SKEWED, node, summary, evidence, steps, "fast clock" if late else "slow clock")]
