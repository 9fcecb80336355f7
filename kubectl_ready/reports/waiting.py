"""The report of `wait`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from kubectl_ready.model.errors import Unreachable
from kubectl_ready.model.report import Item, Notice, Report, State
from kubectl_ready.model.waiting import WaitOutcome, WaitProgress
from kubectl_ready.reports.request import Request
from kubectl_ready.waiting import tally
from kubectl_ready.waiting.gate import Gate
from kubectl_ready.waiting.subjects import Place, Subject
from kubectl_ready.waiting.terms import Terms
from kubectl_ready.waiting.waiter import Waiter


def waited(request: Request, terms: Terms, show: Callable[[WaitProgress], None], with_logs: bool) -> Report:
    waiter = Waiter(request.source, request.scope, terms, request.rule_files, request.journal)
    if request.journal:
        _ = request.history  # a journal that cannot be read is reported before the wait, and not after it
    request.warn_of_hidden_kinds()
    defaults = [] if request.scope.targets else request.selections
    ending, gate = waiter.run(defaults, show), waiter.gate
    clock = waiter.clock()
    outcome, held = tally.outcome(gate, ending, clock), tally.holding(gate, clock)
    request.judge = gate.judge  # it knows the kinds that came later
    request.notices += waiter.notices
    if ending == "Timeout":
        _note_blindness(request, gate)
    counted = _plain_items(request, gate.among(Place.MET) + tally.let_through(gate, clock))
    if outcome.awaited:
        report = _explained(request, gate, held, outcome, with_logs)
    else:
        report = request.report(request.source.now())
    if not terms.tolerate_flaps:
        benign = [item.object for item in report.items if _is_benign(item)]
        outcome = replace(outcome, flapping=tuple(dict.fromkeys([*outcome.flapping, *benign])))
    return replace(report, items=(*report.items, *counted), examined=outcome.total, wait=outcome)


def _note_blindness(request: Request, gate: Gate) -> None:
    for outage in tally.outages(gate):
        request.could_not("WatchLost", f"the present state is not known, since {outage}")
    for selection, feed in gate.feeds.items():
        if not feed.watch.has_answered:
            request.could_not("Unreadable", f"the list of {selection.kind} did not come in time")


def _is_benign(item: Item) -> bool:
    return item.state is State.PROGRESSING and item.flapping is not None and item.flapping.benign


def _plain_items(request: Request, subjects: Sequence[Subject]) -> list[Item]:
    now = request.source.now()
    return [
        Item(each.ref, State.MISSING, "Deleted")
        if each.is_gone or each.obj is None
        else request.judged(each.obj, now, each.verdict).item(now)
        for each in sorted(subjects, key=lambda each: each.ref.key)
    ]


def _explained(request: Request, gate: Gate, held: Sequence[Subject], outcome: WaitOutcome, with_logs: bool) -> Report:
    from kubectl_ready.reports.explanation import explained
    from kubectl_ready.waiting.diagnosis import WatchedView

    present = [each for each in held if each.obj is not None]
    state = State.MISSING if all(feed.watch.has_synced for feed in gate.feeds.values()) else State.UNKNOWN
    absent = [
        Item(each.object, state, each.reason, each.message or f"{each.object} was not found")
        for each in outcome.awaited
        if each.state == State.MISSING.value
    ]
    if not tally.outages(gate):
        try:
            view = WatchedView(request.source, gate.watched(), gate.whole_selections())
            return explained(request, view, [each.obj for each in present if each.obj], absent, with_logs)
        except Unreachable as error:
            request.notices.append(Notice("Unreadable", f"no cause could be looked for: {error}"))
    return request.report(request.source.now(), [*_plain_items(request, present), *absent])
