from typing import Annotated, cast

from typer import Option

from kubectl_ready.cli.opening import open_request
from kubectl_ready.cli.options import (
    AllNamespaces,
    ConnectionOptions,
    Namespace,
    NoHeaders,
    SnapshotOptions,
    TargetOptions,
    duration,
)
from kubectl_ready.cli.output import Output, Printer, exit_code
from kubectl_ready.reports.clocks import clock_report

EXAMPLES = """
kubectl ready clocks
kubectl ready clocks --max-skew 10s -o json
kubectl get leases -A -o json --show-managed-fields | kubectl ready clocks --from -
"""


def clocks(
    snapshot: SnapshotOptions,
    connection: ConnectionOptions,
    max_skew: Annotated[
        float, Option("--max-skew", metavar="DURATION", parser=duration, help="Exit 1 if a clock is further off.")
    ] = cast(float, "2s"),
    output: Output = None,
    no_headers: NoHeaders = False,
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
) -> int:
    """Show how far this machine, each node and each leader is from the API server's clock."""
    from kubectl_ready.render.clocks import clock_lines

    targets = TargetOptions(namespace=namespace, all_namespaces=all_namespaces)
    request = open_request(targets, connection, snapshot, needs_objects=False)
    report = clock_report(request, max_skew)
    Printer(output, lambda report, style: clock_lines(report, style, not no_headers)).print(report)
    return exit_code(report, not any(offset.skewed for offset in report.clocks))
