"""The report of `history`: each object's transitions, and what the flapping ones have in common."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from kubectl_ready.history.flap_summaries import group_flaps
from kubectl_ready.history.following import event_selections
from kubectl_ready.history.merging import merge_history
from kubectl_ready.history.observations import Track
from kubectl_ready.history.observing import Observer, identity
from kubectl_ready.history.reconstruction import milestones
from kubectl_ready.history.timelines import capped, narrowed, timeline_of
from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.events import Event, read_event
from kubectl_ready.model.kinds import Kind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind
from kubectl_ready.model.report import Item, Notice, Report, State
from kubectl_ready.model.selectors import read_selector
from kubectl_ready.model.times import seconds_since
from kubectl_ready.model.wording import listed
from kubectl_ready.reports.request import Request
from kubectl_ready.sources.base import Coverage, Query, Selection

_REVISION_KINDS = {
    GroupKind("apps", "Deployment"): GroupKind("apps", "ReplicaSet"),
    GroupKind("apps", "StatefulSet"): GroupKind("apps", "ControllerRevision"),
    GroupKind("apps", "DaemonSet"): GroupKind("apps", "ControllerRevision"),
}
_RUN_UP = timedelta(hours=1)  # the first transition after --since has writes from before it


class _Departed(KubeObject):
    """Stands for an object that only the journal or the stream knows."""

    def __init__(self, track: Track, selection: Selection) -> None:
        ref = track.ref
        metadata = {"namespace": ref.namespace, "name": ref.name, "uid": track.uid}
        super().__init__({"apiVersion": ref.api_version, "kind": ref.kind, "metadata": metadata})
        self.track, self.selection = track, selection


class History:
    def __init__(self, request: Request, since_seconds: float | None, conditions: Sequence[str]) -> None:
        self.request, self.conditions = request, conditions
        self.events: dict[tuple[str, str], list[Event]] = defaultdict(list)
        """By the kind and name of what they are about."""
        self._since = None if since_seconds is None else request.source.now() - timedelta(seconds=since_seconds)
        self._horizon = self._since - _RUN_UP if self._since else None
        self._past, self._observer = request.history, Observer(request.judge, live=False)
        self._revisions: dict[Selection, dict[str, list[KubeObject]]] = {}

    def report(self, on_object: Callable[[Selection, KubeObject], None] = lambda *_: None) -> Report:
        request = self.request
        self._read_events()

        def read(kind: Kind, query: Query) -> Iterator[KubeObject]:
            selection, present = Selection(kind, query), set()
            for obj in request.source.objects(kind, query):
                present.add(identity(obj))
                on_object(selection, obj)
                yield obj
            for track in self._past.tracks(selection, self._horizon, but=present):
                if query.name or self._since is None or self._was_there(track, self._since):
                    yield _Departed(track, selection)

        gathered = request.gather(self._item, read)
        items = [*gathered.found, *gathered.absent]
        request.notices += self._past.notices
        self._check_conditions(gathered.found)
        groups = group_flaps((item.object, item.flapping) for item in items if item.flapping)
        return replace(request.report(request.source.now(), items), flap_groups=groups)

    @staticmethod
    def _was_there(track: Track, since: datetime) -> bool:
        return any(stretch.end >= since for stretch in track.stretches)

    def _read_events(self) -> None:
        source = self.request.source
        for selection in event_selections(source.catalog(), self.request.selections):
            self.request.progress("Reading events")
            try:
                for event in map(read_event, source.objects(*selection)):
                    self.events[event.about.kind, event.about.name].append(event)
            except Unreadable as error:
                self.request.notices.append(Notice("Unreadable", f"events are left out: {error}"))

    def _item(self, found: KubeObject) -> Item:
        # Read for each object, or one that changes during a long list would seem to do so in the future.
        now = self.request.source.now()
        named = self.events.get((found.kind, found.name), ())
        events = list({identity(event.stored): event for event in named if event.concerns(found)}.values())
        obj: KubeObject | None = None
        track: Track | None
        if isinstance(found, _Departed):
            track, item = found.track, self._departed_item(found, now)
        else:
            obj, track, item = found, self._past.track(found, self._horizon), self.request.judged(found, now).item(now)
        merged = merge_history(self._observer, track, obj, events, now, self.conditions)
        shown = narrowed(merged, self._since)
        flapping = self._past.flapping_in(shown, obj, events, now)
        if flapping and not any(each.condition == flapping.condition for each in shown.paired.transitions):
            flapping = None  # counted from events, of a condition or a time that was not asked for
        return replace(
            item,
            transitions=tuple(map(capped, shown.paired.transitions)),
            flapping=flapping,
            timeline=timeline_of(merged, milestones(obj, self._revisions_of(obj)) if obj else (), self._since, now),
        )

    def _departed_item(self, departed: _Departed, now: datetime) -> Item:
        track, (kind, query) = departed.track, departed.selection
        if track.departure == "deleted" or (
            not query.labels and self.request.source.coverage(kind, query) is Coverage.COMPLETE
        ):
            state, reason, message = State.MISSING, "Deleted", "it was deleted"
        elif query.labels:
            state, reason, message = State.UNKNOWN, "NotListed", "it was deleted, or no longer matches the selector"
        else:
            state, reason, message = State.UNKNOWN, "NotListed", "only its past is known"
        since = seconds_since(track.gone, now) if track.departure == "deleted" else None
        return Item(track.ref, state, reason, message, seconds_since(track.created, now), since)

    def _revisions_of(self, obj: KubeObject) -> list[KubeObject]:
        group_kind = _REVISION_KINDS.get(obj.group_kind)
        kind = self.request.source.catalog().find(group_kind) if group_kind else None
        if kind is None:
            return []
        is_named = any(target.name for target in self.request.scope.targets)
        labels = str(read_selector(obj.spec, "selector")) if is_named else ""
        selection = Selection(kind, Query(obj.namespace, labels=labels))
        if selection not in self._revisions:
            by_owner = defaultdict(list)
            try:
                for revision in self.request.source.objects(*selection):
                    by_owner[revision.controller.ref.name if revision.controller else ""].append(revision)
            except Unreadable as error:
                self.request.notices.append(Notice("Unreadable", f"rollouts are left out: {error}"))
            self._revisions[selection] = by_owner
        return [revision for revision in self._revisions[selection].get(obj.name, ()) if revision.is_owned_by(obj)]

    def _check_conditions(self, items: Sequence[Item]) -> None:
        has_any = any(item.transitions or (item.timeline and item.timeline.earlier) for item in items)
        if self.conditions and items and not has_any:
            self.request.notices.append(Notice("NoCondition", f"no object has a condition {listed(self.conditions)}"))
