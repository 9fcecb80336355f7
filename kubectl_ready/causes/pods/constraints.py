"""Picks, from the scheduler's tally, the constraint that keeps a pod off the nodes that would otherwise suit it."""

from __future__ import annotations

import re

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import from_field, quoted
from kubectl_ready.causes.cluster.nodes import broken_agents
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.operators.controllers import broken_controllers
from kubectl_ready.causes.ownership import makers_of
from kubectl_ready.causes.pods import placement
from kubectl_ready.causes.pods.capacity import could_hold, lacking_resources, short_resources, taken_ports
from kubectl_ready.causes.pods.rejection import FEW_NODES, Rejection
from kubectl_ready.causes.pods.status import claim_names
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.wording import counted, listed

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_CONDITION_TAINT = "node.kubernetes.io/"
_CONTROL_PLANE_TAINT = "node-role.kubernetes.io/"
_CLOUD_TAINT = "node.cloudprovider.kubernetes.io/uninitialized"


def blocking_constraint(walk: Walk, pod: KubeObject, message: str, said: Evidence) -> list[Finding]:
    tally = re.split(r"\.? (?:no new claims to deallocate, )?preemption:", message)[0]
    total = re.match(r"0/(\d+) nodes", tally)
    nodes = walk.view.select(kinds.NODE)
    claims = [walk.view.get(kinds.CLAIM, pod.namespace, name) for name in claim_names(pod)]
    volumes = [walk.view.get(kinds.VOLUME, None, claim.spec.text("volumeName")) for claim in claims if claim]
    seen = nodes if total and len(nodes) >= int(total[1]) else []
    rejection = Rejection(walk, pod, tally, said, seen, [volume for volume in volumes if volume])
    # A node is counted under the first test that it fails, so the latest test in the tally is the nearest miss.
    checks = (_shut_out, _pod_affinity, _spread, lacking_resources, taken_ports, _volume_zone, _selector, _taints)
    found = next(filter(None, (check(rejection) for check in checks)), None)
    unseen = [name for name, claim in zip(claim_names(pod), claims, strict=True) if not claim]
    if not found and unseen and "unbound immediate" in tally:
        return rejection.finding(Code.UNSCHEDULABLE, f"it has an unbound claim, and {listed(unseen)} cannot be seen")
    return found or rejection.finding(Code.UNSCHEDULABLE, quoted(tally, 280))


def _shut_out(rejection: Rejection) -> list[Finding]:
    """The nodes themselves show that none is left before any other test."""
    if not rejection.nodes or (rejection.open and not _lost_to_outage(rejection)):
        return []
    pod, wanted = rejection.pod, rejection.wanted
    if not wanted:
        return _volume_zone(rejection) or _selector(rejection)
    barred = [(node, taints) for node in wanted if (taints := placement.untolerated(pod, node))]
    ailing = [node for node, taints in barred if all(each.text("key").startswith(_CONDITION_TAINT) for each in taints)]
    volume = next(filter(placement.is_tied, rejection.volumes), None)
    tied = f", and volume {volume.name} ties it there" if volume else ""
    effect = f"So {pod.ref} cannot be scheduled: no other node suits it{tied}."
    found = [
        finding.causing(effect, rejection.said).as_fault()
        for finding in rejection.walk.explain_each(ailing)
        if finding.weight >= Weight.CHOICE
    ]
    if found or rejection.open:
        return found
    if found := _awaited_agents(rejection, barred):
        return found
    workers = [pair for pair in barred if not pair[1][0].text("key").startswith(_CONTROL_PLANE_TAINT)] or barred
    named = listed(placement.taint_text(taint) for _, taints in workers for taint in taints)
    names = listed(node.name for node, _ in workers)
    why = f"it does not tolerate taint {named} on {names}, and no other node suits it"
    evidence = from_field(workers[0][0], f"spec.taints has {placement.taint_text(workers[0][1][0])}")
    return rejection.finding(Code.UNTOLERATED_TAINT, why, "tolerations", evidence)


def _awaited_agents(rejection: Rejection, barred: list[tuple[KubeObject, list[Fields]]]) -> list[Finding]:
    """A new node is tainted until the cloud controller or an agent on it has done its part."""
    for node, taints in barred[:FEW_NODES]:
        for key in (taint.text("key") for taint in taints):
            found = broken_controllers(rejection.walk, ["cloud-controller-manager"]) if key == _CLOUD_TAINT else []
            if key.endswith("agent-not-ready"):
                found = broken_agents(rejection.walk, node.name, "storage" if "csi" in key else "network")
            if found:
                effect = f"So taint {key} stays on {node.name}, and {rejection.pod.ref} cannot be scheduled."
                return [finding.causing(effect, rejection.said) for finding in found]
    return []


