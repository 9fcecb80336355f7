"""The walk from an object to its faults. It is bounded, and safe on cycles."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from kubectl_ready.causes.finding import Finding, ranked
from kubectl_ready.causes.graph.view import View
from kubectl_ready.model.errors import ReadyError
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Notice, State
from kubectl_ready.model.times import seconds_since
from kubectl_ready.verdicts.judge import Judge
from kubectl_ready.verdicts.verdict import Verdict

T = TypeVar("T")
Rule = Callable[["Walk", KubeObject], Iterable[Finding]]

_DEEPEST = 16
_MOST_VISITS = 400
MOST_EXTRAS = 50
_SLACK = timedelta(seconds=90)
_STILL_REPEATING = timedelta(minutes=20)  # retries back off to 16m40s at most in controller-runtime


class Walk:
    """What every rule is given: the view, the time, and the way on to the next object."""

    def __init__(
        self,
        view: View,
        judge: Judge,
        now: datetime,
        rules_for: Callable[[KubeObject, Verdict], Sequence[Rule]],
        with_logs: bool,
    ) -> None:
        self.view, self.judge, self.now, self.with_logs = view, judge, now, with_logs
        self.notices: list[Notice] = []
        self.trail: list[Ref] = []
        """From the object asked about to the one being explained."""
        self._rules_for = rules_for
        self._verdicts: dict[Ref, Verdict] = {}
        self._explained: dict[Ref, list[Finding]] = {}
        self._visits = self._cuts = 0
        self._shared: dict[Hashable, Any] = {}
        self._extras: dict[str, set[Hashable]] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For a search or an index that thousands of objects would each repeat."""
        if key not in self._shared:
            self._shared[key] = work()
        result: T = self._shared[key]
        return result

    def affords(self, extra: str, key: Hashable) -> bool:
        """Whether to add a detail that costs a request or a scan for each object. Only the first few get it."""
        granted = self._extras.setdefault(extra, set())
        if len(granted) < MOST_EXTRAS:
            granted.add(key)
        return key in granted

    def verdict(self, obj: KubeObject) -> Verdict:
        if obj.ref not in self._verdicts:
            self._verdicts[obj.ref] = self.judge.verdict(obj, self.now)
        return self._verdicts[obj.ref]

    def is_ready(self, obj: KubeObject) -> bool:
        return self.verdict(obj).state is State.READY

    def age(self, moment: datetime | None) -> int:
        """Seconds since a moment. An unknown or future one counts as just now, so that it never seems overdue."""
        return max(0, seconds_since(moment, self.now) or 0)

    def troubled_for(self, obj: KubeObject) -> int:
        return self.age(self.verdict(obj).since or obj.created)

    def warnings(self, obj: KubeObject) -> list[Event]:
        """Its Warning events that bear on its present state, the newest first."""
        since = self.verdict(obj).since
        earliest = since - _SLACK if since else self.now - _STILL_REPEATING
        return [event for event in self.view.events(obj) if event.is_warning and event.last and event.last >= earliest]

    def explain(self, obj: KubeObject) -> list[Finding]:
        """The findings of the first of its rules that has any, with the object at the top of each path."""
        if obj.ref in self._explained:
            return self._explained[obj.ref]
        self._visits = self._visits + 1 if self.trail else 0
        if obj.ref in self.trail or self._is_spent():
            self._cuts += 1
            return []
        cuts, verdict = self._cuts, self.verdict(obj)
        self.trail.append(obj.ref)
        try:
            found = self.first_found(self._rules_for(obj, verdict), obj)
        finally:
            self.trail.pop()
        findings = [finding.under(obj.ref, gist(verdict)) for finding in ranked(found)] if found else []
        # An answer that was cut short holds only for this trail.
        if cuts == self._cuts:
            self._explained[obj.ref] = findings
        return findings

    def explain_each(self, objects: Iterable[KubeObject]) -> list[Finding]:
        return [finding for obj in objects for finding in self.explain(obj)]

    def _is_spent(self) -> bool:
        is_spent = len(self.trail) >= _DEEPEST or self._visits > _MOST_VISITS
        if is_spent:
            message = f"the walk from {self.trail[0]} reached its limit, so a cause may lie further on"
            self.notices.append(Notice("WalkLimit", message))
        return is_spent

    def first_found(self, rules: Iterable[Rule], obj: KubeObject) -> list[Finding]:
        return next(filter(None, (self.apply(rule, obj) for rule in rules)), [])

    def apply(self, rule: Rule, obj: KubeObject) -> list[Finding]:
        try:
            return list(rule(self, obj))
        except ReadyError:
            raise
        except Exception as error:  # a shape that one rule did not expect must not cost the whole answer
            message = f"rule {rule.__name__} could not read {obj.ref} ({type(error).__name__}) and was skipped"
            self.notices.append(Notice("RuleFailed", message))
            return []


def gist(verdict: Verdict) -> str:
    """A few words for the tree."""
    if verdict.counts and verdict.state is State.PROGRESSING and verdict.counts[0] < verdict.counts[1]:
        return f"{verdict.counts[0]}/{verdict.counts[1]} ready"
    return "" if verdict.state is State.READY else verdict.reason or verdict.state.value
