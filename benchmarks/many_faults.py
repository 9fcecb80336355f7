"""Triage of faults whose diagnosis compares many objects with many others, beside a tenth of the same."""

import argparse
import json
import sys
import tempfile
import uuid
import zlib
from pathlib import Path

from benchmarks import workloads
from benchmarks.support import bench_without_cluster, print_run, print_target
from benchmarks.workloads import NAMESPACE
from tests.support import manifests

_TARGET = 12


def _stored(obj):
    obj["metadata"] |= {"uid": str(uuid.uuid4()), "generation": 1, "creationTimestamp": manifests.timestamp(-3600)}
    return obj


def _workload(name, fault, number):
    """A Deployment, its ReplicaSet and its one pod, which runs on the node of that number."""
    status = {"status": workloads.workload_status(1, fault) | {"updatedReplicas": 1}}
    deployment = _stored(workloads.deployment(name, 1, fault) | status)
    replica_set = _stored(workloads.replica_set(deployment) | status)
    pod = _stored(workloads.pod(replica_set, 0, fault) | {"status": workloads.pod_status(fault)})
    if not fault:
        pod["spec"]["nodeName"] = f"node-{number}"
    return [deployment, replica_set, pod]


def unschedulable(tenths):
    """Each asks for another amount of CPU, so that no diagnosis serves twice. Every node runs a pod."""
    nodes = 500 * tenths
    for number in range(nodes):
        yield _stored(workloads.node(number))
        yield from _workload(f"app-{number}", None, number)
    for number in range(2 * tenths):
        *owners, pod = _workload(f"big-{number}", "cpu", number)
        pod["spec"]["containers"][0]["resources"]["requests"]["cpu"] = str(64 + number)
        pod["status"]["conditions"][0]["message"] = f"0/{nodes} nodes are available: {nodes} Insufficient cpu."
        yield from (*owners, pod)


def dead_selectors(tenths):
    """Each Service misspells the label of its own workload."""
    yield _stored(workloads.node(0))
    for number in range(200 * tenths):
        name = f"app-{zlib.crc32(str(number).encode()):08x}"
        spec = {"selector": {"app": f"{name}x"}, "ports": [{"port": 80, "targetPort": 8080}], "clusterIP": "10.0.0.1"}
        yield _stored(manifests.manifest("v1", "Service", name, NAMESPACE, spec=spec))
        labels = {"kubernetes.io/service-name": name}
        yield _stored(manifests.manifest("discovery.k8s.io/v1", "EndpointSlice", name, NAMESPACE, labels))
        yield from _workload(name, None, 0)


_CASES = (
    ("20 unschedulable workloads on 5,000 nodes", unschedulable, "Deployment", 2),
    ("2,000 Services with dead selectors", dead_selectors, "Service", 200),
)


def _triage(run, objects, kind, faulty, runs):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cluster.json")
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": list(objects)}))
        result = run.median("explain", "--from", path, "-o", "json", runs=runs, exit_code=1)
    groups = json.loads(result.stdout)["groups"]
    explained = {each["name"] for group in groups for each in group["affected"] if each["kind"] == kind}
    if len(explained) != faulty:
        raise RuntimeError(f"{len(explained)} objects of kind {kind} got a cause, and not {faulty}")
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    met = []
    with bench_without_cluster() as run:
        for title, make, kind, faulty in _CASES:
            print(title)
            tenth = _triage(run, make(1), kind, faulty, options.runs)
            print_run("a tenth of it", tenth)
            whole = _triage(run, make(10), kind, 10 * faulty, options.runs)
            print_run("all of it", whole, tenth)
            met.append(print_target(f"at most {_TARGET}×", whole.seconds <= _TARGET * tenth.seconds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
