"""--release: turns a Helm release into targets, and waits while Helm is at work on it."""

from __future__ import annotations

import dataclasses
import time
from collections.abc import Collection, Sequence

from kubectl_ready.model.errors import Unreadable, UsageError
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.release import Release, read_release
from kubectl_ready.model.report import Notice, State
from kubectl_ready.model.spelling import nearest
from kubectl_ready.model.wording import listed
from kubectl_ready.reports.release_item import with_release as with_release
from kubectl_ready.reports.request import Request
from kubectl_ready.reports.sorting import WORST_FIRST
from kubectl_ready.sources import helm
from kubectl_ready.sources.base import Query, Selection
from kubectl_ready.sources.helm import ReleaseName
from kubectl_ready.sources.targets import Scope, parse_words

_POLL_SECONDS = 1.0


def release_scope(request: Request) -> Scope:
    """The request's scope with the release's objects as its targets, the worst first."""
    scope, namespace = request.scope, request.scope.namespace_in(request.source)
    objects, secrets = _candidates(request, namespace)
    known = helm.release_names(objects, secrets)
    chosen = _chosen(scope.release or "", namespace, known)
    release = read_release(secrets, *chosen)
    if scope.words:
        members = _of_kinds(request, chosen)
    else:
        members = [obj for obj in objects if helm.release_of(obj, known) == chosen]
        members = _without_spent_hooks(request, members, release)
    wanted = Query(labels=scope.labels, fields=scope.fields)
    members = [obj for obj in members if wanted.matches(obj) and not scope.excludes(obj.ref)]
    is_whole = not scope.words and wanted == Query()
    if not members and not (release and is_whole):
        raise UsageError(f"no object of Helm release {chosen.namespace}/{chosen.name} matches")
    now = request.source.now()
    members.sort(key=lambda obj: (WORST_FIRST.index(request.judge.verdict(obj, now).state), _rank(request, obj)))
    refs = tuple(obj.ref for obj in members)
    return dataclasses.replace(scope, manifests=refs, release_status=release if is_whole else None)


def _rank(request: Request, obj: KubeObject) -> int:
    """Workloads come first, and what is Ready merely by existing comes last."""
    kind = request.source.catalog().find(obj.group_kind)
    return 0 if obj.group in ("apps", "batch") else 1 if kind and request.judge.reports_status(kind) else 2


def _candidates(request: Request, namespace: str | None) -> tuple[list[KubeObject], list[KubeObject]]:
    """All that might belong to a release, and the Secrets in which Helm keeps releases."""
    source = request.source
    if unavailable := source.catalog().unavailable:
        request.notices.append(Notice("Unreadable", f"the release was not looked for in {listed(unavailable)}"))
    selections = helm.searches(source, namespace, request.judge.reports_status)
    results = request.read_each(selections, lambda selection: helm.search(source, selection, namespace))
    objects = [obj for result in results if isinstance(result, list) for obj in result]
    failures = {
        selection: result
        for selection, result in zip(selections, results, strict=True)
        if isinstance(result, Unreadable) and request.judge.reports_status(selection.kind)
    }
    # Few who deploy to one namespace may list cluster-scoped kinds, and then they cannot have installed any.
    request.note_failures(
        {each: error for each, error in failures.items() if each.kind.namespaced or error.status != 403}
    )
    try:
        return objects, helm.release_secrets(source, namespace)
    except Unreadable as error:
        request.notices.append(Notice("Unreadable", f"the release's own status is not known: {error}"))
        return objects, []


def _chosen(name: str, namespace: str | None, known: Collection[ReleaseName]) -> ReleaseName:
    homes = sorted(each.namespace for each in known if each.name == name)
    if namespace in homes or (not namespace and len(homes) == 1):
        return ReleaseName(namespace or homes[0], name)
    if homes and not namespace:
        raise UsageError(f'there is a Helm release "{name}" in namespaces {listed(homes)}; choose one with -n')
    message = f'there is no Helm release "{name}"' + (f" in namespace {namespace}" if namespace else "")
    near = sorted({each.name for each in known if namespace in (None, each.namespace)})
    if homes:
        message += f"; there is one in namespace {listed(homes)}"
    elif meant := nearest(name, near):
        message += f'; did you mean "{meant}"?'
    elif near:
        message += f"; it has {listed(near, most=5)}"
    raise UsageError(message)


def _of_kinds(request: Request, release: ReleaseName) -> list[KubeObject]:
    catalog = request.source.catalog()
    kinds = [kind for target in parse_words(request.scope.words) for kind in target.kinds(catalog)]
    selections = [Selection(kind, Query(release.namespace if kind.namespaced else None)) for kind in kinds]
    found = request.read_each(selections, lambda selection: list(request.source.objects(*selection)))
    return [obj for objects in found for obj in helm.labelled_with(objects, release)]


def _without_spent_hooks(request: Request, members: Sequence[KubeObject], release: Release | None) -> list[KubeObject]:
    """Keeps the hooks that run or have failed. A hook that failed before a later revision was deployed is history."""
    now = request.source.now()
    kept = []
    for obj in members:
        if helm.HOOK not in obj.annotations:
            kept.append(obj)
        elif obj.group_kind in helm.HOOK_KINDS:
            verdict = request.judge.verdict(obj, now)
            if release and verdict.final and _is_overtaken(obj, release):
                message = f"the failed hook {obj.ref} is left out, since revision {release.revision} was deployed later"
                request.notices.append(Notice("OldHook", message))
            elif verdict.state is not State.READY:
                kept.append(obj)
    return kept


def _is_overtaken(hook: KubeObject, release: Release) -> bool:
    """A failed hook fails its revision, so a deployed one came later. Only a test can fail after it."""
    is_older = bool(release.since and hook.created and hook.created < release.since)
    return release.state is State.READY and (is_older or "test" not in hook.annotations[helm.HOOK])


def await_release(request: Request, seconds: float) -> float:
    """Waits while Helm is at work on the release, since its objects are not all there yet. Returns the time left."""
    deadline = time.monotonic() + seconds
    first = release = request.scope.release_status
    while release and release.state is State.PROGRESSING and (left := deadline - time.monotonic()) > 0:
        request.progress(f"Waiting for Helm: {release}")
        time.sleep(min(_POLL_SECONDS, left))
        release = read_release(helm.release_secrets(request.source, release.namespace), release.namespace, release.name)
    if release != first:
        request.scope = release_scope(request)
    return max(deadline - time.monotonic(), 0.0)
