"""`kubectl ready wait` on custom resources, through real kubectl."""

import json
import sys
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from tests.support import manifests
from tests.support.waiting import eventually
from tests.waiting.widgets import Widgets, documents, names, outcome


def test_it_logs_each_change_and_ends_when_all_are_ready_at_their_generation(ready, api, widgets, namespace):
    api.patch(widgets.add("edited"), {"spec": {"size": 2}})
    waiting = ready.start("wait", widgets.kind, "edited", "late")
    waiting.wait_for("edited is Progressing (NotObserved)")
    waiting.wait_for("late is Missing")
    widgets.add("late")
    waiting.wait_for(f"1/2 Ready] Widget {namespace}/late is Ready")
    widgets.set("edited", True, observed=2)
    done = waiting.finish()
    assert done.returncode == 0
    assert done.stdout.startswith("All 2 objects are Ready after ")
    assert "\x1b" not in done.stderr


def test_one_watch_for_each_kind_and_namespace_and_no_polling(ready, cluster, api, widgets, namespace, tmp_path):
    other = api.create_namespace(f"{namespace}-other")
    places = [(f"w{number}", (namespace, other)[number % 2]) for number in range(2000)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda place: api.create(widgets.manifest(place[0], namespace=place[1])), places[1:]))
    settings = [manifests.manifest("v1", "ConfigMap", name, namespace) for name in "ab"]
    (tmp_path / "widgets.yaml").write_text(documents(*(widgets.manifest(name, None, ns) for name, ns in places)))
    (tmp_path / "settings.yaml").write_text(documents(*map(api.create, settings)))
    before = len(cluster.requests())

    def requests():
        about = [each for each in cluster.requests()[before:] if "objectRef" in each]
        return Counter((each["verb"], each["objectRef"]["resource"], each["objectRef"]["namespace"]) for each in about)

    waiting = ready.start("wait", "-f", tmp_path, "--for=create")
    waiting.wait_for("2,001/2,002 present")
    eventually(lambda: sum(verb == "watch" for verb, *_ in requests()) == 3)
    time.sleep(2)  # so that the first lists are too old to stand for the fresh read before a success
    widgets.add("w0")
    assert waiting.finish().returncode == 0
    assert requests() == {
        ("list", "widgets", namespace): 4,  # two pages, at the start and at the end
        ("list", "widgets", other): 4,
        ("list", "configmaps", namespace): 2,
        ("watch", "widgets", namespace): 1,
        ("watch", "widgets", other): 1,
        ("watch", "configmaps", namespace): 1,
    }
    api.delete(manifests.manifest("v1", "Namespace", other))


def test_timeout_zero_checks_once_and_prints_the_report(ready, widgets):
    widgets.add("up")
    widgets.add("down", ready=False)
    wanted = documents(*map(widgets.manifest, ["up", "down", "gone", "gone-too"]))
    report = yaml.safe_load(ready("wait", "-f", "-", "--timeout=0", "-o", "yaml", input=wanted, exit_code=1).stdout)
    states = {item["object"]["name"]: item["state"] for item in report["items"]}
    assert states == {"up": "Ready", "down": "Progressing", "gone": "Missing", "gone-too": "Missing"}
    assert sorted(names(group["affected"]) for group in report["groups"]) == [["down"], ["gone", "gone-too"]]
    assert [report["wait"][key] for key in ("met", "ending", "counted", "total")] == [False, "Timeout", 1, 4]
    assert "/up is Ready after" in ready("wait", f"{widgets.kind}/up", "--timeout", "0", exit_code=0).stdout


def test_objects_that_say_the_same_are_one_cause_and_are_listed_once(ready, cluster, widgets):
    for name in "abc":
        widgets.add(name, ready=False)
    widgets.set("c", False, "ReconcileFailed")
    before = len(cluster.requests())
    report = json.loads(ready("wait", widgets.kind, "--timeout=0", "-o", "json", exit_code=1).stdout)
    assert [names(group["affected"]) for group in report["groups"]] == [["c"], ["a", "b"]]
    own = [each for each in cluster.requests()[before:] if widgets.kind.partition(".")[2] in each["requestURI"]]
    assert [each["verb"] for each in own].count("list") == 1


