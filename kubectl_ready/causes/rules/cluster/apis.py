"""CRDs and APIServices that do not serve."""

from __future__ import annotations

import re

from kubectl_ready.causes.advice import command, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, causing
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_condition, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.definitions import names_in, served_kinds
from kubectl_ready.causes.known_kinds import API_SERVICE, CRD
from kubectl_ready.causes.rules.workloads.services import broken_backend
from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.kinds import Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import short_duration
from kubectl_ready.model.wording import listed

_ESTABLISHING_SECONDS = 60  # with several API servers it takes at least 5


def not_established(ctx: Context, crd: KubeObject) -> list[Found]:
    accepted, established = crd.condition("NamesAccepted"), crd.condition("Established")
    if accepted and accepted.is_false:
        return [_name_conflict(ctx, crd, accepted)]
    if established and established.is_true:
        return []
    waited = ctx.age(crd.created)
    is_late = waited > _ESTABLISHING_SECONDS
    stuck = "That takes seconds, so the API server is unwell or admission refuses its write of the status."
    outlook = stuck if is_late else "That takes a few seconds."
    checks = [
        kubectl(None, "get", "--raw", "/readyz?verbose"),
        kubectl(None, "get", "validatingwebhookconfigurations,validatingadmissionpolicies"),
    ]
    return [
        Candidate(
            Code.CRD_NOT_ESTABLISHED,
            crd.ref,
            f"CRD {crd.name} is {short_duration(waited)} old and not yet Established, so its kind is not served. "
            + outlook,
            [from_condition(crd, each) for each in (established, accepted) if each]
            or [from_field(crd, "it has no conditions yet", crd.created)],
            checks if is_late else [command("ready wait", crd.ref)],
            severity=Severity.FAULT if is_late else Severity.DELAY,
        )
    ]


def _name_conflict(ctx: Context, crd: KubeObject, accepted: Condition) -> Candidate:
    """The condition quotes only the last name refused. Other CRDs' acceptedNames tell them all, and the holder."""
    wanted = names_in(crd.spec.child("names"))
    refused = [name for name in re.findall(r'"([^"]+)"', accepted.message) if name in wanted]
    clashes = [
        (other, name)
        for other in ctx.view.select(CRD)
        if other.name != crd.name and other.spec.text("group") == crd.spec.text("group")
        for name in names_in(other.status.child("acceptedNames"))
        if name in wanted
    ]
    what = listed(f'{wanted[name]} "{name}"' for name in [name for _, name in clashes] or refused)
    holder = f"CRD {listed(other.name for other, _ in clashes)}" if clashes else "another CRD of its group"
    established, verb = crd.condition("Established"), "are" if len(clashes) > 1 else "is"
    outcome = "keeps its old names" if established and established.is_true else "is never Established"
    return Candidate(
        Code.CRD_NAME_CONFLICT,
        crd.ref,
        f"CRD {crd.name} {outcome}: its {what or 'name'} {verb} already in use by {holder}.",
        [from_condition(crd, accepted)]
        + [from_field(other, f'status.acceptedNames has "{name}"', other.created) for other, name in clashes[:2]],
        [edit(crd.ref)],
        note="names refused",
        suspect=Suspect(crd, "spec.names"),
    )


def not_served(ctx: Context, crd: KubeObject) -> list[Found]:
    """Established is set before the handlers and discovery have caught up."""
    established, kinds = crd.condition("Established"), served_kinds(crd)
    if not established or not established.is_true:
        return []
    if crd.spec.each("versions") and not kinds:
        summary = f"CRD {crd.name} is Established, but none of its versions is served."
        evidence = [from_field(crd, "every entry of spec.versions has served: false")]
        suspect = Suspect(crd, "spec.versions")
        return [Candidate(Code.CRD_NOT_SERVED, crd.ref, summary, evidence, [edit(crd.ref)], suspect=suspect)]
    discovered = {(kind.group_kind, kind.version) for kind in ctx.view.catalog.every_version}
    # A kind in discovery is served, and probing every CRD of a cluster would cost a request each.
    for kind in (each for each in kinds if (each.group_kind, each.version) not in discovered):
        probe = ctx.view.probe(kind)
        if probe and probe.status in (200, 404, 503):
            gap = "is missing from discovery" if probe.status == 200 else f"answers {probe.status}"
            evidence = [from_condition(crd, established), Evidence("probe", crd.ref, None, f"{kind.api_version} {gap}")]
            api = ctx.view.get(API_SERVICE, None, f"{kind.version}.{kind.group}")
            if api and api.spec.child("service"):
                return [_shadowed(crd, kind, api, evidence)]
            is_late = ctx.age(established.since) > _ESTABLISHING_SECONDS
            outlook = "Check the APIService of that version." if is_late else "That passes within seconds."
            return [
                Candidate(
                    Code.CRD_NOT_SERVED,
                    crd.ref,
                    f"CRD {crd.name} is Established but not yet served: {kind.api_version} {gap}. {outlook}",
                    evidence,
                    [kubectl(None, "get", f"apiservice/{kind.version}.{kind.group}")]
                    if is_late
                    else [command("ready wait", crd.ref)],
                    note="not served",
                    severity=Severity.FAULT if is_late else Severity.DELAY,
                )
            ]
    return []


def _shadowed(crd: KubeObject, kind: Kind, api: KubeObject, evidence: list[Evidence]) -> Candidate:
    """A CRD's own APIService names no Service. One that does takes the whole group version, and is never replaced."""
    service = f"{api.spec.text('service.namespace')}/{api.spec.text('service.name')}"
    available = api.condition("Available")
    return Candidate(
        Code.CRD_NOT_SERVED,
        api.ref,
        f"CRD {crd.name} is Established but not served: APIService {api.name} sends all of {kind.api_version} "
        f"to Service {service} instead. If that server is no longer wanted, delete the APIService.",
        [*evidence, *([from_condition(api, available)] if available and not available.is_true else [])],
        [command("describe", api.ref)],
        note="takes its requests",
        suspect=Suspect(api, "spec.service"),
    ).under(crd.ref, "not served")


def unavailable_api(ctx: Context, api: KubeObject) -> list[Found]:
    available = api.condition("Available")
    if not available or available.is_true:
        return []
    said = from_condition(api, available)
    effect = f"So APIService {api.name} is unavailable."
    behind = broken_backend(ctx, api.spec.child("service"), "the API", said)
    own = Candidate(
        Code.API_SERVICE_UNAVAILABLE,
        api.ref,
        f"APIService {api.name} is unavailable: {quoted(available.message or available.reason, 240)}.",
        [said],
        [command("describe", api.ref)],
        suspect=Suspect(api, "spec"),
    )
    return [own.unless(*causing(behind, effect, said))]
