"""Connections to the server, from the client library, through the proxy that kubectl would use."""

from __future__ import annotations

import base64
import ipaddress
import os
from urllib.parse import SplitResult, unquote, urlsplit

import urllib3

from kubectl_ready.model.errors import UsageError
from kubectl_ready.sources.live.library import (
    Configuration,
    RESTClientObject,
    should_bypass_proxies,
    tcp_keepalive_socket_options,
)
from kubectl_ready.sources.live.settings import Settings
from kubectl_ready.sources.live.tls import proxy_context, server_context

_IDLE_CONNECTIONS = 256  # every watch returns one; past this number urllib3 drops them with a warning


def open_pool(settings: Settings, certificate: tuple[bytes, bytes] | None, verify: bool) -> urllib3.PoolManager:
    # Empty strings keep the library from reading the environment by its own rules.
    configuration = Configuration(host=settings.server, proxy="", no_proxy="")
    configuration.retries = False  # which also leaves redirects unfollowed
    configuration.verify_ssl = verify
    configuration.connection_pool_maxsize = _IDLE_CONNECTIONS
    configuration.socket_options = tcp_keepalive_socket_options(idle=10, interval=5, count=3)
    if not verify:
        urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
    if proxy := proxy_for(settings):
        _use_proxy(configuration, proxy, settings)
    is_tls = settings.server.startswith("https:")
    if is_tls:
        configuration.tls_server_name = settings.cluster.fields.text("tls-server-name") or None
    pool: urllib3.PoolManager = RESTClientObject(configuration).pool_manager
    if is_tls:
        pool.connection_pool_kw["ssl_context"] = server_context(settings.authority, verify, certificate)
    return pool


def proxy_for(settings: Settings) -> SplitResult | None:
    written = settings.cluster.fields.text("proxy-url") or _proxy_in_environment(settings.server)
    if not written:
        return None
    try:
        proxy = urlsplit(written if "://" in written else f"http://{written}")
        if proxy.scheme in ("http", "https", "socks5", "socks5h") and proxy.hostname and proxy.port != 0:
            return proxy
    except ValueError:
        pass
    raise UsageError(f"the proxy {written.rpartition('@')[2]!r} is not an http, https or socks5 URL")


def address_of(proxy: SplitResult) -> str:
    """Without its password."""
    return f"{proxy.scheme}://{proxy.netloc.rpartition('@')[2]}"


def _use_proxy(configuration: Configuration, proxy: SplitResult, settings: Settings) -> None:
    if proxy.scheme.startswith("socks"):
        configuration.proxy = f"socks5h://{unquote(proxy.netloc)}"  # as in Go, the proxy resolves the name
        return
    configuration.proxy = address_of(proxy)
    if proxy.username:
        login = unquote(f"{proxy.username}:{proxy.password or ''}")
        configuration.proxy_headers = {"Proxy-Authorization": f"Basic {base64.b64encode(login.encode()).decode()}"}
    if proxy.scheme == "https":
        configuration.proxy_ssl_context = proxy_context(settings.authority, not settings.is_insecure)


def _proxy_in_environment(server: str) -> str:
    def variable(name: str) -> str:
        return os.environ.get(name.upper()) or os.environ.get(name) or ""

    parts = urlsplit(server)
    exempt = variable("no_proxy").replace("*.", ".")
    if _is_loopback(parts.hostname or "") or should_bypass_proxies(server, exempt):
        return ""
    return variable(f"{parts.scheme}_proxy")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
