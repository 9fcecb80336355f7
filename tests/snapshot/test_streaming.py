"""A watch on standard input is passed on as it comes."""

import contextlib
import json
import os
import threading

import pytest

from kubectl_ready.model.errors import ReadyError
from kubectl_ready.sources.base import Query, Selection
from kubectl_ready.sources.snapshot.streaming import follow_standard_input
from tests.snapshot.samples import as_json, as_yaml, kind_of, names, pod, thing

WRITERS = {
    "JSON": as_json,
    "lines": lambda document: json.dumps(document) + "\n",
    "YAML": lambda document: "---\n" + as_yaml(document),
}


@pytest.fixture
def pipe(monkeypatch):
    reading, writing = os.pipe()
    with open(reading) as reader, contextlib.closing(open(writing, "w", buffering=1)) as writer:
        monkeypatch.setattr("sys.stdin", reader)
        yield writer


def changes():
    source = follow_standard_input(None)
    for update in source.watch(Selection(kind_of(source, "pods"), Query()), threading.Event()):
        yield update.signal.name, update.obj and update.obj.name


@pytest.mark.parametrize("form", WRITERS)
def test_each_change_comes_before_the_input_ends(pipe, form):
    write, seen = WRITERS[form], changes()
    pipe.write(write({"type": "ADDED", "object": pod("a")}))
    assert [next(seen), next(seen)] == [("LISTED", "a"), ("SYNCED", None)]
    for change, name in (("MODIFIED", "a"), ("ADDED", "b"), ("DELETED", "a")):
        pipe.write(write({"type": change, "object": pod(name)}))
        assert next(seen) == (change, name)
    pipe.close()
    assert list(seen) == []


def test_half_an_object_waits_for_its_rest(pipe):
    seen, second = changes(), as_json(pod("b")).splitlines(keepends=True)
    pipe.write(as_json(pod("a")) + "".join(second[:5]))
    assert [next(seen), next(seen)] == [("LISTED", "a"), ("SYNCED", None)]
    pipe.write("".join(second[5:]))
    pipe.close()
    assert list(seen) == [("ADDED", "b")]


def test_input_that_ends_at_once_is_a_plain_snapshot(pipe):
    pipe.write(as_json(pod("a"), thing("Widget", "w", api_version="example.com/v1")))
    pipe.close()
    assert names(follow_standard_input(None), "widgets") == ["w"]


@pytest.mark.parametrize(
    ("later", "message"),
    [
        ('{"kind": "Po', "cut short"),
        (as_json(thing("Widget", "w", api_version="a.example/v1")), "Widget .* not judged"),
    ],
    ids=["cut short", "new kind"],
)
def test_what_could_not_be_followed_is_reported(pipe, later, message):
    seen = changes()
    pipe.write(as_json(pod("a")))
    next(seen)
    pipe.write(later)
    pipe.close()
    with pytest.raises(ReadyError, match=message):
        list(seen)
