"""A status with no observedGeneration, on virtual time."""

import pytest

from tests.waiting.virtual import Wait, at, thing

READY = {"conditions": [{"type": "Ready", "status": "True"}]}


def write(manager, field, seconds):
    return {"manager": manager, "operation": "Update", "time": at(seconds), "fieldsV1": {f"f:{field}": {"f:x": {}}}}


def widget(*writes, generation=2, status=READY):
    spec = {"size": generation}
    return thing("shop.test/v1", "Widget", "a", spec, status, generation=generation, managedFields=list(writes))


@pytest.mark.parametrize(
    ("obj", "ending"),
    [
        (widget(write("helm", "spec", -5), write("operator", "status", -60)), None),
        (widget(write("helm", "spec", -5), write("operator", "status", -5)), "Met"),
        (widget(write("operator", "spec", -5), write("operator", "status", -60)), "Met"),
        (widget(write("helm", "spec", -5), write("operator", "status", -60), generation=1), "Met"),
        (widget(write("helm", "spec", -5), write("op", "status", -60), status={**READY, "syncGeneration": 2}), "Met"),
        (widget(), "Met"),
    ],
    ids=["edited", "answered at once", "defaulted", "never edited", "counts generations", "no managedFields"],
)
def test_only_another_managers_later_edit_holds_it_up(obj, ending):
    assert Wait().listed(obj) == ending


def test_an_old_edit_counts_with_a_caveat():
    wait = Wait()
    assert wait.listed(widget(write("helm", "spec", -3599), write("operator", "status", -9000))) is None
    assert wait.run(5) == "Met"
    (feed,) = wait.gate.feeds.values()
    assert "may be out of date" in feed.subjects["shop", "a"].caveat().message


def test_an_edit_in_the_second_of_the_status_is_seen_by_the_watch():
    writes = write("helm", "spec", 0), write("operator", "status", 0)
    wait = Wait(stable=5)
    wait.listed(widget(*writes))
    wait.changed(widget(*writes, generation=3))
    assert wait.run(10) is None
    wait.changed(widget(*writes, generation=3, status={**READY, "size": 3}))
    assert wait.run(10) == "Met"
