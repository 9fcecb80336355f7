import json

from tests.causes.scenes import deployed, event, looping, pod
from tests.support.manifests import deployment


def saved(tmp_path, objects):
    path = tmp_path / "dump.json"
    path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    return path


def test_nothing_judged_is_no_success(cli, tmp_path):
    done = cli("explain", "--from", saved(tmp_path, [event(pod(), "BackOff", "again")]), exit_code=2)
    assert "Nothing is wrong" not in done.stdout


def test_the_command_of_a_triage_runs_as_printed(cli, tmp_path):
    saved(tmp_path, [obj for name in "abcde" for obj in deployed(looping(1), name)])
    lines = cli("explain", "--from", "dump.json", cwd=tmp_path, exit_code=1).stdout.splitlines()
    words = next(line for line in lines if "kubectl ready" in line).partition("kubectl ready ")[2].split()
    assert cli(*words, cwd=tmp_path, exit_code=1).stdout.startswith("Deployment shop/a is Failing")


def test_an_excluded_namespace_is_dropped(cli, tmp_path):
    path = saved(tmp_path, [pod(looping(1)), pod(meta={"namespace": "quiet"}, name="fine")])
    assert "Nothing is wrong" in cli("explain", "--from", path, "--exclude-namespace", "sh*", exit_code=0).stdout


def test_a_watch_of_a_file_ends_after_its_answer(cli, tmp_path):
    done = cli("explain", "pod/web", "-w", "-o", "markdown", "--from", saved(tmp_path, [pod(looping(1))]), exit_code=1)
    assert done.stdout.startswith("## Pod shop/web is Failing")


def test_a_watch_prints_again_when_the_cause_changes(api, namespace, kubelet, ready):
    kubelet.add_node()
    api.create(deployment("web", namespace))
    (first,) = kubelet.pods(namespace)
    kubelet.crash_loop(first)
    watch = ready.start("explain", "deployment/web", "-w")
    watch.wait_for("exit code 1")
    kubelet.crash_loop(first, 137, "OOMKilled")
    watch.wait_for("OOM-killed")
    kubelet.run(first)
    watch.wait_for("is Ready")
    assert watch.stdout.count("OOM-killed") == 1
