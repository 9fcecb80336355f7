"""Which change `explain` shows for a fault, and which it leaves out."""

import pytest

from kubectl_ready.render.explanation import explanation_lines
from kubectl_ready.render.text import Style
from tests.causes.scenes import condition, ended, event, explain, looping, make, node, report, running, waiting
from tests.changes.rollouts import DAY, HELM, Rollout, env, helm_release, wrote

KINDS = ("Deployment", "StatefulSet", "DaemonSet")
ARGO = {"argocd.argoproj.io/tracking-id": "prod:apps/Deployment:shop/web"}
OOM = looping(137, "OOMKilled")
NOT_FOUND = waiting("ErrImagePull", 'failed to resolve reference "registry.test/app:2": not found')


def cause_of(rollout):
    return explain(*rollout.objects).causes[0]


def shown(cause):
    return [(each.object.kind, each.revision, each.confidence) for each in cause.changed]


def writes(cause):
    reads = (" logs ", " describe ", " get ", " history ")
    return [step for step in cause.next if not step.startswith("#") and not any(word in step for word in reads)]


def memory(limit):
    return {"image": "app", "resources": {"limits": {"memory": limit}}}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("old_pods", ["+", ""], ids=["held up", "completed"])
def test_a_new_revision_is_shown_with_the_way_back(kind, old_pods):
    cause = cause_of(Rollout(kind).revision(DAY, old_pods).revision(12, "-", broke=9))
    assert shown(cause) == [(kind, 2, "inferred")]
    assert "Revision 2 changed image (app:1 → app:2) 12m ago." in cause.summary
    assert [(each.old, each.new) for each in cause.changes] == [("registry.test/app:1", "registry.test/app:2")]
    assert writes(cause)[0] == f"kubectl -n shop rollout undo {kind.lower()}/web --to-revision=1"


def test_a_pod_or_a_service_that_is_asked_about_shows_its_workloads_change():
    rollout = Rollout().revision(DAY).revision(12, "-")
    service = make("Service", "web", age=DAY, spec={"selector": {"app": "web"}, "ports": [{"port": 80}]})
    for first in (rollout.pods[0], service):
        others = [each for each in (*rollout.objects, service) if each is not first]
        assert shown(explain(first, *others).causes[0]) == [("Deployment", 2, "inferred")]


def test_the_field_that_the_log_names_comes_first_and_is_no_guess():
    says = looping(1, message='fatal: invalid PORT "80a"')
    rollout = Rollout().revision(DAY, "+", env=env(PORT="8080")).revision(8, "-", state=says, env=env(PORT="80a"))
    cause = cause_of(rollout)
    assert shown(cause) == [("Deployment", 2, "observed")]
    assert cause.changes[0].path.endswith("env[PORT].value")


@pytest.mark.parametrize(
    ("old", "new", "minutes", "is_shown"),
    [("1Gi", "256Mi", 300, True), ("1Gi", "256Mi", 3 * DAY, False), ("256Mi", "1Gi", 30, False)],
)
def test_an_oom_kill_points_to_a_limit_that_was_lowered_that_day(old, new, minutes, is_shown):
    rollout = Rollout().revision(9 * DAY, **memory(old)).revision(minutes, "-", 20, state=OOM, **memory(new))
    cause = cause_of(rollout)
    assert shown(cause) == [("Deployment", 2, "observed")] * is_shown
    assert any("undo" in step for step in cause.next) == is_shown


def test_another_containers_limit_is_not_what_an_oom_kill_points_to():
    rollout = Rollout().revision(9 * DAY, image="app").revision(300, "-", 20, state=OOM, image="app")
    for source, limit in zip(rollout.revisions, ("1Gi", "64Mi"), strict=True):
        source["spec"]["template"]["spec"]["containers"].append({"name": "proxy", **memory(limit)})
    assert not cause_of(rollout).changed


