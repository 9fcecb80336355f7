"""Finds the workload behind a controller's name. Nothing in the API links the two, so it is always a guess."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.citing import kubectl
from kubectl_ready.causes.finding import Finding, Weight
from kubectl_ready.causes.ownership import has_ready_pods
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.sources.base import Coverage
from kubectl_ready.verdicts.general.vocabulary import word_set

# Words that most controllers' names share, and so tell none from another.
_COMMON = word_set("""
    io com org net dev sh k8s x kubernetes kube example cloud system default controller controllers manager operator
    operators finalizer finalizers main go http client app apps api toolkit cleanup protection kubectl
""")
_ROLE = re.compile(r"controller|operator|manager|provisioner|provider|scheduler|csi")
_ASIDE = re.compile(r"webhook|cainjector|metrics|exporter|dashboard|\bui\b")


def _words(text: str) -> list[str]:
    return [word for word in re.split(r"[^a-z0-9]+", text.lower()) if word and word not in _COMMON]


def _likeness(workload: KubeObject, hints: Sequence[str]) -> float:
    """Zero for a workload that is not plausibly the controller."""
    if any(workload.name == hint and _words(hint) for hint in hints):
        return 100
    if any(workload.name.endswith(hint) and hint.count("-") > 1 for hint in hints):
        return 50
    own, place = set(_words(workload.name)), set(_words(workload.namespace or ""))
    hinted = {word for hint in hints for word in _words(hint)}
    # A workload such as cert-manager/cert-manager or external-secrets has no word for its role.
    is_namesake = any(workload.name in re.split(r"[./]", hint) for hint in hints) and "-" in workload.name
    if not (_ROLE.search(workload.name) or is_namesake) or _ASIDE.search(workload.name):
        return 0
    shared = own & hinted if own else place & hinted
    # One word in common, such as a vendor's name, is not enough where another word points elsewhere.
    if len(shared) <= len(own - hinted) and not place & hinted:
        return 0
    return max(0, 2 * len(shared) - len(own - hinted) + len(place & hinted) / 2) if shared else 0


def find_controllers(walk: Walk, hints: Sequence[str]) -> list[KubeObject]:
    return walk.once((find_controllers, frozenset(hints)), lambda: _likeliest(walk, hints))


def _likeliest(walk: Walk, hints: Sequence[str]) -> list[KubeObject]:
    workloads = walk.view.select_each(kinds.LONG_RUNNING, None)
    scores = [(_likeness(workload, hints), workload) for workload in workloads]
    best = max((score for score, _ in scores), default=0)
    return [workload for score, workload in scores if score == best > 0]


def _down(walk: Walk, controllers: Sequence[KubeObject]) -> list[Finding]:
    if any(map(has_ready_pods, controllers)):
        return []
    findings = walk.explain_each(controllers)
    return [finding.as_fault().guessed() for finding in findings if finding.weight >= Weight.CHOICE]


def broken_controllers(walk: Walk, hints: Sequence[str]) -> list[Finding]:
    return _down(walk, find_controllers(walk, hints))


def controller_trouble(
    walk: Walk, obj: KubeObject, more_hints: Sequence[str], effect: str, own: Finding, is_silent: bool
) -> list[Finding]:
    """Why the object's controller does not act. `effect` ends a sentence, and `own` is the finding otherwise."""
    writers = [write.manager for write in obj.writes if write.owns("status") or write.owns("metadata.finalizers")]
    reporters = [event.reporter for event in walk.view.events(obj)]
    subject = [obj.group, obj.kind] if "." in obj.group else []
    controllers = find_controllers(walk, [*writers, *reporters, *more_hints, *subject])
    if down := _down(walk, controllers):
        return [finding.causing(f"With that controller down, {effect}", *own.evidence) for finding in down]
    if controllers:
        logs = kubectl(controllers[0].namespace, "logs", f"{controllers[0].kind.lower()}/{controllers[0].name}")
        return [replace(own, next=(logs, *own.next))]
    if is_silent and walk.view.coverage(kinds.DEPLOYMENT) is not Coverage.NONE:
        return [own.causing("No workload that looks like its controller was found, so that may be gone.")]
    return [own]
