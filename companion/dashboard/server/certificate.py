"""The certificate for the camera page. A phone's browser gives its camera only to a page that comes over HTTPS."""

import os
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.errors import InputError
from companion.words import Message

# Apple's systems refuse a certificate that is valid for more than 825 days.
_VALID = timedelta(days=800)


def certificate_for(host: str, folder: Path) -> Path:
    """A file with the key and the certificate. It is kept, because a phone warns again about each new one."""
    path = folder / "certificates" / f"{host}.pem"
    if not _is_good(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
                file.write(_make(host, datetime.now(UTC)).decode())
        except OSError as error:
            raise InputError(Message("phones-no-certificate", folder=str(folder), cause=str(error.strerror))) from None
    return path


def _is_good(path: Path) -> bool:
    with suppress(OSError, ValueError):
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        return certificate.not_valid_after_utc > datetime.now(UTC) + timedelta(days=1)
    return False


def _make(host: str, now: datetime) -> bytes:
    """It vouches for this one address and can sign nothing, so accepting it gives this computer no other trust."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "DOS Companion")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _VALID)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(host))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
