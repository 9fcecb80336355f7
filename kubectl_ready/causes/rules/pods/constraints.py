"""Picks, from the scheduler's tally, the constraint that keeps a pod off the nodes that would otherwise suit it."""

from __future__ import annotations

import re

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command
from kubectl_ready.causes.candidate import Found, amended, causing, edges, symptoms
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.controllers import broken_controllers
from kubectl_ready.causes.graph.ownership import makers_of
from kubectl_ready.causes.relations import NEEDS
from kubectl_ready.causes.rules.cluster.claims import users_of
from kubectl_ready.causes.rules.cluster.nodes import broken_agents
from kubectl_ready.causes.rules.pods.capacity import lacking_resources, short_resources, taken_ports
from kubectl_ready.causes.rules.pods.node_search import able_to_hold, all_nodes, nodes_for_workloads, searched
from kubectl_ready.causes.rules.pods.rejection import FEW_NODES, Rejection
from kubectl_ready.causes.signals import placement
from kubectl_ready.causes.signals.containers import claim_names, is_finished
from kubectl_ready.causes.signals.scheduler_messages import reasons_in, tally_of, unknown_reasons
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import Selector, read_selector
from kubectl_ready.model.wording import counted, listed

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_CONDITION_TAINT = "node.kubernetes.io/"
_CLOUD_TAINT = "node.cloudprovider.kubernetes.io/uninitialized"
_CONTROL_PLANE_TAINT = re.compile(r"node-role\.kubernetes\.io/(control-plane|master)")
_MEANINGS = {
    "max volume count": "they have attached as many volumes as their driver allows",
    "cannot allocate all claims": "no free device meets its ResourceClaims",
    "enough free storage": "the CSI driver has too little capacity there",
}
_MOST_NODES = 10


def blocking_constraint(ctx: Context, pod: KubeObject, message: str, said: Evidence) -> list[Found]:
    tally = tally_of(message)
    total = re.match(r"0/(\d+) nodes", tally)
    nodes = all_nodes(ctx)
    claims = [ctx.view.get(kinds.CLAIM, pod.namespace, name) for name in claim_names(pod)]
    volumes = [ctx.view.get(kinds.VOLUME, None, claim.spec.text("volumeName")) for claim in claims if claim]
    seen = nodes_for_workloads(ctx, pod) if total and len(nodes) >= int(total[1]) else []
    rejection = Rejection(ctx, pod, tally, said, seen, [volume for volume in volumes if volume])
    rejection.wanted, rejection.open = searched(rejection, "open", lambda: (rejection.wanted, rejection.open))
    # A node is counted under the first test that it fails, so the latest test in the tally is the nearest miss.
    checks = (
        _shut_out,
        _pod_affinity,
        _spread,
        _unknown,
        lacking_resources,
        taken_ports,
        _volume_zone,
        _selector,
        _taints,
    )
    found = next(filter(None, (check(rejection) for check in checks)), None)
    unseen = [name for name, claim in zip(claim_names(pod), claims, strict=True) if not claim]
    if not found and unseen and "unbound immediate" in tally:
        return rejection.candidate(Code.UNSCHEDULABLE, f"it has an unbound claim, and {listed(unseen)} cannot be seen")
    return found or rejection.candidate(Code.UNSCHEDULABLE, quoted(tally, 280))


def _unknown(rejection: Rejection) -> list[Found]:
    """A reason that we cannot check is quoted, and never passed over for one that we can."""
    reasons = [each for each in unknown_reasons(rejection.tally) if "persistent volumes to bind" not in each]
    if not reasons:
        return []
    meaning = next((f" ({words})" for pattern, words in _MEANINGS.items() if pattern in rejection.tally), "")
    why = f'the scheduler says "{quoted(", ".join(reasons), 200)}"{meaning}{_claims_concerned(rejection)}'
    return amended(rejection.candidate(Code.UNSCHEDULABLE, why), next=[command("describe", rejection.pod.ref)])


def _claims_concerned(rejection: Rejection) -> str:
    ctx, pod = rejection.ctx, rejection.pod
    for claim in filter(None, (ctx.view.get(kinds.CLAIM, pod.namespace, name) for name in claim_names(pod))):
        if "enough free storage" in rejection.tally and not ctx.is_ready(claim):
            return f". Claim {claim.name} asks for {claim.spec.text('resources.requests.storage')}"
        if "ReadWriteOncePod" in rejection.tally and "ReadWriteOncePod" in claim.spec.texts("accessModes"):
            holders = [
                each.name for each in users_of(ctx, claim) if each.spec.text("nodeName") and not is_finished(each)
            ]
            return f". Claim {claim.name} is in use{f' by pod {listed(holders)}' if holders else ''}"
    return ""


