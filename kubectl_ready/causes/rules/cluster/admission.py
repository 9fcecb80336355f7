"""Writes that the API server refuses: quota, limits, Pod Security, policies and webhooks."""

from __future__ import annotations

import re
from dataclasses import dataclass

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found, Suspect, causing, edges, faults
from kubectl_ready.causes.codes import Code, Severity
from kubectl_ready.causes.evidence import from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.dependents import is_custom
from kubectl_ready.causes.graph.ownership import selected_pods, template_field
from kubectl_ready.causes.graph.view import Presence
from kubectl_ready.causes.relations import REFERS_TO
from kubectl_ready.causes.rules.absence import missing
from kubectl_ready.causes.rules.workloads.services import broken_backend
from kubectl_ready.causes.signals.placement import amount
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.quantities import parse_quantity
from kubectl_ready.model.refs import GroupKind, Ref
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.times import ago, parse_time
from kubectl_ready.model.wording import listed
from kubectl_ready.sources.base import Coverage

_CLASSES = {
    "PriorityClass": GroupKind("scheduling.k8s.io", "PriorityClass"),
    "RuntimeClass": GroupKind("node.k8s.io", "RuntimeClass"),
}
_POLICY = GroupKind("admissionregistration.k8s.io", "ValidatingAdmissionPolicy")
_WEBHOOKS = (kinds.MUTATING_WEBHOOKS, kinds.VALIDATING_WEBHOOKS)
_ENFORCE_LABEL = "pod-security.kubernetes.io/enforce"
_EXPIRED = re.compile(r"certificate has expired.* is after (\d{4}-[\dT:-]+Z)")


@dataclass
class Refusal:
    ctx: Context
    obj: KubeObject
    message: str
    said: Evidence
    effect: str
    """Such as "ReplicaSet shop/web cannot create pods"."""

    def candidate(self, code: Code, culprit: Ref, why: str, note: str, suspect: Suspect | None = None) -> list[Found]:
        """The fault lies between the culprit's rule and the object's spec, so either may be what to change."""
        written = template_field(self.ctx, self.obj)
        steps = [edit(written.obj.ref)]
        steps = steps if culprit == self.obj.ref else [command("describe", culprit), *steps]
        summary = f"{self.effect}: {why}."
        fault = (culprit.key, None if code is Code.QUOTA_EXCEEDED else written.obj.ref.key)
        return [Candidate(code, culprit, summary, [self.said], steps, note, fault=fault, suspect=suspect or written)]

    def lifted(self, culprit: Ref, change: str) -> list[Found]:
        """A controller backs off for many minutes, and keeps the old message meanwhile."""
        summary = f"The last report is that {self.effect}. But {change}, so the next retry should pass."
        evidence = [self.said, from_field(culprit, change)]
        return [Candidate(Code.IN_PROGRESS, culprit, summary, evidence, severity=Severity.DELAY, inferred=True)]


def refused(refusal: Refusal) -> list[Found]:
    """Empty if the message is not one of admission's."""
    checks = (_quota, _limits, _pod_security, _missing_object, _webhook_removed, _denied, _webhook_failure)
    return next(filter(None, (check(refusal) for check in checks)), [])


def _quota(refusal: Refusal) -> list[Found]:
    match = re.search(r"(exceeded|failed) quota: ([\w.-]+)[,:] (.*)", refusal.message)
    if not match:
        return []
    quota = refusal.ctx.view.find(kinds.QUOTA, refusal.obj.namespace, match[2])
    if quota.presence is Presence.ABSENT:
        return refusal.lifted(quota.ref, f"ResourceQuota {match[2]} no longer exists")
    if quota.obj and _has_been_raised(quota.obj, match[3]):
        return refusal.lifted(quota.ref, f"ResourceQuota {match[2]} has been raised and has room")
    if match[1] == "failed":
        why = f"ResourceQuota {match[2]} requires resources that the pod does not set ({quoted(match[3])})"
        return refusal.candidate(Code.QUOTA_NEEDS_RESOURCES, quota.ref, why, "needs requests or limits")
    why = f"ResourceQuota {match[2]} is exceeded ({quoted(match[3])})"
    suspect = Suspect(quota.obj, "spec.hard") if quota.obj else None
    return refusal.candidate(Code.QUOTA_EXCEEDED, quota.ref, why, "exceeded", suspect)


