"""The saved examples answer as their incidents do, with no cluster."""

import json
from pathlib import Path

import pytest

from examples.regenerate import EXAMPLES

FOLDER = Path(__file__).parents[2] / "examples"
CODES = {
    "webhook-selector-typo": "SelectorMatchesNothing",
    "crd-name-conflict": "CRDNameConflict",
    "conversion-webhook-down": "ImageNotFound",
    "config-connector-lease": "LeaseRenewal",
    "machine-without-node": "MachineAwaitingNode",
    "preempted-by-kubelet": "PreemptedByKubelet",
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gives_its_cause(cli, name):
    done = cli("explain", "--from", FOLDER / f"{name}.yaml", "-o", "json", exit_code=1)
    report = json.loads(done.stdout)
    assert (report["items"][0]["causes"][0]["code"], report["warnings"]) == (CODES[name], [])
    assert f"| {name}.yaml |" in (FOLDER / "README.md").read_text()
