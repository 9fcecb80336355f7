"""The flags that narrow `history`, as they are typed."""

import re
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("flags", "has_incident"),
    [
        (["--since-time", "2026-03-12T06:50:00Z", "--until", "2026-03-12T07:05:00Z"], True),
        (["--until", "2026-03-12T06:50:00Z"], False),
        (["--condition", "Available"], False),
    ],
)
def test_a_time_or_a_condition_narrows_the_story(cli, flags, has_incident):
    done = cli("history", "-n", "shop", "--from", EXAMPLES / "bad-rollout-audit.jsonl", *flags, exit_code=0)
    assert ("Incident 1" in done.stdout) == has_incident
    assert "Deployment" in done.stdout


def test_timestamps_take_the_place_of_ages(cli):
    words = ("history", "bucket/logs", "--from", EXAMPLES / "lease-label-flaps.json")
    a_time = re.compile(r"^ +\S+T\d\d:\d\d:\d\dZ +Ready", re.MULTILINE)
    assert not a_time.search(cli(*words, exit_code=0).stdout)
    assert a_time.search(cli(*words, "--timestamps", exit_code=0).stdout)
