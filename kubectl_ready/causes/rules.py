"""Which rules are tried on an object, in order. The first that finds anything decides."""

from __future__ import annotations

from collections.abc import Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.cluster import admission, apis, claims, conversion, deletion, nodes
from kubectl_ready.causes.operators import complaints, config_connector, custom, gateway, machines
from kubectl_ready.causes.pods import containers, endings, preemption, probes, scheduling, starting
from kubectl_ready.causes.walk import Rule
from kubectl_ready.causes.workloads import exposure, jobs, policies, replicas, rollouts
from kubectl_ready.history.leases import is_config_connector
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import State
from kubectl_ready.verdicts.verdict import Verdict

_REPLICAS = (replicas.scaled_to_zero, replicas.replica_trouble)
_POD = (
    preemption.by_kubelet,
    endings.ended_by_kubelet,
    scheduling.unscheduled,
    nodes.on_broken_node,
    containers.failing_containers,
    starting.set_up_failure,
    probes.readiness_gates,
    starting.still_starting,
)

_EVEN_IF_READY: dict[GroupKind, Sequence[Rule]] = {
    kinds.CRD: (apis.not_established, conversion.broken_conversion, apis.not_served),
    kinds.CRON_JOB: (jobs.cron_job_trouble,),
    kinds.DEPLOYMENT: (replicas.scaled_to_zero,),
    kinds.DISRUPTION_BUDGET: (policies.budget_trouble,),
    kinds.INGRESS: (exposure.ingress_trouble,),
    kinds.MUTATING_WEBHOOKS: (admission.dead_webhooks,),
    kinds.NODE: (policies.blocked_drain, nodes.node_trouble),
    kinds.SERVICE: (exposure.service_trouble,),
    kinds.STATEFUL_SET: (replicas.scaled_to_zero,),
    kinds.VALIDATING_WEBHOOKS: (admission.dead_webhooks,),
}
"""For kinds whose status cannot show all that may be wrong with them."""

_IF_NOT_READY: dict[GroupKind, Sequence[Rule]] = {
    kinds.API_SERVICE: (apis.unavailable_api,),
    kinds.AUTOSCALER: (policies.cannot_scale,),
    kinds.CLAIM: (claims.unbound_claim,),
    kinds.DAEMON_SET: (replicas.replica_trouble,),
    kinds.DEPLOYMENT: (rollouts.deployment_trouble,),
    kinds.JOB: (jobs.job_trouble,),
    kinds.POD: (rollouts.on_old_revision(_POD), *_POD),
    kinds.REPLICA_SET: _REPLICAS,
    kinds.REPLICATION_CONTROLLER: _REPLICAS,
    kinds.STATEFUL_SET: (rollouts.stateful_set_trouble,),
    machines.MACHINE: (machines.awaiting_node, custom.custom_trouble),
}


def rules_for(obj: KubeObject, verdict: Verdict) -> Sequence[Rule]:
    if verdict.state is State.TERMINATING:
        return (deletion.stuck_deletion,)
    always = _EVEN_IF_READY.get(obj.group_kind, ())
    if is_config_connector(obj):
        always = (config_connector.why_updating,)
    elif obj.group == gateway.GROUP and obj.kind.endswith("Route"):
        always = (gateway.route_trouble,)
    if verdict.state is State.READY:
        return always
    general = () if obj.group_kind in _EVEN_IF_READY else (custom.custom_trouble,)
    return (*always, *_IF_NOT_READY.get(obj.group_kind, general), complaints.what_it_says)
