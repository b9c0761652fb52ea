"""A push service on loopback, and the browsers behind it.

It decrypts as RFC 8291 says and checks signatures as RFC 8292 does, with none of the sender's code.
"""

import base64
import json
import secrets
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client
from django.utils import timezone

from games.push import delivery
from games.push.models import Notice
from tests.support.server import PATIENCE

CURVE = ec.SECP256R1()


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


class Browser:
    """One subscription. `got` holds its messages, each with the request's `headers` added."""

    def __init__(self, origin):
        self.origin, self.path = origin, f"/send/{secrets.token_urlsafe()}"
        self.key, self.auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.fields = {
            "endpoint": origin + self.path,
            "p256dh": encode(self.point),
            "auth": encode(self.auth),
        }
        self.client, self.server_key, self.got = Client(), None, []

    @property
    def titles(self):
        return [message["title"] for message in self.got]

    def check_signature(self, authorization):
        scheme, fields = authorization.split(" ")
        parts = dict(field.split("=") for field in fields.split(","))
        assert (scheme, parts["k"]) == ("vapid", self.server_key)
        signed, signature = parts["t"].rsplit(".", 1)
        r, s = int.from_bytes(decode(signature)[:32]), int.from_bytes(decode(signature)[32:])
        key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(self.server_key))
        key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decode(signed.split(".")[1]))
        assert claims["aud"] == self.origin
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() <= 24 * 3600

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        about = b"WebPush: info\0" + self.point + sender
        secret = HKDF(SHA256(), 32, self.auth, about).derive(self.key.exchange(ec.ECDH(), theirs))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None)
        return json.loads(padded.rstrip(b"\0").removesuffix(b"\2"))


class Handler(BaseHTTPRequestHandler):
    timeout = 30

    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        service.open_for_business.wait(self.timeout)
        status, headers = service.answers.popleft() if service.answers else (201, {})
        if status == 201:
            browser = service.browsers[self.path]
            try:
                browser.check_signature(self.headers["Authorization"])
            except Exception:
                status = 403
            else:
                assert self.headers["Content-Encoding"] == "aes128gcm"
                assert len(body) <= 4096
                browser.got.append(browser.decrypt(body) | {"headers": self.headers})
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class Service(ThreadingHTTPServer):
    """It gives the `answers` that a test has queued, as (status, headers), and then accepts."""

    daemon_threads = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.answers, self.connections = {}, deque(), 0
        self.open_for_business = threading.Event()
        self.open_for_business.set()
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def __exit__(self, *error):
        self.open_for_business.set()
        self.shutdown()
        self.server_close()

    def browser(self):
        browser = Browser(self.origin)
        self.browsers[browser.path] = browser
        return browser

    def subscribe(self, user, language="en"):
        """A browser in which `user` is signed in, and has turned notifications on."""
        browser = self.browser()
        browser.client.force_login(user)
        browser.server_key = browser.client.get("/notifications/key/").json()["key"]
        headers = {"Accept-Language": language}
        response = browser.client.post("/notifications/on/", browser.fields, headers=headers)
        assert response.status_code == 204, response.content
        return browser


@pytest.fixture
def push_service(transactional_db, monkeypatch):
    # A stand-in that is slow because the machine is must not count as silent.
    monkeypatch.setattr("games.push.posting.TIMEOUT_SECONDS", PATIENCE)
    with Service() as service:
        yield service


def send_waiting():
    """Make one try at each notice that waits, as if its time had come."""
    Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
    for notice_id in delivery.due(100)[0]:
        delivery.deliver(notice_id)
