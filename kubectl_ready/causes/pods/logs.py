"""The lines of a log that tell why a container ended, and the Services that they say it could not reach."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kubectl_ready.causes.citing import quoted
from kubectl_ready.causes.finding import Finding, faults
from kubectl_ready.causes.known_kinds import SERVICE
from kubectl_ready.causes.pods.status import Container
from kubectl_ready.causes.walk import MOST_EXTRAS, Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence, Notice

_MOST_LINES = 3
_TOO_MANY = Notice("WalkLimit", f"only {MOST_EXTRAS} logs were read: explain one object to see its own")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_STACK_FRAME = re.compile(r"\s+(at |File \"|\.\.\. \d+ |/\S+:\d+|\^|raise |throw )|goroutine \d+|Traceback \(|\S+\(0x")
_FATAL = re.compile(r"panic:|fatal|emerg|^F\d{4} |^(Caused by: )?[\w.$]+(Error|Exception)\b", re.I)
_ERROR = re.compile(
    r"error|exception|^E\d{4} |fail|denied|refused|cannot|can't|could not|unable|not found|no such|invalid", re.I
)
_CANNOT_REACH = re.compile(
    r"refused|no such host|timed? ?out|unreachable|could not (connect|translate|resolve)|ENOTFOUND|NXDOMAIN"
    r"|waiting for|wait-for|\b(nc|nslookup|pg_isready|curl|wget)\b|(failed|unable) to connect|no route to host",
    re.I,
)
_RESOLVER_DOWN = re.compile(r":53\b.*(refused|timeout|no route)|temporary failure in name resolution|EAI_AGAIN", re.I)
_HOST = re.compile(r"[a-z0-9][a-z0-9.-]*[a-z0-9]")


def telling_lines(log: str) -> list[str]:
    """In the order written. The last is the likeliest to be the reason."""
    lines = [line for line in _COLOURS.sub("", log).splitlines() if line.strip() and not _STACK_FRAME.match(line)]
    chosen = [line for line in lines if _FATAL.search(line)] or [line for line in lines if _ERROR.search(line)]
    return list(dict.fromkeys(quoted(line, 240) for line in chosen or lines))[-_MOST_LINES:]


def last_words(walk: Walk, container: Container, previous: bool) -> list[Evidence]:
    """From its termination message, or else from its log."""
    ended = container.ended if previous or not container.is_running else None
    time = ended.time("finishedAt") if ended else None
    if ended and ended.text("message"):
        return [Evidence("field", container.pod.ref, time, line) for line in telling_lines(ended.text("message"))]
    if not walk.with_logs:
        return []
    if not walk.affords("logs", (container.pod.ref, container.name)):
        walk.once(_TOO_MANY, lambda: walk.notices.append(_TOO_MANY))
        return []
    log = walk.view.log(container.pod, container.name, previous)
    return [Evidence("log", container.pod.ref, time, line) for line in telling_lines(log or "")]


def unreachable_services(
    walk: Walk, container: Container, texts: Sequence[str], evidence: Sequence[Evidence]
) -> list[Finding]:
    """The faults of Services that these lines name while saying that they wait or cannot connect."""
    hosts = {host for text in texts if _CANNOT_REACH.search(text) for host in _HOST.findall(text)}
    if any(_RESOLVER_DOWN.search(text) for text in texts):
        hosts.add("kube-dns.kube-system.svc")
    findings = []
    for service in _services_named(walk, container.pod, hosts):
        effect = f"{container.title} cannot reach it."
        findings += [finding.causing(effect, *evidence).guessed() for finding in faults(walk.explain(service))]
    return findings


def _services_named(walk: Walk, pod: KubeObject, hosts: set[str]) -> list[KubeObject]:
    if not hosts:
        return []
    near = [
        service
        for service in walk.view.select(SERVICE, pod.namespace)
        if hosts & {service.name, f"{service.name}.{service.namespace}", service.spec.text("clusterIP")}
    ]
    qualified = [match for host in sorted(hosts) if (match := re.search(r"([^.]+)\.([^.]+)\.svc\b", host))]
    far = [service for match in qualified if (service := walk.view.get(SERVICE, match[2], match[1]))]
    # A pod's own Service is down because the pod is, and not the reverse.
    return [
        service
        for service in near + far
        if service.namespace != pod.namespace or not service.text_map("spec.selector").items() <= pod.labels.items()
    ]
