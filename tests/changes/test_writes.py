"""Writes to a ConfigMap, a Secret, a Service or a NetworkPolicy, as `explain` shows them."""

import copy
import json

import pytest

from kubectl_ready.model.object_change import heading, rows
from tests.causes.scenes import NOW, ago, explain, looping, make, pod, report, running, waiting
from tests.changes.rollouts import DAY, HELM, Rollout, helm_release, wrote
from tests.changes.test_blame import cause_of, shown, writes

NAMES_THE_FILE = looping(1, message="fatal: /etc/app/rules.yaml: line 2: bad indent")
RESTARTED = {"kubectl.kubernetes.io/restartedAt": "2026-03-12T09:45:00Z"}


def mounting(kind="ConfigMap", **mount):
    source = {"configMap": {"name": "rules"}} if kind == "ConfigMap" else {"secret": {"secretName": "rules"}}
    mounts = [{"name": "v", "mountPath": "/etc/app", **mount}]
    return {"image": "app", "volumeMounts": mounts, "spec": {"volumes": [{"name": "v", **source}]}}


def config(*entries, kind="ConfigMap", name="rules", age=90 * DAY, annotations=None, **body):
    meta = {"managedFields": [*entries], "annotations": annotations or {}}
    return make(kind, name, age=age, meta=meta, **(body or {"data": {"rules.yaml": "c2VjcmV0"}}))


def edited(minutes=16, key="rules.yaml", by="kubectl-edit", **options):
    return config(wrote(by, minutes, f"data/{key}"), **options)


def crashing(state=None, kind="Deployment", **fields):
    return Rollout(kind).revision(20 * DAY, "--", broke=15, state=state, **(fields or mounting()))


def installed():
    rollout = Rollout().revision(15, "-", **mounting()).beside(edited(16, age=16))
    rollout.workload["metadata"]["creationTimestamp"] = ago(15)
    return rollout


@pytest.mark.parametrize("workload", ["Deployment", "StatefulSet", "DaemonSet"])
@pytest.mark.parametrize("kind", ["ConfigMap", "Secret"])
def test_an_edit_just_before_the_crashes_is_a_guess(kind, workload):
    cause = cause_of(crashing(kind=workload, **mounting(kind)).beside(edited(kind=kind)))
    assert (cause.code, shown(cause)) == ("CrashLoop", [(kind, None, "inferred")])
    assert cause.summary.endswith(f"{kind} shop/rules was changed 16m ago by kubectl-edit.")
    assert writes(cause) == [f"kubectl -n shop edit {kind.lower()}/rules"]
    assert "c2VjcmV0" not in repr(cause)


def test_an_edit_that_the_log_names_is_the_cause():
    (cause,) = explain(*crashing(NAMES_THE_FILE).beside(edited()).objects).causes
    assert (cause.code, cause.object.name, cause.confidence) == ("ConfigChanged", "rules", "observed")
    assert cause.summary.startswith("ConfigMap shop/rules was changed, and now container app of Pod")
    assert "bad indent" in cause.summary
    assert shown(cause) == [("ConfigMap", None, "observed")]


def test_one_edit_that_breaks_two_programs_is_one_cause():
    fields = mounting()
    other = pod(NAMES_THE_FILE, "batch", {"volumeMounts": fields["volumeMounts"]}, fields["spec"], age=DAY)
    other["status"]["conditions"][-1]["lastTransitionTime"] = ago(15)
    (group,) = report(crashing(NAMES_THE_FILE).beside(edited(), other).objects).groups
    assert {"web", "batch"} <= {ref.name for ref in group.affected}


def test_a_variable_is_tied_by_its_own_name():
    variables = [{"name": "POOL_SIZE", "valueFrom": {"configMapKeyRef": {"name": "rules", "key": "size"}}}]
    rollout = crashing(looping(1, message="fatal: POOL_SIZE is no number"), env=variables)
    assert cause_of(rollout.beside(edited(key="size"))).code == "ConfigChanged"


def test_a_plain_word_among_a_writers_keys_ties_nothing():
    rollout = crashing(looping(1, message="fatal: timeout on port 5432"))
    cause = cause_of(rollout.beside(config(wrote("ci", 16, "data/port", "data/timeout"))))
    assert (cause.code, shown(cause)) == ("CrashLoop", [("ConfigMap", None, "inferred")])


