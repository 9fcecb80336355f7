"""What `explain --release` says of the release itself."""

import json

import pytest

from tests.causes.scenes import NOW, condition, make, workload
from tests.changes.rollouts import DAY, HELM, Rollout, helm_release


@pytest.fixture
def explained(cli):
    def run(*objects):
        words = ("explain", "--release", "store", "--from", "-", "--now", NOW.isoformat(), "-o", "json")
        report = json.loads(cli(*words, input=json.dumps({"kind": "List", "items": objects})).stdout)
        (release,) = (item for item in report["items"] if item["object"]["kind"] == "Release")
        return release, [group["cause"] for group in report["groups"]]

    return run


def hook(phase, age, has_failed=True):
    failed = {"failed": 1, "conditions": [condition("Failed", True, "BackoffLimitExceeded", since=age - 1)]}
    meta = {"annotations": {"helm.sh/hook": phase}}
    return make("Job", "store-migrate", age=age, meta=meta, status=failed if has_failed else {"active": 1})


@pytest.mark.parametrize(
    ("phase", "age", "is_one"), [("pre-upgrade", 9, True), ("pre-upgrade", 300, False), ("test", 9, False)]
)
def test_a_hook_fails_only_its_own_revision(explained, phase, age, is_one):
    _, causes = explained(hook(phase, age), *helm_release((DAY, "deployed"), (9, "failed")))
    assert len(causes) == (1 if is_one else 2)
    lead = "The pre-upgrade hook Job shop/store-migrate failed, and so did revision 2"
    assert causes[0]["summary"].startswith(lead) == is_one


@pytest.mark.parametrize(
    ("age", "hooks", "is_stuck"), [(300, [], True), (4, [], False), (45, [hook("pre-upgrade", 45, False)], False)]
)
def test_an_upgrade_that_nothing_works_on_is_stuck(explained, age, hooks, is_stuck):
    release, _ = explained(*hooks, *helm_release((DAY, "deployed"), (age, "pending-upgrade")))
    (cause,) = release["causes"]
    assert release["state"] == ("Failing" if is_stuck else "Progressing")
    assert ("stuck" in cause["summary"], "helm -n shop rollback store 1" in cause["next"]) == (is_stuck, is_stuck)


def test_a_stuck_first_install_has_nothing_to_roll_back_to(explained):
    _, (cause,) = explained(*helm_release((300, "pending-install")))
    assert ("stuck" in cause["summary"], cause["next"]) == (True, ["helm -n shop history store"])


def test_a_deployed_release_is_only_as_ready_as_its_objects(explained):
    secrets = helm_release((DAY, "superseded"), (8, "deployed"))
    broken = Rollout(annotations=HELM).revision(DAY).revision(8, "-", by="helm")
    release, causes = explained(*broken.objects, *secrets)
    assert (release["state"], release["causes"][0]["code"], len(causes)) == ("Failing", "CrashLoop", 1)
    release, causes = explained(workload("Deployment", ready=1, meta={"annotations": HELM}), *secrets)
    assert (release["state"], causes) == ("Ready", [])
