import json
import subprocess

import pytest
import yaml

from tests.causes.scenes import NOW, ago, condition, custom, looping, make, pod, workload
from tests.support import manifests
from tests.support.waiting import eventually


@pytest.fixture
def get(cli):
    def run(*arguments, objects=None, exit_code=0):
        objects = objects or [pod(name="api", age=5), pod(looping(1), age=200), workload("Deployment", ready=1)]
        words = ("get", *arguments, "--from", "-", "--now", NOW.isoformat())
        return cli(*words, input=json.dumps({"kind": "List", "items": objects}), exit_code=exit_code)

    return run


def test_the_table(get):
    assert get("pods").stdout.splitlines() == [
        "NAME   STATE     READY   REASON             SINCE   AGE",
        "api    Ready     1/1     Running            20m     5m",
        "web    Failing   0/1     CrashLoopBackOff   20m     3h20m",
    ]


def test_several_kinds_are_named_with_their_kind(get):
    names = [line.split()[0] for line in get("--no-headers").stdout.splitlines()]
    assert names == ["pod/api", "pod/web", "deployment.apps/web"]


def test_wide_says_what_decided(get):
    heading, row = get("deploy", "-A", "-o", "wide").stdout.splitlines()
    assert heading.startswith("NAMESPACE")
    assert row[heading.index("DECIDED BY") :].startswith("status.")


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--not-ready"], ["web"]),
        (["--sort-by", "state"], ["web", "api"]),
        (["--sort-by", "AGE"], ["api", "web"]),
        (["--sort-by", ".metadata.creationTimestamp"], ["web", "api"]),
    ],
)
def test_filtering_and_sorting(get, flags, names):
    assert get("pods", "-o", "name", *flags).stdout.split() == [f"pod/{name}" for name in names]


def test_json_and_yaml_are_one_report(get):
    report = json.loads(get("pod/web", "-o", "json").stdout)
    assert yaml.safe_load(get("pod/web", "-o=yaml").stdout) == report
    assert (report["now"], report["nowFrom"], report["items"][0]["ageSeconds"]) == (ago(0), "flag", 12000)


def test_an_age_is_never_invalid(get):
    objects = [make("ConfigMap", "new", age=-5), make("ConfigMap", "undated", meta={"creationTimestamp": None})]
    done = get("--no-headers", objects=objects)
    assert [row.split("   ")[-1].strip() for row in done.stdout.splitlines()] == ["5m ahead", "<unknown>"]
    assert done.stderr == "warning: clock skew: the time given to --now is at least 5 minutes behind the API server's\n"


@pytest.mark.parametrize(("written", "blamed"), [(-5, "the time given to --now"), (1, "the clock of controller ctl")])
def test_a_future_status_is_the_writers_fault_only_if_the_server_dated_it_earlier(get, written, blamed):
    write = {"manager": "ctl", "time": ago(written), "subresource": "status", "fieldsV1": {"f:status": {}}}
    widget = custom("Widget", "w", condition("Ready", True, since=-5), meta={"managedFields": [write]})
    assert get(objects=[widget]).stderr.startswith(f"warning: clock skew: {blamed} is at least 5 minutes")


def test_nothing_found_is_said_on_stderr(get):
    done = get("pods", "-n", "shop", "-l", "app=none")
    assert (done.stdout, done.stderr) == ("", "No resources found in shop namespace.\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "xml"],
        ["--nope"],
        ["--sort-by", "colour"],
        ["--sort-by", ".no.field"],
        ["-l", "a b"],
        ["pod/a", "-l", "x"],
    ],
)
def test_bad_usage_is_one_line(get, arguments):
    done = get(*arguments, exit_code=2)
    assert (done.stdout, done.stderr[:7], done.stderr.count("\n")) == ("", "error: ", 1)


def test_a_closed_pipe_is_quiet(cli, tmp_path):
    many = tmp_path / "many.json"
    many.write_text("".join(json.dumps(make("ConfigMap", f"c{number}")) for number in range(5000)))
    words = cli.words("get", "--from", many, "--now", NOW.isoformat())
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=cli.environment()) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_closed_pipe_does_not_cost_the_saved_snapshot(cli, tmp_path):
    (tmp_path / "pod.json").write_text(json.dumps(pod(looping(1))))
    words = cli.words("explain", "--from", tmp_path / "pod.json", "--save", tmp_path / "saved.yaml")
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=cli.environment()) as process:
        process.stdout.close()
    assert "CrashLoopBackOff" in (tmp_path / "saved.yaml").read_text()


def test_watching_prints_each_change_and_ctrl_c_is_quiet(api, namespace, kubelet, ready):
    node = kubelet.add_node()["metadata"]["name"]
    web = api.create(manifests.pod("web", namespace, nodeName=node))
    watch = ready.start("get", "pods", "-w", "--no-headers")

    def states():
        return [line.split()[1] for line in watch.stdout.splitlines()]

    eventually(states)
    kubelet.run(web)
    api.patch(web, {"metadata": {"labels": {"changes": "no-row"}}})
    kubelet.crash_loop(web)
    api.delete(web, gracePeriodSeconds=0)
    eventually(lambda: "Missing" in states())
    assert [state for state in states() if state != "Terminating"] == ["Progressing", "Ready", "Failing", "Missing"]
    done = watch.interrupt()
    assert (done.returncode, done.stderr) == (130, "")


def test_watching_shows_a_change_that_time_alone_brings(api, namespace, make_crd, ready):
    group = make_crd()["spec"]["group"]
    widget = api.create(manifests.manifest(f"{group}/v1", "Widget", "w", namespace))
    watch = ready.start("get", f"widgets.{group}", "-w", "--no-headers")
    eventually(lambda: watch.stdout)
    unready = {"type": "Ready", "status": "False", "lastTransitionTime": manifests.timestamp(-296)}
    api.patch(widget, {"status": {"conditions": [unready]}}, subresource="status")
    eventually(lambda: "Failing" in watch.stdout)
    assert watch.interrupt().returncode == 130


def test_a_kind_that_cannot_be_watched_is_refused(ready):
    assert "cannot watch bindings" in ready("get", "bindings", "-w", exit_code=2).stderr
