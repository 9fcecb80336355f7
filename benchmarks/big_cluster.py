"""`get` and `explain` on 10,000 pods in 100 Deployments, a fifth of them down for three reasons."""

import argparse
import json
import sys

from benchmarks import workloads
from benchmarks.support import bench, in_bulk, print_run, print_target
from benchmarks.workloads import FAULTS, NAMESPACE
from tests.support import manifests

DEPLOYMENTS = 100
_SCOPE = ("-n", NAMESPACE)


def fill(api, pods):
    api.create_namespace(NAMESPACE)
    # Admission taints a new node, and no controller is there to lift that.
    in_bulk(
        lambda number: api.patch(api.create(workloads.node(number)), {"spec": {"taints": []}}), range(workloads.NODES)
    )
    replicas, wanted = pods // DEPLOYMENTS, []
    for number in range(DEPLOYMENTS):
        fault = FAULTS[number % len(FAULTS)] if number < DEPLOYMENTS // 5 else None
        deployment = api.create(workloads.deployment(f"app-{number}", replicas, fault), "helm")
        replica_set = api.create(workloads.replica_set(deployment))
        api.patch_status(replica_set, workloads.workload_status(replicas, fault))
        api.patch_status(deployment, {**workloads.workload_status(replicas, fault), "updatedReplicas": replicas})
        wanted += [(workloads.pod(replica_set, index, fault), fault) for index in range(replicas)]
    in_bulk(lambda pair: _start(api, *pair), wanted)


def _start(api, pod, fault):
    pod = api.create(pod)
    api.patch_status(pod, workloads.pod_status(fault), "kubelet")
    if fault:
        about = {"kind": "Pod", **{key: pod["metadata"][key] for key in ("namespace", "name", "uid")}}
        reason, message = workloads.complaint(fault)
        fields = {"reason": reason, "message": message, "type": "Warning", "lastTimestamp": manifests.timestamp()}
        api.create(manifests.manifest("v1", "Event", about["name"], NAMESPACE, involvedObject=about, **fields))


def _requests(run, *arguments):
    before = len(run.plane.requests())
    result = run.run(*arguments)
    return result, run.plane.requests()[before:]


def measure(run, pods, runs):
    theirs = run.median("get", "pods", *_SCOPE, runs=runs)
    print_run("kubectl get pods", theirs)
    ours = run.median("ready", "get", "pods", *_SCOPE, runs=runs)
    print_run("kubectl ready get pods", ours, theirs)
    is_lean = ours.seconds <= 0.75 * theirs.seconds and ours.peak_mebibytes <= 120
    met = [print_target("every pod, in at most 0.75× and 120 MiB", is_lean and ours.stdout.count("\n") == pods + 1)]

    triage = run.median("ready", "explain", *_SCOPE, runs=runs, exit_code=1)
    print_run("kubectl ready explain", triage, theirs)
    report, requests = _requests(run, "ready", "explain", *_SCOPE, "-o", "json")
    groups = json.loads(report.stdout)["groups"]
    print(
        f"  {len(requests)} requests; causes: {[(group['cause']['code'], len(group['affected'])) for group in groups]}"
    )
    met.append(print_target("3 causes in at most 1.5×", len(groups) == 3 and triage.seconds <= 1.5 * theirs.seconds))

    importing = run._replace(kubectl=type(run.kubectl)([sys.executable])).median(
        "-c", "import kubernetes", runs=3 * runs
    )
    print_run('python -c "import kubernetes"', importing)
    one = run.median("ready", "explain", "deploy/app-0", *_SCOPE, runs=3 * runs, exit_code=1)
    print_run("kubectl ready explain deploy/app-0", one, importing)
    _, requests = _requests(run, "ready", "explain", "deploy/app-0", *_SCOPE)
    wide = [each["requestURI"] for each in requests if each["verb"] == "list" and "Selector=" not in each["requestURI"]]
    print(f"  {len(requests)} requests; lists with no selector: {wide or 'none'}")
    met.append(print_target("at most 1.6×, with no wide list", one.seconds <= 1.6 * importing.seconds and not wide))
    return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pods", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with bench(controllers=False) as run:
        fill(run.plane.api, options.pods)
        return 0 if measure(run, options.pods, options.runs) else 1


if __name__ == "__main__":
    sys.exit(main())
