"""`history` on a large audit log, filtered to one namespace. Run: python -m benchmarks.audit_log"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.support import bench_without_cluster, print_run, print_target
from tests.history.audit_logs import AuditLog, lines

_PODS = 10
_MARK = "NAMESPACE"


def rollout(number, is_bad):
    """The entries of one Deployment's life: ten pods with 40 variables each are created, replaced and deleted."""
    log, name, start = AuditLog(), f"web{number}", 1000 * number
    env = [{"name": f"SETTING_{each}", "value": f"value-{each}-{number}"} for each in range(40)]
    log.pod_spec = {"container": {"env": env}}
    log.deployment(start, name, _PODS, **log.pod_spec)
    log.set_image(start + 100, name, "app:2")
    for each in range(_PODS):
        pod = log.pod(start + 101, name, "bbb", each)
        (log.crash if is_bad else log.ready)(start + 110, pod)
        log.delete(start + 400, "Pod", pod if is_bad else f"{name}-aaa-{each}")
    return lines(log.entries).replace('"shop"', f'"{_MARK}"')


def write_log(path, size, namespaces):
    """Returns how many of each namespace's rollouts were bad."""
    count = 0
    with path.open("w") as log:
        while log.tell() < size:
            text = rollout(count, is_bad=count % 10 == 0)
            log.writelines(text.replace(_MARK, f"team-{each}") for each in range(namespaces))
            count += 1
    return len(range(0, count, 10))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mebibytes", type=int, default=2048)
    parser.add_argument("--namespaces", type=int, default=20, help="how many have an equal share of the log")
    options = parser.parse_args()
    with bench_without_cluster() as bench, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "audit.log")
        bad = write_log(path, options.mebibytes << 20, options.namespaces)
        print(f"  {path.stat().st_size / 2**30:.2f} GiB in {options.namespaces} namespaces")
        runs = [bench.run("history", "-n", "team-0", "--from", path, *output) for output in ((), ("-o", "json"))]
    for label, run in zip(("history -n team-0", "history -n team-0 -o json"), runs, strict=True):
        print_run(label, run)
    report = json.loads(runs[1].stdout)
    print(f"  {len(report['items']):,} objects")
    is_right = [each["durationSeconds"] for each in report["incidents"]] == [290] * bad
    print_target(f"all {bad} bad rollouts are told, and nothing else", is_right)
    is_small = print_target("under 300 MiB", max(run.peak_mebibytes for run in runs) < 300)
    return int(not (is_right and is_small))


if __name__ == "__main__":
    sys.exit(main())
