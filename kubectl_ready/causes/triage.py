"""What a question with no target looks at, and what of that counts as wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.explainer import Explanation
from kubectl_ready.causes.operators.relatives import is_custom
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.report import Notice, State
from kubectl_ready.model.wording import counted, listed

Explained = tuple[KubeObject, Explanation]

_BY_DESIGN = (Code.DISRUPTION_BLOCKED, Code.JOB_RUNNING)


def subjects_of(walk: Walk, objects: Iterable[KubeObject]) -> list[KubeObject]:
    """Sorted, since a cluster and its snapshot list kinds in different orders, and order picks each cause's witness."""
    # The deprecated ComponentStatus probes fixed ports on the API server's own host, and fails on healthy clusters.
    current = (obj for obj in objects if obj.group_kind != ("", "ComponentStatus") and not _is_history(walk, obj))
    return sorted(current, key=lambda obj: obj.ref.key)


def _is_history(walk: Walk, obj: KubeObject) -> bool:
    """Finished pods and a CronJob's runs are spoken for by their controllers."""
    if not obj.controller or not walk.verdict(obj).final:
        return False
    return obj.group_kind == kinds.POD or obj.controller.ref.group_kind == kinds.CRON_JOB


def sifted(explained: Sequence[Explained]) -> tuple[list[Explained], list[Notice]]:
    """Those that are wrong, and a warning for those of which there is no telling."""
    reporting = {obj.group_kind for obj, _ in explained if obj.status}
    wrong: list[Explained] = []
    mute: Counter[str] = Counter()
    for obj, found in explained:
        if not _is_wrong(found):
            continue
        # Many CRDs declare a status that nothing ever writes.
        is_mute = is_custom(obj.group) and obj.group_kind not in reporting and not obj.deleted
        if is_mute and found.findings[0].culprit == obj.ref and not found.findings[0].is_fault:
            mute[obj.kind] += 1
        else:
            wrong.append((obj, found))
    names = listed(counted(number, f"{kind} object") for kind, number in mute.items())
    return wrong, [Notice("NoStatus", f"not judged, as nothing of their kind has a status: {names}")] if mute else []


def _is_wrong(found: Explanation) -> bool:
    """Not what someone switched off, nor a Service in front of that, nor a Job at work."""
    first = found.findings[0] if found.findings else None
    if not first or (first.code is Code.SCALED_TO_ZERO and len(first.effects) < 2):
        return False
    return first.is_fault or (found.state is not State.SUSPENDED and first.code not in _BY_DESIGN)
