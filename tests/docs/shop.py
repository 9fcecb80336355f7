"""The application that the walk-through and the recipes deploy, and the kubelet's part in running it."""

import json

from tests.support import manifests

GOOD, BAD = "2.7.0", "2.8.0"
COMPLAINT = "missing required setting TAX_REGION"
"""What the bad version logs before it exits."""


def checkout(version):
    """A Deployment and its Service. The old pods stop first, so a bad version is an outage."""
    deployment = manifests.deployment("checkout", None, 2, image=f"registry.example/checkout:{version}")
    deployment["spec"]["strategy"] = {"type": "Recreate"}
    spec = {"selector": {"app": "checkout"}, "ports": [{"port": 80, "targetPort": 8080}]}
    return [deployment, manifests.manifest("v1", "Service", "checkout", spec=spec)]


def write_manifests(folder, version):
    folder.mkdir(parents=True, exist_ok=True)
    for obj in checkout(version):
        (folder / f"{obj['kind'].lower()}.yaml").write_text(json.dumps(obj))


def write_chart(folder, version):
    write_manifests(folder / "templates", version)
    (folder / "Chart.yaml").write_text(f"apiVersion: v2\nname: checkout\nversion: {version}\n")


def is_good(pod):
    return pod["spec"]["containers"][0]["image"].endswith(GOOD)


def crash(kubelet, pod):
    for previous in (True, False):
        kubelet.set_log(pod, f'level=fatal msg="{COMPLAINT}"\n', previous=previous)
    kubelet.crash_loop(pod, restarts=2)
