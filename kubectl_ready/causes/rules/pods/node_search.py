"""Searches of the nodes, each made once for all the pods that ask the same of a node."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.rules.pods.rejection import Rejection
from kubectl_ready.causes.signals import placement
from kubectl_ready.model.objects import KubeObject

T = TypeVar("T")


def all_nodes(ctx: Context) -> list[KubeObject]:
    return ctx.once(kinds.NODE, lambda: ctx.view.select(kinds.NODE))


def nodes_for_workloads(ctx: Context, pod: KubeObject) -> list[KubeObject]:
    """A control plane is shut to workloads on purpose, so that is never why a pod has no node."""

    def search() -> list[KubeObject]:
        nodes = all_nodes(ctx)
        control_plane = ctx.once(placement.is_control_plane, lambda: list(filter(placement.is_control_plane, nodes)))
        shut = {node.name for node in control_plane if placement.untolerated(pod, node)}
        return [node for node in nodes if node.name not in shut]

    return ctx.once((nodes_for_workloads, placement.tolerations(pod)), search)


def searched(rejection: Rejection, question: Hashable, search: Callable[[], T]) -> T:
    """`question` must hold all that the search depends on, apart from node selectors, affinities and tolerations."""
    terms = tuple(tuple(placement.node_terms(obj)) for obj in (rejection.pod, *rejection.volumes))
    return rejection.ctx.once((question, bool(rejection.nodes), terms, placement.tolerations(rejection.pod)), search)


def allocatable(ctx: Context, resource: str) -> dict[str, float]:
    """By the node's name."""
    return ctx.once(
        (allocatable, resource),
        lambda: {node.name: placement.amount(node.status, "allocatable", resource) or 0 for node in all_nodes(ctx)},
    )


def able_to_hold(rejection: Rejection, nodes: Sequence[KubeObject], resource: str) -> list[KubeObject]:
    wanted, amounts = placement.requested(rejection.pod, resource), allocatable(rejection.ctx, resource)
    return [node for node in nodes if amounts[node.name] >= wanted]


def largest_open_node(rejection: Rejection, resource: str) -> tuple[float, KubeObject]:
    """With what it has of that resource. There must be an open node."""
    amounts = allocatable(rejection.ctx, resource)
    node = searched(
        rejection, ("largest", resource), lambda: max(rejection.open, key=lambda each: (amounts[each.name], each.name))
    )
    return amounts[node.name], node
