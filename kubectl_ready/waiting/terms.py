"""What a wait is for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from kubectl_ready.model.conditions import Condition
from kubectl_ready.model.errors import UsageError
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.verdicts.judge import Judge


@dataclass(frozen=True)
class Goal:
    kind: Literal["ready", "create", "delete", "condition"] = "ready"
    condition: str = ""
    value: str = ""

    def __str__(self) -> str:
        return f"condition={self.condition}={self.value}" if self.kind == "condition" else self.kind

    def shortfall(self, obj: KubeObject) -> str:
        """Why the condition does not hold, or nothing if it does. As in kubectl, case is ignored."""
        found = self._condition_of(obj)
        if not found:
            others = ", ".join(each.type for each in obj.conditions)
            return f"it has no condition {self.condition}" + (f", only {others}" if others else "")
        observed = found.fields.integer("observedGeneration")
        observed = obj.status.integer("observedGeneration") if observed is None else observed
        if observed is not None and obj.generation is not None and observed < obj.generation:
            return f"{found.type} describes generation {observed}, and the object is at {obj.generation}"
        return "" if found.status.casefold() == self.value.casefold() else f"{found.type} is {found.status}"

    def is_health(self, obj: KubeObject, judge: Judge) -> bool:
        """Whether a failure stands in its way. Someone who waits for condition=Failed is waiting for one."""
        if self.kind != "condition":
            return self.kind == "ready"
        found = self._condition_of(obj)
        spelled = found.type if found else self.condition[0].upper() + self.condition[1:]
        return judge.is_good(obj, spelled, self.value) is True

    def _condition_of(self, obj: KubeObject) -> Condition | None:
        wanted = self.condition.casefold()
        return next((each for each in reversed(obj.conditions) if each.type.casefold() == wanted), None)


def parse_goal(text: str) -> Goal:
    for kind in ("ready", "create", "delete"):
        if text.lower() == kind:
            return Goal(kind)
    word, _, rest = text.partition("=")
    name, equals, value = rest.partition("=")
    if word.lower() != "condition" or not name or (equals and not value):
        raise UsageError(f"--for takes ready, create, delete or condition=NAME[=VALUE], not {text!r}")
    return Goal("condition", name, value or "True")


@dataclass(frozen=True)
class Terms:
    goal: Goal
    timeout: float
    stable: float = 0.0
    fail_fast: bool = False
    tolerate_flaps: bool = False

    def __post_init__(self) -> None:
        if self.stable and self.stable >= self.timeout:
            raise UsageError("--stable must be shorter than --timeout, or the wait could never succeed")
        if self.goal.kind == "delete" and (self.stable or self.fail_fast or self.tolerate_flaps):
            raise UsageError("--stable, --fail-fast and --tolerate-flaps do not go with --for delete")
