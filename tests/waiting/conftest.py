import pytest

from tests.waiting.widgets import Widgets


@pytest.fixture
def widgets(api, make_crd, namespace):
    return Widgets(api, make_crd(), namespace)