def _has_been_raised(quota: KubeObject, message: str) -> bool:
    parts = re.fullmatch(r"requested: (\S+), used: \S+, limited: (\S+)", message.strip())
    if not parts:
        return False
    requested, limited = (dict(re.findall(r"([^=,]+)=([^,]+)", part)) for part in parts.groups())

    def has_room(resource: str) -> bool:
        hard, used = amount(quota, "spec.hard", resource) or 0, amount(quota, "status.used", resource) or 0
        wanted, before = parse_quantity(requested.get(resource)), parse_quantity(limited[resource])
        return wanted is not None and before is not None and hard > before and used + wanted <= hard

    return bool(limited) and all(map(has_room, limited))


def _limits(refusal: Refusal) -> list[Found]:
    ranges = r"(?:m(?:ax|in)imum \S+ usage per|\S+ max limit to request ratio per) (?:Container|Pod|Persistent).*"
    match = re.search(ranges, refusal.message)
    defaulted = re.search(r"Invalid value: \S+ must be less than or equal to (\S+) limit.*", refusal.message)
    if not match and not defaulted:
        return []
    found = refusal.ctx.view.select(kinds.LIMIT_RANGE, refusal.obj.namespace)
    culprit = found[0].ref if len(found) == 1 else refusal.obj.ref
    named = f"LimitRange {found[0].name}" if len(found) == 1 else "a LimitRange"
    if match:
        why = f"{named} refuses it: {quoted(match[0].rstrip(']'))}"
    elif defaulted and any(limit.child("default") for each in found for limit in each.spec.each("limits")):
        why = f"{named} adds a default {defaulted[1]} limit below the request: {quoted(defaulted[0])}"
    else:
        return []
    return refusal.candidate(Code.LIMIT_RANGE_VIOLATED, culprit, why, "refuses the pod")


def _pod_security(refusal: Refusal) -> list[Found]:
    match = re.search(r'violates PodSecurity "([^"]+)": (.*)', refusal.message)
    if not match:
        return []
    namespace = refusal.ctx.view.find(kinds.NAMESPACE, None, refusal.obj.namespace or "")
    broken = re.sub(r" \([^()]*\)", "", match[2])
    why = f"namespace {namespace.ref.name} enforces PodSecurity {match[1]}, which the pod violates: {quoted(broken)}"
    labelled = Suspect(namespace.obj, "metadata.labels") if namespace.obj else None
    is_labelled = namespace.obj is not None and _ENFORCE_LABEL in namespace.obj.labels
    if namespace.obj and namespace.obj.labels.get(_ENFORCE_LABEL) == "privileged":
        return refusal.lifted(namespace.ref, f"namespace {namespace.ref.name} no longer enforces {match[1]}")
    found = refusal.candidate(
        Code.POD_SECURITY_VIOLATED, refusal.obj.ref, why, "violates Pod Security", labelled if is_labelled else None
    )
    doubt = "The namespace has no enforce label, so that is the cluster's default or was just lifted."
    return [finding.causing(doubt) for finding in found] if namespace.obj and not is_labelled else found


def _missing_object(refusal: Refusal) -> list[Found]:
    ctx, obj = refusal.ctx, refusal.obj
    if match := re.search(r'serviceaccount "([^"]+)" not found', refusal.message):
        lookup, path = ctx.view.find(kinds.SERVICE_ACCOUNT, obj.namespace, match[1]), "serviceAccountName"
    elif match := re.search(r'no (PriorityClass) with name (\S+) was|(RuntimeClass) "([^"]+)" not', refusal.message):
        lookup, path = ctx.view.find(_CLASSES[match[1] or match[3]], None, match[2] or match[4]), ""
    else:
        return []
    return missing(ctx, lookup, f"so {refusal.effect}", [refusal.said], template_field(ctx, obj, path))


def _configuration_of(ctx: Context, webhook: str) -> tuple[KubeObject, Fields] | None:
    found = (
        (configuration, entry)
        for kind in _WEBHOOKS
        for configuration in ctx.view.select(kind)
        for entry in configuration.each("webhooks")
        if entry.text("name") == webhook
    )
    return next(found, None)


def _webhook_removed(refusal: Refusal) -> list[Found]:
    match = re.search(r'(failed calling|admission) webhook "([^"]+)"', refusal.message)
    if not match or is_custom(refusal.obj.group):  # an operator may be writing to another cluster
        return []
    ctx, found = refusal.ctx, _configuration_of(refusal.ctx, match[2])
    if found:
        is_ignored = match[1] == "failed calling" and found[1].text("failurePolicy") == "Ignore"
        return refusal.lifted(found[0].ref, f"webhook {match[2]} now has failurePolicy Ignore") if is_ignored else []
    # A provider's own webhooks may be hidden, but those name no Service of this cluster.
    is_gone = ".svc" in refusal.message and all(ctx.view.coverage(kind) is Coverage.COMPLETE for kind in _WEBHOOKS)
    return refusal.lifted(refusal.obj.ref, f"webhook {match[2]} is no longer configured") if is_gone else []


