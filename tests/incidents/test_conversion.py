"""A broken kind disturbs a whole cluster, so these tests have control planes of their own."""

from types import SimpleNamespace

import pytest

from tests.incidents.scenes import conversion
from tests.incidents.stage import Stage
from tests.support.api import ref
from tests.support.commands import Command
from tests.support.waiting import eventually

OLD, NEW = "1.30.3", "1.34.3"
CRD = "CustomResourceDefinition"
DOWN_TO_THE_POD = [CRD, "Service", "Pod"]
NAMES = ("uptime-webhook:1.4.2", "conversion webhook of CRD uptimechecks")


def play(stage):
    """The webhook breaks under a running collector. Each test then deletes something else."""
    crd, unused, webhook = conversion.install(stage), conversion.install(stage, "Pager"), conversion.dead_service(stage)
    shop, doomed = stage.namespace("shop"), stage.namespace("doomed")
    conversion.instance(stage, crd, doomed, "staging")
    check = conversion.instance(stage, crd, shop, "checkout")
    _, prober = conversion.running_deployment(stage, shop, "prober", owner=check)
    monitored, _ = conversion.running_deployment(stage, shop, "storefront")
    conversion.instance(stage, crd, shop, "storefront", owner=monitored)
    unrelated, unrelated_pod = conversion.running_deployment(stage, shop, "mailer")
    _, bystander = conversion.running_deployment(stage, shop, "search")
    conversion.let_the_collector_see(stage, crd, shop)
    conversion.use_webhook(stage, unused, webhook)
    conversion.break_conversion(stage, crd, webhook)
    return SimpleNamespace(**locals())


@pytest.fixture(scope="module", params=[NEW, OLD])
def scene(request, control_planes):
    with control_planes(request.param) as plane, Stage(plane) as stage:
        scene = play(stage)
        scene.version = request.param
        yield scene


@pytest.fixture
def stage(scene):
    return scene.stage


def test_from_the_crd_which_still_says_established(scene, stage, explain):
    stage.condition(scene.crd, "Established")
    answer = explain(scene.crd)
    assert (answer.root("ImageNotFound", *NAMES), answer.state) == (DOWN_TO_THE_POD, "Failing")
    assert "probe" in [evidence["source"] for evidence in answer.causes[0]["evidence"]]


def test_a_dead_webhook_that_no_object_needs_is_only_a_note(scene, explain):
    answer = explain(scene.unused, exit_code=0)
    assert answer.causes == []
    assert "no stored object needs it" in answer.notes[0]


@pytest.mark.parametrize("words", [["uptimechecks"], ["uptimecheck/storefront"]])
def test_explain_on_the_broken_kind_gives_the_cause_beside_the_error(scene, explain, words):
    answer = explain([*words, "-n", scene.shop], exit_code=2)
    assert answer.root("ImageNotFound", *NAMES) == DOWN_TO_THE_POD
    assert answer.report["partial"]


def test_get_on_the_broken_kind_says_what_to_run(scene, stage):
    ready = Command([stage.plane.binaries["kubectl"], "ready"], {"KUBECONFIG": stage.plane.kubeconfig})
    done = ready("get", "uptimechecks", "-n", scene.shop, exit_code=2)
    assert f"kubectl ready explain crd/{scene.crd['metadata']['name']}" in " ".join(done.stderr.split())


def test_from_a_leftover_pod(scene, stage, explain):
    stage.api.delete(scene.check)
    path = explain(scene.prober).root("ImageNotFound", *NAMES, "garbage collector", "UptimeCheck checkout")
    assert path == ["Pod", "ReplicaSet", "Deployment", *DOWN_TO_THE_POD]


def test_from_a_stuck_foreground_deletion(scene, stage, explain):
    stage.api.delete(scene.monitored, propagationPolicy="Foreground")
    stage.kubelet.manage(scene.shop)
    eventually(lambda: not stage.api.list("v1", "Pod", scene.shop, "app=storefront"))
    path = explain(scene.monitored).root("ImageNotFound", *NAMES, "waits for UptimeCheck storefront")
    assert path == ["Deployment", *DOWN_TO_THE_POD]


def test_from_a_stuck_namespace(scene, stage, explain):
    namespace = ref("v1", "Namespace", scene.doomed)
    stage.api.delete(namespace)
    stage.condition(namespace, "NamespaceDeletionContentFailure")
    assert explain(namespace).root("ImageNotFound", *NAMES, "cannot finish deleting") == ["Namespace", *DOWN_TO_THE_POD]


def test_a_pod_whose_owners_are_there_is_not_affected(scene, explain):
    assert explain(scene.bystander, exit_code=0).causes == []


def test_a_user_who_may_not_read_crds_is_still_told_of_the_webhook(scene, stage, explain):
    namespace = ref("v1", "Namespace", scene.doomed)
    stage.api.delete(namespace)
    stage.condition(namespace, "NamespaceDeletionContentFailure")
    user = stage.plane.add_user("view")
    explain(namespace, kubeconfig=user).root("ImageNotFound", "Service probe-system/uptime-webhook", "conversion")


def test_an_unrelated_leftover_is_blamed_on_the_webhook_only_before_1_32(scene, stage, explain):
    """It comes last, as it leaves the cluster without a working collector."""
    stage.plane.kill_controller_manager()
    stage.api.delete(scene.unrelated)
    if scene.version == OLD:
        stage.plane.start_controller_manager()
        conversion.collector_logs(stage, "timed out waiting for dependency graph builder sync")
        answer = explain(scene.unrelated_pod)
        answer.root("ImageNotFound", *NAMES, "On 1.30 that stops all garbage collection", confidence="inferred")
    else:
        # This collector would go on after half a minute, so the pod is left over only while there is none.
        answer = explain(scene.unrelated_pod, exit_code=0)
        assert answer.codes == ["OwnerGone"]
        assert "webhook" not in answer.causes[0]["summary"]
