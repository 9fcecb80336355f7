"""A custom kind whose controller the test plays."""

import json

from tests.support import manifests


class Widgets:
    def __init__(self, api, crd, namespace):
        self._api, self._namespace = api, namespace
        self._type = f"{crd['spec']['group']}/v1", crd["spec"]["names"]["kind"]
        self.kind = crd["metadata"]["name"]

    def manifest(self, name, labels=None, namespace=None):
        return manifests.manifest(*self._type, name, namespace or self._namespace, labels, spec={"size": 1})

    def add(self, name, ready=True, labels=None, namespace=None):
        created = self._api.create(self.manifest(name, labels, namespace))
        return self._api.patch_status(created, _status(ready, "Done" if ready else "Reconciling", 1))

    def set(self, name, ready, reason="Reconciling", observed=1):
        return self._api.patch_status(self.manifest(name), _status(ready, "Done" if ready else reason, observed))


def _status(ready, reason, observed):
    return {"observedGeneration": observed, "conditions": [manifests.condition("Ready", ready, reason)]}


def documents(*objects):
    return "\n---\n".join(map(json.dumps, objects))


def outcome(done, exit_code):
    assert done.returncode == exit_code, done.stdout + done.stderr
    return json.loads(done.stdout)["wait"]


def names(refs):
    return sorted(each.get("object", each)["name"] for each in refs)
