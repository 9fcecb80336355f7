"""`--from` says what it did not judge, and never exits 0 on nothing."""

import json
import re

import pytest

from tests.snapshot.samples import as_json, as_list, pod, thing

EVENT = thing("Event", "e", involvedObject={"kind": "Pod", "name": "a"}, reason="BackOff", type="Warning")
EXPORTED = {key: value for key, value in EVENT.items() if key not in ("apiVersion", "kind")}
AUDITED = {"kind": "Event", "apiVersion": "audit.k8s.io/v1", "auditID": "1", "verb": "patch"}


@pytest.mark.parametrize(
    ("command", "documents", "message"),
    [
        ("explain", [as_list(EVENT)], "there are only events"),
        ("get", [EXPORTED, EXPORTED], "there are only events"),
        ("explain", [as_list()], "there are no objects"),
        ("explain", [AUDITED, AUDITED], "is an audit log.*kubectl ready history"),
        ("get", [{"logEvents": [{"message": json.dumps(AUDITED)}]}], "is an audit log"),
    ],
    ids=["events", "exported events", "empty list", "audit log", "wrapped audit log"],
)
def test_input_with_no_object_to_judge_is_refused(cli, command, documents, message):
    assert re.search(message, cli(command, "--from", "-", input=as_json(*documents), exit_code=2).stderr)


def test_events_can_still_be_asked_for(cli):
    assert "event/e" in cli("get", "events", "--from", "-", "-o", "name", input=as_json(EVENT), exit_code=0).stdout


def test_an_object_that_lost_its_kind_is_named_and_the_rest_is_answered(cli, tmp_path):
    (tmp_path / "a.json").write_text(as_json(pod("a")))
    (tmp_path / "b.json").write_text(as_json({"metadata": {"name": "b", "uid": "1"}, "status": {"phase": "Failed"}}))
    done = cli("get", "--from", tmp_path, "-o", "name", exit_code=2)
    assert done.stdout == "pod/a\n"
    assert re.search(r"b\.json, line 1: .* no kind; it was not judged", done.stderr)
