"""Plays incidents on a throwaway control plane, and saves what `explain` reads of each.

From the project's root, with the test dependencies installed: python -m examples.regenerate [NAME...]
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.incidents.scenes import admission, config_connector, conversion, crds, machines, preemption
from tests.incidents.stage import Stage
from tests.support import manifests
from tests.support.commands import Command
from tests.support.control_plane import ControlPlane

EXAMPLES = {
    "webhook-selector-typo": (admission.selector_typo, "deployment/checkout -n shop"),
    "crd-name-conflict": (crds.name_conflict, "crd/buckets.storage.example"),
    "conversion-webhook-down": (conversion.leftover_pod, "pods -l app=checkout-prober -n shop"),
    "config-connector-lease": (config_connector.dependant_in_renewal, "iampolicymember/orders-publisher -n payments"),
    "machine-without-node": (machines.clock_started_late, "machine/prod-eu-md-0-7c9f4-x2k8p -n fleet"),
    "preempted-by-kubelet": (preemption.by_kubelet, "rc/cart -n shop"),
}
STREAM = "lease-label-flaps"
AGE_SECONDS = 20  # controllers retry meanwhile, as they have by the time that someone looks


def regenerate(name):
    with ControlPlane() as plane, Stage(plane) as stage, tempfile.TemporaryDirectory() as home:
        scene, target = EXAMPLES[name]
        scene(stage)
        words = ["explain", *target.split()]
        time.sleep(AGE_SECONDS)
        # With a home of its own, no journal or rule file of the user's has a say.
        own = {f"XDG_{folder}_HOME": home for folder in ("CONFIG", "DATA", "STATE", "CACHE")}
        ready = Command([plane.binaries["kubectl"], "ready"], {"KUBECONFIG": plane.kubeconfig, "HOME": home, **own})
        done = ready(*words, "--save", Path(__file__).with_name(f"{name}.yaml"), exit_code=1)
        print(f"$ kubectl ready {' '.join(words)} --from examples/{name}.yaml\n{done.stdout}{done.stderr}")


def regenerate_stream():
    """What `kubectl get -w` prints while a played controller renews a lease label three times."""
    with ControlPlane(controllers=False) as plane:
        api, manager = plane.api, "bucket-controller"
        api.create_namespace("shop")
        api.install_crd(manifests.crd("Bucket", "storage.example"))
        bucket = api.create(
            manifests.manifest("storage.example/v1", "Bucket", "logs", "shop", spec={"size": 1}), "helm"
        )

        def set_ready(status, reason, seconds):
            api.patch_status(bucket, {"conditions": [manifests.condition("Ready", status, reason)]}, manager)
            time.sleep(seconds)

        set_ready(True, "UpToDate", 0)
        kubectl = Command([plane.binaries["kubectl"]], {"KUBECONFIG": plane.kubeconfig, "HOME": plane.folder})
        watch = kubectl.start("get", "buckets", "-n", "shop", "-w", "-o", "json", "--show-managed-fields")
        time.sleep(AGE_SECONDS)
        for _ in range(3):
            api.patch(bucket, {"metadata": {"labels": {"lease-expiration": str(int(time.time()) + 40)}}}, manager)
            set_ready(False, "Updating", 2)
            set_ready(True, "UpToDate", AGE_SECONDS - 2)
        Path(__file__).with_name(f"{STREAM}.json").write_text(watch.interrupt().stdout)


if __name__ == "__main__":
    names = [*EXAMPLES, STREAM]
    if unknown := sorted(set(sys.argv[1:]) - set(names)):
        sys.exit(f"no example is called {unknown[0]}; there are {', '.join(names)}")
    for name in sys.argv[1:] or names:
        regenerate_stream() if name == STREAM else regenerate(name)
