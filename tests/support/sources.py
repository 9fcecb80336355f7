"""Shorthand for tests that use the live source directly."""

from kubectl_ready.model.kinds import Kind
from kubectl_ready.sources.base import Query
from kubectl_ready.sources.connection import ConnectionFlags
from kubectl_ready.sources.live.cluster import Cluster

PODS = Kind("", "v1", "Pod", "pods", True)
CONFIG_MAPS = Kind("", "v1", "ConfigMap", "configmaps", True)
SECRETS = Kind("", "v1", "Secret", "secrets", True)
EVENTS = Kind("", "v1", "Event", "events", True)
NODES = Kind("", "v1", "Node", "nodes", False)


def connect(kubeconfig=None, **flags):
    return Cluster(ConnectionFlags(kubeconfig=kubeconfig and str(kubeconfig), **flags))


def names(source, kind, *query, **selectors):
    return [obj.name for obj in source.objects(kind, Query(*query, **selectors))]
