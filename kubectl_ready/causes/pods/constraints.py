"""Picks, from the scheduler's tally, the constraint that keeps a pod off the nodes that would otherwise suit it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import command, from_field, kubectl, quoted
from kubectl_ready.causes.cluster.nodes import broken_agents, pods_on
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.operators.controllers import broken_controllers
from kubectl_ready.causes.ownership import makers_of, template_field
from kubectl_ready.causes.pods import placement
from kubectl_ready.causes.pods.status import claim_names, is_active
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.quantities import format_quantity
from kubectl_ready.model.report import Evidence
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.wording import counted, listed

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_CONDITION_TAINT = "node.kubernetes.io/"
_CONTROL_PLANE_TAINT = "node-role.kubernetes.io/"
_CLOUD_TAINT = "node.cloudprovider.kubernetes.io/uninitialized"
_FEW_NODES = 3


@dataclass
class _Refusal:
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
        steps = [kubectl(None, *look), command("edit", suspect.obj.ref)]
        return [Finding(code, self.pod.ref, summary, [self.said, *more], steps, fault=why, suspect=suspect)]


def blocking_constraint(walk: Walk, pod: KubeObject, message: str, said: Evidence) -> list[Finding]:
    tally = re.split(r"\.? (?:no new claims to deallocate, )?preemption:", message)[0]
    total = re.match(r"0/(\d+) nodes", tally)
    nodes = walk.view.select(kinds.NODE)
    claims = [walk.view.get(kinds.CLAIM, pod.namespace, name) for name in claim_names(pod)]
    volumes = [walk.view.get(kinds.VOLUME, None, claim.spec.text("volumeName")) for claim in claims if claim]
    seen = nodes if total and len(nodes) >= int(total[1]) else []
    refusal = _Refusal(walk, pod, tally, said, seen, [volume for volume in volumes if volume])
    # A node is counted under the first test that it fails, so the latest test in the tally is the nearest miss.
    checks = (_shut_out, _pod_affinity, _spread, _resources, _ports, _volume_zone, _selector, _taints)
    found = next(filter(None, (check(refusal) for check in checks)), None)
    return found or refusal.finding(Code.UNSCHEDULABLE, quoted(tally, 280))


def _shut_out(refusal: _Refusal) -> list[Finding]:
    """The nodes themselves show that none is left before any other test."""
    if not refusal.nodes or (refusal.open and not _lost_to_outage(refusal)):
        return []
    pod, wanted = refusal.pod, refusal.wanted
    if not wanted:
        return _volume_zone(refusal) or _selector(refusal)
    barred = [(node, taints) for node in wanted if (taints := placement.untolerated(pod, node))]
    ailing = [node for node, taints in barred if all(each.text("key").startswith(_CONDITION_TAINT) for each in taints)]
    tied = f", and volume {refusal.volumes[0].name} ties it there" if any(map(_is_tied, refusal.volumes)) else ""
    effect = f"So {pod.ref} cannot be scheduled: no other node suits it{tied}."
    found = [
        finding.causing(effect, refusal.said).as_fault()
        for finding in refusal.walk.explain_each(ailing)
        if finding.weight >= Weight.CHOICE
    ]
    if found or refusal.open:
        return found
    if found := _awaited_agents(refusal, barred):
        return found
    workers = [pair for pair in barred if not pair[1][0].text("key").startswith(_CONTROL_PLANE_TAINT)] or barred
    named = listed(placement.taint_text(taint) for _, taints in workers for taint in taints)
    names = listed(node.name for node, _ in workers)
    why = f"it does not tolerate taint {named} on {names}, and no other node suits it"
    evidence = from_field(workers[0][0], f"spec.taints has {placement.taint_text(workers[0][1][0])}")
    return refusal.finding(Code.UNTOLERATED_TAINT, why, "tolerations", evidence)


def _awaited_agents(refusal: _Refusal, barred: list[tuple[KubeObject, list[Fields]]]) -> list[Finding]:
    """A new node is tainted until the cloud controller or an agent on it has done its part."""
    for node, taints in barred[:_FEW_NODES]:
        for key in (taint.text("key") for taint in taints):
            found = broken_controllers(refusal.walk, ["cloud-controller-manager"]) if key == _CLOUD_TAINT else []
            if key.endswith("agent-not-ready"):
                found = broken_agents(refusal.walk, node.name, "storage" if "csi" in key else "network")
            if found:
                effect = f"So taint {key} stays on {node.name}, and {refusal.pod.ref} cannot be scheduled."
                return [finding.causing(effect, refusal.said) for finding in found]
    return []


def _lost_to_outage(refusal: _Refusal) -> bool:
    """Whether the pod could fit only on nodes that are shut, as where just one pool has GPUs."""
    return any(
        not any(_could_hold(refusal.pod, node, resource) for node in refusal.open)
        and any(_could_hold(refusal.pod, node, resource) for node in refusal.wanted)
        for resource in _short_resources(refusal)
    )


def _could_hold(pod: KubeObject, node: KubeObject, resource: str) -> bool:
    return (placement.amount(node.status, "allocatable", resource) or 0) >= placement.requested(pod, resource)


def _short_resources(refusal: _Refusal) -> list[str]:
    return [name.rstrip(".") for name in re.findall(r"Insufficient ([\w./-]+)", refusal.tally)]


def _is_tied(volume: KubeObject) -> bool:
    return any(placement.node_terms(volume))


def _selector(refusal: _Refusal) -> list[Finding]:
    if not re.search(r"node affinity/selector|node selector|NodeAffinity", refusal.tally) and not refusal.nodes:
        return []
    terms = placement.node_terms(refusal.pod)
    if not any(terms) or any(placement.admits(refusal.pod, node) for node in refusal.nodes):
        return []
    is_selector = refusal.pod.spec.has("nodeSelector")
    asked = f"{'nodeSelector' if is_selector else 'node affinity'} {' or '.join(map(str, terms))}"
    if not refusal.nodes and "taint" in refusal.tally:
        return refusal.finding(Code.UNSCHEDULABLE, f"each node either is tainted or does not match its {asked}")
    facts = list(map(placement.node_facts, refusal.nodes))
    unmet = next((each for each in terms[0].requirements if facts and not any(map(each.holds, facts))), None)
    values = sorted({fact[unmet.key] for fact in facts if unmet.key in fact}) if unmet else []
    have = f"; the nodes have {unmet.key}={listed(values)}" if unmet and values else ""
    have = have or (f"; none has the label {unmet.key}" if unmet else "")
    path = "nodeSelector" if is_selector else "affinity"
    return refusal.finding(Code.NODE_SELECTOR_MISMATCH, f"no node matches its {asked}{have}", path)


def _taints(refusal: _Refusal) -> list[Finding]:
    taints = [f"{key}={value}".rstrip("=") for key, value in re.findall(r"taint \{([^:}]+): ?([^}]*)\}", refusal.tally)]
    if not taints:
        return []
    return refusal.finding(Code.UNTOLERATED_TAINT, f"it does not tolerate taint {listed(taints)}", "tolerations")


def _volume_zone(refusal: _Refusal) -> list[Finding]:
    tied = next(filter(_is_tied, refusal.volumes), None)
    is_said = re.search(r"volume node affinity|PersistentVolume's node affinity|volume zone", refusal.tally)
    if not is_said:
        return []
    if not tied:
        return refusal.finding(Code.VOLUME_NODE_CONFLICT, "its volume's node affinity conflicts with every free node")
    where = " or ".join(map(str, placement.node_terms(tied)))
    has_nodes = not refusal.nodes or any(placement.admits(tied, node) for node in refusal.nodes)
    why = (
        f"volume {tied.name} of claim {tied.spec.text('claimRef.name')} has node affinity {where}, and "
        f"{'no node there can take the pod' if has_nodes else 'there is no such node'}"
    )
    return refusal.finding(Code.VOLUME_NODE_CONFLICT, why, "", from_field(tied, f"spec.nodeAffinity is {where}"))


def _resources(refusal: _Refusal) -> list[Finding]:
    short = _short_resources(refusal)
    if not short:
        why = "every node that suits it is at its limit of pods (Too many pods)"
        return refusal.finding(Code.INSUFFICIENT_RESOURCES, why) if "Too many pods" in refusal.tally else []
    pod, nodes = refusal.pod, refusal.open
    beyond = [resource for resource in short if nodes and not any(_could_hold(pod, node, resource) for node in nodes)]
    asks = listed(f"{format_quantity(each, placement.requested(pod, each))} {each}" for each in beyond or short)
    if not beyond:
        tied = next(filter(_is_tied, refusal.volumes), None)
        suited = f"the nodes that volume {tied.name} allows" if tied else "the nodes that suit it"
        why = f"it requests {asks}, and {suited} have insufficient {listed(short)} left{_most_free(refusal, short[0])}"
        return refusal.finding(Code.INSUFFICIENT_RESOURCES, why)
    resource = beyond[0]
    most, largest = max((placement.amount(node.status, "allocatable", resource) or 0, node.name) for node in nodes)
    has = f"has more than {format_quantity(resource, most)} allocatable" if most else "offers that resource"
    why = f"it requests {asks}{_defaulted(refusal, resource)}, and no node that suits it {has}, so it can never fit"
    node = next(each for each in nodes if each.name == largest)
    allocatable = from_field(node, f"status.allocatable has {format_quantity(resource, most)} {resource}")
    return refusal.finding(Code.INSUFFICIENT_RESOURCES, why, "", allocatable)


def _defaulted(refusal: _Refusal, resource: str) -> str:
    template = template_field(refusal.walk, refusal.pod)
    containers = template.obj.each(f"{template.path}.containers")
    if "/" not in resource and any(
        placement.amount(each, "resources.limits", resource)
        and placement.amount(each, "resources.requests", resource) is None
        for each in containers
    ):
        return " (the template sets only a limit, which becomes the request)"
    return (
        " (a LimitRange's default)" if resource in refusal.pod.annotations.get("kubernetes.io/limit-ranger", "") else ""
    )


def _neighbours(refusal: _Refusal) -> dict[str, list[KubeObject]]:
    """The pods on each open node, where there are few enough nodes to ask."""
    return {
        node.name: list(filter(is_active, pods_on(refusal.walk, node.name)))
        for node in (refusal.open if len(refusal.open) <= _FEW_NODES else [])
    }


def _most_free(refusal: _Refusal, resource: str) -> str:
    pods = _neighbours(refusal)
    free = [
        (placement.amount(node.status, "allocatable", resource) or 0)
        - sum(placement.requested(pod, resource) for pod in pods[node.name])
        for node in refusal.open
        if node.name in pods
    ]
    # More than it asks for means that not all the pods can be seen.
    if not free or max(free) >= placement.requested(refusal.pod, resource):
        return ""
    return f" (at most {format_quantity(resource, max(0, *free))})"


def _host_ports(pod: KubeObject) -> set[str]:
    return {port.text("hostPort") for each in pod.spec.each("containers") for port in each.each("ports")} - {""}


def _ports(refusal: _Refusal) -> list[Finding]:
    if "free ports" not in refusal.tally:
        return []
    ports = _host_ports(refusal.pod)
    holders = [pod for pods in _neighbours(refusal).values() for pod in pods if ports & _host_ports(pod)]
    held = f", by pod {listed(pod.ref.full_name for pod in holders)}" if holders else ""
    why = f"hostPort {listed(sorted(ports))} is already in use on every node that suits it{held}"
    return refusal.finding(Code.HOST_PORT_CONFLICT, why)


def _pod_affinity(refusal: _Refusal) -> list[Finding]:
    if "existing pods anti-affinity" in refusal.tally and "match pod anti-affinity" not in refusal.tally:
        return refusal.finding(Code.POD_AFFINITY_UNMET, "the anti-affinity of running pods keeps it off their nodes")
    is_anti = "anti-affinity" in refusal.tally
    if not is_anti and "pod affinity" not in refusal.tally:
        return []
    terms = refusal.pod.spec.each(f"affinity.{'podAntiAffinity' if is_anti else 'podAffinity'}.{_REQUIRED}")
    labels = listed(str(read_selector(term, "labelSelector")) for term in terms)
    key = terms[0].text("topologyKey") if terms else "domain"
    domains = {node.labels.get(key) for node in refusal.open}
    places = (
        f"each of the {counted(len(domains), 'place')} open to it" if len(domains) > 1 else "every place open to it"
    )
    why = (
        f"its required pod anti-affinity allows one pod with {labels} for each {key}, and {places} has one"
        if is_anti
        else f"its required pod affinity needs a pod with {labels} in the same {key}, and no node open to it has one"
    )
    wanted = [] if is_anti else [read_selector(term, "labelSelector") for term in terms]
    partners = [each for selector in wanted for each in makers_of(refusal.walk, refusal.pod.namespace, selector)]
    absent = refusal.walk.explain_each(each for each in partners if not each.status.count("replicas"))
    effect = f"So {refusal.pod.ref} cannot be scheduled: its pod affinity needs a pod with {labels} beside it."
    behind = [finding.as_fault().causing(effect, refusal.said) for finding in absent if finding.weight >= Weight.CHOICE]
    return behind or refusal.finding(Code.POD_AFFINITY_UNMET, why, "affinity")


def _spread(refusal: _Refusal) -> list[Finding]:
    if "topology spread" not in refusal.tally:
        return []
    rules = refusal.pod.spec.each("topologySpreadConstraints")
    hard = [rule for rule in rules if rule.text("whenUnsatisfiable") != "ScheduleAnyway"]
    over = listed(f"{rule.text('topologyKey')} (maxSkew {rule.count('maxSkew')})" for rule in hard)
    why = (
        "the nodes lack that label"
        if "missing required label" in refusal.tally
        else "the only nodes that would keep the balance cannot take it"
    )
    summary = f"its topology spread constraint over {over} cannot be met: {why}"
    return refusal.finding(Code.TOPOLOGY_SPREAD_UNMET, summary, "topologySpreadConstraints")
