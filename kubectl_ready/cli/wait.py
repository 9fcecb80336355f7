import contextlib
import sys
from typing import Annotated

from typer import Option

from kubectl_ready.cli.opening import open_request
from kubectl_ready.cli.options import ConnectionOptions, Journal, NoLogs, TargetOptions, duration
from kubectl_ready.cli.output import Output, Printer, exit_code
from kubectl_ready.model.errors import UsageError

EXAMPLES = """
kubectl ready wait deploy/web --timeout 10m --fail-fast
kubectl ready wait -f manifests/ --tolerate-flaps
kubectl ready wait pods -l app=web --stable 30s
kubectl ready wait namespace/preview --for delete
"""

_WEEK = 7 * 86400.0


def _timeout(text: str | float) -> float:
    """As in kubectl, a negative one means a week."""
    if isinstance(text, str) and text.startswith("-"):
        return _WEEK if duration(text[1:]) else 0.0
    return duration(text)


def wait(
    targets: TargetOptions,
    connection: ConnectionOptions,
    goals: Annotated[
        list[str] | None,
        Option("--for", metavar="GOAL", help="ready (the default), create, delete or condition=NAME[=VALUE]."),
    ] = None,
    timeout: Annotated[
        float, Option("--timeout", metavar="DURATION", parser=_timeout, help="When to give up. 0 checks once.")
    ] = "5m",  # type: ignore[assignment]
    stable: Annotated[
        float | None, Option("--stable", metavar="DURATION", parser=duration, help="How long all must stay Ready.")
    ] = None,
    fail_fast: Annotated[
        bool, Option("--fail-fast", help="End when anything is Failing, even if it might heal.")
    ] = False,
    tolerate_flaps: Annotated[
        bool, Option("--tolerate-flaps", help="Count what has been seen Ready, or flaps harmlessly, unless Failing.")
    ] = False,
    everything: Annotated[bool, Option("--all", help="Accepted as in kubectl. A bare type already means all.")] = False,
    output: Output = None,
    no_logs: NoLogs = False,
    journal: Journal = None,
) -> int:
    """Block until objects are Ready, and explain why if they never get there."""
    from kubectl_ready.render.waiting import display_for, wait_lines
    from kubectl_ready.reports.waiting import waited
    from kubectl_ready.waiting.terms import Terms, parse_goal

    if goals and len(goals) > 1:
        raise UsageError("--for can be given only once")
    terms = Terms(parse_goal(goals[0] if goals else "ready"), timeout, stable or 0.0, fail_fast, tolerate_flaps)
    request = open_request(targets, connection, journal=journal)
    if everything and any(target.name and not target.manifest for target in request.scope.targets):
        raise UsageError("a name cannot be given together with --all")
    with contextlib.closing(display_for(sys.stderr)) as display:
        report = waited(request, terms, display.show, with_logs=not no_logs)
    Printer(output, wait_lines).print(report)
    return exit_code(report, report.wait is not None and report.wait.met)
