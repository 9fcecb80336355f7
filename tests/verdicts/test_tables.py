import pytest

from kubectl_ready.model.kinds import Catalog
from kubectl_ready.verdicts.judge import Judge
from tests.verdicts.examples import EXAMPLES, NOW


@pytest.mark.parametrize("title", EXAMPLES)
def test_verdict(title):
    obj, expected = EXAMPLES[title]
    verdict = Judge(Catalog([])).verdict(obj, NOW)
    found = {
        "verdict": f"{verdict.state} {verdict.reason}",
        "final": verdict.final,
        "stale": verdict.stale,
        "counts": verdict.counts and list(verdict.counts),
        "since": verdict.since and f"{verdict.since:%H:%M}",
        "by": verdict.decided_by,
    }
    wanted = {"final": False, "stale": False, **expected}
    assert wanted.pop("message", "") in verdict.message
    assert {key: found[key] for key in wanted} == wanted
