import pytest

from kubectl_ready.model.kinds import Kind
from tests.support.servers import Interceptor
from tests.support.sources import connect
from tests.support.waiting import eventually


@pytest.fixture
def source(kubeconfig):
    return connect(kubeconfig)


@pytest.fixture
def front(cluster):
    with Interceptor(cluster) as interceptor:
        yield interceptor


@pytest.fixture
def seen_as(cluster):
    """Makes one request, and tells who the API server took its sender for."""

    def identity(source):
        before = len(cluster.requests())
        source.probe(Kind("whoami.test", "v1", "Who", "whos", namespaced=False))
        event = eventually(lambda: cluster.requests()[before:])[-1]
        return event.get("impersonatedUser", event["user"])

    return identity
