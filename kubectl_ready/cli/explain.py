import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kubectl_ready.cli.opening import nothing_found, open_request
from kubectl_ready.cli.options import ConnectionOptions, Journal, NoLogs, SnapshotOptions, TargetOptions
from kubectl_ready.cli.output import Output, Printer, exit_code, print_note
from kubectl_ready.model.report import State
from kubectl_ready.render.explanation import explanation_lines
from kubectl_ready.render.progress import Progress
from kubectl_ready.reports.request import Request

if TYPE_CHECKING:
    from kubectl_ready.sources.snapshot.saving import Recording

EXAMPLES = """
kubectl ready explain deploy/checkout -n shop
kubectl ready explain -A
kubectl ready explain -f manifests/ --save incident.yaml
kubectl ready explain --from incident.yaml
"""


def explain(
    targets: TargetOptions,
    snapshot: SnapshotOptions,
    connection: ConnectionOptions,
    output: Output = None,
    no_logs: NoLogs = False,
    save: Annotated[
        Path | None, Option("--save", metavar="FILE", help="Save what was consulted, for --from to replay.")
    ] = None,
    journal: Journal = None,
) -> int:
    """Find why objects are not Ready. With no target, report all that is wrong, by root cause."""
    from kubectl_ready.reports.explanation import explanation

    request = open_request(targets, connection, snapshot, journal)
    recording = _replay_or_record(request, save) if save or snapshot.snapshots else None
    with Progress(sys.stderr) as progress:
        request.progress = progress.show
        report = explanation(request, with_logs=not no_logs)
    try:
        Printer(output, explanation_lines).print(report)
        if not report.examined and not report.partial:
            print_note(nothing_found(request))
    finally:  # a closed pipe must not cost the snapshot, nor a failed save the answer
        if recording and save:
            recording.save(save)
    # A selector that matches nothing has not shown anything to be Ready.
    is_empty_match = bool(request.scope.targets) and not report.examined
    return exit_code(report, not is_empty_match and all(item.state is State.READY for item in report.items))


def _replay_or_record(request: Request, save: Path | None) -> "Recording | None":
    from kubectl_ready.sources.snapshot.question import attach_question, with_saved_question
    from kubectl_ready.sources.snapshot.saving import Recording
    from kubectl_ready.sources.snapshot.snapshot import Snapshot

    if isinstance(request.source, Snapshot):
        request.scope = with_saved_question(request.scope, request.source)
    if not save:
        return None
    request.source = recording = Recording(request.source)
    attach_question(recording, request.scope)
    return recording
