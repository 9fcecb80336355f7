"""Deployments with their ReplicaSets and pods, as the controllers and a kubelet would leave them."""

from benchmarks.support import in_bulk
from tests.support import manifests
from tests.support.manifests import condition, timestamp

NAMESPACE = "shop"
NODES = 100
FAULTS = ("image", "config", "cpu")
BAD_IMAGE = "registry.test/shop/api:none"
_NO_ROOM = f"0/{NODES} nodes are available: {NODES} Insufficient cpu."


def node(number):
    status = {"allocatable": {"cpu": "16", "pods": "110"}, "conditions": [condition("Ready", True, "KubeletReady")]}
    return manifests.manifest("v1", "Node", f"node-{number}", status=status)


def deployment(name, replicas, fault):
    container = {
        "env": [{"name": f"SETTING_{number}", "value": "x" * 20} for number in range(4)],
        "ports": [{"name": "http", "containerPort": 8080}],
        "readinessProbe": {"httpGet": {"path": "/healthz", "port": 8080}},
        "resources": {"requests": {"cpu": "64" if fault == "cpu" else "100m", "memory": "128Mi"}},
        **({"envFrom": [{"configMapRef": {"name": "settings"}}]} if fault == "config" else {}),
    }
    image = BAD_IMAGE if fault == "image" else f"registry.test/shop/{name}:1"
    return manifests.deployment(name, NAMESPACE, replicas, image=image, container=container)


def workload_status(replicas, fault):
    ready = 0 if fault else replicas
    return {"observedGeneration": 1, "replicas": replicas, "readyReplicas": ready, "availableReplicas": ready}


def _owned(obj, owner):
    reference = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": True}
    obj["metadata"]["ownerReferences"] = [reference | {key: owner["metadata"][key] for key in ("name", "uid")}]
    return obj


def replica_set(owner):
    spec = {key: owner["spec"][key] for key in ("replicas", "selector", "template")}
    labels = spec["selector"]["matchLabels"]
    return _owned(
        manifests.manifest("apps/v1", "ReplicaSet", f"{owner['metadata']['name']}-1", NAMESPACE, labels, spec=spec),
        owner,
    )


def pod(owner, number, fault):
    template = owner["spec"]["template"]
    spec = template["spec"] | ({} if fault == "cpu" else {"nodeName": f"node-{number % NODES}"})
    name = f"{owner['metadata']['name']}-{number:05}"
    return _owned(manifests.manifest("v1", "Pod", name, NAMESPACE, template["metadata"]["labels"], spec=spec), owner)


def complaint(fault):
    """The reason and message of a failing pod's event."""
    return {
        "image": ("Failed", f'Failed to pull image "{BAD_IMAGE}": not found'),
        "config": ("Failed", 'configmap "settings" not found'),
        "cpu": ("FailedScheduling", _NO_ROOM),
    }[fault]


def pod_status(fault):
    if fault == "cpu":
        return {"phase": "Pending", "conditions": [condition("PodScheduled", False, "Unschedulable", _NO_ROOM)]}
    state = {
        None: {"running": {"startedAt": timestamp()}},
        "image": {"waiting": {"reason": "ImagePullBackOff", "message": f'Back-off pulling image "{BAD_IMAGE}"'}},
        "config": {"waiting": {"reason": "CreateContainerConfigError", "message": complaint("config")[1]}},
    }[fault]
    conditions = [condition(each, True) for each in ("PodScheduled", "PodReadyToStartContainers", "Initialized")]
    conditions += [condition(each, not fault) for each in ("ContainersReady", "Ready")]
    container = {"name": "app", "image": "app", "imageID": "sha256:" + "0" * 64, "restartCount": 0, "ready": not fault}
    return {
        "phase": "Pending" if fault else "Running",
        "startTime": timestamp(),
        "conditions": conditions,
        "containerStatuses": [container | {"state": state}],
    }


def fill(api, deployments, nodes=NODES):
    """Each Deployment is given as its name, its number of pods, and its fault or None."""
    api.create_namespace(NAMESPACE)
    # Admission taints a new node, and no controller is there to lift that.
    in_bulk(lambda number: api.patch(api.create(node(number)), {"spec": {"taints": []}}), range(nodes))
    wanted = []
    for name, replicas, fault in deployments:
        owner = api.create(deployment(name, replicas, fault), "helm")
        replicas_owner = api.create(replica_set(owner))
        api.patch_status(replicas_owner, workload_status(replicas, fault))
        api.patch_status(owner, {**workload_status(replicas, fault), "updatedReplicas": replicas})
        wanted += [(pod(replicas_owner, index, fault), fault) for index in range(replicas)]
    in_bulk(lambda pair: _start(api, *pair), wanted)


def _start(api, wanted, fault):
    created = api.create(wanted)
    api.patch_status(created, pod_status(fault), "kubelet")
    if fault:
        about = {"kind": "Pod", **{key: created["metadata"][key] for key in ("namespace", "name", "uid")}}
        reason, message = complaint(fault)
        fields = {"reason": reason, "message": message, "type": "Warning", "lastTimestamp": timestamp()}
        api.create(manifests.manifest("v1", "Event", about["name"], NAMESPACE, involvedObject=about, **fields))
