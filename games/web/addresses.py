"""The addresses that people pass to each other."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def shared_url(request: HttpRequest, path: str) -> str:
    """The full address of `path` for another device, even if this one browses on localhost."""
    if settings.RUMMY_SHARE_URL:
        return f"{settings.RUMMY_SHARE_URL.rstrip('/')}{path}"
    return request.build_absolute_uri(path)


def is_loopback(url: str) -> bool:
    """Whether the address leads every device back to itself, so that sharing it is no use."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
