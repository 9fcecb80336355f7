"""Shorthand for tests that use a source directly."""

from kubectl_ready.model.kinds import Kind
from kubectl_ready.sources.base import Query
from kubectl_ready.sources.connection import ConnectionFlags
from kubectl_ready.sources.live.cluster import Cluster
from kubectl_ready.sources.snapshot.documents import Contents
from kubectl_ready.sources.snapshot.snapshot import Snapshot

PODS = Kind("", "v1", "Pod", "pods", True)
CONFIG_MAPS = Kind("", "v1", "ConfigMap", "configmaps", True)
SECRETS = Kind("", "v1", "Secret", "secrets", True)
EVENTS = Kind("", "v1", "Event", "events", True)
NODES = Kind("", "v1", "Node", "nodes", False)


def connect(kubeconfig=None, **flags):
    return Cluster(ConnectionFlags(kubeconfig=kubeconfig and str(kubeconfig), **flags))


def names(source, kind, *query, **selectors):
    return [obj.name for obj in source.objects(kind, Query(*query, **selectors))]


def snapshot_of(raws, now):
    """A snapshot of objects, lists or watch events that are already parsed."""
    contents = Contents()
    contents.add(list(raws), "the input")
    return Snapshot(contents, now)
