"""`wait --release`: Helm's own status must agree, since after a failed hook or a rollback the old objects are Ready."""

from __future__ import annotations

import dataclasses
import time
from collections.abc import Callable

from msgspec.structs import replace

from kubectl_ready.model.errors import Unreachable, Unreadable
from kubectl_ready.model.release import Release, read_release
from kubectl_ready.model.report import Report, State
from kubectl_ready.model.waiting import Ending, WaitProgress
from kubectl_ready.reports.releases import await_release, with_release
from kubectl_ready.reports.request import Request
from kubectl_ready.sources import helm
from kubectl_ready.waiting.terms import Terms


def waited_with_helm(
    request: Request,
    awaited: Release,
    terms: Terms,
    show: Callable[[WaitProgress], None],
    wait_for_objects: Callable[[Terms, float], Report],
) -> Report:
    """Waits for Helm and then for the objects. `wait_for_objects` also takes the seconds that are already spent."""
    started = time.monotonic()

    def show_helm(text: str) -> None:
        seconds = time.monotonic() - started
        show(WaitProgress(str(terms.goal), seconds, terms.timeout, 0, 0, 0, (), (), (text,), terms.stable, None))

    request.progress = show_helm
    await_release(request, terms.timeout)
    request.progress = lambda text: None
    release = request.scope.release_status
    if _obstacle(awaited, release):
        terms = dataclasses.replace(terms, timeout=0, stable=0)  # waiting cannot mend that, so one check is enough
    report = wait_for_objects(terms, time.monotonic() - started)
    if terms.timeout:
        try:
            secrets = helm.release_secrets(request.source, awaited.namespace)
            release = read_release(secrets, awaited.namespace, awaited.name)
        except (Unreachable, Unreadable) as error:
            request.could_not("Unreadable", f"the release's status could not be read again: {error}")
            report = replace(report, partial=True, warnings=(*report.warnings, request.notices[-1]))
    outcome, obstacle = report.wait, _obstacle(awaited, release)
    if outcome is None or not obstacle:
        return report
    is_at_work = release is not None and release.revision == awaited.revision and release.state is State.PROGRESSING
    ending: Ending = "Timeout" if is_at_work and outcome.ending != "Failure" else "Failure"
    request.scope = dataclasses.replace(request.scope, release_status=release)
    outcome = replace(outcome, met=False, ending=ending, obstacles=(obstacle, *outcome.obstacles))
    return replace(with_release(request, report, explained=True), wait=outcome)


def _obstacle(awaited: Release, release: Release | None) -> str:
    if release is None:
        return f"Helm release {awaited.ref.full_name} was uninstalled during the wait"
    if release.revision != awaited.revision:
        # The labels are the same for both, and only the payload, which is never read, would tell them apart.
        change = f"a rollback or another upgrade replaced it with revision {release.revision}"
        return f"revision {awaited.revision} of Helm release {awaited.ref.full_name} was awaited, but {change}"
    return "" if release.state is State.READY else str(release)
