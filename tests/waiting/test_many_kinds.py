"""A wait with no target on a cluster that has more kinds than it may watch."""

import time
import uuid

import pytest

from benchmarks.relay import Relay
from tests.support import manifests
from tests.support.waiting import eventually
from tests.waiting.widgets import Widgets, names, outcome

KINDS = 45


@pytest.fixture(scope="module")
def crds(cluster):
    group = f"g{uuid.uuid4().hex[:8]}.test"
    made = [manifests.crd(f"Part{number}", group) for number in range(KINDS)]
    for crd in made[:-1]:
        cluster.api.create(crd)
    cluster.api.install_crd(made[-1])
    yield made
    for crd in made:
        cluster.api.delete(crd)


@pytest.fixture
def parts(api, crds, namespace):
    return [Widgets(api, crd, namespace) for crd in crds]


def test_it_needs_few_connections_and_misses_nothing(ready, cluster, api, make_crd, parts, namespace):
    for part in parts[:-1]:
        eventually(lambda part=part: part.add("a", ready=False))
    with Relay(cluster.port) as relay:
        through = {"KUBECONFIG": cluster.write_kubeconfig({"token": cluster.token}, namespace, server=relay.url)}
        waiting = ready.start("wait", "-o", "json", env=through)
        waiting.wait_for(f"0/{KINDS - 1} Ready")
        # One is of a kind that was empty, and the other of a kind that did not exist.
        newest = Widgets(api, make_crd(), namespace)
        newest.add("later", ready=False)
        parts[-1].add("late", ready=False)
        for part in parts[:-1]:
            part.set("a", True)
        waiting.wait_for("late is Progressing")
        parts[-1].set("late", True)
        waiting.wait_for("later is Progressing")
        newest.set("later", True)
        assert outcome(waiting.finish(), 0)["total"] == KINDS + 1
        assert relay.connections <= 40


def test_one_check_reads_every_kind(ready, parts):
    parts[0].add("up")
    parts[-1].add("down", ready=False)
    assert names(outcome(ready("wait", "--timeout=0", "-o", "json"), 1)["awaited"]) == ["down"]


def test_a_drop_between_two_lists_breaks_the_stable_period(ready, api, parts):
    for part in parts:
        part.add("a")
    waiting = ready.start("wait", "--stable=3s", "-o", "json")
    waiting.wait_for("That must last")
    # With no time on its condition, only the new version shows that something happened.
    for part in parts:
        api.patch_status(part.manifest("a"), {"conditions": [{"type": "Ready", "status": "True"}]})
    changed = time.monotonic()
    assert outcome(waiting.finish(), 0)["met"]
    assert time.monotonic() - changed >= 3
