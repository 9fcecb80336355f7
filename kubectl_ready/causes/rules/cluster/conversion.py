"""Broken conversion webhooks. Their CRDs still say Established."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from kubectl_ready.causes.advice import command, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, amended, causing, edges, faults, guessed
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.definitions import served_kinds
from kubectl_ready.causes.graph.dependents import is_custom
from kubectl_ready.causes.graph.view import View
from kubectl_ready.causes.known_kinds import CRD
from kubectl_ready.causes.relations import REFERS_TO
from kubectl_ready.causes.rules.notes import note
from kubectl_ready.causes.rules.workloads.services import broken_backend, is_down
from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.kinds import Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Evidence
from kubectl_ready.sources.base import Probe

_FAILURE = re.compile(r"conversion webhook for ([\w.-]+)/\w+, Kind=(\w+) (?:failed|returned invalid)")
_SERVICE_URL = re.compile(r"https://(?P<name>[\w-]+)\.(?P<namespace>[\w-]+)\.svc(?::(?P<port>\d+))?")


def crd_of(ctx: Context, group_kind: GroupKind) -> KubeObject | None:
    kind = ctx.view.catalog.find(group_kind)
    return ctx.view.get(CRD, None, str(kind)) if kind and "." in kind.group else None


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


def broken_conversion(ctx: Context, crd: KubeObject) -> list[Found]:
    kinds = _converted_kinds(crd)
    if not kinds:
        return []
    if failed := _failed_probe(ctx.view, crd):
        kind, probe = failed
        is_named = "conversion webhook" in probe.message
        outcome = f"gave {probe.status}: {probe.message}" if is_named else "gave no answer in time"
        said = Evidence("probe", crd.ref, None, quoted(f"listing {kind.api_version} {outcome}", 360))
        found = _behind(ctx, crd, said, probe.message if is_named else "")
        return (
            [*found]
            if is_named
            else [replace(each, inferred=True, symptom_of=tuple(guessed(each.symptom_of))) for each in found]
        )
    could_probe = any(ctx.view.probe(kind) for kind in kinds)
    service = crd.spec.child("conversion.webhook.clientConfig.service")
    if could_probe:
        summary = f"The conversion webhook of CRD {crd.name} is down, though no stored object needs it yet."
        return [note(crd, summary)] if is_down(ctx, service) else []
    versions = {kind.version for kind in kinds} | set(crd.status.texts("storedVersions"))
    configured = from_field(crd, f"spec.conversion.strategy is Webhook, between {', '.join(sorted(versions))}")
    down = causing(faults(broken_backend(ctx, service, "the webhook")), _effect(crd), configured)
    return amended(guessed(down), explains=frozenset([Code.CONVERSION_WEBHOOK_FAILED]))


def _effect(crd: KubeObject) -> str:
    return f"So the conversion webhook of CRD {crd.name} fails."


def _reason(message: str) -> str:
    own_words = re.sub(r'^.*?Kind=\w+ failed: (Post "[^"]*": )?', "", message, flags=re.S)
    return quoted(own_words, 180) or "it does not answer"


def _behind(ctx: Context, crd: KubeObject, said: Evidence, message: str) -> list[Candidate]:
    service = crd.spec.child("conversion.webhook.clientConfig.service")
    down = [] if "x509" in message else faults(broken_backend(ctx, service, "the webhook", said))
    url = crd.spec.text("conversion.webhook.clientConfig.url")
    address = url or f"Service {service.text('namespace')}/{service.text('name')}"
    hint = " Its serving certificate or the CRD's caBundle is wrong." if "x509" in message else ""
    own = Candidate(
        Code.CONVERSION_WEBHOOK_FAILED,
        crd.ref,
        f"The conversion webhook of CRD {crd.name} fails, so its objects cannot be read: {_reason(message)}.{hint}",
        [said, from_field(crd, f"its webhook is at {address}")],
        [command("get", crd.ref, "-o", "jsonpath={.spec.conversion}")],
        note="conversion fails",
        suspect=Suspect(crd, "spec.conversion"),
    )
    return [own.unless(*causing(down, _effect(crd), said))]


def reported_conversion(ctx: Context, message: str, said: Evidence) -> list[Found]:
    """Follows a message that says a conversion failed."""
    match = _FAILURE.search(message)
    if not match:
        return []
    group_kind = GroupKind(match[1], match[2])
    if crd := crd_of(ctx, group_kind):
        found = _behind(ctx, crd, said, message)
        return [
            replace(own, symptom_of=tuple(each.under(crd.ref, own.note) for each in own.symptom_of)) for own in found
        ]
    # Few users may read CRDs, but the message has the webhook's address.
    fails = f"conversion webhook for {group_kind.kind}.{group_kind.group} fails"
    address = None if "x509" in message else _SERVICE_URL.search(message)
    down = faults(broken_backend(ctx, Fields(address.groupdict()), "the webhook", said)) if address else []
    summary = f"The {fails}: {_reason(message)}."
    own = Candidate(Code.CONVERSION_WEBHOOK_FAILED, said.object, summary, [said], [kubectl(None, "get", "crds")])
    return [own.unless(*causing(down, f"So the {fails}.", said))]


def conversion_faults(crds: Iterable[KubeObject | None]) -> list[Found]:
    converting = (crd for crd in crds if crd and _converted_kinds(crd))
    return amended(edges(REFERS_TO, converting), only=Code.CONVERSION_WEBHOOK_FAILED)


def doubtful_definitions(ctx: Context) -> list[KubeObject]:
    """The CRDs whose conversion fails, or whose webhook is down where the source cannot try it."""
    crds = [crd for crd in ctx.view.select(CRD) if _converted_kinds(crd)]
    ctx.view.probe_each(kind for crd in crds for kind in _converted_kinds(crd))
    return [crd for crd in crds if _failed_probe(ctx.view, crd) or not any(map(ctx.view.probe, _converted_kinds(crd)))]
