"""Where an incident is played. The tests and examples/regenerate.py share it."""

import base64
import contextlib
import json
from functools import cached_property

from tests.support import manifests
from tests.support.api import ApiError, ref
from tests.support.control_plane import encoded
from tests.support.kubelet import Kubelet
from tests.support.waiting import eventually

MINUTE, HOUR = 60, 3600


class Stage(contextlib.ExitStack):
    """Leaving it removes what it added. `suffix` keeps its namespaces apart from those of other tests."""

    def __init__(self, plane, suffix=""):
        super().__init__()
        self.plane, self.api, self.suffix = plane, plane.api, suffix

    @cached_property
    def kubelet(self):
        return self.enter_context(contextlib.closing(Kubelet(self.api)))

    def namespace(self, name):
        namespace = ref("v1", "Namespace", name + self.suffix)
        if not self.api.get(namespace):
            self.api.create_namespace(name + self.suffix)
            self.callback(self.api.delete, namespace)
        return name + self.suffix

    def add(self, obj, manager="helm"):
        added = self.api.apply(obj, manager)
        if "namespace" not in obj["metadata"]:
            self.callback(self.api.delete, added)
        return added

    def install(self, *crds):
        installed = [self.add(crd) for crd in crds]
        for crd in crds:
            self.api.install_crd(crd)
        return installed

    def run(self, namespace, name, start=None, **spec):
        """A Deployment whose one pod the kubelet has started, by default with success."""
        deployment = self.add(manifests.deployment(name, namespace, image=f"registry.example/{name}:1.4.2", **spec))
        (start or self.kubelet.run)(self.kubelet.pods(namespace, f"app={name}")[0])
        return deployment

    def service(self, namespace, name, app):
        spec = {"selector": {"app": app}, "ports": [{"name": "https", "port": 443, "targetPort": 9443}]}
        return self.add(manifests.manifest("v1", "Service", name, namespace, spec=spec))

    def condition(self, obj, type_, status="True"):
        """Waits for it, and returns it."""

        def find():
            conditions = self.api.get(obj).get("status", {}).get("conditions") or []
            return next((each for each in conditions if (each["type"], each["status"]) == (type_, status)), None)

        return eventually(find, what=f"{type_}={status} on {obj['metadata']['name']}")

    def refusal(self, path, body=None, **parameters):
        """The error that a GET, or a POST of the body, meets. None if it succeeds."""
        try:
            self.api.request("POST" if body else "GET", path, body, **parameters)
        except ApiError as error:
            return error
        return None

    def refuses(self, obj):
        """Waits until admission, which learns of a new rule a moment late, refuses to create the object."""
        eventually(lambda: self.refusal(self.api.path(obj, named=False), obj, dryRun="All"))

    def backdate(self, obj, seconds):
        """Makes a custom resource or a CRD, and every write to it so far, that old. Only etcd allows it."""
        plural = self.api.path(obj, named=False).rpartition("/")[2]
        names = (obj["metadata"].get("namespace"), obj["metadata"]["name"])
        key = encoded("/".join(filter(None, ("/registry", obj["apiVersion"].partition("/")[0], plural, *names))))
        then = manifests.timestamp(-seconds)

        def rewrite():
            entry = self.plane.etcd("kv/range", key=key)["kvs"][0]
            stored = json.loads(base64.b64decode(entry["value"]))
            stored["metadata"]["creationTimestamp"] = then
            for write in stored["metadata"].get("managedFields", []):
                write["time"] = then
            unchanged = {"key": key, "target": "MOD", "mod_revision": entry["mod_revision"]}
            put = {"request_put": {"key": key, "value": encoded(json.dumps(stored))}}
            return self.plane.etcd("kv/txn", compare=[unchanged], success=[put]).get("succeeded")

        eventually(rewrite)
        return self.api.get(obj)


def owned_by(owner, obj):
    """`obj`, with `owner` as its controller."""
    reference = {key: owner[key] for key in ("apiVersion", "kind")}
    reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
    obj["metadata"]["ownerReferences"] = [{**reference, "controller": True, "blockOwnerDeletion": True}]
    return obj


def annotated(obj, annotations):
    if annotations:
        obj["metadata"]["annotations"] = annotations
    return obj


def target(obj):
    """The words that name an object on a command line."""
    metadata = obj["metadata"]
    scope = ["-n", metadata["namespace"]] if "namespace" in metadata else []
    return [f"{obj['kind'].lower()}/{metadata['name']}", *scope]