def _lost_to_outage(rejection: Rejection) -> bool:
    """Whether the pod could fit only on nodes that are shut, as where just one pool has GPUs."""
    return any(
        not any(could_hold(rejection.pod, node, resource) for node in rejection.open)
        and any(could_hold(rejection.pod, node, resource) for node in rejection.wanted)
        for resource in short_resources(rejection)
    )


def _selector(rejection: Rejection) -> list[Finding]:
    if not re.search(r"node affinity/selector|node selector|NodeAffinity", rejection.tally) and not rejection.nodes:
        return []
    terms = placement.node_terms(rejection.pod)
    if not any(terms) or any(placement.admits(rejection.pod, node) for node in rejection.nodes):
        return []
    is_selector = rejection.pod.spec.has("nodeSelector")
    asked = f"{'nodeSelector' if is_selector else 'node affinity'} {' or '.join(map(str, terms))}"
    if not rejection.nodes and "taint" in rejection.tally:
        return rejection.finding(Code.UNSCHEDULABLE, f"each node either is tainted or does not match its {asked}")
    facts = list(map(placement.node_facts, rejection.nodes))
    unmet = next((each for each in terms[0].requirements if facts and not any(map(each.holds, facts))), None)
    values = sorted({fact[unmet.key] for fact in facts if unmet.key in fact}) if unmet else []
    have = f"; the nodes have {unmet.key}={listed(values)}" if unmet and values else ""
    have = have or (f"; none has the label {unmet.key}" if unmet else "")
    path = "nodeSelector" if is_selector else "affinity"
    return rejection.finding(Code.NODE_SELECTOR_MISMATCH, f"no node matches its {asked}{have}", path)


def _taints(rejection: Rejection) -> list[Finding]:
    taints = [
        f"{key}={value}".rstrip("=") for key, value in re.findall(r"taint \{([^:}]+): ?([^}]*)\}", rejection.tally)
    ]
    if not taints:
        return []
    return rejection.finding(Code.UNTOLERATED_TAINT, f"it does not tolerate taint {listed(taints)}", "tolerations")


def _volume_zone(rejection: Rejection) -> list[Finding]:
    tied = next(filter(placement.is_tied, rejection.volumes), None)
    is_said = re.search(r"volume node affinity|PersistentVolume's node affinity|volume zone", rejection.tally)
    if not is_said:
        return []
    if not tied:
        return rejection.finding(Code.VOLUME_NODE_CONFLICT, "its volume's node affinity conflicts with every free node")
    where = " or ".join(map(str, placement.node_terms(tied)))
    has_nodes = not rejection.nodes or any(placement.admits(tied, node) for node in rejection.nodes)
    why = (
        f"volume {tied.name} of claim {tied.spec.text('claimRef.name')} has node affinity {where}, and "
        f"{'no node there can take the pod' if has_nodes else 'there is no such node'}"
    )
    return rejection.finding(Code.VOLUME_NODE_CONFLICT, why, "", from_field(tied, f"spec.nodeAffinity is {where}"))


def _pod_affinity(rejection: Rejection) -> list[Finding]:
    if "existing pods anti-affinity" in rejection.tally and "match pod anti-affinity" not in rejection.tally:
        return rejection.finding(Code.POD_AFFINITY_UNMET, "the anti-affinity of running pods keeps it off their nodes")
    is_anti = "anti-affinity" in rejection.tally
    if not is_anti and "pod affinity" not in rejection.tally:
        return []
    terms = rejection.pod.spec.each(f"affinity.{'podAntiAffinity' if is_anti else 'podAffinity'}.{_REQUIRED}")
    labels = listed(str(read_selector(term, "labelSelector")) for term in terms)
    key = terms[0].text("topologyKey") if terms else "domain"
    domains = {node.labels.get(key) for node in rejection.open}
    places = (
        f"each of the {counted(len(domains), 'place')} open to it" if len(domains) > 1 else "every place open to it"
    )
    why = (
        f"its required pod anti-affinity allows one pod with {labels} for each {key}, and {places} has one"
        if is_anti
        else f"its required pod affinity needs a pod with {labels} in the same {key}, and no node open to it has one"
    )
    wanted = [] if is_anti else [read_selector(term, "labelSelector") for term in terms]
    partners = [each for selector in wanted for each in makers_of(rejection.walk, rejection.pod.namespace, selector)]
    absent = rejection.walk.explain_each(each for each in partners if not each.status.count("replicas"))
    effect = f"So {rejection.pod.ref} cannot be scheduled: its pod affinity needs a pod with {labels} beside it."
    behind = [
        finding.as_fault().causing(effect, rejection.said) for finding in absent if finding.weight >= Weight.CHOICE
    ]
    return behind or rejection.finding(Code.POD_AFFINITY_UNMET, why, "affinity")


def _spread(rejection: Rejection) -> list[Finding]:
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
    return rejection.finding(Code.TOPOLOGY_SPREAD_UNMET, summary, "topologySpreadConstraints")
