"""TLS that accepts what kubectl accepts, with private keys kept off the disk."""

from __future__ import annotations

import contextlib
import os
import ssl
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import certifi
from urllib3.util import create_urllib3_context

from kubectl_ready.model.errors import UsageError


def server_context(authority: bytes | None, verify: bool, certificate: tuple[bytes, bytes] | None) -> ssl.SSLContext:
    context = _context(authority, verify, trusts_system=verify and not authority)
    if certificate:
        try:
            with _as_file(certificate[0]) as chain, _as_file(certificate[1]) as key:
                context.load_cert_chain(chain, key, password="")  # or OpenSSL would prompt for one
        except OSError:
            raise UsageError("the client certificate and its key are not a matching pair in unencrypted PEM") from None
    return context


def proxy_context(authority: bytes | None, verify: bool) -> ssl.SSLContext:
    return _context(authority, verify, trusts_system=verify)


def _context(authority: bytes | None, verify: bool, trusts_system: bool) -> ssl.SSLContext:
    context = create_urllib3_context(cert_reqs=ssl.CERT_REQUIRED if verify else ssl.CERT_NONE)
    # Python 3.13 demands extensions that many clusters' certificates lack. Go also trusts an intermediate as a root.
    context.verify_flags = context.verify_flags & ~ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
    # urllib3 sets these again for each connection, which frees the list while another thread's handshake copies it.
    context.set_alpn_protocols(["http/1.1"])
    context.set_alpn_protocols = lambda protocols: None  # type: ignore[method-assign, assignment]
    if trusts_system:
        context.load_default_certs()
        if not context.cert_store_stats()["x509"]:  # a Python built elsewhere may look in the wrong place
            context.load_verify_locations(certifi.where())
    if authority:
        try:
            context.load_verify_locations(cadata=authority.decode("ascii", "ignore"))
        except (ssl.SSLError, ValueError):
            raise UsageError("the certificate authority holds no PEM certificate") from None
    return context


@contextlib.contextmanager
def _as_file(content: bytes) -> Iterator[str]:
    """The ssl module loads keys only by path. A pipe has one, and leaves nothing behind however the process ends."""
    reading, writing = os.pipe()

    def feed() -> None:
        with contextlib.suppress(OSError), open(writing, "wb") as pipe:
            pipe.write(content)

    threading.Thread(target=feed, daemon=True).start()
    try:
        if os.path.exists(f"/dev/fd/{reading}"):
            yield f"/dev/fd/{reading}"
        else:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "pem").write_bytes(content)
                yield str(Path(folder, "pem"))
    finally:
        os.close(reading)
