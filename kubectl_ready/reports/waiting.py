"""The report of `wait`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from kubectl_ready.model.errors import Unreachable
from kubectl_ready.model.report import Item, Notice, Report, State
from kubectl_ready.model.waiting import WaitOutcome, WaitProgress
from kubectl_ready.reports.inquiry import Inquiry
from kubectl_ready.waiting import tally
from kubectl_ready.waiting.gate import Gate
from kubectl_ready.waiting.subjects import Place, Subject
from kubectl_ready.waiting.terms import Terms
from kubectl_ready.waiting.waiter import Waiter


def waited(inquiry: Inquiry, terms: Terms, show: Callable[[WaitProgress], None], with_logs: bool) -> Report:
    waiter = Waiter(inquiry.source, inquiry.scope, terms, inquiry.rule_files, inquiry.journal)
    if inquiry.journal:
        _ = inquiry.past  # a journal that cannot be read is reported before the wait, and not after it
    inquiry.warn_of_hidden_kinds()
    defaults = [] if inquiry.scope.targets else inquiry.selections
    ending, gate = waiter.run(defaults, show), waiter.gate
    clock = waiter.clock()
    outcome, held = tally.outcome(gate, ending, clock), tally.holding(gate, clock)
    inquiry.judge = gate.judge  # it knows the kinds that came later
    inquiry.notices += waiter.notices
    if ending == "Timeout":
        _note_blindness(inquiry, gate)
    counted = _plain_items(inquiry, gate.among(Place.MET) + tally.let_through(gate, clock))
    if outcome.awaited:
        report = _explained(inquiry, gate, held, outcome, with_logs)
    else:
        report = inquiry.report(inquiry.source.now())
    if not terms.tolerate_flaps:
        benign = [item.object for item in report.items if _is_benign(item)]
        outcome = replace(outcome, flapping=tuple(dict.fromkeys([*outcome.flapping, *benign])))
    return replace(report, items=(*report.items, *counted), examined=outcome.total, wait=outcome)


def _note_blindness(inquiry: Inquiry, gate: Gate) -> None:
    for outage in tally.outages(gate):
        inquiry.could_not("WatchLost", f"the present state is not known, since {outage}")
    for selection, feed in gate.feeds.items():
        if not feed.has_answered:
            inquiry.could_not("Unreadable", f"the list of {selection.kind} did not come in time")


def _is_benign(item: Item) -> bool:
    return item.state is State.PROGRESSING and item.flapping is not None and item.flapping.benign


def _plain_items(inquiry: Inquiry, subjects: Sequence[Subject]) -> list[Item]:
    now = inquiry.source.now()
    return [
        Item(each.ref, State.MISSING, "Deleted")
        if each.is_gone or each.obj is None
        else inquiry.judged(each.obj, now, each.verdict).item(now)
        for each in sorted(subjects, key=lambda each: each.ref.key)
    ]


def _explained(inquiry: Inquiry, gate: Gate, held: Sequence[Subject], outcome: WaitOutcome, with_logs: bool) -> Report:
    from kubectl_ready.reports.explanation import explained
    from kubectl_ready.waiting.looking import WatchedView

    present = [each for each in held if each.obj is not None]
    state = State.MISSING if all(feed.has_synced for feed in gate.feeds.values()) else State.UNKNOWN
    absent = [
        Item(each.object, state, each.reason, each.message or f"{each.object} was not found")
        for each in outcome.awaited
        if each.state == State.MISSING.value
    ]
    if not tally.outages(gate):
        try:
            view = WatchedView(inquiry.source, gate.watched(), gate.whole_selections())
            return explained(inquiry, view, [each.obj for each in present if each.obj], absent, with_logs)
        except Unreachable as error:
            inquiry.notices.append(Notice("Unreadable", f"no cause could be looked for: {error}"))
    return inquiry.report(inquiry.source.now(), [*_plain_items(inquiry, present), *absent])
