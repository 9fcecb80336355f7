"""Throwaway certificates."""

import ipaddress
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID

# Wide enough for a client whose clock a test has moved.
_VALIDITY = (timedelta(days=-30), timedelta(days=365))


class Pair(NamedTuple):
    certificate: str
    key: str

    def write(self, folder, name):
        """Returns the two paths."""
        certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
        certificate.write_text(self.certificate)
        key.write_text(self.key)
        return certificate, key


def _pair(certificate, key):
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption())
    return Pair(certificate.public_bytes(pem).decode(), private.decode())


class Authority:
    """Like many real clusters' certificates, these lack the extensions that Python 3.13 insists on by default."""

    def __init__(self, name="test-ca"):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
        own = self._sign(self._name, self._key, x509.BasicConstraints(ca=True, path_length=None), _VALIDITY)
        self.pair = _pair(own, self._key)

    def issue(self, name, groups=(), hosts=("127.0.0.1", "localhost"), validity=_VALIDITY):
        """For a client or a server. `validity` is the start and the end, counted from now."""
        key = ec.generate_private_key(ec.SECP256R1())
        subject = x509.Name(
            [x509.NameAttribute(NameOID.ORGANIZATION_NAME, group) for group in groups]
            + [x509.NameAttribute(NameOID.COMMON_NAME, name)]
        )
        names = [x509.IPAddress(ipaddress.ip_address(h)) if h[0].isdigit() else x509.DNSName(h) for h in hosts]
        return _pair(self._sign(subject, key, x509.SubjectAlternativeName(names), validity), key)

    def _sign(self, subject, key, extension, validity):
        now = datetime.now(timezone.utc)
        builder = x509.CertificateBuilder(
            self._name, subject, key.public_key(), x509.random_serial_number(), now + validity[0], now + validity[1]
        )
        return builder.add_extension(extension, critical=False).sign(self._key, hashes.SHA256())
