"""What every rule is given: cached reads, verdicts and the time."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from kubectl_ready.causes.graph.view import View
from kubectl_ready.causes.signals.containers import Container
from kubectl_ready.causes.signals.log_lines import LogLine, read_log
from kubectl_ready.model.events import Event
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Notice, State
from kubectl_ready.model.times import seconds_since
from kubectl_ready.verdicts.judge import Judge
from kubectl_ready.verdicts.verdict import Verdict

T = TypeVar("T")

MOST_EXTRAS = 50
_TOO_MANY_LOGS = Notice("WalkLimit", f"only {MOST_EXTRAS} logs were read: explain one object to see its own")
_SLACK = timedelta(seconds=90)
_STILL_REPEATING = timedelta(minutes=20)  # retries back off to 16m40s at most in controller-runtime


class Context:
    def __init__(self, view: View, judge: Judge, now: datetime, with_logs: bool, with_hints: bool) -> None:
        self.view, self.judge, self.now, self.with_logs = view, judge, now, with_logs
        self.with_hints = with_hints
        """Whether to look for what only seems wrong. That costs requests and changes no state."""
        self.notices: list[Notice] = []
        self._verdicts: dict[Ref, Verdict] = {}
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

    def may_read_log(self, container: Container) -> bool:
        if self.with_logs and not self.affords("logs", (container.pod.ref, container.name)):
            self.once(_TOO_MANY_LOGS, lambda: self.notices.append(_TOO_MANY_LOGS))
            return False
        return self.with_logs

    def log(self, container: Container, previous: bool) -> list[LogLine]:
        if not self.may_read_log(container):
            return []
        pod, name = container.pod, container.name
        return self.once((pod.ref, name, previous), lambda: read_log(self.view.log(pod, name, previous) or ""))