@pytest.mark.parametrize(("host", "expected"), [("sql", [("Deployment", 2, "observed")]), ("cache", [])])
def test_a_missing_service_is_put_on_a_revision_only_if_that_set_its_name(host, expected):
    says = looping(1, message="fatal: dial tcp: lookup cache on 10.0.0.10:53: no such host")
    rollout = Rollout().revision(DAY, env=env(DB_HOST=host)).revision(30, "-", 9, state=says, env=env(DB_HOST="cache"))
    cause = cause_of(rollout.beside(make("Service", "sql", spec={})))
    assert (cause.code, shown(cause)) == ("MissingService", expected)


def test_a_pod_that_is_ready_between_its_kills():
    state = running(True, 2) | {"restartCount": 5, "lastState": {"terminated": ended(137, "OOMKilled", ran=4)}}
    rollout = Rollout().revision(9 * DAY, **memory("1Gi")).revision(40, "+", **memory("256Mi"))
    rollout.pods[0]["status"]["containerStatuses"][0] |= state
    assert shown(cause_of(rollout)) == [("Deployment", 2, "observed")]


@pytest.mark.parametrize(
    "rollout",
    [
        pytest.param(Rollout().revision(40 * DAY).revision(20 * DAY, "-", broke=15), id="an old revision"),
        pytest.param(Rollout().revision(DAY, "-", broke=30).revision(7, "-"), id="one made after the trouble began"),
        pytest.param(
            Rollout("StatefulSet").revision(40 * DAY, "++").revision(20 * DAY, "-", broke=15), id="an old canary"
        ),
        pytest.param(
            Rollout("DaemonSet").revision(9 * DAY, "+-", broke=5).revision(8, "+"), id="an old pod is what fails"
        ),
        pytest.param(
            Rollout().revision(DAY).revision(25, "-").beside(node(ready="Unknown")), id="the node is what fails"
        ),
        pytest.param(
            Rollout().revision(DAY, "+").revision(8, "-", state=waiting("ErrImagePull", "429 toomanyrequests")),
            id="the registry is what fails",
        ),
        pytest.param(
            Rollout()
            .revision(DAY, "+")
            .revision(8, "-", state=waiting("CreateContainerConfigError", 'secret "db" not found')),
            id="both revisions need what is missing",
        ),
    ],
)
def test_an_old_or_unrelated_revision_is_not_shown(rollout):
    item = explain(*rollout.objects)
    assert item.causes
    for cause in item.causes:
        assert not cause.changes
        assert not any("undo" in step for step in cause.next)
        assert not any("written by" in each.detail for each in cause.evidence)


def test_a_revision_that_names_what_is_missing():
    def reading(name):
        return {"image": "app", "envFrom": [{"secretRef": {"name": name}}]}

    missing = waiting("CreateContainerConfigError", 'secret "db" not found')
    cause = cause_of(Rollout().revision(DAY, "+", **reading("sql")).revision(8, "-", state=missing, **reading("db")))
    assert (cause.code, shown(cause)) == ("MissingSecret", [("Deployment", 2, "observed")])


def test_without_a_good_revision_the_history_is_advised():
    cause = cause_of(Rollout("StatefulSet").revision(16).revision(7, "-"))
    assert shown(cause) == [("StatefulSet", 2, "inferred")]
    assert ("kubectl -n shop rollout history statefulset/web" in cause.next, writes(cause)) == (True, [])


def test_a_young_revision_is_good_if_the_deployment_was_available_until_it_went():
    assert "--to-revision=1" in writes(cause_of(Rollout().revision(16).revision(7, "-").down_since(7)))[0]
    assert not writes(cause_of(Rollout().revision(16).revision(7, "-").down_since(16)))


def test_a_dump_without_pods_still_has_the_change():
    rollout = Rollout().revision(DAY, "+").revision(30, "-")
    rollout.pods.clear()
    rollout.workload["status"]["conditions"] = [condition("Progressing", False, "ProgressDeadlineExceeded")]
    assert shown(cause_of(rollout)) == [("Deployment", 2, "inferred")]


