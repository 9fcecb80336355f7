from tests.incidents.scenes import crds
from tests.incidents.stage import MINUTE
from tests.support import manifests
from tests.support.servers import Interceptor


def test_a_crd_that_is_not_established_is_a_delay_and_then_a_fault(stage, explain):
    crd = crds.not_established(stage)
    young = explain(stage.backdate(crd, 0))
    young.root("CRDNotEstablished", "not yet Established")
    old = explain(stage.backdate(crd, 10 * MINUTE))
    old.root("CRDNotEstablished", "10m old", "admission")
    assert (young.state, old.state) == ("Progressing", "Failing")


def test_a_conflict_of_short_names_names_the_other_crd(stage, explain):
    answer = explain(crds.name_conflict(stage))
    answer.root("CRDNameConflict", 'short name "bk"', f"CRD backups.{crds.group_of(stage)}", "never Established")
    assert answer.state == "Failing"


def test_a_conflict_of_kinds_names_the_other_crd(stage, explain):
    answer = explain(crds.name_conflict(stage, "Backup", plural="snapshots", singular="snapshot"))
    answer.root("CRDNameConflict", 'kind "Backup"', f"CRD backups.{crds.group_of(stage)}")


def test_a_conflict_brought_by_an_edit_leaves_the_crd_established(stage, explain):
    crds.healthy(stage, shortNames=["bk"])
    second = crds.healthy(stage, "Bucket")
    stage.api.patch(second, {"spec": {"names": {"shortNames": ["bk"]}}})
    stage.condition(second, "NamesAccepted", "False")
    explain(second).root("CRDNameConflict", "keeps its old names", "CRD backups.")


def test_the_same_short_name_in_another_group_is_no_conflict(stage, explain):
    crds.healthy(stage, shortNames=["bk"])
    answer = explain(crds.healthy(stage, "Bucket", f"other.{crds.group_of(stage)}", shortNames=["bk"]), exit_code=0)
    assert (answer.state, answer.causes) == ("Ready", [])


def test_an_api_service_that_shadows_the_crd_is_to_blame(stage, explain):
    answer = explain(crds.shadowed(stage))
    path = answer.root("CRDNotServed", "Established but not served", "APIService v1.", "backup-apiserver")
    assert (answer.state, path) == ("Failing", ["CustomResourceDefinition", "APIService"])


def test_a_crd_that_the_server_has_yet_to_serve_is_a_delay(stage, explain):
    """The real gap lasts milliseconds, so a proxy holds it open."""
    crd, group = crds.healthy(stage), crds.group_of(stage)

    def not_yet(request):
        if request.route == "/apis":
            groups = stage.api.request("GET", "/apis")
            groups["groups"] = [each for each in groups["groups"] if each["name"] != group]
            return request.reply(200, groups)
        return request.route.startswith(f"/apis/{group}/") and request.reply(404, "404 page not found")

    with Interceptor(stage.plane) as proxy:
        proxy.fault = not_yet
        answer = explain(crd, kubeconfig=proxy.kubeconfig())
    answer.root("CRDNotServed", "not yet served", "404")
    assert answer.state == "Progressing"


def test_a_crd_with_no_served_version(stage, explain):
    crd = manifests.crd("Backup", crds.group_of(stage))
    crd["spec"]["versions"][0]["served"] = False
    stage.condition(stage.add(crd), "Established")
    explain(crd).root("CRDNotServed", "none of its versions is served")
