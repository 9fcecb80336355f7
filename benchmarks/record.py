"""`record` while many objects are written as fast as the API server takes it. Run: python -m benchmarks.record"""

import argparse
import contextlib
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support import manifests
from tests.support.commands import Command
from tests.support.control_plane import ControlPlane

WRITERS = 12


def resident_mebibytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def set_ready(api, bucket, status):
    condition = manifests.condition("Ready", status, "UpToDate" if status else "Updating")
    api.patch_status(bucket, {"conditions": [condition]}, "bucket-controller")


def create(api, number):
    bucket = api.create(manifests.manifest("storage.test/v1", "Bucket", f"b{number:04}", "default", spec={"size": 1}))
    set_ready(api, bucket, True)
    return bucket


def renew(api, bucket, expiry):
    api.patch(bucket, {"metadata": {"labels": {"lease-expiration": str(expiry)}}}, "bucket-controller")
    set_ready(api, bucket, False)
    set_ready(api, bucket, True)


def is_whole(item, rounds):
    """Every drop and recovery is there, and each drop has its own write."""
    recorded = [each for each in item["transitions"] if each["source"] == "recorded"]
    found = [(each["to"], [change["new"] for change in each["changes"]]) for each in recorded]
    return found == [step for expiry in range(rounds) for step in (("False", [str(expiry)]), ("True", []))]


def timed(label, run):
    started = time.monotonic()
    done = run()
    print(f"{label}: {time.monotonic() - started:.1f}s")
    return done


def measure(plane, ready, objects, rounds):
    journal = ("--journal", plane.folder / "journal.db")
    plane.api.install_crd(manifests.crd("Bucket", "storage.test"))
    with ThreadPoolExecutor(WRITERS) as pool:
        buckets = list(pool.map(lambda number: create(plane.api, number), range(objects)))
        recorder = ready.start("record", "buckets", *journal)
        recorder.wait_for("Recording ")
        print(f"listed: recorder at {resident_mebibytes(recorder.process.pid):.1f} MiB")
        for expiry in range(rounds):
            started = time.monotonic()
            list(pool.map(lambda bucket, expiry=expiry: renew(plane.api, bucket, expiry), buckets))
            rate, memory = 3 * objects / (time.monotonic() - started), resident_mebibytes(recorder.process.pid)
            print(f"round {expiry + 1}: {rate:.0f} writes/s, recorder at {memory:.1f} MiB")
    time.sleep(2)  # for the last writes to leave the server
    print(recorder.interrupt().stderr.splitlines()[-1], f"Journal: {journal[1].stat().st_size / 2**20:.1f} MiB")
    timed("get", lambda: ready("get", "buckets", *journal, exit_code=0))
    print(timed("history", lambda: ready("history", "buckets", *journal, exit_code=0)).stdout)
    items = json.loads(ready("history", "buckets", *journal, "-o", "json", exit_code=0).stdout)["items"]
    whole = sum(is_whole(item, rounds) for item in items)
    print(f"{whole} of {objects} objects have every transition, each with its own write")
    return whole == objects


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=5, help="how many times each object flaps")
    options = parser.parse_args()
    with ControlPlane(controllers=False) as plane:
        ready = Command([sys.executable, "-m", "kubectl_ready"], {"KUBECONFIG": plane.kubeconfig})
        with contextlib.closing(ready):
            return 0 if measure(plane, ready, options.objects, options.rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
