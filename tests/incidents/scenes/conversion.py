"""A CRD whose conversion webhook breaks, and what the real garbage collector then leaves undone."""

import base64
import json
import uuid

from tests.incidents.stage import owned_by
from tests.support import manifests
from tests.support.api import ref
from tests.support.servers import WebServer
from tests.support.waiting import eventually

GROUP = "watch.fernlab.example"
STORED, PREFERRED = f"{GROUP}/v1alpha1", f"{GROUP}/v1"


def install(stage, kind="UptimeCheck"):
    """Objects are stored as v1alpha1, and the garbage collector asks for v1. It needs no webhook yet."""
    return stage.install(manifests.crd(kind, GROUP, ("v1alpha1", "v1")))[0]


def instance(stage, crd, namespace, name, owner=None):
    obj = manifests.manifest(STORED, crd["spec"]["names"]["kind"], name, namespace, spec={"intervalSeconds": 30})
    obj = stage.add(owned_by(owner, obj) if owner else obj)
    return stage.api.patch_status(obj, {"conditions": [manifests.condition("Ready", True, "Probing")]}, "uptime")


def let_the_collector_see(stage, crd, namespace):
    """It looks for new kinds only twice a minute, but at once when it starts."""
    stage.plane.restart_controller_manager()
    nobody = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "gone", "uid": str(uuid.uuid4())}}
    garbage = stage.add(owned_by(nobody, manifests.manifest(STORED, crd["spec"]["names"]["kind"], "gone", namespace)))
    eventually(lambda: not stage.api.get(garbage))


def collector_logs(stage, text):
    log = stage.plane.folder / "kube-controller-manager.log"
    eventually(lambda: text in log.read_text(), 120, what=f"the controller manager to log {text!r}")


def dead_service(stage):
    """The webhook's pod cannot pull its image, so its Service never has an endpoint."""
    namespace = stage.namespace("probe-system")
    stage.kubelet.add_node("worker-1")
    message = 'Back-off pulling image "registry.example/uptime-webhook:1.4.2": manifest unknown'
    stage.run(namespace, "uptime-webhook", lambda pod: stage.kubelet.wait(pod, "ImagePullBackOff", message))
    stage.service(namespace, "uptime-webhook", app="uptime-webhook")
    return {"service": {"namespace": namespace, "name": "uptime-webhook", "path": "/convert"}}


def served_by(stage, answer, trusted=True):
    """A webhook on loopback."""
    server = stage.enter_context(WebServer(answer, stage.plane.authority.issue("webhook")))
    bundle = base64.b64encode(stage.plane.authority.pair.certificate.encode()).decode()
    return {"url": f"{server.url}/convert", **({"caBundle": bundle} if trusted else {})}


def converts(request):
    review = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
    asked = review.pop("request")
    objects = [{**obj, "apiVersion": asked["desiredAPIVersion"]} for obj in asked["objects"]]
    response = {"uid": asked["uid"], "result": {"status": "Success"}, "convertedObjects": objects}
    request.reply(200, {**review, "response": response})


def use_webhook(stage, crd, client_config):
    webhook = {"conversionReviewVersions": ["v1"], "clientConfig": client_config}
    stage.api.patch(crd, {"spec": {"conversion": {"strategy": "Webhook", "webhook": webhook}}}, "helm")


def break_conversion(stage, crd, client_config):
    """Returns once lists fail and older watches, such as the collector's, have been cut off."""
    path = f"/apis/{PREFERRED}/{crd['spec']['names']['plural']}"
    with stage.api.open(f"{path}?watch=true&timeoutSeconds=50") as watch:
        use_webhook(stage, crd, client_config)
        watch.read()
    eventually(lambda: stage.refusal(path, limit=1, timeout="2s"))


def running_deployment(stage, namespace, name, owner=None):
    """Returns it and its pod."""
    deployment = manifests.deployment(name, namespace, image=f"registry.example/{name}:3.1")
    deployment = stage.add(owned_by(owner, deployment) if owner else deployment)
    pod = stage.kubelet.run(stage.kubelet.pods(namespace, f"app={name}")[0])
    stage.condition(deployment, "Available")
    return deployment, {"apiVersion": "v1", "kind": "Pod", **pod}


def leftover_pod(stage):
    """An UptimeCheck is deleted while its webhook is down. Returns the pod of the Deployment that it owned."""
    crd, webhook, shop = install(stage), dead_service(stage), stage.namespace("shop")
    instance(stage, crd, shop, "storefront")
    check = instance(stage, crd, shop, "checkout")
    _, pod = running_deployment(stage, shop, "checkout-prober", owner=check)
    let_the_collector_see(stage, crd, shop)
    break_conversion(stage, crd, webhook)
    stage.api.delete(ref(STORED, check["kind"], "checkout", shop))
    return pod
