"""Believe X-Forwarded-* headers from a configured proxy, and from nobody else."""

import ipaddress

from django.conf import settings

from rummy_site.gateway import Application, Receive, Scope, Send, header

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def _address(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: Address) -> bool:
    return any(address in network for network in settings.RUMMY_TRUSTED_PROXIES)


def _visitor(proxy: Address, forwarded_for: str) -> Address:
    """The nearest hop that is not our proxy. Anything to its left is the visitor's own claim."""
    visitor = proxy
    for hop in reversed(forwarded_for.split(",")):
        address = _address(hop)
        if address is None or not _is_proxy(visitor):
            break
        visitor = address
    return visitor


def _last(scope: Scope, name: bytes) -> str:
    return header(scope, name).rpartition(",")[2].strip()


def as_the_visitor_sent_it(scope: Scope) -> Scope:
    peer = _address(scope["client"][0]) if scope.get("client") else None
    if peer is None or not _is_proxy(peer):
        return scope
    scope = {**scope, "client": (str(_visitor(peer, header(scope, b"x-forwarded-for"))), 0)}
    if _last(scope, b"x-forwarded-proto").lower() in {"https", "wss"}:
        scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    if host := _last(scope, b"x-forwarded-host"):
        others = [pair for pair in scope["headers"] if pair[0] != b"host"]
        scope["headers"] = [*others, (b"host", host.encode("latin-1"))]
    return scope


def behind_proxy(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await inner(as_the_visitor_sent_it(scope), receive, send)

    return application
