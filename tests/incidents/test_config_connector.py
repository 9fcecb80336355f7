import pytest

from tests.incidents.scenes import config_connector as scenes
from tests.incidents.stage import MINUTE, Stage


@pytest.fixture(scope="module", autouse=True)
def _kinds(cluster):
    with Stage(cluster) as stage:
        scenes.install(stage)
        yield


RENEWAL = ("LeaseRenewal", "every 27m", "harmless", "two clusters")


def test_a_renewal_is_inferred_and_harmless(stage, explain):
    answer = explain(scenes.topic(stage))
    answer.root(*RENEWAL, confidence="inferred")
    assert answer.state == "Progressing"


def test_a_dependant_flips_with_it(stage, explain):
    answer = explain(scenes.dependant(stage, scenes.topic(stage)))
    assert answer.root(*RENEWAL, confidence="inferred") == ["IAMPolicyMember", "PubSubTopic"]
    assert answer.state == "Progressing"


def test_a_dependant_that_lags_behind_a_finished_renewal(stage, explain):
    answer = explain(scenes.dependant(stage, scenes.topic(stage, is_updating=False), ago=5 * MINUTE - 2))
    answer.root(*RENEWAL, "have renewed", "next retry", confidence="inferred")
    assert answer.state == "Progressing"


def test_a_dependant_that_waited_before_the_renewal_is_not_put_down_to_it(stage, explain):
    answer = explain(scenes.dependant(stage, scenes.topic(stage, is_updating=False), ago=12 * MINUTE))
    answer.root("InProgress", "Ready now")


def test_between_renewals_it_is_ready_with_a_note(stage, explain):
    answer = explain(scenes.topic(stage, is_updating=False), exit_code=0)
    assert answer.causes == []
    assert "lease" in answer.notes[0]


def test_the_namespaces_policy_is_only_a_default_for_new_objects(stage, explain):
    scenes.set_namespace_policy(stage, "resource")
    explain(scenes.topic(stage, policy=None)).root("Drift", "leasing is off", confidence="inferred")


def test_the_objects_own_policy_outranks_the_namespaces(stage, explain):
    scenes.set_namespace_policy(stage, "resource")
    explain(scenes.topic(stage, policy="none")).root("Drift", "leasing is off", confidence="inferred")


def test_an_edit_at_the_time_of_a_renewal_is_an_edit(stage, explain):
    topic = scenes.topic(stage, edit={"messageRetentionDuration": "604800s"})
    assert topic["status"]["observedGeneration"] == topic["metadata"]["generation"] == 2
    explain(topic).root("SpecChangeApplying", "kubectl-edit")


def test_updates_more_frequent_than_a_lease_are_drift(stage, explain):
    explain(scenes.topic(stage, period=10 * MINUTE)).root("Drift", "10m apart", confidence="inferred")


def test_two_updates_are_too_few_to_tell(stage, explain):
    explain(scenes.topic(stage, updates=2)).root("InProgress", "too few")


def test_another_holder_is_a_fault_for_the_resource_and_its_dependants(stage, explain):
    topic = scenes.held_elsewhere(stage)
    for answer in map(explain, (topic, scenes.dependant(stage, topic))):
        answer.root("LeaseHeldElsewhere", "cq0e5vb8d1gk3m7t2fa0")
        assert answer.state == "Failing"
