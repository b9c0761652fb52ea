"""One request, straight to the address: it follows no redirect, and uses no proxy."""

import http.client
import json
import ssl
from collections.abc import Mapping
from contextlib import closing
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from rummy_site import checkup

# UnicodeError is for a host name that cannot be encoded.
FAILURES = (OSError, http.client.HTTPException, UnicodeError)
LONGEST_BODY = 65_536


class Reply(NamedTuple):
    status: int
    location: str
    body: bytes
    certificate: Mapping[str, Any]

    @property
    def facts(self) -> dict[str, Any]:
        """The body's JSON object, or an empty one."""
        try:
            parsed = json.loads(self.body)
        except ValueError:
            return {}
        return parsed if isinstance(parsed, dict) else {}


def ask(site: str, path: str, headers: Mapping[str, str] | None = None) -> Reply:
    parts = urlsplit(site)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    with closing(kind(parts.netloc, timeout=checkup.PATIENCE)) as connection:
        connection.connect()
        line = connection.sock
        certificate = line.getpeercert() if isinstance(line, ssl.SSLSocket) else None
        connection.request("GET", path, headers=headers or {})
        with connection.getresponse() as reply:
            location, body = reply.getheader("Location", ""), reply.read(LONGEST_BODY)
            return Reply(reply.status, location, body, certificate or {})
