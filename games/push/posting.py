"""One encrypted message, posted to one push service. Importing this is slow, so it is put off."""

import hashlib
import json
import time
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.utils.http import parse_http_date_safe
from py_vapid import Vapid
from pywebpush import WebPusher

from games.web.limits import HOUR

from . import services
from .models import Device

TIMEOUT_SECONDS = 10


class Answer(NamedTuple):
    # 0 if none came.
    status: int
    cause: str
    retry_after: timedelta = timedelta()


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """No redirect is followed: it could lead away from the known services."""


def post(device: Device, content: dict[str, str], life: timedelta) -> Answer:
    """The service keeps the message for `life`, or until one with the same tag replaces it."""
    service = urlsplit(device.endpoint)
    origin, hour = f"{service.scheme}://{service.netloc}", int(time.time() // HOUR)
    headers = {
        "Authorization": _signature(settings.RUMMY_PUSH_KEY, origin, device.site, hour),
        "Content-Type": "application/octet-stream",
        "Topic": hashlib.sha256(f"{device.auth}{content['tag']}".encode()).hexdigest()[:32],
        "Urgency": "high",
    }
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    with _Session() as session:
        pusher = WebPusher({"endpoint": device.endpoint, "keys": keys}, requests_session=session)
        try:
            response = pusher.send(
                json.dumps(content, ensure_ascii=False),
                headers,
                ttl=max(int(life.total_seconds()), 1),
                timeout=TIMEOUT_SECONDS,
            )
        except requests.RequestException as error:
            # Its own text has the endpoint in it, which is a secret.
            return Answer(0, type(error).__name__)
    assert isinstance(response, requests.Response)
    wait = _retry_after(response.headers.get("Retry-After", ""))
    return Answer(response.status_code, f"{response.status_code} {response.text[:200]!r}", wait)


@lru_cache(maxsize=64)
def _signature(key: str, origin: str, site: str, hour: int) -> str:
    """One for each `key` and `hour`, as Apple asks not to be sent new ones more often."""
    claims = {"aud": origin, "sub": f"https://{site}", "exp": (hour + 12) * HOUR}
    signer = Vapid(services.private_key(), conf={"no-strict": True})
    return str(signer.sign(claims)["Authorization"])


def _retry_after(header: str) -> timedelta:
    if header.isdecimal():
        return timedelta(seconds=int(header[:9]))
    moment = parse_http_date_safe(header)
    return timedelta(seconds=moment - time.time()) if moment else timedelta()
