"""Plays the incident of docs/walkthrough.md on a throwaway control plane, and saves its snapshot and its journal.

From the project's root, with the test dependencies installed: python -m examples.walkthrough
"""

import base64
import contextlib
import json
import re
import tempfile
import time
from pathlib import Path

from tests.docs import shop
from tests.support import manifests
from tests.support.commands import Command
from tests.support.control_plane import ControlPlane, encoded
from tests.support.kubelet import Kubelet
from tests.support.tools import program

SNAPSHOT, JOURNAL = (Path(__file__).with_name(f"bad-upgrade.{suffix}") for suffix in ("yaml", "db"))
CALM_SECONDS, STARTING_SECONDS, OUTAGE_SECONDS = 60, 20, 110
GOOD_FOR_SECONDS = 3 * 24 * 3600


def environment(plane, home):
    """With a home of its own, no journal or rule file of the user's has a say."""
    config = plane.config({"token": plane.token}, "shop")
    config["current-context"] = config["contexts"][0]["name"] = "prod"
    (home / "kubeconfig").write_text(json.dumps(config))
    folders = {f"XDG_{folder}_HOME": home for folder in ("CONFIG", "DATA", "STATE", "CACHE")}
    return {"KUBECONFIG": home / "kubeconfig", "HOME": home, **folders}


def backdate(plane, namespace, seconds):
    """Makes every time in a namespace that old, since a revision must have stood for a while to count as good."""
    then = manifests.timestamp(-seconds)
    for entry in plane.etcd("kv/range", key=encoded("/registry/"), range_end=encoded("/registry0"))["kvs"]:
        if f"/{namespace}/".encode() in base64.b64decode(entry["key"]):
            stored = re.sub(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", then, base64.b64decode(entry["value"]).decode())
            plane.etcd("kv/put", key=entry["key"], value=encoded(stored))


def play(plane, kubelet, home):
    env = environment(plane, home)
    ready, helm = Command([plane.binaries["kubectl"], "ready"], env), Command([program("helm", "kubernetes-helm")], env)
    plane.api.create_namespace("shop")
    kubelet.add_node("node-1")
    kubelet.manage("shop", lambda pod: kubelet.run(pod, ready=shop.is_good(pod)))
    shop.write_chart(home / "chart", shop.GOOD)
    helm("install", "checkout", home / "chart", exit_code=0)
    ready("wait", "--release", "checkout", exit_code=0)
    backdate(plane, "shop", GOOD_FOR_SECONDS)
    with contextlib.closing(ready):
        recorder = ready.start("record")
        time.sleep(CALM_SECONDS)
        shop.write_chart(home / "chart", shop.BAD)
        helm("upgrade", "checkout", home / "chart", exit_code=0)
        time.sleep(STARTING_SECONDS)
        for pod in kubelet.pods("shop"):
            shop.crash(kubelet, pod)
        time.sleep(OUTAGE_SECONDS)
        print(ready("explain", "--save", SNAPSHOT, exit_code=1).stdout)
        helm("rollback", "checkout", "1", exit_code=0)
        print(ready("wait", "--release", "checkout", "--stable", "30s", exit_code=0).stdout)
        recorder.interrupt()
    JOURNAL.unlink(missing_ok=True)
    ready("journal", "export", JOURNAL, exit_code=0)


if __name__ == "__main__":
    with (
        ControlPlane(apiserver_flags=["--storage-media-type=application/json"]) as plane,
        contextlib.closing(Kubelet(plane.api)) as kubelet,
        tempfile.TemporaryDirectory() as home,
    ):
        play(plane, kubelet, Path(home))
