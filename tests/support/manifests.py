"""The smallest valid objects of the kinds that tests need most."""

from datetime import datetime, timedelta, timezone

IMAGE = "registry.example/app:1"


def timestamp(offset=0.0, micro=False):
    """Now plus so many seconds. Leases and new-style events take microseconds."""
    moment = datetime.now(timezone.utc) + timedelta(seconds=offset)
    return moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ" if micro else "%Y-%m-%dT%H:%M:%SZ")


def condition(type_, status, reason="", message="", offset=0.0):
    return {
        "type": type_,
        "status": str(status),
        "reason": reason,
        "message": message,
        "lastTransitionTime": timestamp(offset),
    }


def manifest(api_version, kind, name, namespace=None, labels=None, **body):
    metadata = {"name": name, "namespace": namespace, "labels": labels}
    metadata = {key: value for key, value in metadata.items() if value}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}


def pod_spec(image=IMAGE, container=None, **spec):
    return {"containers": [{"name": "app", "image": image, **(container or {})}], **spec}


def pod(name, namespace, labels=None, **spec):
    return manifest("v1", "Pod", name, namespace, labels, spec=pod_spec(**spec))


def deployment(name, namespace, replicas=1, **spec):
    """Its pods have the label app=NAME. Further arguments go to `pod_spec`."""
    labels = {"app": name}
    template = {"metadata": {"labels": labels}, "spec": pod_spec(**spec)}
    body = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
    return manifest("apps/v1", "Deployment", name, namespace, labels, spec=body)


def crd(kind, group, versions=("v1",), namespaced=True, status=True, names=None, **spec):
    """It takes any fields. The first version is the stored one. `names` adds shortNames, categories or a plural."""
    names = {"kind": kind, "plural": f"{kind.lower()}s", **(names or {})}
    served = [
        {
            "name": version,
            "served": True,
            "storage": version == versions[0],
            "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
            "subresources": {"status": {}} if status else {},
        }
        for version in versions
    ]
    scope = "Namespaced" if namespaced else "Cluster"
    body = {"group": group, "names": names, "scope": scope, "versions": served, **spec}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{names['plural']}.{group}", spec=body)
