"""How a wait ended, as Markdown for a job summary or a ticket."""

from __future__ import annotations

from msgspec.structs import replace

from kubectl_ready.model.report import Report
from kubectl_ready.render import markdown
from kubectl_ready.render.explanation_markdown import explanation_markdown
from kubectl_ready.render.waiting import headline, hint, remarks, split_awaited

_MOST_ROWS = 50


def wait_markdown(report: Report) -> list[str]:
    outcome = report.wait
    assert outcome is not None
    explained, rest = split_awaited(report, outcome)
    blocks = [[f"## {markdown.text(headline(report, outcome))}"], *([markdown.text(each)] for each in remarks(outcome))]
    if rest:
        rows = ((str(each.object), each.state, each.reason, each.message) for each in rest[:_MOST_ROWS])
        blocks.append(markdown.table(("Object", "State", "Reason", "Message"), rows))
    if len(rest) > _MOST_ROWS:
        blocks.append([f"And {len(rest) - _MOST_ROWS:,} more."])
    if explained:
        blocks.append(explanation_markdown(replace(report, items=explained, warnings=())))
    if advice := hint(outcome):
        blocks.append([f"**Hint:** {markdown.text(advice)}"])
    # A job summary has no standard error, and a warning can change what the result means.
    blocks += [[f"**Warning:** {markdown.text(notice.message)}"] for notice in report.warnings]
    return [line for block in blocks for line in (*block, "")][:-1]
