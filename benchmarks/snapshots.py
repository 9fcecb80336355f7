"""`--from` on what kubectl saves of 1,000 pods and of ten times as many."""

import json
import sys

import yaml

from benchmarks.big_cluster import fill
from benchmarks.support import bench, print_run, print_target
from benchmarks.workloads import NAMESPACE


def _copies(items, number):
    """Each copy is in a namespace of its own, with UIDs of its own."""
    text = json.dumps(items)
    copies = (
        text.replace(f'"{NAMESPACE}"', f'"n{each}"').replace('"uid": "', f'"uid": "{each}') for each in range(number)
    )
    return {"apiVersion": "v1", "kind": "List", "items": [item for copy in copies for item in json.loads(copy)]}


def main():
    with bench(controllers=False) as run:
        fill(run.plane.api, 1000)
        items = json.loads(run.run("get", "deploy,rs,pods,events", "-n", NAMESPACE, "-o", "json").stdout)["items"]
        writers = {"json": json.dumps, "yaml": lambda document: yaml.dump(document, Dumper=yaml.CSafeDumper)}
        met = []
        for form, write in writers.items():
            paths = [run.plane.folder / f"{number}.{form}" for number in (1, 10)]
            for path, number in zip(paths, (1, 10), strict=True):
                path.write_text(write(_copies(items, number)))
            for command, code in (("get", 0), ("explain", 1)):
                small, large = (run.median("ready", command, "--from", path, runs=3, exit_code=code) for path in paths)
                print_run(f"{command} --from, {form}, 1,000 pods", small)
                print_run(f"{command} --from, {form}, 10,000 pods", large, small)
                met.append(large.seconds <= 12 * small.seconds)
    return 0 if print_target("ten times the input in at most 12× the time", all(met)) else 1


if __name__ == "__main__":
    sys.exit(main())
