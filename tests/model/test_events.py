import pytest

from kubectl_ready.model.events import read_event
from kubectl_ready.model.objects import KubeObject

FIRST, LAST = "2026-03-12T09:00:00Z", "2026-03-12T09:30:00Z"
ABOUT = {"kind": "Pod", "namespace": "shop", "name": "web", "uid": "1"}


@pytest.mark.parametrize(
    "raw",
    [
        {"involvedObject": ABOUT, "message": "m", "count": 3, "firstTimestamp": FIRST, "lastTimestamp": LAST},
        {"involvedObject": ABOUT, "message": "m", "eventTime": FIRST, "series": {"count": 3, "lastObservedTime": LAST}},
        {"regarding": ABOUT, "note": "m", "eventTime": FIRST, "series": {"count": 3, "lastObservedTime": LAST}},
        {
            "regarding": ABOUT,
            "note": "(combined from similar events): m",
            "deprecatedCount": 3,
            "deprecatedFirstTimestamp": FIRST,
            "deprecatedLastTimestamp": LAST,
        },
    ],
)
def test_every_shape_reads_alike_and_is_matched_by_uid(raw):
    event = read_event(KubeObject(raw))
    assert (event.message, event.count, (event.last - event.first).seconds) == ("m", 3, 1800)
    assert event.concerns(KubeObject({"kind": "Pod", "metadata": ABOUT}))
    assert not event.concerns(KubeObject({"kind": "Pod", "metadata": {**ABOUT, "uid": "2"}}))


def test_the_kubelet_gives_a_nodes_name_for_its_uid():
    event = read_event(KubeObject({"involvedObject": {"kind": "Node", "name": "n1", "uid": "n1"}}))
    assert event.concerns(KubeObject({"kind": "Node", "metadata": {"name": "n1", "uid": "9"}}))