def test_a_quick_wait_does_not_load_the_causes(cli, widgets, kubeconfig):
    widgets.add("up")
    environment = {"KUBECONFIG": kubeconfig, "PYTHONPROFILEIMPORTTIME": 1}
    imports = cli("wait", widgets.kind, "--all", env=environment, exit_code=0).stderr
    assert "kubectl_ready.waiting.gate" in imports
    assert "kubectl_ready.causes" not in imports


def test_an_empty_match_is_never_a_success(ready, namespace):
    done = ready("wait", "pods", "-l", "app=web", "--timeout=1s", exit_code=1)
    assert f"No pods match app=web in namespace {namespace}." in done.stdout


def test_a_mistyped_name_is_offered_the_nearest(ready, api, namespace):
    api.create(manifests.manifest("v1", "ConfigMap", "settings", namespace))
    assert 'did you mean "settings"' in ready("wait", "cm/setings", "--timeout=0", exit_code=1).stdout


def test_a_mistyped_kind_is_named_early_and_ctrl_c_is_quiet(ready):
    waiting = ready.start("wait", "deploymnets/web")
    waiting.wait_for('a kind that does not exist: there is no resource type "deploymnets"; did you mean "deployments')
    done = waiting.interrupt()
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (130, "", 1)


def test_it_waits_for_a_kind_even_one_that_is_removed_and_comes_back(ready, api, make_crd, namespace):
    group = f"g{uuid.uuid4().hex[:8]}.test"
    waiting = ready.start("wait", f"widgets.{group}/a")
    waiting.wait_for("Waiting for a kind that does not exist")
    crd = make_crd(group=group)
    api.create(Widgets(api, crd, namespace).manifest("a"))
    waiting.wait_for("/a is Progressing (NoStatus)")
    api.delete(crd)
    eventually(lambda: waiting.stderr.count("Waiting for a kind that does not exist") > 1)
    Widgets(api, make_crd(group=group), namespace).add("a")
    assert waiting.finish().returncode == 0


def test_a_custom_resource_can_be_applied_right_after_waiting_for_its_crd(ready, kubectl, api, namespace, tmp_path):
    crd = manifests.crd("Gadget", f"g{uuid.uuid4().hex[:8]}.test")
    (tmp_path / "crd.yaml").write_text(documents(crd))
    waiting = ready.start("wait", "-f", tmp_path / "crd.yaml")
    waiting.wait_for("is Missing")  # so that its discovery is from before the CRD
    kubectl("apply", "-f", tmp_path / "crd.yaml", exit_code=0)
    assert waiting.finish().returncode == 0
    kubectl("apply", "-f", "-", input=documents(Widgets(api, crd, namespace).manifest("a")), exit_code=0)
    api.delete(crd)


def test_an_established_crd_that_serves_nothing_is_not_ready(ready, kubectl, api):
    crd = manifests.crd("Gadget", f"g{uuid.uuid4().hex[:8]}.test")
    crd["spec"]["versions"][0]["served"] = False
    target = f"crd/{api.create(crd)['metadata']['name']}"
    eventually(lambda: kubectl("wait", "--for=condition=Established", target).returncode == 0)
    assert "none of its versions is served" in ready("wait", target, "--timeout=0", exit_code=1).stdout
    waiting = ready.start("wait", target)
    waiting.wait_for("none of its versions is served")
    crd["spec"]["versions"][0]["served"] = True
    api.patch(crd, {"spec": crd["spec"]})
    assert waiting.finish().returncode == 0
    api.delete(crd)


def test_conditions_are_read_as_kubectl_reads_them(ready, kubectl, api, widgets):
    widgets.add("down", ready=False)
    api.patch(widgets.add("edited"), {"spec": {"size": 2}})
    for name, goal, code in [("down", "ready=false", 0), ("down", "Ready", 1), ("edited", "Ready", 1)]:
        arguments = ("wait", widgets.kind, name, f"--for=condition={goal}", "--timeout=0")
        kubectl(*arguments, exit_code=code)
        done = ready(*arguments, exit_code=code)
    assert "Ready describes generation 1, and the object is at 2" in done.stdout


