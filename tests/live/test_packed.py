"""Pods of a long list, which are kept as JSON text."""

import json

import msgspec
import pytest

from kubectl_ready.model.errors import Unreadable
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.sources.base import Query
from kubectl_ready.sources.live.packed import PackedObject
from tests.support import manifests
from tests.support.sources import PODS

MANY = 250
READINGS = (
    "raw",
    "ref",
    "uid",
    "labels",
    "annotations",
    "owners",
    "created",
    "deleted",
    "finalizers",
    "writes",
    "is_being_deleted",
)


def test_a_pod_reads_the_same_in_a_long_list_as_by_itself(api, namespace, source):
    owner = api.create(manifests.manifest("v1", "ConfigMap", "owner", namespace))
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": owner["metadata"]["uid"]}
    pod = manifests.pod("a", namespace)
    pod["metadata"] |= {"labels": {"app": "a"}, "annotations": {"note": "é"}, "finalizers": ["test.test/hold"]}
    pod["metadata"]["ownerReferences"] = [reference | {"controller": True}]
    api.delete(api.create(pod))
    for number in range(MANY):
        api.create(manifests.pod(f"b{number}", namespace))

    packed, *rest = source.objects(PODS, Query(namespace))
    [plain] = source.objects(PODS, Query(namespace, "a"))
    assert (type(packed), type(plain), len(rest)) == (PackedObject, KubeObject, MANY)
    assert plain.deleted and plain.writes and plain.controller
    # The scheduler may write its status between the two reads.
    if packed.metadata.text("resourceVersion") != plain.metadata.text("resourceVersion"):
        packed = next(source.objects(PODS, Query(namespace)))
    assert [getattr(packed, name) for name in READINGS] == [getattr(plain, name) for name in READINGS]
    assert (packed.spec.raw, packed.status.raw) == (plain.spec.raw, plain.status.raw)
    for path in (
        "kind",
        "spec",
        "spec.restartPolicy",
        "status.phase",
        "status.no.such",
        "metadata.managedFields",
        "no",
    ):
        assert packed.value(path) == plain.value(path)


def test_a_part_that_cannot_be_decoded_is_unreadable_and_not_empty():
    text = json.dumps({"metadata": {"name": "a"}, "status": {"phase": "NUMBER"}}).replace('"NUMBER"', "1e999")
    pod = PackedObject(msgspec.Raw(text.encode()), "v1", "Pod")
    assert (pod.name, pod.spec.raw) == ("a", {})
    with pytest.raises(Unreadable, match="not the JSON"):
        pod.status.text("phase")


@pytest.mark.parametrize("statuses", ["containerStatuses", "initContainerStatuses"])
@pytest.mark.parametrize("count", [0, 10])
def test_restarts_are_told_from_the_text(statuses, count):
    raw = {"metadata": {"name": "a"}, "status": {statuses: [{"restartCount": 0}, {"restartCount": count}]}}
    pod = PackedObject(msgspec.Raw(json.dumps(raw).encode()), "v1", "Pod")
    assert pod.has_restarts == KubeObject(raw).has_restarts == bool(count)
