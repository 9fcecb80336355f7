"""The client library's transport, without the rest of it.

`import kubernetes` also loads pydantic, requests and an OAuth client, which takes longer than most answers do. Two of
its packages do nothing but such imports, so they are registered without being run.
"""

import sys
from importlib.util import find_spec, module_from_spec

for _package in ("kubernetes", "kubernetes.utils"):
    if _package not in sys.modules and (_spec := find_spec(_package)):
        sys.modules[_package] = module_from_spec(_spec)

from kubernetes.client.configuration import Configuration  # noqa: E402
from kubernetes.client.rest import RESTClientObject, should_bypass_proxies  # noqa: E402
from kubernetes.utils.keepalive import tcp_keepalive_socket_options  # noqa: E402

__all__ = ["Configuration", "RESTClientObject", "should_bypass_proxies", "tcp_keepalive_socket_options"]
