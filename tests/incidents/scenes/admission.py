"""An admission webhook whose Service has a typo in its selector."""

from tests.support import manifests
from tests.support.waiting import eventually


def selector_typo(stage):
    """Returns the Deployment whose pods are refused."""
    platform, shop = stage.namespace("platform"), stage.namespace("shop")
    stage.kubelet.add_node("worker-1")
    stage.run(platform, "env-injector")
    stage.service(platform, "env-injector", app="env-injecter")
    webhook = {
        "name": "env.platform.example",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {"service": {"namespace": platform, "name": "env-injector", "path": "/mutate"}},
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": shop}},
        "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}],
    }
    kind = ("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration")
    stage.add(manifests.manifest(*kind, "env-injector", webhooks=[webhook]))
    stage.refuses(manifests.pod("trial", shop))
    checkout = stage.add(manifests.deployment("checkout", shop, 3, image="registry.example/checkout:2.8.0"))
    stage.condition(checkout, "ReplicaFailure")
    eventually(lambda: stage.api.list("v1", "Event", shop, fields="reason=FailedCreate"))
    return checkout
