"""`kubectl get -w -o json | kubectl ready COMMAND --from - -w` answers while the pipe is still open."""

import json
import subprocess

import pytest

from tests.causes.scenes import NOW, looping, pod


@pytest.mark.parametrize(
    ("command", "healthy", "broken", "exit_code"),
    [("get", "Ready", "CrashLoopBackOff", 0), ("explain", "is Ready", "exit code 1", 1)],
)
def test_each_change_is_printed_as_it_is_read(cli, command, healthy, broken, exit_code):
    watch = cli.start(command, "pod/web", "--from", "-", "-w", "--now", NOW.isoformat(), stdin=subprocess.PIPE)
    with watch.process.stdin as pipe:
        for obj, expected in ((pod(), healthy), (pod(looping(1)), broken), (pod(looping(1)), broken)):
            pipe.write(json.dumps(obj).encode() + b"\n")
            pipe.flush()
            watch.wait_for(expected)
    done = watch.finish()
    assert done.returncode == exit_code
    assert done.stdout.count("Failing") == 1
