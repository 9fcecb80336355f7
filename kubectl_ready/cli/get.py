import sys
from enum import Enum
from typing import Annotated

from typer import Option

from kubectl_ready.cli.opening import nothing_found, open_request
from kubectl_ready.cli.options import ConnectionOptions, Journal, NoHeaders, SnapshotOptions, TargetOptions
from kubectl_ready.cli.output import ANSWERED, COULD_NOT_ANSWER, Printer, exit_code, print_note
from kubectl_ready.model.report import Report
from kubectl_ready.render.progress import Progress
from kubectl_ready.render.table import Table, name_lines
from kubectl_ready.render.text import Style
from kubectl_ready.reports.listing import changing_listing, listing
from kubectl_ready.reports.request import Request
from kubectl_ready.reports.sorting import Sorting

EXAMPLES = """
kubectl ready get deploy,sts -n shop
kubectl ready get -A --not-ready --sort-by state
kubectl ready get pods -l app=web -w
kubectl ready get --from cluster-dump.tar.gz -o wide
"""


class TableFormat(str, Enum):
    WIDE = "wide"
    NAME = "name"
    JSON = "json"
    YAML = "yaml"


def get(
    targets: TargetOptions,
    snapshot: SnapshotOptions,
    connection: ConnectionOptions,
    output: Annotated[TableFormat | None, Option("--output", "-o", help="wide adds what decided each state.")] = None,
    no_headers: NoHeaders = False,
    sort_by: Annotated[
        str, Option("--sort-by", metavar="COLUMN|FIELD", help="Such as state, age or .metadata.name.")
    ] = "",
    not_ready: Annotated[bool, Option("--not-ready", help="Leave out what is Ready.")] = False,
    watch: Annotated[bool, Option("--watch", "-w", help="Then print a row at each change.")] = False,
    journal: Journal = None,
) -> int:
    """List objects with their state, how long they have had it, and their age."""
    sorting = Sorting(sort_by)
    request = open_request(targets, connection, snapshot, journal)
    printer = Printer(output, _Rows(request, output, headers=not no_headers).lines)
    if watch:
        for report in changing_listing(request, sorting, not_ready):
            printer.print(report)
        return COULD_NOT_ANSWER if request.partial else ANSWERED
    with Progress(sys.stderr) as progress:
        request.progress = progress.show
        report = listing(request, sorting, not_ready)
    printer.print(report)
    if not report.items and not report.partial and output in (None, TableFormat.WIDE):
        print_note(nothing_found(request, "resources that are not Ready" if not_ready else "resources"))
    return exit_code(report)


class _Rows:
    """Chooses the columns when the first report comes."""

    def __init__(self, request: Request, output: TableFormat | None, headers: bool) -> None:
        self._request, self._output, self._headers = request, output, headers
        self._table: Table | None = None

    def lines(self, report: Report, style: Style) -> list[str]:
        if self._output is TableFormat.NAME:
            return name_lines(report.items)
        if not self._table and report.items:
            namespaces = {item.object.namespace for item in report.items} - {None}
            kinds = {selection.kind.group_kind for selection in self._request.selections}
            self._table = Table(
                style,
                with_namespace=len(namespaces) > (0 if self._request.scope.all_namespaces else 1),
                with_kind=len(kinds | {item.object.group_kind for item in report.items}) > 1,
                wide=self._output is TableFormat.WIDE,
                headers=self._headers,
            )
        return self._table.lines(report.items) if self._table else []
