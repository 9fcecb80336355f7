"""Broken conversion webhooks. Their CRDs still say Established."""

from __future__ import annotations

import re

from kubectl_ready.causes.citing import command, from_field, kubectl, quoted
from kubectl_ready.causes.cluster.apis import served_kinds
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Suspect, Weight, faults
from kubectl_ready.causes.known_kinds import CRD
from kubectl_ready.causes.walk import Walk
from kubectl_ready.causes.workloads.services import broken_backend
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence

_FAILURE = re.compile(r"conversion webhook for ([\w.-]+)/\w+, Kind=(\w+) (?:failed|returned invalid)")
_HANGING = (None, 429, 504)


def crd_of(walk: Walk, group_kind: GroupKind) -> KubeObject | None:
    kind = walk.view.catalog.find(group_kind)
    return walk.view.get(CRD, None, str(kind)) if kind and "." in kind.group else None


def broken_conversion(walk: Walk, crd: KubeObject) -> list[Finding]:
    kinds = served_kinds(crd)
    versions = {kind.version for kind in kinds} | set(crd.status.texts("storedVersions"))
    if crd.spec.text("conversion.strategy") != "Webhook" or len(versions) < 2:
        return []
    could_probe = False
    for kind in kinds:
        probe = walk.view.probe(kind)
        could_probe = could_probe or probe is not None
        if probe and ("conversion webhook" in probe.message or probe.status in _HANGING):
            detail = quoted(f"listing {kind.api_version} gave {probe.status or 'no answer'}: {probe.message}", 360)
            found = _behind(walk, crd, Evidence("probe", crd.ref, None, detail), probe.message)
            return found if probe.status not in _HANGING else [finding.guessed() for finding in found]
    down = faults(broken_backend(walk, crd.spec.child("conversion.webhook.clientConfig.service"), "the webhook"))
    if could_probe and down:
        summary = f"The conversion webhook of CRD {crd.name} is down, though no stored object needs it yet. "
        return [Finding(Code.CONVERSION_WEBHOOK_FAILED, crd.ref, summary + down[0].summary, [], weight=Weight.NOTE)]
    configured = from_field(crd, f"spec.conversion.strategy is Webhook, between {', '.join(sorted(versions))}")
    return [finding.causing(_effect(crd), configured).guessed() for finding in down]


def _effect(crd: KubeObject) -> str:
    return f"So the conversion webhook of CRD {crd.name} fails."


def _behind(walk: Walk, crd: KubeObject, said: Evidence, message: str) -> list[Finding]:
    service = crd.spec.child("conversion.webhook.clientConfig.service")
    down = [] if "x509" in message else faults(broken_backend(walk, service, "the webhook", said))
    reason = quoted(message.rpartition('": ')[2], 180) or "it does not answer"
    own = Finding(
        Code.CONVERSION_WEBHOOK_FAILED,
        crd.ref,
        f"The conversion webhook of CRD {crd.name} fails, so its objects cannot be read at every version: {reason}.",
        [said],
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
    summary = f"The conversion webhook for {group_kind.kind}.{group_kind.group} fails: {quoted(message, 260)}."
    return [Finding(Code.CONVERSION_WEBHOOK_FAILED, said.object, summary, [said], [kubectl(None, "get", "crds")])]


def broken_kinds(walk: Walk) -> dict[GroupKind, list[Finding]]:
    """Every kind whose conversion is broken, with why."""
    return {
        GroupKind(crd.spec.text("group"), crd.spec.text("names.kind")): found
        for crd in walk.view.select(CRD)
        if (found := conversion_faults(walk, crd))
    }


def conversion_faults(walk: Walk, crd: KubeObject) -> list[Finding]:
    return [finding.under(crd.ref, "conversion fails") for finding in faults(walk.apply(broken_conversion, crd))]