def _denied(refusal: Refusal) -> list[Found]:
    if match := re.search(r"ValidatingAdmissionPolicy '([^']+)'.*? denied request: (.*)", refusal.message, re.S):
        culprit = refusal.ctx.view.find(_POLICY, None, match[1]).ref
        why = f"ValidatingAdmissionPolicy {match[1]} denies it: {quoted(match[2], 220)}"
    elif match := re.search(r'admission webhook "([^"]+)" denied the request:? *(.*)', refusal.message, re.S):
        found = _configuration_of(refusal.ctx, match[1])
        culprit = found[0].ref if found else refusal.obj.ref
        why = f"admission webhook {match[1]} denies it: {quoted(match[2], 220)}"
    else:
        return []
    return refusal.candidate(Code.ADMISSION_DENIED, culprit, why, "denies the request")


def _webhook_failure(refusal: Refusal) -> list[Found]:
    match = re.search(r'failed calling webhook "([^"]+)": (.*)', refusal.message, re.S)
    if not match:
        return []
    ctx, found = refusal.ctx, _configuration_of(refusal.ctx, match[1])
    address = re.search(r"https://([\w-]+)\.([\w-]+)\.svc(?::(\d+))?", refusal.message)
    service = found[1].child("clientConfig.service") if found else Fields({})
    if address and not service:
        service = Fields({"name": address[1], "namespace": address[2], "port": address[3]})
    reason = quoted(match[2].rpartition('": ')[2], 180)
    culprit = found[0].ref if found else refusal.obj.ref
    is_trust = "x509" in match[2] or "tls:" in match[2]
    hint = " Its serving certificate or the caBundle is wrong." if is_trust else ""
    steps = [command("describe", culprit) if found else kubectl(None, "get", "validatingwebhookconfigurations")]
    if expired := _EXPIRED.search(match[2]):
        secrets = _serving_secrets(ctx, service)
        reason = f"its serving certificate expired {ago(parse_time(expired[1]), ctx.now)}, at {expired[1]}"
        hint = f" Its pods mount Secret {listed(secrets)}." if secrets else ""
        steps += [kubectl(service.text("namespace"), "get", "secrets", "--field-selector=type=kubernetes.io/tls")]
    own = Candidate(
        Code.WEBHOOK_FAILED,
        culprit,
        f"{refusal.effect}: admission webhook {match[1]} cannot be called ({reason}).{hint}",
        [refusal.said],
        steps,
        note="cannot be called",
        fault=match[1],
        suspect=Suspect(found[0], "webhooks") if found else None,
    )
    effect = f"So admission webhook {match[1]} fails, and {refusal.effect}."
    if is_trust:
        behind = _failing_certificate(ctx, found[0]) if found else []
    else:
        behind = broken_backend(ctx, service, "the webhook", refusal.said)
    return [own.unless(*(each.under(culprit, "") for each in causing(behind, effect, refusal.said)))]


def _serving_secrets(ctx: Context, reference: Fields) -> list[str]:
    service = ctx.view.get(kinds.SERVICE, reference.text("namespace"), reference.text("name"))
    pods = selected_pods(ctx, service) if service else []
    return [
        each.text("secret.secretName") for pod in pods[:1] for each in pod.spec.each("volumes") if each.has("secret")
    ]


def _failing_certificate(ctx: Context, configuration: KubeObject) -> list[Found]:
    namespace, _, name = configuration.annotations.get("cert-manager.io/inject-ca-from", "").partition("/")
    certificate = ctx.view.get(GroupKind("cert-manager.io", "Certificate"), namespace, name)
    return edges(REFERS_TO, [certificate], f"The webhook's certificate {name} is expired or not issued.")


def dead_webhooks(ctx: Context, configuration: KubeObject) -> list[Found]:
    """A configuration has no status, but one that fails closed with its Service down refuses writes."""
    return [
        finding.causing(
            f"So webhook {entry.text('name')} refuses every write that it matches.",
            from_field(configuration, f"webhook {entry.text('name')} has failurePolicy Fail"),
        )
        for entry in configuration.each("webhooks")
        if entry.text("failurePolicy") != "Ignore"
        for finding in faults(broken_backend(ctx, entry.child("clientConfig.service"), "the webhook"))
    ]
