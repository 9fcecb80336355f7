"""CRDs that do not serve. All of it is the API server's own doing."""

from tests.incidents.stage import MINUTE
from tests.support import manifests
from tests.support.waiting import eventually

_ADMISSION = "admissionregistration.k8s.io/v1"


def group_of(stage):
    return f"storage{stage.suffix}.example"


def healthy(stage, kind="Backup", group=None, **names):
    return stage.install(manifests.crd(kind, group or group_of(stage), names=names))[0]


def name_conflict(stage, kind="Bucket", **names):
    """A second CRD, which by default asks for the first one's short name."""
    stage.backdate(healthy(stage, shortNames=["bk"]), 9 * 24 * 60 * MINUTE)
    second = stage.add(manifests.crd(kind, group_of(stage), names=names or {"shortNames": ["bk"]}))
    stage.condition(second, "NamesAccepted", "False")
    return second


def not_established(stage, age=0):
    """The step takes milliseconds, so a policy holds it by refusing the API server's own write of the status."""
    name, group = f"hold{stage.suffix}", group_of(stage)
    rule = {
        "apiGroups": ["apiextensions.k8s.io"],
        "apiVersions": ["v1"],
        "operations": ["CREATE", "UPDATE"],
        "resources": ["customresourcedefinitions", "customresourcedefinitions/status"],
    }
    is_established = "c.type == 'Established' && c.status == 'True'"
    conditions = "object.?status.?conditions.orValue(null)"
    is_held = f"{conditions} == null || !object.status.conditions.exists(c, {is_established})"
    expression = f"object.spec.names.kind != 'Trial' && ({is_held})"
    policy = {
        "matchConstraints": {"resourceRules": [rule]},
        "matchConditions": [{"name": "group", "expression": f"object.spec.group == '{group}'"}],
        "validations": [{"expression": expression}],
    }
    stage.add(manifests.manifest(_ADMISSION, "ValidatingAdmissionPolicy", name, spec=policy))
    binding = {"policyName": name, "validationActions": ["Deny"]}
    stage.add(manifests.manifest(_ADMISSION, "ValidatingAdmissionPolicyBinding", name, spec=binding))
    stage.refuses(manifests.crd("Trial", group))
    crd = stage.add(manifests.crd("Backup", group))
    stage.condition(crd, "NamesAccepted")
    return stage.backdate(crd, age) if age else crd


def shadowed(stage):
    """An APIService, left by an aggregated server that is gone, takes the requests for the CRD's group version."""
    group = group_of(stage)
    spec = {
        "group": group,
        "version": "v1",
        "service": {"namespace": stage.namespace("storage"), "name": "backup-apiserver", "port": 443},
        "insecureSkipTLSVerify": True,
        "groupPriorityMinimum": 1000,
        "versionPriority": 100,
    }
    api_service = stage.add(manifests.manifest("apiregistration.k8s.io/v1", "APIService", f"v1.{group}", spec=spec))
    stage.condition(api_service, "Available", "False")
    crd = stage.add(manifests.crd("Backup", group))
    stage.condition(crd, "Established")
    eventually(lambda: stage.refusal(f"/apis/{group}/v1/backups"))
    return crd
