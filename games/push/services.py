"""The push services: which addresses are theirs, and the key by which they know this server."""

import base64
import hashlib
import re

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

# What may follow the host: the characters of a path and a query, and no others.
PATH = r"/[\w.~%!$&'()*+,;=:@/?-]+"


def is_known(endpoint: str) -> bool:
    """A visitor chooses the endpoint, so anything else would have the server post where told."""
    return any(re.fullmatch(origin + PATH, endpoint, re.ASCII) for origin in settings.PUSH_SERVICES)


def private_key() -> ec.EllipticCurvePrivateKey:
    """Any text will do as the setting: 31 bytes of its hash are always within the curve's order."""
    digest = hashlib.sha256(settings.RUMMY_PUSH_KEY.encode()).digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]), ec.SECP256R1())


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")
