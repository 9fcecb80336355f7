"""`wait` beside `kubectl wait` on Ready and flapping objects, and with many CRDs. Run: python -m benchmarks.wait"""

import argparse
import itertools
import json
import random
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import yaml

from benchmarks.relay import Relay
from benchmarks.support import bench, in_bulk, print_run, print_target
from tests.support import manifests

GROUP = "storage.cnrm.cloud.google.com"
KUBECTL_WAIT = ("wait", "--for=condition=Ready")
MOST_LAG = 2.0
RENEWALS_PER_SECOND = 10
RENEWING = 20
MOST_CONNECTIONS = 40


def set_ready(api, bucket, status):
    condition = manifests.condition("Ready", status, "UpToDate" if status else "Updating")
    api.patch_status(bucket, {"observedGeneration": 1, "conditions": [condition]}, "cnrm-controller-manager")


class Renewals:
    """Keeps RENEWING objects not Ready at every moment: one drops before another recovers."""

    def __init__(self, api, buckets):
        self._api, self._stop = api, threading.Event()
        self._turns = itertools.cycle(random.Random(0).sample(buckets, len(buckets)))
        self._down = deque(itertools.islice(self._turns, RENEWING))
        self._thread = threading.Thread(target=self._renew)

    def __enter__(self):
        in_bulk(lambda bucket: set_ready(self._api, bucket, False), self._down)
        self._thread.start()

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()
        in_bulk(lambda bucket: set_ready(self._api, bucket, True), self._down)

    def _renew(self):
        while not self._stop.wait(1 / RENEWALS_PER_SECOND):
            self._down.append(next(self._turns))
            set_ready(self._api, self._down[-1], False)
            set_ready(self._api, self._down.popleft(), True)


def all_ready(run, folder, options):
    print(f"{options.objects:,} objects, all Ready")
    theirs = run.median(*KUBECTL_WAIT, "storagebuckets", "--all", "--timeout=1h", runs=1)
    print_run("kubectl wait --all", theirs)
    by_kind = run.median("ready", "wait", "storagebuckets", runs=options.runs)
    print_run("kubectl ready wait storagebuckets", by_kind, theirs)
    by_file = run.median("ready", "wait", "-f", folder, runs=options.runs)
    print_run("kubectl ready wait -f", by_file, theirs)
    return print_target("no slower than kubectl wait", max(by_kind.seconds, by_file.seconds) <= theirs.seconds)


def lag(run, folder, straggler, delay):
    """The straggler is the last to be Ready. The lag counts from before that write is sent."""
    set_ready(run.plane.api, straggler, False)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(run.run, "ready", "wait", "-f", folder, "--tolerate-flaps", "-o", "json")
        time.sleep(delay)
        if waiting.done():
            raise RuntimeError(f"the wait ended before the last object was Ready:\n{waiting.result().stderr}")
        released = time.time()
        set_ready(run.plane.api, straggler, True)
        result = waiting.result()
    tolerated = len(json.loads(result.stdout)["wait"]["tolerated"])
    print_run(f"--tolerate-flaps: {result.ended - released:.2f} s after the last, {tolerated} let through", result)
    return result.ended - released if result.exit_code == 0 else float("inf")


def flapping(run, folder, buckets, options):
    print(f"{options.objects:,} objects, {RENEWING} flapping at any moment, the last Ready after {options.delay:g} s")
    timeout = f"--timeout={options.timeout}s"
    with Renewals(run.plane.api, buckets[1:]):
        lags = [lag(run, folder, buckets[0], options.delay) for _ in range(options.runs)]
        print_run(f"kubectl ready wait -f {timeout}", run.run("ready", "wait", "-f", folder, timeout))
        print_run(f"kubectl wait --all {timeout}", run.run(*KUBECTL_WAIT, "storagebuckets", "--all", timeout))
    return print_target(f"within {MOST_LAG:g} s of the last (worst {max(lags):.2f} s)", max(lags) <= MOST_LAG)


def connections(run, relay, label, straggler=None, delay=0):
    """With a straggler, the wait lasts until that is made Ready."""
    kubeconfig = run.plane.write_kubeconfig({"token": run.plane.token}, "default", server=relay.url)
    relay.reset()
    if straggler:
        set_ready(run.plane.api, straggler, False)
        threading.Timer(delay, set_ready, (run.plane.api, straggler, True)).start()
    result = run.run("ready", "wait", "--kubeconfig", kubeconfig)
    print_run(f"{label}: {relay.connections} connections", result)
    return relay.connections if result.exit_code == 0 and result.seconds > delay - 1 else float("inf")


def many_kinds(options):
    with bench(controllers=False) as run, Relay(run.plane.port, round_trip=0.08) as relay:
        print(f"wait with no target, {options.crds} CRDs, 80 ms round trip")
        api, kinds = run.plane.api, [f"Part{number}" for number in range(options.crds)]
        in_bulk(lambda kind: api.install_crd(manifests.crd(kind, f"{kind.lower()}.bench.test")), kinds)
        parts = [manifests.manifest(f"{kind.lower()}.bench.test/v1", kind, "a", "default", spec={}) for kind in kinds]
        in_bulk(lambda part: api.list(part["apiVersion"], part["kind"]), parts)  # a kind is set up on first use
        set_ready(api, api.create(parts[0]), True)
        counts = [connections(run, relay, "one object, Ready")]
        counts.append(connections(run, relay, f"one object, Ready after {options.delay:g} s", parts[0], options.delay))
        in_bulk(lambda part: set_ready(api, api.create(part), True), parts[1:])
        counts.append(connections(run, relay, "and an object of every kind", parts[0], options.delay))
    return print_target(f"at most {MOST_CONNECTIONS} connections", max(counts) <= MOST_CONNECTIONS)


def many_objects(options):
    with bench(controllers=False) as run:
        api = run.plane.api
        api.install_crd(manifests.crd("StorageBucket", GROUP))
        buckets = [
            manifests.manifest(f"{GROUP}/v1", "StorageBucket", f"bucket-{number:04}", "default", spec={"size": 1})
            for number in range(options.objects)
        ]
        in_bulk(lambda bucket: set_ready(api, api.create(bucket), True), buckets)
        folder = run.plane.folder / "manifests"
        folder.mkdir()
        (folder / "buckets.yaml").write_text(yaml.safe_dump_all(buckets))
        return [flapping(run, folder, buckets, options), all_ready(run, folder, options)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=5, help="of ours; kubectl wait, which takes minutes, runs once")
    parser.add_argument("--delay", type=float, default=10, help="seconds until the last object is Ready")
    parser.add_argument("--timeout", type=int, default=30, help="seconds for the waits that mind flaps")
    parser.add_argument("--crds", type=int, default=300)
    parser.add_argument("--only", choices=("objects", "crds"), help="run one half")
    options = parser.parse_args()
    results = many_objects(options) if options.only != "crds" else []
    results += [many_kinds(options)] if options.only != "objects" else []
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
