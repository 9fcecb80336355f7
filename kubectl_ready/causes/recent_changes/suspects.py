"""The changes that may have brought a fault, the likeliest first."""

from __future__ import annotations

from datetime import timedelta

from kubectl_ready.causes.candidate import Candidate, Place
from kubectl_ready.causes.codes import Severity
from kubectl_ready.causes.recent_changes.config import config_writes, removed_key
from kubectl_ready.causes.recent_changes.fields import OUT_OF_ROOM, PROGRAM_FAILS
from kubectl_ready.causes.recent_changes.network import behind_failed_call, on_path
from kubectl_ready.causes.recent_changes.search import Search, SuspectChange
from kubectl_ready.causes.recent_changes.workloads import behind_service, more_replicas, new_revisions
from kubectl_ready.changes.onset import Onset
from kubectl_ready.model.times import DAWN

_MOST_SUSPECTS = 3


def changes_before(search: Search, cause: Candidate) -> list[SuspectChange]:
    if cause.place is Place.OUTGOING or cause.severity in (Severity.NOTE, Severity.DELAY, Severity.CHOICE):
        return []
    troubled = search.workloads_on(cause)
    found = list(new_revisions(search, cause, troubled))
    workload, pod, onset = troubled[0] if troubled else (None, None, None)
    if workload and onset and cause.code in OUT_OF_ROOM:
        found += more_replicas(search, workload, onset)
    if workload and pod and onset and cause.code in PROGRAM_FAILS:
        found += config_writes(search, cause, workload, pod, onset, next(iter(found), None))
        found += behind_failed_call(search, cause, onset)
    # Nothing dates the fault of a Service that is asked about by itself.
    onset = onset or Onset(search.ctx.now, search.ctx.now)
    found += [*behind_service(search, cause), *on_path(search, cause, onset), *removed_key(search, cause, onset)]
    distinct = {(each.obj.ref, each.change.revision): each for each in found}
    return sorted(distinct.values(), key=_likelihood)[:_MOST_SUSPECTS]


def _likelihood(each: SuspectChange) -> tuple[bool, bool, bool, timedelta]:
    """Tied before inferred, a new template before other writes and those before a restart, and then the latest."""
    is_restart = each.revisions is not None and not each.is_new_template
    return not each.is_tied, not each.is_new_template, is_restart, DAWN - (each.change.time or DAWN)
