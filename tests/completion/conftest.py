import json

import pytest

from tests.support import manifests

HOSTILE_NAMES = ["x$(touch hacked)", "x`touch hacked`", "x;touch hacked", "x y", "x'", "x*", "x\x1b[2J", "x\n:0", "-x"]


@pytest.fixture(autouse=True)
def _patient(home, monkeypatch):
    """A loaded machine must not pass for a dead cluster."""
    monkeypatch.setenv("KUBECTL_READY_COMPLETION_TIMEOUT", "60s")


@pytest.fixture
def hostile_names():
    return HOSTILE_NAMES


@pytest.fixture
def dump(tmp_path):
    objects = [
        manifests.deployment("web", "shop"),
        manifests.deployment("ledger", "bank"),
        manifests.pod("web-1", "shop"),
        manifests.manifest("v1", "Service", "front", "shop"),
        manifests.manifest("v1", "Node", "n1"),
        manifests.manifest("v1", "Namespace", "empty"),
        manifests.manifest("acme.test/v1", "Service", "serverless", "shop"),
        *(
            manifests.manifest("rbac.authorization.k8s.io/v1", "ClusterRole", name)
            for name in ("system:viewer", "xylophone", *HOSTILE_NAMES)
        ),
    ]
    path = tmp_path / "dump.json"
    path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    return path
