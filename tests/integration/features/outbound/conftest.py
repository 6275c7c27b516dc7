import contextlib
import socket
import ssl
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from counterfoil.features.outbound.client import Outbound


class Site(ThreadingHTTPServer):
    """A loopback server that stands in for every address: `connect` records the one asked for and never dials it."""

    address = "93.184.216.34"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.requests, self.dialled = {}, [], []

    def connect(self, address, timeout):
        self.dialled.append(address)
        return socket.create_connection(self.server_address, timeout)

    def outbound(self, resolver=None, **options):
        return Outbound(frozenset(), resolver or (lambda host: [self.address]), **{"connect": self.connect, **options})

    def serve(self, path, body=b"", status=200, **headers):
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        self.answers[path] = [f"HTTP/1.1 {status} X\r\n{lines}\r\n".encode(), body]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        with contextlib.suppress(OSError):
            for part in self.server.answers[self.path]:
                self.wfile.write(part)

    def do_POST(self):
        self.do_GET()


@pytest.fixture
def site():
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def trust(site, tmp_path):
    """Turns the site to TLS as site.test, and gives a client context that trusts its certificate."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=site.test")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("site.test")]), critical=False)
        .sign(key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (tmp_path / "site.pem").write_bytes(certificate + private)
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(tmp_path / "site.pem")
    site.socket = server.wrap_socket(site.socket, server_side=True)
    client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client.load_verify_locations(cadata=certificate.decode())
    return client