def test_a_credential_is_nowhere_in_the_answer():
    says = looping(1, message="password authentication failed")
    rollout = Rollout().revision(DAY, "+", image="app", env=env(DB_PASSWORD="otter"))
    found = report(
        rollout.revision(8, "-", state=says, image="app", env=env(DB_PASSWORD="badger")).objects, "deploy/web"
    )
    assert "changed env DB_PASSWORD 8m ago" in found.items[0].causes[0].summary
    assert "otter" not in repr(found) and "badger" not in repr(found)


def test_helm_is_the_only_way_back_for_what_it_upgraded():
    rollout = Rollout(annotations=HELM).revision(DAY, "+").revision(8, "-", by="helm", state=NOT_FOUND)
    rollout.beside(*helm_release((DAY, "superseded"), (8, "deployed")), *helm_release((9, "deployed"), name="other"))
    assert writes(cause_of(rollout)) == ["helm -n shop rollback store 1"]


@pytest.mark.parametrize("writer", ["kubectl", "kubectl-client-side-apply", "image-updater"])
def test_helm_is_not_rolled_back_for_a_change_that_it_did_not_make(writer):
    rollout = Rollout(annotations=HELM).revision(DAY, "+").revision(8, "-", by=writer)
    rollout.beside(*helm_release((9 * DAY, "superseded"), (DAY, "deployed")))
    assert writes(cause_of(rollout)) == ["kubectl -n shop rollout undo deployment/web --to-revision=1"]


def test_nothing_is_done_by_hand_to_what_argo_cd_synced():
    cause = cause_of(Rollout(annotations=ARGO).revision(DAY, "+").revision(8, "-", state=NOT_FOUND))
    assert (writes(cause), "Git source of Argo CD application prod" in cause.next[-1]) == ([], True)


def test_an_edit_of_a_managed_workload_comes_with_a_warning():
    *_, remark, step = cause_of(Rollout(annotations=ARGO).revision(8, "-", state=NOT_FOUND)).next
    assert (remark.startswith("# Argo CD application prod manages"), step) == (
        True,
        "kubectl -n shop edit deployment/web",
    )


def over_quota(*scalings, replicas=5):
    rollout = Rollout(spec={"replicas": replicas}).revision(DAY, "++", by="helm")
    scaler = wrote("planner", 0, "spec/replicas") | {"subresource": "scale", "time": None}
    rollout.workload["metadata"]["managedFields"].append(scaler)
    message = "exceeded quota: compute, requested: cpu=1, used: cpu=2, limited: cpu=2"
    rollout.revisions[0]["spec"]["replicas"] = replicas
    for obj in (rollout.workload, *rollout.revisions):
        obj["status"]["conditions"] = [condition("ReplicaFailure", True, "FailedCreate", message, since=10)]
    return rollout.beside(*(event(rollout.workload, "ScalingReplicaSet", text, at) for text, at in scalings))


@pytest.mark.parametrize("words", ["from 2 to 5", "to 5 from 2"])
def test_more_replicas_than_the_quota_allows(words):
    cause = cause_of(over_quota((f"Scaled up replica set web-r1 {words}", 10)))
    assert "was changed 10m ago by planner: replicas (2 → 5)." in cause.summary


@pytest.mark.parametrize(
    "scalings",
    [
        pytest.param([], id="the event has expired"),
        pytest.param(
            [("Scaled up replica set web-r1 from 4 to 5", 10), ("Scaled down replica set web-r0 from 2 to 1", 11)],
            id="a rollout's step",
        ),
    ],
)
def test_a_scaling_with_no_date_is_only_evidence(scalings):
    cause = cause_of(over_quota(*scalings))
    assert not cause.changed
    assert "planner scaled it to 5, at a time that is not recorded" in [each.detail for each in cause.evidence]


def test_the_text_says_what_is_a_guess():
    def text(state):
        found = report(Rollout().revision(DAY, "+").revision(8, "-", state=state).objects, "deploy/web")
        return "\n".join(explanation_lines(found, Style()))

    assert "(inferred) The fault came after" in text(looping(1))
    assert "(inferred) The fault came after" not in text(NOT_FOUND)
