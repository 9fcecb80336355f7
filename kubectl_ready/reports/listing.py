"""The report of `get`: each object judged by itself."""

from __future__ import annotations

import time
from collections.abc import Iterator

from msgspec.structs import replace

from kubectl_ready.model.errors import UsageError
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Item, Notice, Report, State
from kubectl_ready.model.timeline import Flapping
from kubectl_ready.model.wording import listed
from kubectl_ready.reports.request import Judged, Request
from kubectl_ready.reports.sorting import Sorting
from kubectl_ready.sources.base import Selection, Signal, Update
from kubectl_ready.sources.watches import Watches, WatchFailed

_RECONSIDER_SECONDS = 5.0


def listing(request: Request, sorting: Sorting, only_not_ready: bool) -> Report:
    started, past = request.source.now(), request.history

    def keep(obj: KubeObject) -> tuple[Judged, Flapping | None, object]:
        return request.judged(obj, started), past.flapping(obj), sorting.field_of(obj)

    gathered = request.gather(keep)
    # Read again, or an object created during a long list would seem to come from the future.
    now = request.source.now()
    rows = [(_item(judged.item(now), flapping), field) for judged, flapping, field in gathered.found]
    items = sorting.sorted(rows + [(item, None) for item in gathered.absent])
    request.notices += past.notices
    request.notices += [
        Notice("ConversionWebhookFailed", f"to find why its webhook fails, run: kubectl ready explain crd/{kind}")
        for kind, error in gathered.unread.items()
        if "conversion webhook" in str(error)
    ]
    return request.report(now, (item for item in items if not only_not_ready or item.state is not State.READY))


def _item(item: Item, flapping: Flapping | None) -> Item:
    return replace(item, flapping=flapping) if flapping else item


def changing_listing(request: Request, sorting: Sorting, only_not_ready: bool) -> Iterator[Report]:
    """The first report has all objects, and each later one those whose row changed."""
    rows = _Rows(request, sorting, only_not_ready)
    watched = [selection for selection in request.selections if "watch" in selection.kind.verbs]
    unsynced = set(watched)
    if request.selections and not watched:
        unwatchable = (str(selection.kind) for selection in request.selections)
        raise UsageError(f"the server cannot watch {listed(unwatchable)}")
    with Watches(request.source) as watches:
        for selection in watched:
            watches.add(selection)
        while watches.running:
            try:
                update = watches.next(timeout=1)
            except WatchFailed as failure:
                request.could_not("Unreadable", str(failure))
                unsynced.discard(failure.selection)
                update = None
            if update:
                rows.take(update)
                if update.signal is Signal.SYNCED and update.selection in unsynced:
                    rows.check_found(update.selection)
                if update.signal in (Signal.SYNCED, Signal.LOST):
                    unsynced.discard(update.selection)
            rows.reconsider()
            if (not unsynced or not watches.running) and (rows.changed or request.notices):
                yield rows.flush()


class _Rows:
    """The row last shown for each object."""

    def __init__(self, request: Request, sorting: Sorting, only_not_ready: bool) -> None:
        self._request, self._sorting, self._only_not_ready = request, sorting, only_not_ready
        self._shown: dict[Selection, dict[Ref, Item]] = {}
        self._listed: dict[Selection, set[Ref]] = {}
        self._unsettled: dict[tuple[Selection, Ref], KubeObject] = {}
        self._lost: set[Selection] = set()
        self._reconsidered_at = time.monotonic()
        self.changed: list[tuple[Item, object]] = []

    def take(self, update: Update) -> None:
        shown = self._shown.setdefault(update.selection, {})
        self._lost.discard(update.selection)
        if update.signal is Signal.LOST:
            self._lost.add(update.selection)
            self._listed.pop(update.selection, None)
            self._request.notices.append(Notice("WatchLost", f"the watch is down and will be retried: {update.detail}"))
        elif update.signal is Signal.SYNCED:
            for ref in shown.keys() - self._listed.pop(update.selection, set()):
                self._show(shown, _deleted(ref), None)
        elif update.obj and update.signal is Signal.DELETED:
            self._show(shown, _deleted(update.obj.ref), None)
        elif update.obj:
            if update.signal is Signal.LISTED:
                self._listed.setdefault(update.selection, set()).add(update.obj.ref)
            self._judge(update.selection, update.obj)

    def _judge(self, selection: Selection, obj: KubeObject) -> None:
        now = self._request.source.now()
        item = _item(self._request.judged(obj, now).item(now), self._request.history.flapping(obj))
        self._show(self._shown[selection], item, self._sorting.field_of(obj))
        self._unsettled.pop((selection, obj.ref), None)
        if item.state is State.PROGRESSING:
            self._unsettled[selection, obj.ref] = obj

    def reconsider(self) -> None:
        """Time alone turns some verdicts, as when a pod stays unschedulable. Not while what we hold may be stale."""
        if self._lost or time.monotonic() - self._reconsidered_at < _RECONSIDER_SECONDS:
            return
        self._reconsidered_at, unsettled, self._unsettled = time.monotonic(), self._unsettled, {}
        for (selection, ref), obj in unsettled.items():
            if ref in self._shown[selection]:
                self._judge(selection, obj)

    def check_found(self, selection: Selection) -> None:
        """As in kubectl, a name that is not there at the start is an error. What a manifest names may yet come."""
        kind, query = selection
        if query.name and not self._shown[selection] and not self._request.scope.files and self._request.source.is_live:
            raise UsageError(f"{Ref(kind.api_version, kind.kind, query.namespace, query.name)} was not found")

    def _show(self, shown: dict[Ref, Item], item: Item, field: object) -> None:
        before = shown.pop(item.object, None)
        if item.state is not State.MISSING:
            shown[item.object] = item
        was_ready = before is None or before.state is State.READY
        # A recovery is shown even with --not-ready, or the last row seen would stay wrong.
        if self._only_not_ready and was_ready and item.state in (State.READY, State.MISSING):
            return
        if before is None or _gist(before) != _gist(item):
            self.changed.append((item, field))

    def flush(self) -> Report:
        rows, self.changed = self.changed, []
        items = self._sorting.sorted(rows) if len(rows) > 1 else [item for item, _ in rows]
        report = self._request.report(self._request.source.now(), items)
        self._request.notices.clear()
        del self._request.skew
        return report


def _deleted(ref: Ref) -> Item:
    return Item(ref, State.MISSING, "Deleted")


def _gist(item: Item) -> tuple[object, ...]:
    return (item.state, item.reason, item.ready_count, item.desired_count)
