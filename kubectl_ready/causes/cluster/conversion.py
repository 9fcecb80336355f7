"""Broken conversion webhooks. Their CRDs still say Established."""

from __future__ import annotations

import re
from collections.abc import Mapping

from kubectl_ready.causes.citing import command, from_field, kubectl, quoted
from kubectl_ready.causes.cluster.apis import served_kinds
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.graph.view import View
from kubectl_ready.causes.known_kinds import CRD
from kubectl_ready.causes.operators.relatives import is_custom
from kubectl_ready.causes.walk import Walk
from kubectl_ready.causes.workloads.services import broken_backend
from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.kinds import Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence
from kubectl_ready.sources.base import Probe

_FAILURE = re.compile(r"conversion webhook for ([\w.-]+)/\w+, Kind=(\w+) (?:failed|returned invalid)")
_SERVICE_URL = re.compile(r"https://(?P<name>[\w-]+)\.(?P<namespace>[\w-]+)\.svc(?::(?P<port>\d+))?")


def crd_of(walk: Walk, group_kind: GroupKind) -> KubeObject | None:
    kind = walk.view.catalog.find(group_kind)
    return walk.view.get(CRD, None, str(kind)) if kind and "." in kind.group else None


def _converted_kinds(crd: KubeObject) -> list[Kind]:
    """Its served versions, if reading one may call a webhook."""
    kinds = served_kinds(crd)
    versions = {kind.version for kind in kinds} | set(crd.status.texts("storedVersions"))
    return kinds if crd.spec.text("conversion.strategy") == "Webhook" and len(versions) > 1 else []


def _hangs(probe: Probe) -> bool:
    """The server's cache of a kind waits for the webhook too. Any other 429 is mere throttling."""
    return probe.status in (None, 504) or (probe.status == 429 and "initializing" in probe.message)


def _failed_probe(view: View, crd: KubeObject) -> tuple[Kind, Probe] | None:
    for kind in _converted_kinds(crd):
        if (probe := view.probe(kind)) and ("conversion webhook" in probe.message or _hangs(probe)):
            return kind, probe
    return None


def unconvertible(view: View, unread: Mapping[Kind, Unreadable]) -> list[KubeObject]:
    """The CRDs of those kinds that could not be read because their conversion fails."""
    suspects = (kind for kind, error in unread.items() if is_custom(kind.group) and error.status not in (401, 403))
    crds = filter(None, (view.get(CRD, None, str(kind)) for kind in suspects))
    return [crd for crd in crds if _failed_probe(view, crd)]


def broken_conversion(walk: Walk, crd: KubeObject) -> list[Finding]:
    kinds = _converted_kinds(crd)
    if not kinds:
        return []
    if failed := _failed_probe(walk.view, crd):
        kind, probe = failed
        is_named = "conversion webhook" in probe.message
        outcome = f"gave {probe.status}: {probe.message}" if is_named else "gave no answer in time"
        said = Evidence("probe", crd.ref, None, quoted(f"listing {kind.api_version} {outcome}", 360))
        found = _behind(walk, crd, said, probe.message if is_named else "")
        return found if is_named else [finding.guessed() for finding in found]
    could_probe = any(walk.view.probe(kind) for kind in kinds)
    down = faults(broken_backend(walk, crd.spec.child("conversion.webhook.clientConfig.service"), "the webhook"))
    if could_probe and down:
        summary = f"The conversion webhook of CRD {crd.name} is down, though no stored object needs it yet. "
        return [Finding(Code.CONVERSION_WEBHOOK_FAILED, crd.ref, summary + down[0].summary, [], weight=Weight.NOTE)]
    versions = {kind.version for kind in kinds} | set(crd.status.texts("storedVersions"))
    configured = from_field(crd, f"spec.conversion.strategy is Webhook, between {', '.join(sorted(versions))}")
    return [finding.causing(_effect(crd), configured).guessed() for finding in down]


def _effect(crd: KubeObject) -> str:
    return f"So the conversion webhook of CRD {crd.name} fails."


def _reason(message: str) -> str:
    own_words = re.sub(r'^.*?Kind=\w+ failed: (Post "[^"]*": )?', "", message, flags=re.S)
    return quoted(own_words, 180) or "it does not answer"


def _behind(walk: Walk, crd: KubeObject, said: Evidence, message: str) -> list[Finding]:
    service = crd.spec.child("conversion.webhook.clientConfig.service")
    down = [] if "x509" in message else faults(broken_backend(walk, service, "the webhook", said))
    url = crd.spec.text("conversion.webhook.clientConfig.url")
    address = url or f"Service {service.text('namespace')}/{service.text('name')}"
    hint = " Its serving certificate or the CRD's caBundle is wrong." if "x509" in message else ""
    own = Finding(
        Code.CONVERSION_WEBHOOK_FAILED,
        crd.ref,
        f"The conversion webhook of CRD {crd.name} fails, so its objects cannot be read: {_reason(message)}.{hint}",
        [said, from_field(crd, f"its webhook is at {address}")],
        [command("get", crd.ref, "-o", "jsonpath={.spec.conversion}")],
        note="conversion fails",
        suspect=Suspect(crd, "spec.conversion"),
    )
    return [finding.causing(_effect(crd), said) for finding in down] or [own]


def reported_conversion(walk: Walk, message: str, said: Evidence) -> list[Finding]:
    """Follows a message that says a conversion failed."""
    match = _FAILURE.search(message)
    if not match:
        return []
    group_kind = GroupKind(match[1], match[2])
    if crd := crd_of(walk, group_kind):
        return [finding.under(crd.ref, "conversion fails") for finding in _behind(walk, crd, said, message)]
    # Few users may read CRDs, but the message has the webhook's address.
    fails = f"conversion webhook for {group_kind.kind}.{group_kind.group} fails"
    address = None if "x509" in message else _SERVICE_URL.search(message)
    down = faults(broken_backend(walk, Fields(address.groupdict()), "the webhook", said)) if address else []
    summary = f"The {fails}: {_reason(message)}."
    own = Finding(Code.CONVERSION_WEBHOOK_FAILED, said.object, summary, [said], [kubectl(None, "get", "crds")])
    return [finding.causing(f"So the {fails}.", said) for finding in down] or [own]


def broken_kinds(walk: Walk) -> dict[GroupKind, list[Finding]]:
    """Every kind whose conversion is broken, with why."""
    walk.view.probe_each(kind for crd in walk.view.select(CRD) for kind in _converted_kinds(crd))
    return {
        GroupKind(crd.spec.text("group"), crd.spec.text("names.kind")): found
        for crd in walk.view.select(CRD)
        if (found := conversion_faults(walk, crd))
    }


def conversion_faults(walk: Walk, crd: KubeObject) -> list[Finding]:
    return [finding.under(crd.ref, "conversion fails") for finding in faults(walk.apply(broken_conversion, crd))]
