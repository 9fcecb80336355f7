"""An address that cannot work: no Service has that name, or the Service lacks that port."""

from __future__ import annotations

import difflib
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, guessed
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field
from kubectl_ready.causes.graph.calls import callers_of, selects
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field, workloads_in
from kubectl_ready.causes.graph.view import Lookup
from kubectl_ready.causes.relations import CALLS
from kubectl_ready.causes.signals.addresses import Address
from kubectl_ready.causes.signals.placement import amount
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.wording import listed


def missing_service(
    ctx: Context,
    caller: KubeObject,
    address: Address,
    lookup: Lookup,
    said: Evidence | None,
    is_unresolved: bool = False,
) -> list[Found]:
    """Without a failed call to show for it, the address may only be that of a feature that is not in use.

    Where the Service's namespace cannot be seen, only a name that does not resolve suggests that it is missing.
    """
    ref, suspect = lookup.ref, template_field(ctx, caller)
    is_absent = lookup.seems_absent or (said and ctx.view.find(kinds.NAMESPACE, None, ref.namespace or "").seems_absent)
    if not is_absent and not is_unresolved:
        return []
    services = ctx.view.select(kinds.SERVICE, caller.namespace)
    close = next((each for each in services if _is_near(ref.name, each.name)), None)
    # Helm puts a release's name in front of a Service's.
    close = close or next((each for each in services if said and each.name.endswith(f"-{ref.name}")), None)
    unexposed = next(
        (
            each
            for each in workloads_in(ctx, caller.namespace)
            if (each.namespace, each.name) == (ref.namespace, ref.name)
            and not any(selects(service, each.text_map("spec.template.metadata.labels")) for service in services)
        ),
        None,
    )
    if not (said or close or unexposed):
        return []
    summary = f"{ref} {'does not' if is_absent else 'seems not to'} exist, "
    summary += f"but {suspect.obj.ref} calls {address}{address.source}."
    evidence = [*([from_field(ref, "it does not exist")] if is_absent else []), *([said] if said else [])]
    steps = [kubectl(ref.namespace, "get", "services")]
    if unexposed:
        summary += f" {unexposed.kind} {unexposed.name} is there, with no Service in front of it."
    elif close:
        summary += f" The closest is {close.ref.full_name}."
        steps.append(edit(suspect.obj.ref))
    elif places := ctx.view.namespaces_with(ref):
        summary += f" One of that name is in namespace {listed(places)}."
    if quota := _full_quota(ctx, ref.namespace) if not close or unexposed else None:
        summary += f" ResourceQuota {quota.name} allows no more Services, which is probably why it was never created."
        evidence.append(from_field(quota, "all the Services that it allows are in use"))
        steps.append(command("describe", quota.ref))
    own = Candidate(
        Code.MISSING_SERVICE, ref, summary, evidence, steps, "not found", suspect=None if unexposed else suspect
    )
    # A short name that no setting holds may be that of any host.
    is_sure = is_absent and bool(address.setting or close or unexposed or ".svc" in address.host)
    return [confirmed_by(own, said)] if is_sure else guessed([confirmed_by(own, said)])


def _is_near(name: str, other: str) -> bool:
    """A typo or a stray suffix. Names that only share an ending, such as "service", are not near."""
    is_typo = difflib.SequenceMatcher(None, name, other).ratio() >= 0.9 if abs(len(name) - len(other)) < 3 else False
    return is_typo or name.replace("-", "") == other.replace("-", "") or (name.startswith(f"{other}-") and "-" in other)


def _full_quota(ctx: Context, namespace: str | None) -> KubeObject | None:
    def is_full(quota: KubeObject, key: str) -> bool:
        hard = amount(quota, "status.hard", key)
        return hard is not None and (amount(quota, "status.used", key) or 0) >= hard

    quotas = ctx.view.select(kinds.QUOTA, namespace)
    return next((each for each in quotas if is_full(each, "services") or is_full(each, "count/services")), None)


def confirmed_by(own: Candidate, said: Evidence | None) -> Candidate:
    """Wiring that looks wrong is a doubt, until a failed call shows that it does harm."""
    return replace(
        own, through=frozenset([CALLS]), inferred=not said, severity=Severity.FAULT if said else Severity.SUSPECT
    )


def missing_port(
    ctx: Context, caller: KubeObject, address: Address, service: KubeObject, said: Evidence | None
) -> list[Found]:
    ports = [each.text("port") for each in service.spec.each("ports")]
    # The name of a headless or external Service leads straight to a host, whatever the port.
    is_direct = service.spec.text("clusterIP") == "None" or service.spec.text("type") == "ExternalName"
    if is_direct or not ports or address.port in ("", *ports):
        return []
    suspect = template_field(ctx, caller)
    summary = f"{suspect.obj.ref} calls {service.name}:{address.port}{address.source}, "
    summary += f"but {service.ref} has no port {address.port}; it has {listed(ports)}."
    evidence = [from_field(service, f"spec.ports has {listed(ports)}"), *([said] if said else [])]
    # Where every caller asks for a port that it lacks, it is the Service that changed.
    callers = callers_of(ctx, service)
    is_services = len({each.workload.ref for each in callers}) > 1 and not any(
        each.address.port in ports for each in callers
    )
    culprit, suspect = (service.ref, Suspect(service, "spec.ports")) if is_services else (suspect.obj.ref, suspect)
    steps = [command("describe", service.ref), edit(culprit)]
    own = Candidate(
        Code.PORT_MISMATCH, culprit, summary, evidence, steps, fault=(service.ref.key, address.port), suspect=suspect
    )
    return [confirmed_by(own, said)]
