"""Plays Config Connector: its conditions and events, with a past of some hours."""

from tests.incidents.stage import HOUR, MINUTE, annotated
from tests.support import manifests
from tests.support.api import ref

POLICY = "cnrm.cloud.google.com/management-conflict-prevention-policy"
_MANAGER = "cnrm-controller-manager"
_PUBSUB, _IAM = "pubsub.cnrm.cloud.google.com", "iam.cnrm.cloud.google.com"
_UPDATING, _UP_TO_DATE = ("Updating", "Update in progress"), ("UpToDate", "The resource is up to date")
_BEGAN = 4  # seconds ago


def install(stage):
    stage.install(
        manifests.crd("PubSubTopic", _PUBSUB, ("v1beta1",)), manifests.crd("IAMPolicyMember", _IAM, ("v1beta1",))
    )


def _create(stage, group, kind, name, spec, policy=None):
    obj = manifests.manifest(f"{group}/v1beta1", kind, name, stage.namespace("payments"), spec=spec)
    return stage.backdate(stage.add(annotated(obj, policy and {POLICY: policy}), "kustomize-controller"), 72 * HOUR)


def report(stage, obj, status, reason, message, ago=_BEGAN):
    conditions = [manifests.condition("Ready", status, reason, message, -ago)]
    generation = stage.api.get(obj)["metadata"]["generation"]
    return stage.api.patch_status(obj, {"conditions": conditions, "observedGeneration": generation}, _MANAGER)


def _events(stage, obj, reason, message, count, first, last, type_="Normal"):
    times = {"firstTimestamp": manifests.timestamp(-first), "lastTimestamp": manifests.timestamp(-last)}
    stage.kubelet.post_event(obj, reason, message, type_, count, component=f"{obj['kind'].lower()}-controller", **times)


def topic(stage, policy="resource", period=27 * MINUTE, updates=7, is_updating=True, edit=None):
    """A topic that is updated once a period. `edit` is written to its spec just before the latest update."""
    obj = _create(stage, _PUBSUB, "PubSubTopic", "orders", {"messageRetentionDuration": "86400s"}, policy)
    if edit:
        stage.api.patch(obj, {"spec": edit}, "kubectl-edit")
    last = 0 if edit else _BEGAN if is_updating else 5 * MINUTE
    first = last + (updates - 1) * period
    _events(stage, obj, *_UPDATING, updates, first, last)
    if is_updating:
        _events(stage, obj, *_UP_TO_DATE, updates - 1, first - 6, last + period - 6)
        return report(stage, obj, False, *_UPDATING, last)
    _events(stage, obj, *_UP_TO_DATE, updates, first - 6, last - 6)
    return report(stage, obj, True, *_UP_TO_DATE, last - 6)


def set_namespace_policy(stage, policy):
    stage.api.patch(
        ref("v1", "Namespace", stage.namespace("payments")), {"metadata": {"annotations": {POLICY: policy}}}
    )


def dependant(stage, on, ago=2):
    """An IAM binding that found the topic not Ready, so many seconds ago."""
    name, namespace = on["metadata"]["name"], on["metadata"]["namespace"]
    spec = {
        "member": "serviceAccount:checkout@shop-prod.iam.example",
        "role": "roles/pubsub.publisher",
        "resourceRef": {"apiVersion": on["apiVersion"], "kind": on["kind"], "name": name},
    }
    obj = _create(stage, _IAM, "IAMPolicyMember", "orders-publisher", spec)
    waiting = ("DependencyNotReady", f"reference {on['kind']} {namespace}/{name} is not ready")
    _events(stage, obj, *waiting, 1, ago, ago, "Warning")
    return report(stage, obj, False, *waiting, ago)


def held_elsewhere(stage):
    obj = _create(stage, _PUBSUB, "PubSubTopic", "orders", {}, "resource")
    message = "error obtaining lease: resource is under management by 'cq0e5vb8d1gk3m7t2fa0' for another 1740 second(s)"
    _events(stage, obj, "ManagementConflict", message, 12, HOUR, MINUTE, "Warning")
    return report(stage, obj, False, "ManagementConflict", message, HOUR)


def dependant_in_renewal(stage):
    install(stage)
    return dependant(stage, topic(stage))
