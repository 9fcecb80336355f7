"""The addresses in a Ready workload's settings, held against the Services and NetworkPolicies that exist."""

from __future__ import annotations

from collections.abc import Sequence

from kubectl_ready.causes.candidate import Found, amended
from kubectl_ready.causes.graph.calls import Caller, calls_of, logged_failure, selects, service_at
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import selected_pods
from kubectl_ready.causes.relations import CALLS
from kubectl_ready.causes.rules.pods.blocked_calls import blocked, target_port
from kubectl_ready.causes.rules.pods.shared_network import custom_resolver, doubtful_resolver
from kubectl_ready.causes.rules.pods.wrong_addresses import missing_port, missing_service
from kubectl_ready.causes.signals.addresses import FailedCall
from kubectl_ready.causes.signals.containers import containers_of
from kubectl_ready.model.cause import Evidence
from kubectl_ready.model.objects import KubeObject

_MOST_ADDRESSES = 20


def wrong_addresses(ctx: Context, workload: KubeObject) -> list[Found]:
    calls = calls_of(workload)[:_MOST_ADDRESSES] if ctx.with_hints else []
    pods = selected_pods(ctx, workload) if calls else []
    if not pods or not any(each.address.is_surely_inside for each in calls):
        return []
    found = [each for caller in calls for each in _checked(ctx, caller, pods[0])]
    return [*_resolver(ctx, pods[0], calls), *found]


def _resolver(ctx: Context, pod: KubeObject, calls: Sequence[Caller]) -> list[Found]:
    if failing := custom_resolver(ctx, pod, containers_of(pod)):
        return amended(failing, through=frozenset([CALLS]))
    inside = (each.address for each in calls if each.address.is_surely_inside)
    served = (each for each in inside if (lookup := service_at(ctx, pod.namespace, each)) and lookup.obj)
    return next((doubtful_resolver(ctx, pod, address) for address in served), [])


def _checked(ctx: Context, caller: Caller, pod: KubeObject) -> list[Found]:
    address = caller.address
    lookup = service_at(ctx, pod.namespace, address) if address.is_surely_inside else None
    # A workload's own address is mostly what it tells others, and not one that it calls.
    if not lookup or (lookup.obj and selects(lookup.obj, pod.labels)):
        return []
    service = lookup.obj

    def found(call: FailedCall | None = None, said: Evidence | None = None) -> list[Found]:
        if not service:
            return missing_service(ctx, pod, address, lookup, said, call is not None and call.how == "name")
        port = target_port(ctx, service, address.port)
        return missing_port(ctx, pod, address, service, said) or blocked(ctx, pod, service, port, said)

    # The log of a healthy workload is read only where its settings already look wrong.
    hints = found()
    failure = logged_failure(ctx, caller, service) if hints or not service else None
    return found(*failure) if failure else hints