def test_deletion_is_of_what_matched_at_the_start(ready, api, widgets):
    first, second = (widgets.add(name, labels={"app": "web"}) for name in ("first", "second"))
    waiting = ready.start("wait", widgets.kind, "-l", "app=web", "--for=delete", "-o", "json")
    waiting.wait_for("0/2 deleted")
    api.patch(second, {"metadata": {"labels": {"app": "other"}}})
    api.delete(first)
    widgets.add("first", labels={"app": "web"})
    waiting.wait_for("1/2 deleted")
    assert waiting.running
    api.delete(second)
    assert outcome(waiting.finish(), 0)["counted"] == 2


def test_what_is_already_absent_is_deleted_but_a_mistyped_kind_is_not(ready):
    ready("wait", "--for=delete", "pod/none", exit_code=0)
    ready("wait", "--for=delete", "pods", "-l", "app=none", exit_code=0)
    ready("wait", "--for=delete", "-f-", input=documents(manifests.manifest("no.test/v1", "No", "a")), exit_code=0)
    obsolete = documents(manifests.manifest("policy/v1beta1", "PodSecurityPolicy", "web"))
    assert "there is no kind" in ready("wait", "--for=delete", "-f-", input=obsolete, exit_code=2).stderr
    assert 'did you mean "pods"' in ready("wait", "--for=delete", "podds/web", exit_code=2).stderr


def test_a_stuck_deletion_is_explained(ready, api, widgets):
    held = api.patch(widgets.add("held"), {"metadata": {"finalizers": ["shop.test/cleanup"]}})
    api.delete(held)
    done = ready("wait", widgets.kind, "held", "--for=delete", "--timeout=0", exit_code=1)
    api.patch(held, {"metadata": {"finalizers": None}})
    assert "waits for finalizer shop.test/cleanup" in done.stdout


def test_a_drop_starts_the_stable_period_again(ready, widgets):
    widgets.add("a")
    waiting = ready.start("wait", widgets.kind, "--stable=4s", "-o", "json")
    waiting.wait_for("That must last for 4s.")
    widgets.set("a", False)
    waiting.wait_for("a is Progressing")
    widgets.set("a", True)
    result = outcome(waiting.finish(), 0)
    assert result["drops"] == 1
    assert result["waitedSeconds"] > result["steadySeconds"] >= 4
    assert waiting.stderr.count("That must last") == 2


def test_flaps_are_let_through_when_asked_and_otherwise_the_flag_is_suggested(ready, widgets):
    widgets.add("a")
    widgets.add("b", ready=False)
    tolerant = ready.start("wait", widgets.kind, "--tolerate-flaps")
    strict = ready.start("wait", widgets.kind, "--timeout=10s")
    for waiting in (tolerant, strict):
        waiting.wait_for("1/2 Ready")
    widgets.set("a", False, "ReconcileFailed")
    widgets.set("b", True)
    tolerant.wait_for("b is Ready")
    assert tolerant.running
    widgets.set("a", False)
    done = tolerant.finish()
    assert done.returncode == 0
    assert "--tolerate-flaps let 1 through: Widget" in done.stdout
    done = strict.finish()
    assert done.returncode == 1
    assert "Hint: --tolerate-flaps would let it through" in done.stdout


