import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kubectl_ready.cli.opening import nothing_found, open_inquiry
from kubectl_ready.cli.options import ConnectionOptions, Journal, NoLogs, SnapshotOptions, TargetOptions
from kubectl_ready.cli.output import Output, Printer, exit_code, print_note
from kubectl_ready.model.report import State
from kubectl_ready.render.explanation import explanation_lines
from kubectl_ready.render.progress import Progress
from kubectl_ready.reports.inquiry import Inquiry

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

    inquiry = open_inquiry(targets, connection, snapshot, journal)
    recording = _replay_or_record(inquiry, save) if save or snapshot.snapshots else None
    with Progress(sys.stderr) as progress:
        inquiry.progress = progress.show
        report = explanation(inquiry, with_logs=not no_logs)
    try:
        Printer(output, explanation_lines).print(report)
        if not report.examined and not report.partial:
            print_note(nothing_found(inquiry))
    finally:  # a closed pipe must not cost the snapshot, nor a failed save the answer
        if recording and save:
            recording.save(save)
    # A selector that matches nothing has not shown anything to be Ready.
    is_empty_match = bool(inquiry.scope.targets) and not report.examined
    return exit_code(report, not is_empty_match and all(item.state is State.READY for item in report.items))


def _replay_or_record(inquiry: Inquiry, save: Path | None) -> "Recording | None":
    from kubectl_ready.sources.snapshot.question import attach_question, with_saved_question
    from kubectl_ready.sources.snapshot.saving import Recording
    from kubectl_ready.sources.snapshot.snapshot import Snapshot

    if isinstance(inquiry.source, Snapshot):
        inquiry.scope = with_saved_question(inquiry.scope, inquiry.source)
    if not save:
        return None
    inquiry.source = recording = Recording(inquiry.source)
    attach_question(recording, inquiry.scope)
    return recording
