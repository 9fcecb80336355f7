"""The report of `explain`, and of a `wait` that ends badly."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from datetime import datetime

from msgspec.structs import replace

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.cluster.conversion import unconvertible
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.explainer import FEW_OBJECTS, Explainer, Explanation
from kubectl_ready.causes.finding import Finding, Weight, ranked
from kubectl_ready.causes.graph.view import View
from kubectl_ready.causes.triage import sifted, subjects_of
from kubectl_ready.clocks.skew import writer_of
from kubectl_ready.history.reconstruction import announcement_of
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import LONGEST_SUMMARY, Cause, CauseGroup, Evidence, Item, Notice, Report, State
from kubectl_ready.model.wording import shortened
from kubectl_ready.reports.request import Request
from kubectl_ready.reports.twins import with_twins_merged


def explanation(request: Request, with_logs: bool) -> Report:
    view = View(request.source)
    gathered = request.gather(lambda obj: obj, view.read)
    if not (request.scope.targets or gathered.found or gathered.unread):
        request.check_namespace()
    # Where a kind cannot be read for its conversion webhook, its CRD stands in for its objects.
    asked = {obj.ref for obj in gathered.found} if gathered.unread else set()
    objects = gathered.found + [crd for crd in unconvertible(view, gathered.unread) if crd.ref not in asked]
    return explained(request, view, objects, gathered.absent, with_logs, is_triage=not request.scope.targets)


def explained(
    request: Request,
    view: View,
    objects: Sequence[KubeObject],
    absent: Sequence[Item],
    with_logs: bool,
    is_triage: bool = False,
) -> Report:
    """A triage reports only what is wrong."""
    request.progress("Looking for causes")
    now = request.source.catch_up()
    items, groups, notices = _Pass(request, view, now, with_logs).over(objects, is_triage)
    # What was read late in a slow walk would seem to come from the future. The view has it all by now.
    if request.skew.ahead_of(now) and (later := request.source.catch_up()) > now:
        now = later
        items, groups, notices = _Pass(request, view, now, with_logs).over(objects, is_triage)
    request.notices += [*notices, *request.history.notices]
    missing = [replace(item, causes=(_absence(item),)) for item in absent]
    groups += [CauseGroup(item.causes[0], (item.object,)) for item in missing]
    groups = sorted(with_twins_merged(groups), key=lambda group: (not group.cause.failing, -len(group.affected)))
    return replace(request.report(now, items + missing), groups=tuple(groups), examined=len(objects) + len(absent))


def _absence(item: Item) -> Cause:
    evidence = (Evidence("field", item.object, None, item.message),)
    code = Code.MISSING if item.state is State.MISSING else Code.UNDETERMINED
    return Cause(
        code.value,
        item.object,
        f"{item.message}.",
        "observed",
        (item.object,),
        evidence,
        (),
        ("not found",),
        failing=True,
    )


class _Pass:
    """One walk over the objects at one moment."""

    def __init__(self, request: Request, view: View, now: datetime, with_logs: bool) -> None:
        self._request, self._view, self._now = request, view, now
        self._explainer = Explainer(view, request.judge, request.history, now, with_logs)

    def over(self, objects: Sequence[KubeObject], is_triage: bool) -> tuple[list[Item], list[CauseGroup], list[Notice]]:
        subjects = subjects_of(self._explainer.walk, objects) if is_triage else objects
        pairs = list(zip(subjects, self._explainer.explain(subjects), strict=True))
        pairs, unjudged = sifted(pairs) if is_triage else (pairs, [])
        items = [self._item(obj, found, len(objects) <= FEW_OBJECTS) for obj, found in pairs]
        return items, self._groups(pairs), self._explainer.notices() + unjudged

    def _item(self, obj: KubeObject, found: Explanation, with_events: bool) -> Item:
        request = self._request
        item = request.judged(obj, self._now, self._explainer.walk.verdict(obj)).item(self._now)
        flapping = request.history.flapping(
            obj, self._view.events(obj) if with_events and announcement_of(obj) else None
        )
        if not found.findings and not found.notes and not flapping:
            return item
        if item.state is State.READY and found.state is not State.READY:
            item = replace(item, reason=found.findings[0].code.value, since_seconds=None)
        causes = tuple(map(self._cause, found.findings))
        if (
            flapping
            and flapping.benign
            and causes
            and (causes[0].code, causes[0].object) == (Code.IN_PROGRESS, obj.ref)
        ):
            summary = f"{causes[0].summary} That is likely one more drop of a harmless flap: {flapping.explanation}."
            causes = (replace(causes[0], summary=shortened(summary, LONGEST_SUMMARY), confidence="inferred"),)
        return replace(item, state=found.state, causes=causes, notes=found.notes, flapping=flapping)

    def _cause(self, finding: Finding) -> Cause:
        cause = self._explainer.cause(finding)
        for evidence in cause.evidence:
            if evidence.time and evidence.time > self._now:
                self._note_clock(evidence)
        return cause

    def _note_clock(self, evidence: Evidence) -> None:
        skew, ref = self._request.skew, evidence.object
        obj = self._view.get(ref.group_kind, ref.namespace, ref.name)
        events = [event for event in self._view.events(obj) if event.last == evidence.time] if obj else []
        if events and evidence.source == "event":
            skew.saw_event(events[0])
        elif obj and evidence.time in (obj.created, *(write.time for write in obj.writes)):
            skew.saw_server_time(evidence.time)
        else:
            skew.saw(writer_of(obj) if obj else f"controller/{ref.kind}", evidence.time)

    def _groups(self, pairs: Sequence[tuple[KubeObject, Explanation]]) -> list[CauseGroup]:
        """An object with two faults is in two groups, so that neither hides the other."""
        members: dict[Hashable, list[tuple[Ref, Finding]]] = {}
        for obj, found in pairs:
            for finding in found.findings:
                members.setdefault(finding.key, []).append((obj.ref, finding))
        # A fault that underlies another, as a preemption does a lack of room, touches all that the other does.
        touched = {key: [ref for ref, _ in group] for key, group in members.items()}
        rankings = (tuple(each.key for each in found.findings) for _, found in pairs if len(found.findings) > 1)
        for first, *others in dict.fromkeys(rankings):
            if members[first][0][1].weight is Weight.UNDERLYING:
                touched[first] += [ref for key in others for ref, _ in members[key]]
        groups = []
        for key, group in sorted(members.items(), key=lambda pair: pair[1][0][1].weight is not Weight.UNDERLYING):
            # The longest path from a workload tells the most, and one from a Service or a budget is a side effect.
            findings = sorted(
                (finding for _, finding in group),
                key=lambda each: (
                    each.inferred,
                    each.path[0].ref.group_kind not in kinds.LONG_RUNNING,
                    -len(each.path),
                ),
            )
            groups.append(CauseGroup(self._cause(ranked(findings)[0]), tuple(dict.fromkeys(touched[key]))))
        return groups
