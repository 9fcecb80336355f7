import json

import pytest

from tests.support import manifests
from tests.support.waiting import eventually


@pytest.mark.parametrize("question", ["deploy/web -n {namespace}", "-n {namespace}", "-A", "-f - -n {namespace}"])
def test_from_alone_asks_the_saved_question_again(cluster, api, namespace, ready, cli, tmp_path, question):
    web, saved = manifests.deployment("web", namespace, serviceAccountName="nobody"), tmp_path / "saved.yaml"
    api.create(web)
    words, text = (
        question.format(namespace=namespace).split(),
        json.dumps(web) + json.dumps(manifests.pod("x", namespace)),
    )

    def refused():
        env = {"KUBECONFIG": cluster.kubeconfig}  # as a flag it would be in the advice, and a replay has no such flag
        done = ready("explain", *words, "--save", saved, "-o", "json", input=text, env=env)
        assert "MissingServiceAccount" in done.stdout
        return done

    live = eventually(refused)
    for again in ([], words):
        replay = cli("explain", *again, "--from", saved, "-o", "json", input=text, exit_code=live.returncode)
        assert json.loads(replay.stdout) == {**json.loads(live.stdout), "nowFrom": "snapshot"}
    assert "deployment.apps/web" in cli("get", "--from", saved, "-o", "name", exit_code=0).stdout
