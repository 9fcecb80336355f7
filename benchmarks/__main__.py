"""Runs every benchmark, or those named: python -m benchmarks [big_cluster snapshots record wait]."""

import subprocess
import sys

NAMES = ("big_cluster", "snapshots", "record", "wait")


def main():
    unknown = set(sys.argv[1:]) - set(NAMES)
    if unknown:
        sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(NAMES)}")
    missed = False
    for name in sys.argv[1:] or NAMES:
        print(f"\n== {name}", flush=True)
        missed |= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode != 0
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
