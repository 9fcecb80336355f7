import pytest

from kubectl_ready.sources.connection import ConnectionFlags
from kubectl_ready.sources.live.cluster import Cluster


@pytest.fixture
def source(kubeconfig):
    return Cluster(ConnectionFlags(kubeconfig=str(kubeconfig)))