@pytest.mark.parametrize(
    "rollout",
    [
        pytest.param(crashing(NAMES_THE_FILE).beside(edited(3 * DAY)), id="old"),
        pytest.param(crashing(NAMES_THE_FILE).beside(edited(4)), id="after the trouble began"),
        pytest.param(crashing().beside(edited(name="banner")), id="one that is not used"),
        pytest.param(crashing(**mounting(subPath="other.yaml")).beside(edited()), id="a key that is not mounted"),
        pytest.param(crashing().beside(config(wrote("kubectl-label", 16, "metadata/labels/team"))), id="a label"),
        pytest.param(installed(), id="an installation"),
        pytest.param(
            Rollout().revision(15, "-", state=waiting("ErrImagePull", "not found"), **mounting()).beside(edited()),
            id="the program never ran",
        ),
    ],
)
def test_an_old_or_unrelated_write_is_not_shown(rollout):
    cause = cause_of(rollout)
    assert not cause.changed
    assert "rules was" not in cause.summary


@pytest.mark.parametrize(("mount", "is_shown"), [({}, True), ({"subPath": "rules.yaml"}, False)])
def test_a_sub_path_does_not_change_under_a_running_container(mount, is_shown):
    probe = {"readinessProbe": {"httpGet": {"path": "/", "port": 80}}}
    rollout = crashing(running(since=20 * DAY), **mounting(**mount), **probe)
    assert bool(cause_of(rollout.beside(edited())).changed) == is_shown


def restarted(marks, old_pods="+", **options):
    rollout = Rollout(**options).revision(9 * DAY, old_pods, **mounting())
    rollout.revision(15, "-", by="helm" if options else "kubectl-rollout", **mounting())
    rollout.revisions[1]["spec"]["template"]["metadata"]["annotations"] = marks
    return rollout


@pytest.mark.parametrize("old_pods", ["+", ""])
def test_a_restart_brings_out_an_edit_of_days_ago(old_pods):
    cause = cause_of(restarted(RESTARTED, old_pods).beside(edited(3 * DAY)))
    assert shown(cause) == [("ConfigMap", None, "inferred"), ("Deployment", 2, "inferred")]
    assert writes(cause) == ["kubectl -n shop edit configmap/rules"]
    assert "A restart 15m ago picked up the earlier edit of ConfigMap rules." in cause.summary
    assert (heading(cause.changed[1], NOW, cause.path[0])[:23], rows(cause.changed[1])) == (
        "Restarted in revision 2",
        [],
    )


def test_a_config_map_that_was_deleted_and_made_anew():
    cause = cause_of(restarted(RESTARTED).beside(edited(16, by="kubectl-create", age=16)))
    assert "ConfigMap shop/rules was created 16m ago by kubectl-create." in cause.summary


def test_an_edit_that_the_working_pods_have_read_is_innocent():
    cause = cause_of(restarted(RESTARTED).beside(edited(10 * DAY)))
    assert (shown(cause), writes(cause)) == ([("Deployment", 2, "inferred")], [])
    assert "Revision 2 restarted the pods 15m ago." in cause.summary
    assert "picked up" not in cause.summary


def test_an_undo_would_not_bring_back_what_a_checksum_stands_for():
    cause = cause_of(restarted({"checksum/config": "b"}).beside(edited(by="kubectl-client-side-apply")))
    assert writes(cause) == ["kubectl -n shop edit configmap/rules"]


def test_helm_takes_back_its_own_config_map():
    rollout = restarted({"checksum/config": "b"}, annotations=HELM).beside(edited(15, by="helm", annotations=HELM))
    cause = cause_of(rollout.beside(*helm_release((9 * DAY, "superseded"), (15, "deployed"))))
    assert (cause.changed[0].object.kind, writes(cause)) == ("ConfigMap", ["helm -n shop rollback store 1"])


def test_an_upgrade_that_may_only_have_relabelled_a_config_map_does_not_show_it():
    rollout = Rollout().revision(DAY, "+", **mounting()).revision(8, "-", by="helm", **mounting() | {"image": "new"})
    rollout.beside(config(wrote("helm", 8, "data/rules.yaml", "metadata/labels/chart")))
    assert shown(cause_of(rollout)) == [("Deployment", 2, "inferred")]


def lacking_a_key():
    message = "couldn't find key region in ConfigMap shop/rules"
    return Rollout().revision(15, "-", state=waiting("CreateContainerConfigError", message))


