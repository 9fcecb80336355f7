"""Prints the listing of `get` through `-o jsonpath=` or `-o custom-columns=`."""

from __future__ import annotations

import sys
from collections.abc import Callable

from kubectl_ready.model.fields import Json
from kubectl_ready.model.jsonpath import JsonPathTemplate
from kubectl_ready.model.redaction import for_display
from kubectl_ready.model.report import Report
from kubectl_ready.render.columns import CustomColumns, filled, with_verdict
from kubectl_ready.render.text import Style
from kubectl_ready.reports.listing import Listing


class PathOutput:
    def __init__(self, output: str, headers: bool) -> None:
        name, _, argument = output.partition("=")
        self._format = JsonPathTemplate(argument) if name == "jsonpath" else CustomColumns(argument, headers)

    def drawing(self, listing: Listing, is_watch: bool) -> Callable[[Report, Style], list[str]]:
        """Has the listing keep its objects, and returns what draws each of its reports."""
        listing.fields_to_keep = lambda obj: for_display(obj.raw)
        request = listing.request
        targets = request.scope.targets
        is_one = len(targets) == 1 and bool(targets[0].name) and not request.scope.release

        def draw(report: Report, style: Style) -> list[str]:
            objects = [with_verdict(item, listing.kept.get(item.object)) for item in report.items]
            if not objects and (is_one or report.partial or request.ignore_not_found):
                return []
            if isinstance(self._format, CustomColumns):
                return self._format.lines(objects)
            # As in kubectl, a template adds no line break, and sees a list unless one object was named.
            for root in objects if is_one or is_watch else [_as_list(objects)]:
                sys.stdout.write(filled(self._format, root))
            return []

        return draw


def _as_list(objects: list[Json]) -> Json:
    return {"apiVersion": "v1", "items": objects, "kind": "List", "metadata": {"resourceVersion": ""}}
