"""The scheduler's refusal of a pod, with the nodes and volumes that it is about."""

from __future__ import annotations

from dataclasses import dataclass

from kubectl_ready.causes.citing import edit, kubectl
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.pods import placement
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence

FEW_NODES = 3


@dataclass
class Rejection:
    walk: Walk
    pod: KubeObject
    tally: str
    said: Evidence
    nodes: list[KubeObject]
    """Empty unless all the nodes that the scheduler counted can be seen."""
    volumes: list[KubeObject]

    @property
    def wanted(self) -> list[KubeObject]:
        """The nodes that the pod and its volumes ask for."""
        return [node for node in self.nodes if all(placement.admits(obj, node) for obj in (self.pod, *self.volumes))]

    @property
    def open(self) -> list[KubeObject]:
        return [node for node in self.wanted if not placement.untolerated(self.pod, node)]

    def finding(self, code: Code, why: str, path: str = "", *more: Evidence) -> list[Finding]:
        suspect = template_field(self.walk, self.pod, path)
        look = ["describe", "nodes"] if code is Code.INSUFFICIENT_RESOURCES else ["get", "nodes", "--show-labels"]
        summary = f"{self.pod.ref} cannot be scheduled: {why}."
        steps = [kubectl(None, *look), edit(suspect.obj.ref)]
        return [Finding(code, self.pod.ref, summary, [self.said, *more], steps, fault=why, suspect=suspect)]
