"""The reports of `explain -w`: the first answer, and then one whenever the cause changes."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Hashable, Iterator

from kubectl_ready.model.errors import Unreachable
from kubectl_ready.model.report import Cause, Report
from kubectl_ready.reports.request import Request

_SHORTEST_PAUSE = 3.0
_PAUSE_PER_SECOND_OF_WORK = 10
_WORD_WITH_DIGIT = re.compile(r"\S*\d\S*")


def changing_explanations(request: Request, explain: Callable[[Request], Report]) -> Iterator[Report | Unreachable]:
    """An outage after the first answer is yielded once, and is outlasted.

    It asks again at intervals, since a cause can lie in a log or another object, where no watch on the target looks.
    """
    shown: Hashable = None
    while True:
        started = time.monotonic()
        try:
            report = explain(request.renewed())
        except Unreachable as error:
            if shown is None:
                raise
            if shown != "unreachable":
                shown = "unreachable"
                yield error
            started = time.monotonic()  # a timeout was no work for the server
        else:
            if gist(report) != shown:
                shown = gist(report)
                yield report
        if not request.source.is_live:
            return
        time.sleep(max(_SHORTEST_PAUSE, _PAUSE_PER_SECOND_OF_WORK * (time.monotonic() - started)))


def gist(report: Report) -> Hashable:
    """What must differ for a report to be news. Ages, counts and the names of pods do not."""
    states = frozenset((item.object, item.state) for item in report.items if item.object.kind != "Pod")
    lone = report.items[0].state if len(report.items) == 1 else None
    return states, lone, frozenset(_cause_gist(group.cause) for group in report.groups), report.partial


def _cause_gist(cause: Cause) -> Hashable:
    summary = cause.summary
    for ref in cause.path:
        summary = summary.replace(ref.name, "") if ref.kind == "Pod" else summary
    # The first sentence names the fault, and the others tell of its effects.
    words = _WORD_WITH_DIGIT.sub("", re.split(r"\. (?=[A-Z])", summary)[0].rstrip("."))
    path = tuple(ref for ref in cause.path if ref.kind != "Pod")
    return cause.code, path, words, tuple((each.object, each.revision, each.time) for each in cause.changed)
