"""`record` while many objects are written as fast as the API server takes it. Run: python -m benchmarks.record"""

import argparse
import contextlib
import json
import subprocess
import sys
import time

from benchmarks.support import bench, in_bulk, print_run, print_target
from tests.support import manifests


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


def measure(run, objects, rounds):
    api, journal = run.plane.api, ("--journal", run.plane.folder / "journal.db")
    api.install_crd(manifests.crd("Bucket", "storage.test"))
    buckets = in_bulk(lambda number: create(api, number), range(objects))
    recorder = run.kubectl.start("ready", "record", "buckets", *journal)
    recorder.wait_for("Recording ")
    memory = []
    for expiry in range(rounds):
        started = time.monotonic()
        in_bulk(lambda bucket, expiry=expiry: renew(api, bucket, expiry), buckets)
        rate = 3 * objects / (time.monotonic() - started)
        memory.append(resident_mebibytes(recorder.process.pid))
        print(f"  round {expiry + 1}: {rate:.0f} writes/s, recorder at {memory[-1]:.1f} MiB")
    time.sleep(2)  # for the last writes to leave the server
    print(f"  {recorder.interrupt().stderr.splitlines()[-1]} Journal: {journal[1].stat().st_size / 2**20:.1f} MiB")
    for command in ("get", "history"):
        print_run(f"kubectl ready {command} buckets", run.run("ready", command, "buckets", *journal))
    items = json.loads(run.run("ready", "history", "buckets", *journal, "-o", "json").stdout)["items"]
    is_complete = sum(is_whole(item, rounds) for item in items) == objects
    print_target("every transition is there, each drop with its own write", is_complete)
    is_flat = print_target("memory grows by less than a tenth", max(memory) < 1.1 * memory[0])
    return print_target("under 100 MiB", max(memory) < 100) and is_flat and is_complete


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=5, help="how many times each object flaps")
    options = parser.parse_args()
    with bench(controllers=False) as run, contextlib.closing(run.kubectl):
        return 0 if measure(run, options.objects, options.rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
