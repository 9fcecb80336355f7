import contextlib
import json
import uuid

import pytest

from tests.incidents.stage import Stage, target
from tests.support.commands import Command


@pytest.fixture
def stage(cluster):
    with Stage(cluster, f"-{uuid.uuid4().hex[:5]}") as own:
        yield own


@pytest.fixture
def explain(stage, tmp_path):
    """Explains an object, or what some words name, through kubectl. The saved snapshot must give the same report."""

    def run(subject, exit_code=1, kubeconfig=None):
        words = ("explain", *(target(subject) if isinstance(subject, dict) else subject), "-o", "json")
        saved = tmp_path / f"{uuid.uuid4().hex}.yaml"
        environment = {"KUBECONFIG": kubeconfig or stage.plane.kubeconfig}
        with contextlib.closing(Command([stage.plane.binaries["kubectl"], "ready"], environment)) as ready:
            live = json.loads(ready(*words, "--save", saved, exit_code=exit_code).stdout)
            replayed = json.loads(ready(*words, "--from", saved, exit_code=exit_code).stdout)
        assert replayed == {**live, "nowFrom": "snapshot"}
        return Answer(live)

    return run


class Answer:
    """A report on one object."""

    def __init__(self, report):
        self.report, self.warnings = report, [warning["message"] for warning in report["warnings"]]
        assert "RuleFailed" not in [warning["code"] for warning in report["warnings"]]
        (item,) = report["items"]
        self.state, self.causes, self.notes = item["state"], item["causes"], item["notes"]
        self.codes = [cause["code"] for cause in self.causes]

    def root(self, code, *phrases, confidence="observed"):
        """Checks the first cause, and returns the kinds on its path."""
        assert self.codes[:1] == [code], self.causes
        cause = self.causes[0]
        assert [phrase for phrase in phrases if phrase not in cause["summary"]] == [], cause["summary"]
        assert "…" not in cause["summary"]
        assert cause["confidence"] == confidence
        return [step["kind"] for step in cause["path"]]