def test_a_lease_renewal_is_let_through_without_being_seen_ready(ready, api, kubelet, make_crd, namespace):
    topics = Widgets(api, make_crd("Topic", f"g{uuid.uuid4().hex[:8]}.cnrm.cloud.google.com"), namespace)
    for name, period in [("renewing", 27 * 60), ("drifting", 5 * 60)]:
        topics.add(name)
        topic = topics.set(name, False, "Updating")
        policy = {"cnrm.cloud.google.com/management-conflict-prevention-policy": "resource"}
        api.patch(topic, {"metadata": {"annotations": policy}})
        api.patch(topic, {"metadata": {"managedFields": [{}]}})  # they would show that it is seconds old
        for reason, count, last in [("Updating", 5, 0), ("UpToDate", 4, period)]:
            times = {"firstTimestamp": manifests.timestamp(-4 * period), "lastTimestamp": manifests.timestamp(-last)}
            kubelet.post_event(topic, reason, reason, "Normal", count, component="topic-controller", **times)
    result = outcome(ready("wait", topics.kind, "--tolerate-flaps", "--timeout=0", "-o", "json"), 1)
    assert (names(result["tolerated"]), names(result["awaited"])) == (["renewing"], ["drifting"])
    assert names(outcome(ready("wait", topics.kind, "--timeout=0", "-o", "json"), 1)["flapping"]) == ["renewing"]


def test_a_flap_that_the_journal_shows_to_be_benign_is_let_through(ready, api, widgets):
    widget = widgets.add("leased")
    recorder = ready.start("record", widgets.kind)
    recorder.wait_for("Recording ")
    for expiry in range(5):
        widgets.set("leased", True)
        api.patch(widget, {"metadata": {"labels": {"lease-expiration": str(expiry)}}})
        widgets.set("leased", False)
    done = ready("wait", widgets.kind, "--tolerate-flaps", "--timeout=20s", "-o", "json")
    assert names(outcome(done, 0)["tolerated"]) == ["leased"]


def test_permissions(ready, cluster, widgets, namespace):
    widgets.add("mine")
    plural, _, group = widgets.kind.partition(".")
    rule = {"apiGroups": [group], "resources": [plural], "resourceNames": ["mine"], "verbs": ["list", "watch"]}
    user = {"KUBECONFIG": cluster.add_user(rules=[rule], namespace=namespace)}
    ready("wait", widgets.kind, "mine", env=user, exit_code=0)
    assert widgets.kind in ready("wait", widgets.kind, env=user, exit_code=2).stderr


def test_it_rides_out_a_restart_and_never_trusts_what_it_saw_before(ready, cluster, widgets):
    widgets.add("a")
    widgets.add("b", ready=False)
    patient = ready.start("wait", widgets.kind)
    patient.wait_for("1/2 Ready")
    blind = ready.start("wait", widgets.kind, "a", "--stable=3s", "--timeout=5s", "-o", "json")
    blind.wait_for("That must last")
    with cluster.apiserver_down():
        patient.wait_for("The watch is down")
        done = blind.finish()
    assert not outcome(done, 2)["met"]
    assert [each["code"] for each in json.loads(done.stdout)["warnings"]] == ["WatchLost"]
    eventually(lambda: widgets.set("b", True))
    assert patient.finish().returncode == 0
    assert "The watch is back." in patient.stderr


def test_a_terminal_gets_a_bar_that_is_erased(cli, widgets, kubeconfig):
    widgets.add("up")
    widgets.add("down", ready=False)
    in_terminal = (sys.executable, "-c", "import pty, sys; pty.spawn(sys.argv[1:])")
    environment = {"KUBECONFIG": kubeconfig, "TERM": "xterm", "NO_COLOR": 1}
    waiting = cli.start("wait", widgets.kind, env=environment, wrapper=in_terminal)
    waiting.wait_for("[##########----------] 1/2 Ready")
    waiting.wait_for("/down is Progressing")
    widgets.set("down", True)
    assert waiting.finish().stdout.rpartition("\x1b[J")[2].startswith("All 2 objects are Ready")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--timeout=soon"], "is not a duration"),
        (["--stable=10m"], "shorter than --timeout"),
        (["--for=delete", "--tolerate-flaps"], "do not go with --for delete"),
        (["--for=create", "--for=delete"], "goes with no other --for"),
        (["--for=jsonpath={.status.phase}="], "no value after the ="),
        (["--for=jsonpath={.a[}"], "is not a JSONPath"),
        (["--save=no-such-folder/incident.yaml"], "its folder does not exist"),
    ],
)
def test_bad_flags(cli, arguments, message):
    assert message in cli("wait", "pods", *arguments, exit_code=2).stderr
