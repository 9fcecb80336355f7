"""The flags that scripts use: --for as kubectl has it, Markdown, --save and -q."""

import json

from tests.support import manifests
from tests.support.manifests import condition


def test_jsonpath_is_read_as_kubectl_reads_it(ready, kubectl, api, widgets):
    widget = widgets.add("a", labels={"app.test/tier": "web"})
    api.patch_status(widget, {"phase": "Running", "count": 3, "on": True, "hosts": ["x", "y"], "blank": ""})
    goals = {
        "{.status.phase}=Running": 0,
        "{.status.phase}='Running'": 0,
        ".status.phase=Running": 0,
        "{.status.phase}=running": 1,
        "{.status.count}=3": 0,
        "{.status.on}=true": 0,
        '{.status.conditions[?(@.type=="Ready")].status}=True': 0,
        r"{.metadata.labels.app\.test/tier}=web": 0,
        "{.status.hosts}": 0,
        "{.status.blank}": 0,
        "{.status.absent}": 1,
        "{.status.hosts}=x": 2,
        "{.status.hosts[*]}=x": 2,
    }
    for goal, code in goals.items():
        arguments = ("wait", widgets.kind, "a", f"--for=jsonpath={goal}", "--timeout=0")
        kubectl(*arguments, exit_code=min(code, 1))  # kubectl has one exit code for errors and timeouts
        ready(*arguments, exit_code=code)


def test_several_goals_must_hold_together(ready, api, widgets):
    goals = ("--for=create", "--for=condition=Ready", "--for=jsonpath={.status.phase}=Done")
    waiting = ready.start("wait", widgets.kind, "a", *goals)
    waiting.wait_for("a is Missing")
    widget = widgets.add("a")
    waiting.wait_for("it has no {.status.phase}")
    api.patch_status(widget, {"phase": "Done", "conditions": [condition("Ready", False)]})
    waiting.wait_for("Ready is False")
    assert waiting.running
    widgets.set("a", True)
    done = waiting.finish()
    assert done.returncode == 0
    assert "is at Ready=True and {.status.phase}=Done after" in done.stdout


def test_jsonpath_shows_no_value_from_a_spec_and_refuses_a_secrets_data(ready, api, widgets, namespace):
    api.patch(widgets.add("a"), {"spec": {"word": "swordfish"}})
    done = ready("wait", widgets.kind, "--for=jsonpath={.spec.word}=x", "--timeout=0", exit_code=1)
    assert "swordfish" not in done.stdout + done.stderr
    api.create(manifests.manifest("v1", "Secret", "login", namespace, stringData={"token": "t"}))
    assert "never read" in ready("wait", "secret/login", "--for=jsonpath={.data.token}", exit_code=2).stderr


def test_a_failure_as_markdown_with_its_evidence_and_no_progress(ready, cli, api, widgets, tmp_path):
    status = {"conditions": [condition("Ready", False, "SyncFailed", "<img src=x> [click](here) failed")]}
    api.patch_status(widgets.add("a"), status)
    saved = tmp_path / "incident.yaml"
    done = ready("wait", widgets.kind, "a", "b", "--fail-fast", "-q", "-o", "markdown", "--save", saved, exit_code=1)
    assert done.stdout.startswith("## Failed after")
    assert r"\<img src=x\> \[click\](here)" in done.stdout
    assert [line for line in done.stderr.splitlines() if not line.startswith("Saved the evidence")] == []
    (item,) = json.loads(cli("explain", "--from", saved, "-o", "json").stdout)["items"]
    assert (item["object"]["name"], item["state"]) == ("a", "Failing")
    assert "[click](here) failed" in item["causes"][0]["summary"]


def test_a_success_saves_nothing(ready, widgets, tmp_path):
    widgets.add("a")
    done = ready("wait", widgets.kind, "-o", "markdown", "--save", tmp_path / "incident.yaml", exit_code=0)
    assert done.stdout.startswith("## Widget ")
    assert list(tmp_path.iterdir()) == []
