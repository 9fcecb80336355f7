"""The one traversal. It runs the rules on a level of objects, then follows their edges to the next level."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kubectl_ready.causes.candidate import Candidate, Edge, Found, Standing
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.prefetch import prefetch
from kubectl_ready.causes.graph.sampling import same_symptoms, samples_of
from kubectl_ready.model.errors import ReadyError
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.model.refs import Ref
from kubectl_ready.model.report import Notice

Rule = Callable[[Context, KubeObject], Iterable[Found]]

_DEEPEST = 16
_MOST_VISITS = 400
_VISITS_FOR_EACH_ROOT = 20


@dataclass
class Graph:
    objects: dict[Ref, KubeObject] = field(default_factory=dict)
    found: dict[Ref, list[Found]] = field(default_factory=dict)
    """What the rules returned for each object that they looked at."""
    sampled_by: dict[Ref, Ref] = field(default_factory=dict)
    """For each pod that they did not look at, the pod with the same symptoms that they did."""


def traverse(ctx: Context, roots: Sequence[KubeObject], rules_for: Callable[[KubeObject], Sequence[Rule]]) -> Graph:
    """It visits no object twice, so a cycle ends it."""
    graph, level = Graph(), list(roots)
    budget = _MOST_VISITS + _VISITS_FOR_EACH_ROOT * len(roots)
    for _ in range(_DEEPEST):
        graph.objects.update((obj.ref, obj) for obj in level)
        visited = _visit(ctx, graph, level, rules_for, budget - len(graph.found))
        targets = (edge.target for obj in visited for edge in _edges_in(graph.found[obj.ref]))
        level = list({obj.ref: obj for obj in targets if obj.ref not in graph.objects}.values())
        if not level:
            break
    if level or len(graph.found) + len(graph.sampled_by) < len(graph.objects):
        message = f"the search from {roots[0].ref} reached its limit, so a cause may lie further on"
        ctx.notices.append(Notice("WalkLimit", message))
    return graph


def _visit(
    ctx: Context, graph: Graph, level: list[KubeObject], rules_for: Callable[[KubeObject], Sequence[Rule]], budget: int
) -> list[KubeObject]:
    def run(objects: list[KubeObject]) -> list[KubeObject]:
        # Reads go out together, but rules run in order, so that the same cluster always gives the same answer.
        prefetch(ctx, objects)
        for obj in objects:
            graph.found[obj.ref] = [each for rule in rules_for(obj) for each in apply_rule(ctx, rule, obj)]
        return objects

    groups = same_symptoms(ctx, level)
    visited = run([obj for group in groups for obj in samples_of(group)][: max(0, budget)])
    unlike = []
    for group in groups:
        if rest := [obj for obj in group if obj.ref not in graph.found]:
            outlines = {_outline(graph.found.get(obj.ref, [])) for obj in samples_of(group)}
            if len(outlines) == 1 and group[0].ref in graph.found:
                graph.sampled_by.update((obj.ref, group[0].ref) for obj in rest)
            else:
                unlike += rest
    return visited + run(unlike[: max(0, budget - len(visited))])


def _edges_in(found: Iterable[Found]) -> Iterator[Edge]:
    for each in found:
        yield from [each] if isinstance(each, Edge) else _edges_in(each.symptom_of)


def _outline(found: Sequence[Found]) -> Hashable:
    """What two pods' findings share if the pods have one fault."""
    keys = tuple(each.key for each in found if isinstance(each, Candidate) and each.standing < Standing.SELF_REPORTED)
    return keys, tuple(edge.target.ref for edge in _edges_in(found))


def apply_rule(ctx: Context, rule: Rule, obj: KubeObject) -> list[Found]:
    try:
        return list(rule(ctx, obj))
    except ReadyError:
        raise
    except Exception as error:  # a shape that one rule did not expect must not cost the whole answer
        message = f"rule {rule.__name__} could not read {obj.ref} ({type(error).__name__}) and was skipped"
        ctx.notices.append(Notice("RuleFailed", message))
        return []
