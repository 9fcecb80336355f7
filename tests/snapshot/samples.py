"""Small objects, and ways to load and query them."""

import json
from datetime import datetime, timezone

import yaml

from kubectl_ready.sources.base import Query
from kubectl_ready.sources.snapshot.loading import load_snapshot

NOW = datetime(2024, 5, 1, 12, tzinfo=timezone.utc)


def at(minute):
    return f"2024-05-01T11:{minute:02}:00Z"


def thing(kind, name, namespace="shop", api_version="v1", metadata=None, **body):
    named = {key: value for key, value in (("name", name), ("namespace", namespace)) if value}
    return {"apiVersion": api_version, "kind": kind, "metadata": {**named, **(metadata or {})}, **body}


def pod(name, namespace="shop", labels=None, ready="True", since=0, **spec):
    return thing(
        "Pod",
        name,
        namespace,
        metadata={"creationTimestamp": at(0), "labels": labels or {"app": "web"}},
        spec={"containers": [{"name": "app", "image": "web:1"}], **spec},
        status={"conditions": [{"type": "Ready", "status": ready, "lastTransitionTime": at(since)}]},
    )


def as_list(*items):
    return {"apiVersion": "v1", "items": list(items), "kind": "List", "metadata": {"resourceVersion": ""}}


def typed_list(kind, *items, api_version="v1", **metadata):
    bare = [{key: value for key, value in item.items() if key not in ("apiVersion", "kind")} for item in items]
    return {"kind": f"{kind}List", "apiVersion": api_version, "metadata": metadata, "items": bare or None}


def as_json(*documents):
    return "".join(json.dumps(document, indent=4, ensure_ascii=False) + "\n" for document in documents)


def as_yaml(*documents):
    return yaml.safe_dump_all(json.loads(json.dumps(documents)), allow_unicode=True)


def load(folder, content, name="objects", now=NOW):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_snapshot([str(folder / name)], now)


def raws(snapshot):
    return [obj.raw for obj in snapshot.all_objects()]


def kind_of(source, word):
    return source.catalog().resolve(word)[0]


def find(source, word, **query):
    return list(source.objects(kind_of(source, word), Query(**query)))


def names(source, word, **query):
    return [obj.name for obj in find(source, word, **query)]


def coverage(source, word, **query):
    return source.coverage(kind_of(source, word), Query(**query)).name
