"""Proxies are chosen and used as by kubectl."""

import pytest

from kubectl_ready.model.errors import Unreachable
from kubectl_ready.sources.connection import ConnectionFlags
from kubectl_ready.sources.live.pool import proxy_for
from kubectl_ready.sources.live.settings import resolve
from tests.support.control_plane import encoded
from tests.support.processes import free_port
from tests.support.servers import Tunnel
from tests.support.sources import connect


@pytest.fixture
def routes(cluster, kubectl):
    """What kubectl and then the plugin asked a tunnel for."""

    def ask(tunnel, **entry):
        path = cluster.write_kubeconfig({"token": cluster.token}, **entry)
        kubectl("--kubeconfig", path, "get", "--raw", "/version", exit_code=0)
        theirs = set(tunnel.asked_for)
        tunnel.asked_for.clear()
        assert connect(path).server_version().startswith("v1.")
        return theirs, set(tunnel.asked_for)

    return ask


@pytest.mark.parametrize("scheme", ["http", "https", "socks5"])
def test_proxy_url_is_used_whatever_no_proxy_says(cluster, routes, monkeypatch, scheme):
    monkeypatch.setenv("NO_PROXY", "*")
    with Tunnel(cluster.port, pair=cluster.authority.issue("proxy") if scheme == "https" else None) as tunnel:
        server, proxy = f"localhost:{cluster.port}", f"{scheme}://127.0.0.1:{tunnel.port}"
        assert routes(tunnel, server=f"https://{server}", **{"proxy-url": proxy}) == ({server}, {server})


def test_a_proxys_password_is_sent(cluster, routes):
    with Tunnel(cluster.port, authorization=f"Basic {encoded('me:p@ss')}") as tunnel:
        theirs, ours = routes(tunnel, **{"proxy-url": f"http://me:p%40ss@127.0.0.1:{tunnel.port}"})
    assert ours == theirs != set()


def test_the_environments_proxy_is_not_used_for_loopback(cluster, routes, monkeypatch):
    with Tunnel(cluster.port) as tunnel:
        monkeypatch.setenv("HTTPS_PROXY", tunnel.url)
        assert routes(tunnel) == (set(), set())


@pytest.mark.parametrize(
    ("server", "environment", "expected"),
    [
        ("https://api.test", {"HTTPS_PROXY": "http://a.test:1", "https_proxy": "http://b.test:1"}, "http://a.test:1"),
        ("https://api.test", {"https_proxy": "b.test:1"}, "http://b.test:1"),
        ("https://api.test", {"HTTP_PROXY": "a.test:1"}, None),
        ("http://api.test", {"HTTP_PROXY": "a.test:1"}, "http://a.test:1"),
        ("https://api.test", {"HTTPS_PROXY": "a.test:1", "NO_PROXY": "other, *.test"}, None),
        ("https://192.0.2.1", {"HTTPS_PROXY": "a.test:1", "no_proxy": "192.0.2.0/24"}, None),
        ("https://[::1]:6443", {"HTTPS_PROXY": "a.test:1"}, None),
    ],
)
def test_which_proxy_the_environment_gives(monkeypatch, server, environment, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    proxy = proxy_for(resolve(ConnectionFlags(server=server)))
    assert (proxy and proxy.geturl()) == expected


def test_a_proxy_that_fails_is_named_without_its_password(cluster):
    with Tunnel(cluster.port, authorization="Basic other") as tunnel:
        dead = free_port()
        for scheme, port, why in (("http", tunnel.port, "407"), ("http", dead, "refused"), ("socks5", dead, "refused")):
            proxy = {"proxy-url": f"{scheme}://me:marker@127.0.0.1:{port}"}
            with pytest.raises(Unreachable, match=f"through the proxy {scheme}://127.0.0.1:{port}: .*{why}") as raised:
                connect(cluster.write_kubeconfig({"token": cluster.token}, **proxy)).catalog()
            assert "marker" not in str(raised.value)
