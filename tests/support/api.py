"""A small client that stages objects. It shares no code with the product, so it can check the product."""

import json
import ssl
from urllib.parse import urlencode

import urllib3

from tests.support.waiting import eventually

_PATCH_TYPES = {
    "merge": "application/merge-patch+json",
    "strategic": "application/strategic-merge-patch+json",
    "json": "application/json-patch+json",
}


class ApiError(AssertionError):
    """An AssertionError, so that `eventually` takes it for "not yet"."""

    def __init__(self, status, text):
        super().__init__(f"HTTP {status}: {text}")
        self.status = status


def ref(api_version, kind, name=None, namespace=None):
    """As much of an object as it takes to name it."""
    metadata = {key: value for key, value in (("name", name), ("namespace", namespace)) if value}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata}


class Api:
    """Objects are plain dicts. To name one, pass the object itself or a `ref`. Safe to share between threads."""

    def __init__(self, url, ca_file, token):
        self._url, self._token = url, token
        context = ssl.create_default_context(cafile=ca_file)
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        self._pool = urllib3.PoolManager(maxsize=16, ssl_context=context, timeout=60, retries=False)
        self._resources = {}

    def request(self, method, path, body=None, content_type="application/json", **parameters):
        """Parsed JSON, or text where the answer is not JSON."""
        response = self._pool.request(
            method,
            f"{self._url}{path}?{urlencode({key: value for key, value in parameters.items() if value})}",
            body=None if body is None else json.dumps(body),
            headers={"Authorization": f"Bearer {self._token}", "Content-Type": content_type},
        )
        if response.status >= 300:
            raise ApiError(response.status, response.data.decode())
        is_json = "json" in response.headers.get("Content-Type", "")
        return json.loads(response.data) if is_json else response.data.decode()

    def open(self, path):
        """A response whose body has yet to be read, as for a watch."""
        headers = {"Authorization": f"Bearer {self._token}"}
        return self._pool.request("GET", f"{self._url}{path}", headers=headers, preload_content=False)

    def drop_connections(self):
        self._pool.clear()

    def path(self, obj, named=True):
        api_version, metadata = obj["apiVersion"], obj["metadata"]
        root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
        if (root, obj["kind"]) not in self._resources:
            eventually(lambda: self._discover(root, obj["kind"]), 30, what=f"{obj['kind']} in {root}")
        resource = self._resources[root, obj["kind"]]
        scope = f"/namespaces/{metadata['namespace']}" if resource["namespaced"] and metadata.get("namespace") else ""
        return f"{root}{scope}/{resource['name']}" + (f"/{metadata['name']}" if named else "")

    def _discover(self, root, kind):
        for resource in self.request("GET", root)["resources"]:
            if "/" not in resource["name"]:
                self._resources[root, resource["kind"]] = resource
        return (root, kind) in self._resources

    def create(self, obj, manager="tests"):
        return self.request("POST", self.path(obj, named=False), obj, fieldManager=manager)

    def apply(self, obj, manager="tests", subresource=""):
        """Server-side apply, which takes over any conflicting field."""
        path = f"{self.path(obj)}/{subresource}".rstrip("/")
        return self.request("PATCH", path, obj, "application/apply-patch+yaml", fieldManager=manager, force="true")

    def replace(self, obj, manager="tests"):
        return self.request("PUT", self.path(obj), obj, fieldManager=manager)

    def patch(self, obj, patch, manager="tests", style="merge", subresource=""):
        path = f"{self.path(obj)}/{subresource}".rstrip("/")
        return self.request("PATCH", path, patch, _PATCH_TYPES[style], fieldManager=manager)

    def patch_status(self, obj, status, manager="tests", style="merge"):
        return self.patch(obj, {"status": status}, manager, style, "status")

    def get(self, obj):
        """The object as it is now, or None."""
        return self._unless_missing("GET", self.path(obj))

    def list(self, api_version, kind, namespace=None, labels="", fields=""):
        path = self.path(ref(api_version, kind, namespace=namespace), named=False)
        items = self.request("GET", path, labelSelector=labels, fieldSelector=fields)["items"] or []
        return [{"apiVersion": api_version, "kind": kind, **item} for item in items]

    def delete(self, obj, **options):
        """Takes DeleteOptions, such as gracePeriodSeconds=0. An object that is already gone is no error."""
        return self._unless_missing("DELETE", self.path(obj), options or None)

    def _unless_missing(self, method, path, body=None):
        try:
            return self.request(method, path, body)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def create_namespace(self, name, labels=None):
        """With its default service account, so that pods are admitted at once."""
        self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels or {}}})
        self.apply(ref("v1", "ServiceAccount", "default", name))
        return name

    def install_crd(self, crd):
        """Returns once its objects can be written and both kinds of discovery list it."""
        created, spec = self.apply(crd), crd["spec"]

        def is_discovered():
            accept = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
            headers = {"Authorization": f"Bearer {self._token}", "Accept": accept}
            response = self._pool.request("GET", f"{self._url}/apis", headers=headers)
            return response.status == 406 or any(
                resource["resource"] == spec["names"]["plural"]
                for group in json.loads(response.data)["items"]
                if group["metadata"]["name"] == spec["group"]
                for version in group["versions"]
                for resource in version.get("resources", [])
            )

        stored = next(version["name"] for version in spec["versions"] if version["storage"])
        eventually(lambda: self._discover(f"/apis/{spec['group']}/{stored}", spec["names"]["kind"]))
        eventually(is_discovered)
        return created
