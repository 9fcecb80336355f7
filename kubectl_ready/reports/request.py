"""What every report starts from: a source, the objects asked about, and what could not be read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from kubectl_ready.clocks.skew import SkewWatch, skew_warning, writer_of
from kubectl_ready.history.object_history import ObjectHistory
from kubectl_ready.model.errors import Unreadable, UsageError
from kubectl_ready.model.events import is_event
from kubectl_ready.model.kinds import Kind, UnknownKind
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import GroupKind, Ref
from kubectl_ready.model.report import Item, Notice, Report, State
from kubectl_ready.model.selectors import field_selector
from kubectl_ready.model.times import seconds_since
from kubectl_ready.model.wording import listed
from kubectl_ready.sources.base import Coverage, Query, Selection, Source
from kubectl_ready.sources.targets import Scope, Target
from kubectl_ready.verdicts.judge import Judge
from kubectl_ready.verdicts.verdict import Verdict

T = TypeVar("T")
_CONCURRENT_LISTS = 8
_PROGRESS_EVERY = 250


class Judged(NamedTuple):
    """All that a table row needs, so that the object itself can be let go."""

    ref: Ref
    created: datetime | None
    verdict: Verdict

    def item(self, now: datetime) -> Item:
        verdict = self.verdict
        ready, desired = verdict.counts or (None, None)
        ages = seconds_since(self.created, now), seconds_since(verdict.since, now)
        return Item(self.ref, verdict.state, verdict.reason, verdict.message, *ages, ready, desired, verdict.decided_by)


@dataclass
class Gathered(Generic[T]):
    found: list[T] = field(default_factory=list)
    absent: list[Item] = field(default_factory=list)
    """Objects that a manifest names and the source lacks."""
    unread: dict[Kind, Unreadable] = field(default_factory=dict)


@dataclass
class Request:
    source: Source
    scope: Scope = field(default_factory=Scope)
    rule_files: tuple[Path, ...] = ()
    journal: Path | None = None
    progress: Callable[[str], None] = lambda text: None
    notices: list[Notice] = field(default_factory=list)
    partial: bool = False
    advice_flags: tuple[tuple[str, str], ...] = ()
    """The connection flags that every suggested command carries."""

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.source.catalog(), self.rule_files)

    @cached_property
    def history(self) -> ObjectHistory:
        return ObjectHistory(self.source, self.judge, self.journal)

    @cached_property
    def skew(self) -> SkewWatch:
        return SkewWatch(self.source)

    @property
    def _knows_cluster(self) -> bool:
        """True of a cluster, and of a replay of a question put to one."""
        return self.scope.default_in(self.source) is not None

    def check_namespace(self) -> None:
        """For a question with no target that found nothing, where a mistyped namespace must not pass for health."""
        name, kind = self.scope.namespace_in(self.source), self.source.catalog().find(GroupKind("", "Namespace"))
        if not name or not kind:
            return
        query = Query(None, name)
        try:
            if any(True for _ in self.source.objects(kind, query)):
                return
        except Unreadable:
            return
        if not self._knows_cluster:
            raise UsageError(f"the snapshot has nothing in namespace {name}")
        if self.source.coverage(kind, query) is Coverage.COMPLETE:
            raise UsageError(f"namespace {name} was not found")

    def could_not(self, code: str, message: str) -> None:
        """Notes that part of the question goes unanswered."""
        self.partial = True
        self.notices.append(Notice(code, message, partial=True))

    def judged(self, obj: KubeObject, now: datetime, known: Verdict | None = None) -> Judged:
        verdict, created = known or self.judge.verdict(obj, now), obj.created
        self.skew.saw_server_time(created)
        if verdict.since and verdict.since > now and verdict.since != created:
            self.skew.saw(writer_of(obj), verdict.since)
            if write := obj.last_write("status"):  # if the server's own stamp is as far ahead, the writer is not off
                self.skew.saw_server_time(write.time)
        return Judged(obj.ref, created, verdict)

    def report(self, now: datetime, items: Iterable[Item] = ()) -> Report:
        skewed = self.skew.skewed(now)
        return Report(
            now=now.replace(microsecond=0),
            now_from=self.source.now_origin(),
            partial=self.partial,
            items=tuple(items),
            clocks=tuple(skewed),
            warnings=tuple(dict.fromkeys([*self.notices, *skew_warning(skewed)])),
        )

    @cached_property
    def selections(self) -> list[Selection]:
        """Raises UnknownKind for a word that names no kind. A manifest of such a kind is merely absent."""
        if not self.scope.targets:
            return [self.scope.selection(kind, None, self.source) for kind in self._default_kinds()]
        catalog = self.source.catalog()
        self.warn_of_hidden_kinds()
        selections = [
            self.scope.selection(kind, target, self.source)
            for target in self.scope.targets
            if not target.manifest or catalog.find(target.manifest.group_kind)
            for kind in self._kinds_of(target)
        ]
        return list(dict.fromkeys(selections))

    def _kinds_of(self, target: Target) -> list[Kind]:
        catalog = self.source.catalog()
        try:
            return target.kinds(catalog)
        except UnknownKind as error:
            if not catalog.unavailable or len(self.scope.targets) == 1:
                raise
            self.could_not("Unreadable", str(error))  # it may be in a group that is down, so the others are answered
            return []

    def warn_of_hidden_kinds(self) -> None:
        """A group that is down cannot say whether it has kinds in a category such as `all`."""
        catalog = self.source.catalog()
        if not catalog.unavailable:
            return
        categories = {name for kind in catalog for name in kind.categories}
        if asked := next((target.word for target in self.scope.targets if target.word.lower() in categories), None):
            message = f'"{asked}" leaves out any kinds of {listed(catalog.unavailable)}, which did not answer'
            self.notices.append(Notice("Unreadable", message))

    def _default_kinds(self) -> list[Kind]:
        catalog = self.source.catalog()
        if catalog.unavailable:
            self.could_not("Unreadable", f"the kinds of {listed(catalog.unavailable)} could not be discovered")
        everywhere = self.scope.namespace_in(self.source) is None
        kinds = [kind for kind in catalog if "list" in kind.verbs and (kind.namespaced or everywhere)]
        if not self._knows_cluster:  # all that was put in a file is of interest
            return [kind for kind in kinds if not is_event(kind)]
        # What cannot be watched is computed on request, as metrics and the deprecated ComponentStatus are.
        return [kind for kind in kinds if "watch" in kind.verbs and self.judge.reports_status(kind)]

    def gather(
        self,
        keep: Callable[[KubeObject], T],
        read: Callable[[Kind, Query], Iterable[KubeObject]] | None = None,
    ) -> Gathered[T]:
        """What `keep` makes of each object asked for. One kind that cannot be read does not hide the others."""
        reader = read or self.source.objects

        def take(selection: Selection) -> list[T] | Unreadable:
            try:
                objects = self._counted(selection.kind, reader(*selection))
                return [keep(obj) for obj in objects if selection.query.name or not self.scope.excludes(obj.ref)]
            except Unreadable as error:
                return error

        gathered: Gathered[T] = Gathered(absent=self._of_unserved_kinds())
        failures: dict[Selection, Unreadable] = {}
        for selection, result in zip(self.selections, self._each(take), strict=True):
            if isinstance(result, Unreadable):
                failures[selection] = gathered.unread[selection.kind] = result
            elif result or not selection.query.name:
                gathered.found += result
            else:
                gathered.absent += self._absent(selection)
        self._note_failures(failures)
        return gathered

    def _each(self, take: Callable[[Selection], T]) -> list[T]:
        if len(self.selections) < 2 or not self.source.is_live:
            return [take(selection) for selection in self.selections]
        pool = ThreadPoolExecutor(_CONCURRENT_LISTS)
        try:
            return list(pool.map(take, self.selections))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for a slow list

    def _counted(self, kind: Kind, objects: Iterable[KubeObject]) -> Iterator[KubeObject]:
        self.progress(f"Reading {kind}")
        for number, obj in enumerate(objects, 1):
            if number % _PROGRESS_EVERY == 0:
                self.progress(f"Reading {kind}: {number:,}")
            yield obj

    def _note_failures(self, failures: dict[Selection, Unreadable]) -> None:
        forbidden = [selection for selection, error in failures.items() if error.status == 403]
        if len(forbidden) > 1:
            others = listed((str(selection.kind) for selection in forbidden[1:]), most=8)
            self.could_not("Unreadable", f"{failures[forbidden[0]]}; also forbidden: {others}")
        for error in failures.values():
            if len(forbidden) < 2 or error.status != 403:
                self.could_not("Unreadable", str(error))

    def _of_unserved_kinds(self) -> list[Item]:
        catalog = self.source.catalog()
        absent = []
        for target in self.scope.targets:
            if not target.manifest:
                continue
            try:
                target.kinds(catalog)
            except UnknownKind as error:
                is_known = self._knows_cluster and target.manifest.api_version not in catalog.unavailable
                absent.append(Item(target.manifest, State.MISSING if is_known else State.UNKNOWN, "NoKind", str(error)))
        return absent

    def _absent(self, selection: Selection) -> list[Item]:
        kind, query = selection
        ref = Ref(kind.api_version, kind.kind, query.namespace, query.name or "")
        is_known = self.source.coverage(kind, query) is Coverage.COMPLETE
        message = f"{ref} {'was not found' if is_known else 'is not in the snapshot'}"
        if self.scope.files or self.scope.manifests:
            return [Item(ref, State.MISSING if is_known else State.UNKNOWN, "NotFound", message)]
        self.could_not("NotFound", message + self._elsewhere(kind, ref))
        return []

    def _elsewhere(self, kind: Kind, ref: Ref) -> str:
        if not ref.namespace:
            return ""
        try:
            namesakes = list(self.source.objects(kind, Query(fields=field_selector({"metadata.name": ref.name}))))
        except Unreadable:
            return ""  # it was only a hint
        return f"; there is one in namespace {listed(obj.namespace or '' for obj in namesakes)}" if namesakes else ""
