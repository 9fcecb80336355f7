"""Triage of a namespace with one failing Deployment, with 300 CRDs installed and the cluster 80 ms away."""

import argparse
import statistics
import sys

from benchmarks import workloads
from benchmarks.support import bench, in_bulk, print_run, print_target
from benchmarks.workloads import NAMESPACE
from tests.support import manifests

_DELAY = 0.08
_LONG_DELAY = 0.5


def install(api, count):
    crds = [manifests.crd(f"Kind{number}", f"group{number // 10}.test") for number in range(count)]
    in_bulk(api.create, crds)
    in_bulk(api.install_crd, crds[-10:])
    # The server builds a kind's storage when it is first asked for it.
    in_bulk(lambda crd: api.list(f"{crd['spec']['group']}/v1", crd["spec"]["names"]["kind"], NAMESPACE), crds)


def _triage(run, relay):
    relay.reset()
    result = run.median("ready", "explain", runs=1, exit_code=1)
    if workloads.BAD_IMAGE not in result.stdout or result.stderr:
        raise RuntimeError(f"the answer is wrong or partial:\n{result.stdout}{result.stderr}")
    return result, relay.round_trips, relay.connections


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crds", type=int, default=300)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with bench(controllers=False) as run:
        workloads.fill(run.plane.api, [("web", 4, "image"), ("api", 16, None)], nodes=16)
        install(run.plane.api, options.crds)
        with run.far_away(_DELAY, NAMESPACE) as (far, relay):
            [theirs] = far.side_by_side((("get", "all"), 0), runs=options.runs)
            print_run("kubectl get all, which reads no custom resource", theirs)
            _triage(far, relay)
            results, trips, connections = zip(*(_triage(far, relay) for _ in range(options.runs)), strict=True)
            print_run("kubectl ready explain", statistics.median_low(results), theirs)
            trips = statistics.median_low(trips)
            print(f"    {trips} round trips in sequence, {statistics.median_low(connections)} connections")
            # Requests that wait for a core, and not for each other, also count as a sequence. A long delay hides them.
            relay.round_trip = _LONG_DELAY
            print(f"    {_triage(far, relay)[1]} round trips in sequence when each takes {_LONG_DELAY} s")
    return 0 if print_target("at most 12 round trips in sequence", trips <= 12) else 1


if __name__ == "__main__":
    sys.exit(main())