def _shut_out(rejection: Rejection) -> list[Found]:
    """The nodes themselves show that none that could take the pod is open to it."""
    pod, wanted = rejection.pod, rejection.wanted
    if rejection.nodes and not wanted:
        return _volume_zone(rejection) or _selector(rejection)
    requests = tuple((each, placement.requested(pod, each)) for each in short_resources(rejection))
    barred = searched(rejection, ("barred", requests), lambda: _barred(rejection))
    if not barred:
        return []
    ailing = [node for node, taints in barred if all(each.text("key").startswith(_CONDITION_TAINT) for each in taints)]
    volume = next(filter(placement.is_tied, rejection.volumes), None)
    others = f"all {len(barred):,} nodes that suit it are closed to it" if len(barred) > 1 else "no other node suits it"
    effect = (
        f"So {pod.ref} cannot be scheduled: {others}{f', and volume {volume.name} ties it there' if volume else ''}."
    )
    behind = edges(NEEDS, ailing[:_MOST_NODES], effect, rejection.said) + _awaited_agents(rejection, barred)
    named = listed(placement.taint_text(taint) for _, taints in barred for taint in taints)
    why = f"it does not tolerate taint {named} on {listed(node.name for node, _ in barred)}, and no other node suits it"
    evidence = from_field(barred[0][0], f"spec.taints has {placement.taint_text(barred[0][1][0])}")
    return symptoms(rejection.candidate(Code.UNTOLERATED_TAINT, why, "tolerations", evidence), of=behind)


def _barred(rejection: Rejection) -> list[tuple[KubeObject, list[Fields]]]:
    """The nodes that could take the pod, each with the taints that keep it off. Empty if any has none."""
    wanted = rejection.wanted if len(rejection.open) < len(rejection.wanted) else []
    # Where just one pool has GPUs, it does not help that the others are open.
    for resource in short_resources(rejection):
        wanted = able_to_hold(rejection, wanted, resource)
    barred = [(node, placement.untolerated(rejection.pod, node)) for node in wanted]
    return barred if all(taints for _, taints in barred) else []


def _awaited_agents(rejection: Rejection, barred: list[tuple[KubeObject, list[Fields]]]) -> list[Found]:
    """A new node is tainted until the cloud controller or an agent on it has done its part."""
    found: list[Found] = []
    for node, taints in barred[:FEW_NODES]:
        for key in (taint.text("key") for taint in taints):
            effect = f"So taint {key} stays on {node.name}, and {rejection.pod.ref} cannot be scheduled."
            if key == _CLOUD_TAINT:
                found += broken_controllers(rejection.ctx, ["cloud-controller-manager"], effect, rejection.said)
            elif key.endswith("agent-not-ready"):
                agents = broken_agents(rejection.ctx, node.name, "storage" if "csi" in key else "network")
                found += causing(agents, effect, rejection.said)
    return found


def _selector(rejection: Rejection) -> list[Found]:
    if not re.search(r"node affinity/selector|node selector|NodeAffinity", rejection.tally) and not rejection.nodes:
        return []
    terms = placement.node_terms(rejection.pod)
    if not any(terms) or searched(rejection, "admitted", lambda: placement.admitted(rejection.pod, rejection.nodes)):
        return []
    is_selector = rejection.pod.spec.has("nodeSelector")
    asked = f"{'nodeSelector' if is_selector else 'node affinity'} {' or '.join(map(str, terms))}"
    if not rejection.nodes and "taint" in rejection.tally:
        return rejection.candidate(Code.UNSCHEDULABLE, f"each node either is tainted or does not match its {asked}")
    have = searched(rejection, "labels", lambda: _what_nodes_have(terms[0], rejection.nodes))
    path = "nodeSelector" if is_selector else "affinity"
    return rejection.candidate(Code.NODE_SELECTOR_MISMATCH, f"no node matches its {asked}{have}", path)


def _what_nodes_have(term: Selector, nodes: list[KubeObject]) -> str:
    facts = list(map(placement.node_facts, nodes))
    unmet = next((each for each in term.requirements if facts and not any(map(each.holds, facts))), None)
    if not unmet:
        return ""
    values = sorted({fact[unmet.key] for fact in facts if unmet.key in fact})
    return f"; the nodes have {unmet.key}={listed(values)}" if values else f"; none has the label {unmet.key}"


