"""Limits on connections and on requests' bodies.

Daphne takes in a whole body before the application hears of it, so no ASGI layer could set these.
"""

import logging
import selectors
import time
from functools import cache
from http import HTTPStatus
from io import BytesIO
from typing import Any

import daphne.server
from daphne.http_protocol import HTTPFactory, WebRequest
from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation

from rummy_site.api import PREFIX
from rummy_site.api.errors import TooLarge, answer_to
from scorepad.exchange.reading.limits import MAX_BYTES, MEGABYTE

logger = logging.getLogger(__name__)

# The largest file, and the rest of its form.
MAX_BODY_BYTES = MAX_BYTES + 2 * MEGABYTE
LINGER_SECONDS = 30
# Windows has only select(), which ends the loop past 512 sockets. Some are the server's own.
MAX_SELECTED = 480


class BoundedRequest(WebRequest):
    channel: Any
    content: Any
    transport: Any
    refused_at: float | None = None

    def __init__(self, *args: Any) -> None:
        # Twisted would parse a form in the event loop, and nothing reads its result.
        super().__init__(*args, parsePOSTFormSubmission=False)  # type: ignore[no-untyped-call]

    def gotLength(self, length: int | None) -> None:
        if length and length > MAX_BODY_BYTES:
            # A browser reads the answer only when it has sent all, so the line stays open a while.
            self._refuse()
        else:
            super().gotLength(length)  # type: ignore[no-untyped-call]

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused_at:
            return
        if self.content.tell() + len(data) > MAX_BODY_BYTES:
            self.content.close()
            self._refuse()
            self.channel.loseConnection()
        else:
            self.content.write(data)

    def process(self) -> Any:
        return self.channel.loseConnection() if self.refused_at else super().process()

    def check_timeouts(self) -> None:
        if self.refused_at and self.channel and time.monotonic() > self.refused_at + LINGER_SECONDS:
            self.transport.abortConnection()
        super().check_timeouts()  # type: ignore[no-untyped-call]

    def _refuse(self) -> None:
        self.refused_at, self.content = time.monotonic(), BytesIO()
        self.requestHeaders.removeHeader("Expect")  # Or Twisted would ask for the body.
        kind, page = self._refusal()
        self.clientproto = b"HTTP/1.1"
        self.setResponseCode(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        self.responseHeaders.setRawHeaders("Content-Type", [kind])
        self.responseHeaders.setRawHeaders("Content-Length", [str(len(page))])
        self.responseHeaders.setRawHeaders("Connection", ["close"])
        self.write(page)  # type: ignore[no-untyped-call]

    def _refusal(self) -> tuple[str, bytes]:
        # The request learns its own address only when its body is complete.
        if self.channel._path.startswith(PREFIX.encode()):
            return "application/json", answer_to(TooLarge()).content
        with translation.override(self._language()):
            page = render_to_string("413.html", {"size": MAX_BYTES // MEGABYTE})
        return "text/html; charset=utf-8", page.encode()

    def _language(self) -> str:
        cookies, languages = (
            (self.getHeader(name) or b"").decode("latin-1")
            for name in (b"Cookie", b"Accept-Language")
        )
        request = HttpRequest()
        request.COOKIES = parse_cookie(cookies)
        request.META["HTTP_ACCEPT_LANGUAGE"] = languages
        return translation.get_language_from_request(request)


class BoundedFactory(HTTPFactory):
    reactor: Any

    def buildProtocol(self, addr: Any) -> Any:
        if self._is_full():
            _warn_once()
            return None
        protocol = super().buildProtocol(addr)  # type: ignore[no-untyped-call]
        protocol.requestFactory = BoundedRequest
        return protocol

    def _is_full(self) -> bool:
        if not issubclass(selectors.DefaultSelector, selectors.SelectSelector):
            return False
        return len({*self.reactor.getReaders(), *self.reactor.getWriters()}) >= MAX_SELECTED


@cache
def _warn_once() -> None:
    logger.warning("This system holds %d connections. Further ones are turned away.", MAX_SELECTED)


def set_limits() -> None:
    """Daphne has no option for this. It looks the class up after it has loaded the application."""
    daphne.server.HTTPFactory = BoundedFactory  # type: ignore[attr-defined]
