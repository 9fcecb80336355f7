"""A replica is pushed off its node: by the kubelet, which is played, or by the real scheduler."""

from tests.support import manifests
from tests.support.waiting import eventually

_PREEMPTED = "Preempted in order to admit critical pod"


class Node:
    """One node of two CPUs, and pods that may run on no other."""

    def __init__(self, stage):
        self._stage, self.name, self.namespace = stage, f"worker-1{stage.suffix}", stage.namespace("shop")
        stage.kubelet.add_node(self.name, capacity={"cpu": "2"})

    def _template(self, name, cpu, **spec):
        container = {"resources": {"requests": {"cpu": cpu}}}
        spec["nodeSelector"] = {"kubernetes.io/hostname": self.name}
        pod_spec = manifests.pod_spec(f"registry.example/{name}:5.0", container, **spec)
        return {"metadata": {"labels": {"app": name}}, "spec": pod_spec}

    def _add(self, kind, name, namespace, cpu, **spec):
        is_old = kind == "ReplicationController"
        body = {"selector": {"app": name} if is_old else {"matchLabels": {"app": name}}}
        body["template"] = self._template(name, cpu, **spec)
        return self._stage.add(manifests.manifest("v1" if is_old else "apps/v1", kind, name, namespace, spec=body))

    def workload(self, kind, cpu="1500m"):
        """A ReplicationController or a Deployment of one replica."""
        return self._add(kind, "cart", self.namespace, cpu)

    def running(self, kind):
        """Returns the workload and its pod."""
        workload = self.workload(kind)
        pod = self._stage.kubelet.run(self._stage.kubelet.pods(self.namespace, "app=cart")[0])
        eventually(lambda: self._stage.api.get(workload)["status"].get("readyReplicas"))
        return workload, pod

    def replacement(self, victim, scheduled):
        """Waits until the scheduler has placed it, or has found no room."""

        def find():
            pods = self._stage.api.list("v1", "Pod", self.namespace, "app=cart")
            return next((pod for pod in pods if pod["metadata"]["uid"] != victim["metadata"]["uid"]), None)

        pod = eventually(find)
        self._stage.condition(pod, "PodScheduled", str(scheduled))
        return self._stage.api.get(pod)

    def critical_daemon(self, cpu):
        """Its pod names the node, so that the kubelet, and not the scheduler, has to find it room."""
        namespace = self._stage.namespace("node-agents")
        self._add(
            "DaemonSet", "cni-agent", namespace, cpu, priorityClassName="system-node-critical", nodeName=self.name
        )
        return self._stage.kubelet.pods(namespace, "app=cni-agent")[0]

    def kubelet_preempts(self, victim, ago=0):
        kubelet, then = self._stage.kubelet, manifests.timestamp(-ago)
        kubelet.post_event(victim, "Preempting", _PREEMPTED, firstTimestamp=then, lastTimestamp=then)
        conditions = [
            manifests.condition("DisruptionTarget", True, "TerminationByKubelet", _PREEMPTED, -ago),
            manifests.condition("Ready", False, "PodFailed", offset=-ago),
        ]
        state = {"terminated": {"exitCode": 143, "reason": "Error", "finishedAt": then}}
        ended = {"state": state, "ready": False, "started": False}
        containers = [each | ended for each in victim["status"]["containerStatuses"]]
        status = {"phase": "Failed", "reason": "Preempting", "message": _PREEMPTED}
        status |= {"conditions": conditions, "containerStatuses": containers}
        self._stage.api.patch_status(victim, status, "kubelet")

    def scheduler_preempts(self, victim):
        """A Deployment of higher priority arrives. Returns its pod."""
        kind = ("scheduling.k8s.io/v1", "PriorityClass")
        priority = self._stage.add(manifests.manifest(*kind, f"urgent{self._stage.suffix}", value=100_000))
        namespace = self._stage.namespace("analytics")
        self._add("Deployment", "reindex", namespace, "1500m", priorityClassName=priority["metadata"]["name"])
        eventually(lambda: "deletionTimestamp" in self._stage.api.get(victim)["metadata"])
        self._stage.api.delete(victim, gracePeriodSeconds=0)
        eventually(lambda: self._stage.api.list("v1", "Event", self.namespace, fields="reason=Preempted"))
        return self._stage.kubelet.run(self._stage.kubelet.pods(namespace, "app=reindex")[0])

    def settled(self, workload):
        """Waits until the workload has counted its loss."""
        eventually(lambda: not self._stage.api.get(workload)["status"].get("readyReplicas"))
        return workload


def by_kubelet(stage, kind="ReplicationController", has_room=False):
    """Returns the workload. `has_room` says whether its replacement finds a node."""
    node = Node(stage)
    workload, victim = node.running(kind)
    daemon = node.critical_daemon("500m" if has_room else "1")
    node.kubelet_preempts(victim)
    stage.kubelet.run(daemon)
    node.replacement(victim, scheduled=has_room)
    return node.settled(workload)


def by_scheduler(stage, kind):
    node = Node(stage)
    workload, victim = node.running(kind)
    node.scheduler_preempts(victim)
    node.replacement(victim, scheduled=False)
    return node.settled(workload)
