"""TLS that accepts what kubectl accepts, with private keys kept off the disk."""

from __future__ import annotations

import contextlib
import os
import ssl
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from urllib3.util import create_urllib3_context

from kubectl_ready.model.errors import UsageError

_HAS_NATIVE_STORE = sys.platform in ("darwin", "win32")
# OpenSSL looks where its builder's system keeps the bundle, which is the wrong place for a frozen binary elsewhere.
_BUNDLES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)
_Certificate = tuple[bytes, bytes] | None


def server_context(authority: bytes | None, verify: bool, certificate: _Certificate) -> ssl.SSLContext:
    return _context(authority, verify, certificate, trusts_system=verify and not authority)


def proxy_context(authority: bytes | None, verify: bool) -> ssl.SSLContext:
    return _context(authority, verify, None, trusts_system=verify)


def _context(authority: bytes | None, verify: bool, certificate: _Certificate, trusts_system: bool) -> ssl.SSLContext:
    if trusts_system and _HAS_NATIVE_STORE:
        return _NativeStoreContext(ssl.PROTOCOL_TLS_CLIENT).using(authority, certificate)
    context = create_urllib3_context(cert_reqs=ssl.CERT_REQUIRED if verify else ssl.CERT_NONE)
    # Python 3.13 demands extensions that many clusters' certificates lack. Go also trusts an intermediate as a root.
    context.verify_flags = context.verify_flags & ~ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
    # urllib3 sets these again for each connection, which frees the list while another thread's handshake copies it.
    context.set_alpn_protocols(["http/1.1"])
    context.set_alpn_protocols = lambda protocols: None  # type: ignore[method-assign, assignment]
    if trusts_system:
        context.load_default_certs()
        if not context.cert_store_stats()["x509"]:
            import certifi

            context.load_verify_locations(next(filter(os.path.isfile, _BUNDLES), None) or certifi.where())
    return _loaded(context, authority, certificate)


class _NativeStoreContext(ssl.SSLContext):
    """Has macOS or Windows verify the server, through truststore.

    A truststore context allows one handshake at a time, so each connection gets its own. On Linux truststore would only
    read OpenSSL's bundle again for every connection, so it is not used there.
    """

    def using(self, authority: bytes | None, certificate: _Certificate) -> ssl.SSLContext:
        self._authority, self._certificate = authority, certificate
        self._for_one_connection()  # a bad certificate is reported now, and not as a failure to connect
        return self

    def wrap_socket(self, *arguments: Any, **options: Any) -> ssl.SSLSocket:
        return self._for_one_connection().wrap_socket(*arguments, **options)

    def wrap_bio(self, *arguments: Any, **options: Any) -> ssl.SSLObject:
        return self._for_one_connection().wrap_bio(*arguments, **options)

    def _for_one_connection(self) -> ssl.SSLContext:
        import truststore

        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.set_alpn_protocols(["http/1.1"])
        if bundle := os.environ.get("SSL_CERT_FILE"):
            with contextlib.suppress(OSError):  # as OpenSSL does
                context.load_verify_locations(bundle)
        return _loaded(context, self._authority, self._certificate)


def _loaded(context: ssl.SSLContext, authority: bytes | None, certificate: _Certificate) -> ssl.SSLContext:
    if authority:
        try:
            context.load_verify_locations(cadata=authority.decode("ascii", "ignore"))
        except (ssl.SSLError, ValueError):
            raise UsageError("the certificate authority holds no PEM certificate") from None
    if certificate:
        try:
            with _as_file(certificate[0]) as chain, _as_file(certificate[1]) as key:
                context.load_cert_chain(chain, key, password="")  # or OpenSSL would prompt for one
        except OSError:
            raise UsageError("the client certificate and its key are not a matching pair in unencrypted PEM") from None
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
