import sys
from collections.abc import Iterable
from enum import Enum
from typing import Annotated

from typer import Option

from kubectl_ready.cli.opening import nothing_found, open_request
from kubectl_ready.cli.options import ConnectionOptions, Journal, SnapshotOptions, TargetOptions, duration
from kubectl_ready.cli.output import ANSWERED, COULD_NOT_ANSWER, Printer, exit_code, print_note
from kubectl_ready.model.errors import Unreachable, Unreadable, UsageError
from kubectl_ready.model.report import Report
from kubectl_ready.render.progress import Progress
from kubectl_ready.render.text import Style
from kubectl_ready.render.timeline import HistoryText
from kubectl_ready.reports.history import History
from kubectl_ready.reports.history_watch import changing_history
from kubectl_ready.reports.request import Request

EXAMPLES = """
kubectl ready history storagebucket/logs
kubectl ready history pods -l app=web --since 2h --condition Ready
kubectl ready history deploy/web -w
kubectl ready history --from watch-stream.json
"""


class HistoryFormat(str, Enum):
    WIDE = "wide"
    JSON = "json"
    YAML = "yaml"


def history(
    targets: TargetOptions,
    snapshot: SnapshotOptions,
    connection: ConnectionOptions,
    output: Annotated[
        HistoryFormat | None, Option("--output", "-o", help="wide shows every object's whole timeline.")
    ] = None,
    since: Annotated[
        float | None, Option("--since", metavar="DURATION", parser=duration, help="Only this much of the past.")
    ] = None,
    condition: Annotated[
        list[str] | None, Option("--condition", metavar="TYPE", help="Only this condition. May be repeated.")
    ] = None,
    timestamps: Annotated[bool, Option("--timestamps", help="Show times in place of ages.")] = False,
    watch: Annotated[bool, Option("--watch", "-w", help="Then print each change as it happens.")] = False,
    journal: Journal = None,
) -> int:
    """Show how conditions changed, with the writes and events that went with each change."""
    request = open_request(targets, connection, snapshot, journal)
    conditions = [name for given in condition or () for name in given.split(",") if name]
    if not watch:
        request = _reachable(request)
    past = History(request, since or None, conditions)
    names = [target.name for target in request.scope.targets]
    is_wide = output is HistoryFormat.WIDE
    is_named = bool(names) and all(names) and not request.scope.files
    is_first = True

    def as_text(report: Report, style: Style) -> Iterable[str]:
        text = HistoryText(style, timestamps or watch, is_wide or is_named, is_wide or bool(since))
        return (
            text.lines(report)
            if is_first
            else text.news(report, with_names=not is_named or len(request.selections) > 1)
        )

    printer = Printer(output, as_text)
    if watch:
        for report in changing_history(past):
            printer.print(report)
            is_first = False
        return COULD_NOT_ANSWER if request.partial else ANSWERED
    with Progress(sys.stderr) as progress:
        request.progress = progress.show
        report = past.report()
    printer.print(report)
    if not report.items and not report.partial and output in (None, HistoryFormat.WIDE):
        print_note(nothing_found(request))
    return exit_code(report)


def _reachable(request: Request) -> Request:
    """Falls back on the journal alone if the cluster does not answer."""
    try:
        request.source.catalog()
        return request
    except (Unreachable, Unreadable) as error:
        from kubectl_ready.history.offline import JournalOnly

        try:
            source = JournalOnly.of(request.source, request.journal)
            offline = source and Request(source, request.scope, request.rule_files, source.journal)
            if not offline or not offline.selections:
                raise error
        except UsageError:  # a kind that the journal lacks may well exist
            raise error from None
        offline.could_not("Unreadable", f"only the journal could be read: {error}")
        return offline
