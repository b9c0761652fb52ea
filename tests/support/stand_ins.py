"""A web site and a mail server on loopback, which answer as a test tells them to."""

import json
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def certificate(file, name="localhost", days=(-1, 89)):
    """A self-signed one with its key, which is good between these days from now."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    begins, ends = (datetime.now(UTC) + timedelta(days=each) for each in days)
    signed = (
        x509.CertificateBuilder(subject, subject, key.public_key(), 1, begins, ends)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    file.write_bytes(signed.public_bytes(pem) + private)
    return file


class Pages(BaseHTTPRequestHandler):
    """`answers` has a status, and a location or some JSON, for each path."""

    timeout = 60

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        status, content = self.server.answers.get(self.path, (404, {}))
        self.send_response_only(status)
        if isinstance(content, str):
            self.send_header("Location", content)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


class Mail(socketserver.StreamRequestHandler):
    """`answers` has the lines that replace its usual ones. What it hears goes into `heard`."""

    timeout = 60
    USUAL = {"EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 in", "DATA": "354 go on"}
    USUAL |= {"QUIT": "221 bye"}

    def handle(self):
        answers, in_body = self.USUAL | self.server.answers, False
        with suppress(OSError):
            self.wfile.write(b"220 ready\r\n")
            for line in self.rfile:
                self.server.heard.append(line := line.decode(errors="replace").strip())
                if not in_body or line == ".":
                    in_body = (verb := line[:4].upper()) == "DATA"
                    self.wfile.write(f"{answers.get(verb, '250 fine')}\r\n".encode())


@contextmanager
def serving(handler, answers, certificate=None):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.answers, server.heard, server.port = answers, [], server.server_address[1]
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
