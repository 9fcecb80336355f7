from tests.incidents.scenes import admission


def test_a_typo_in_the_selector_of_a_webhooks_service(stage, explain):
    answer = explain(admission.selector_typo(stage))
    path = answer.root("SelectorMatchesNothing", "app=env-injecter", "has app=env-injector", "cannot create pods")
    assert path == ["Deployment", "ReplicaSet", "MutatingWebhookConfiguration", "Service"]
    assert any("helm" in evidence["detail"] for evidence in answer.causes[0]["evidence"])