def _taints(rejection: Rejection) -> list[Found]:
    pairs = re.findall(r"taint \{([^:}]+): ?([^}]*)\}", rejection.tally)
    if taints := [f"{key}={value}".rstrip("=") for key, value in pairs if not _CONTROL_PLANE_TAINT.match(key)]:
        return rejection.candidate(
            Code.UNTOLERATED_TAINT, f"it does not tolerate taint {listed(taints)}", "tolerations"
        )
    if cordoned := re.search(r"(\d+) node\(s\) were unschedulable", rejection.tally):
        return rejection.candidate(Code.NODE_CORDONED, f"the nodes that could take it are cordoned ({cordoned[0]})")
    is_all = pairs and len(reasons_in(rejection.tally)) == 1
    return rejection.candidate(Code.UNTOLERATED_TAINT, "the cluster has only control-plane nodes") if is_all else []


def _volume_zone(rejection: Rejection) -> list[Found]:
    tied = next(filter(placement.is_tied, rejection.volumes), None)
    is_said = re.search(r"volume node affinity|PersistentVolume's node affinity|volume zone", rejection.tally)
    if not is_said:
        return []
    if not tied:
        return rejection.candidate(
            Code.VOLUME_NODE_CONFLICT, "its volume's node affinity conflicts with every free node"
        )
    where = " or ".join(map(str, placement.node_terms(tied)))
    has_nodes = not rejection.nodes or placement.admitted(tied, rejection.nodes)
    why = (
        f"volume {tied.name} of claim {tied.spec.text('claimRef.name')} has node affinity {where}, and "
        f"{'no node there can take the pod' if has_nodes else 'there is no such node'}"
    )
    return rejection.candidate(Code.VOLUME_NODE_CONFLICT, why, "", from_field(tied, f"spec.nodeAffinity is {where}"))


def _pod_affinity(rejection: Rejection) -> list[Found]:
    if "existing pods anti-affinity" in rejection.tally and "match pod anti-affinity" not in rejection.tally:
        return rejection.candidate(
            Code.POD_AFFINITY_UNMET, "the anti-affinity of running pods keeps it off their nodes"
        )
    is_anti = "anti-affinity" in rejection.tally
    if not is_anti and "pod affinity" not in rejection.tally:
        return []
    terms = rejection.pod.spec.each(f"affinity.{'podAntiAffinity' if is_anti else 'podAffinity'}.{_REQUIRED}")
    labels = listed(str(read_selector(term, "labelSelector")) for term in terms)
    key = terms[0].text("topologyKey") if terms else "domain"
    domains = searched(rejection, ("domains", key), lambda: {node.labels.get(key) for node in rejection.open})
    places = (
        f"each of the {counted(len(domains), 'place')} open to it" if len(domains) > 1 else "every place open to it"
    )
    why = (
        f"its required pod anti-affinity allows one pod with {labels} for each {key}, and {places} has one"
        if is_anti
        else f"its required pod affinity needs a pod with {labels} in the same {key}, and no node open to it has one"
    )
    wanted = [] if is_anti else [read_selector(term, "labelSelector") for term in terms]
    partners = [each for selector in wanted for each in makers_of(rejection.ctx, rejection.pod.namespace, selector)]
    effect = f"So {rejection.pod.ref} cannot be scheduled: its pod affinity needs a pod with {labels} beside it."
    absent = edges(NEEDS, (each for each in partners if not each.status.count("replicas")), effect, rejection.said)
    return symptoms(rejection.candidate(Code.POD_AFFINITY_UNMET, why, "affinity"), of=absent)


def _spread(rejection: Rejection) -> list[Found]:
    if "topology spread" not in rejection.tally:
        return []
    rules = rejection.pod.spec.each("topologySpreadConstraints")
    hard = [rule for rule in rules if rule.text("whenUnsatisfiable") != "ScheduleAnyway"]
    over = listed(f"{rule.text('topologyKey')} (maxSkew {rule.count('maxSkew')})" for rule in hard)
    why = (
        "the nodes lack that label"
        if "missing required label" in rejection.tally
        else "the only nodes that would keep the balance cannot take it"
    )
    summary = f"its topology spread constraint over {over} cannot be met: {why}"
    return rejection.candidate(Code.TOPOLOGY_SPREAD_UNMET, summary, "topologySpreadConstraints")