def test_nobody_is_named_for_a_key_that_is_gone():
    cause = cause_of(lacking_a_key().beside(edited(by="helm")))
    assert not cause.changed
    assert "helm wrote data.rules.yaml; a write that only removes a key leaves no trace" in repr(cause.evidence)


def test_a_recording_shows_that_a_key_was_removed(cli):
    before = config(wrote("ci", DAY, "data/region", "data/zone"), data={"region": "a", "zone": "b"})
    after = config(wrote("ci", 16, "data/zone", "data/area"), data={"area": "a", "zone": "b"})
    before["metadata"]["resourceVersion"], after["metadata"]["resourceVersion"] = "1", "2"
    events = [("ADDED", before), ("MODIFIED", after), *(("ADDED", obj) for obj in lacking_a_key().objects)]
    stream = "\n".join(json.dumps({"type": type_, "object": obj}) for type_, obj in events)
    done = cli("explain", "deploy/web", "--from", "-", "--now", NOW.isoformat(), "-o", "json", input=stream)
    assert [each["path"] for each in json.loads(done.stdout)["items"][0]["causes"][0]["changes"]] == ["data.region"]


def service(*entries, name="web", selector="web", target=8080, **options):
    spec = {"selector": {"app": selector}, "ports": [{"port": 80, "targetPort": target}]}
    return config(*entries, kind="Service", name=name, spec=spec, **options)


@pytest.mark.parametrize(
    ("writer", "minutes", "expected"),
    [("kubectl-patch", 6, ["observed"]), ("ci", 6, ["inferred"]), ("kubectl-patch", 3 * DAY, [])],
)
def test_a_selector_that_was_edited(writer, minutes, expected):
    edit = service(wrote(writer, minutes, "spec/selector"), selector="wbe")
    cause = explain(edit, *Rollout().revision(9 * DAY, "+").objects).causes[0]
    assert [each.confidence for each in cause.changed] == expected
    assert (writer in repr(cause)) == bool(expected)


def test_a_rollout_that_took_a_label_from_its_service():
    rollout = Rollout().revision(DAY, image="app").revision(9, "+", image="app")
    front = service()
    front["spec"]["selector"]["tier"] = "front"
    good = rollout.revisions[0]["spec"]["template"] = copy.deepcopy(rollout.revisions[0]["spec"]["template"])
    assert not explain(front, *rollout.objects).causes[0].changed
    good["metadata"]["labels"]["tier"] = "front"
    cause = explain(front, *rollout.objects).causes[0]
    assert "Revision 2 changed label tier (front → unset) 9m ago." in cause.summary
    assert "--to-revision=1" in writes(cause)[0]


def test_an_edit_of_the_service_that_a_program_cannot_reach():
    def changed(name):
        rollout = crashing(looping(1, message="fatal: dial tcp db:80: connection refused"), image="app")
        edit = service(wrote("kubectl-edit", 16, "spec/ports"), name=name, selector="db")
        plain = [service(name="db", selector="db")] * (name != "db")
        return [each.object.name for each in cause_of(rollout.beside(edit, *plain, pod(name="db"))).changed]

    assert (changed("db"), changed("cache")) == (["db"], [])


@pytest.mark.parametrize(
    ("address", "selects", "age", "expected"),
    [
        ("db:80", "web", 16, ("NetworkPolicyBlocks", ["observed"])),
        ("db:80", "web", 9 * DAY, ("NetworkPolicyBlocks", [])),
        ("203.0.113.9:443", "web", 16, ("NetworkPolicyBlocks", ["observed"])),
        ("203.0.113.9:443", "other", 16, ("CrashLoop", [])),
    ],
)
def test_a_new_network_policy(address, selects, age, expected):
    spec = {"podSelector": {"matchLabels": {"app": selects}}, "policyTypes": ["Egress"]}
    policy = config(wrote("ci", age, "spec/podSelector"), kind="NetworkPolicy", age=age, spec=spec)
    policy["apiVersion"] = "networking.k8s.io/v1"
    rollout = crashing(looping(1, message=f"fatal: dial tcp {address}: i/o timeout"), image="app")
    cause = cause_of(rollout.beside(policy, service(name="db", selector="db"), pod(name="db")))
    assert (cause.code, [each.confidence for each in cause.changed]) == expected
