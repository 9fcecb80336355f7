"""Workloads with a history of revisions, as their controllers leave them."""

from kubectl_ready.changes.revisions import compare
from kubectl_ready.model.events import read_event
from kubectl_ready.model.objects import KubeObject
from tests.causes.scenes import NOW, ago, condition, looping, make, pod, running, workload

DAY = 24 * 60
HELM = {"meta.helm.sh/release-name": "store", "meta.helm.sh/release-namespace": "shop"}


def wrote(manager, minutes, *paths):
    """A managedFields entry that owns these paths, whose steps are joined by slashes."""
    owned = {}
    for path in paths:
        level = owned
        for step in path.split("/"):
            level = level.setdefault(f"f:{step}", {})
    return {"manager": manager, "operation": "Update", "time": ago(minutes), "fieldsV1": owned}


def template(spec=None, **container):
    containers = [{"name": "app", "image": "registry.test/app:1", **container}]
    return {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": containers, **(spec or {})}}


def env(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def helm_release(*history, name="store"):
    """Its Secrets, from each revision's age and status."""
    labels = {"owner": "helm", "name": name}
    return [
        make("Secret", f"{name}.v{number}", labels=labels | {"version": str(number), "status": status}, age=age)
        for number, (age, status) in enumerate(history, 1)
    ]


class Rollout:
    """Times are minutes ago."""

    def __init__(self, kind="Deployment", spec=None, status=None, annotations=None, labels=None):
        meta = {"annotations": dict(annotations or {})}
        self.workload = workload(kind, spec=spec, status=status, age=99 * DAY, meta=meta, labels=labels)
        self.revisions, self.pods, self.others = [], [], []

    def revision(self, at, pods="", broke=None, by="ci", made=None, emptied=None, state=None, **fields):
        """`pods` has + for each ready pod and - for each broken one. `made` dates the object that a rollback reuses."""
        number = len(self.revisions) + 1
        name, owner = f"web-r{number}", self.workload
        built = template(**{"image": f"registry.test/app:{number}", **fields})
        owner["spec"]["template"] = built
        owner["metadata"]["managedFields"] = [wrote(by, at, "spec/template")]
        labels = {"app": "web"}
        if owner["kind"] == "Deployment":
            meta = {"annotations": {"deployment.kubernetes.io/revision": str(number)}}
            meta["managedFields"] = [wrote("kube-controller-manager", emptied, "spec/replicas")] if emptied else []
            options = {"spec": {"template": built}, "owner": owner, "age": made or at, "meta": meta}
            owner = source = workload("ReplicaSet", name, pods.count("+"), len(pods), **options)
            labels = labels | {"pod-template-hash": f"r{number}"}
        else:
            data = {"spec": {"template": {"$patch": "replace", **built}}}
            source = make("ControllerRevision", name, owner, labels, made or at, api="apps/v1", data=data)
            source["revision"] = number
            labels = labels | {"controller-revision-hash": name if owner["kind"] == "StatefulSet" else f"r{number}"}
        self.revisions.append(source)
        for place, mark in enumerate(pods):
            is_ready = mark == "+"
            container = running(True, at) if is_ready else state or looping(1)
            options = {"owner": owner, "age": at, "labels": labels}
            each = pod(container, f"{name}-{place}", built["spec"]["containers"][0], fields.get("spec"), **options)
            each["status"]["conditions"][-1] = condition("Ready", is_ready, since=at if is_ready else broke or at)
            self.pods.append(each)
        ready = sum(each["status"]["containerStatuses"][0]["ready"] for each in self.pods)
        self.workload["status"] |= {"readyReplicas": ready, "availableReplicas": ready, "replicas": len(self.pods)}
        if self.workload["kind"] == "DaemonSet":
            counts = dict.fromkeys(("desiredNumberScheduled", "currentNumberScheduled"), len(self.pods))
            counts |= {"numberReady": ready, "numberAvailable": ready, "updatedNumberScheduled": len(pods)}
            self.workload["status"] |= counts
        return self

    def down_since(self, minutes):
        self.workload["status"]["conditions"] = [condition("Available", False, since=minutes)]
        return self

    def beside(self, *objects):
        self.others += objects
        return self

    @property
    def objects(self):
        return [self.workload, *self.revisions, *self.pods, *self.others]

    def compared(self):
        events = [read_event(KubeObject(each)) for each in self.others if each["kind"] == "Event"]
        revisions, pods = ([*map(KubeObject, each)] for each in (self.revisions, self.pods))
        return compare(KubeObject(self.workload), revisions, pods, events, NOW)
