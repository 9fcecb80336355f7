"""The scheduler's refusal of a pod, with the nodes and volumes that it is about."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from kubectl_ready.causes.advice import edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field
from kubectl_ready.causes.signals import placement
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence

FEW_NODES = 3


@dataclass
class Rejection:
    ctx: Context
    pod: KubeObject
    tally: str
    said: Evidence
    nodes: list[KubeObject]
    """Empty unless all the nodes that the scheduler counted can be seen. A control plane that is shut is left out."""
    volumes: list[KubeObject]

    @cached_property
    def wanted(self) -> list[KubeObject]:
        """The nodes that the pod and its volumes ask for."""
        nodes = self.nodes
        for obj in (self.pod, *self.volumes):
            nodes = placement.admitted(obj, nodes)
        return nodes

    @cached_property
    def open(self) -> list[KubeObject]:
        return [node for node in self.wanted if not placement.untolerated(self.pod, node)]

    def candidate(self, code: Code, why: str, path: str = "", *more: Evidence) -> list[Found]:
        suspect = template_field(self.ctx, self.pod, path)
        look = ["describe", "nodes"] if code is Code.INSUFFICIENT_RESOURCES else ["get", "nodes", "--show-labels"]
        summary = f"{self.pod.ref} cannot be scheduled: {why}."
        steps = [kubectl(None, *look), edit(suspect.obj.ref)]
        return [Candidate(code, self.pod.ref, summary, [self.said, *more], steps, fault=why, suspect=suspect)]
