"""The socket behind every live page: access, limits, heartbeat and drawing again."""

import asyncio
import io
import json
import logging
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple, TypeVar

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError, InterfaceError, models
from django.http import Http404, HttpRequest
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext as _
from redis import RedisError

from games.engine.errors import RummyError

from . import broadcast, heartbeat
from .limits import Allowance, TooOften
from .overload import LEAVERS, MOVES, REDRAWS, place_in
from .refusals import InDoubt, Refused, explain

logger = logging.getLogger(__name__)

MAX_MESSAGE_LENGTH = 4096
BURST, MESSAGES_A_SECOND = 40, 10
# Refusals for coming too fast, after which the socket is closed.
PATIENCE = 100
NO_ACCESS, TRY_AGAIN, TOO_FAST = 4403, 4503, 4429
LINGER_SECONDS = 5
# JSON can spell these, but PostgreSQL stores no NUL, and UTF-8 has no half of a surrogate pair.
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")

Message = dict[str, Any]
T = TypeVar("T")

_clearing: set[asyncio.Task[None]] = set()


class Frame(NamedTuple):
    """The subject's version, read before its details, and the elements to morph in by id."""

    version: int
    html: str


class Malformed(Refused):
    def __init__(self) -> None:
        super().__init__(_("The server could not read that. Reload the page and try again."))


class Unsaved(Refused):
    def __init__(self) -> None:
        super().__init__(
            _("The server could not save that: its disk may be full or busy. Try again.")
        )


@contextmanager
def saving(action: str) -> Iterator[None]:
    """Turn a failure of the database into a refusal."""
    try:
        yield
    except InDoubt:
        # A refusal could be untrue. The socket closes, and the page asks again on its next one.
        raise
    except (DatabaseError, InterfaceError) as error:
        logger.error("Could not store “%.20s”: %r", action, error)
        raise Unsaved from error


def field(message: Message, name: str, kind: type[T]) -> T:
    """A value from a message, or a refusal. Forms send their whole numbers as text."""
    value: Any = message.get(name)
    if kind is int and isinstance(value, str) and value.isdecimal() and len(value) < 10:
        value = int(value)
    if type(value) is not kind or (isinstance(value, int) and abs(value) >= 2**31):
        raise Malformed
    if isinstance(value, str) and NOT_TEXT.search(value):
        raise Malformed
    return value


def go_to(address: str) -> str:
    """The part of a frame that sends the page elsewhere."""
    return format_html('<div id="live-redirect" data-url="{}"></div>', address)


class LiveConsumer(AsyncWebsocketConsumer):
    """A subclass names its `model` and `permission`, and writes `find`, `draw` and maybe `act`.

    Those three run in the database thread, in the visitor's language.
    """

    model: type[models.Model]
    permission: str

    @classmethod
    def at(cls, route: str, **fixed: Any) -> URLPattern:
        """This socket's line in a routing.py."""
        application: Any = cls.as_asgi()
        return path(route, application, fixed)  # type: ignore[no-any-return]

    def find(self, **route: Any) -> models.Model:
        """The subject that the address names."""
        raise NotImplementedError

    def draw(self, request: HttpRequest, subject: Any) -> Frame:
        raise NotImplementedError

    def act(self, action: str, message: Message) -> str | None:
        """Carry out a message, or raise `Refused`. What is returned goes to this page alone."""
        raise Malformed

    def guarded(self, subject: Any) -> models.Model:
        """The object on which `permission` is asked."""
        return subject  # type: ignore[no-any-return]

    def has_access(self, subject: Any) -> bool:
        """Asked when the socket opens, and before each drawing."""
        return bool(self.user.has_perm(self.permission, self.guarded(subject)))

    def refusal(self, error: Refused | RummyError) -> str:
        return format_html('<div id="live-notice">{}</div>', explain(error))

    async def opened(self) -> None:
        """Called once the socket is accepted."""

    async def closed(self) -> None:
        """Called for every opened socket, however it ended."""

    @property
    def user(self) -> Any:
        return self.scope["user"]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels skips `disconnect` when a handler raises, so the clearing up is done here.
        self.topics: list[str] = []
        self.is_open = False
        try:
            await super().__call__(scope, receive, send)
        finally:
            was_open, self.is_open = self.is_open, False
            # Daphne cancels a consumer that lingers, but a wave of leavers may need longer.
            clearing = asyncio.create_task(self._clear_up(was_open))
            _clearing.add(clearing)
            clearing.add_done_callback(_clearing.discard)
            await asyncio.wait([clearing], timeout=LINGER_SECONDS)

    async def dispatch(self, message: Message) -> None:
        # Channels' own dispatch visits the database thread first, even to pass on a broadcast.
        handler = getattr(self, get_handler_name(message))
        try:
            await handler(message)
        except (PermissionDenied, ObjectDoesNotExist, Http404):
            await self.shut(NO_ACCESS)
        except (DatabaseError, InterfaceError, RedisError) as error:
            logger.warning("Closing a socket, to be opened again: %r", error)
            await self.shut(TRY_AGAIN)

    async def connect(self) -> None:
        broadcast.use_running_loop()
        self.language = translation.get_language_from_request(self.request())
        # It holds for this socket's task, and goes with it into the database thread.
        translation.activate(self.language)
        self.allowance = Allowance(BURST, MESSAGES_A_SECOND)
        self.patience = Allowance(PATIENCE, 1)
        self.version = -1
        subject = await self.in_database(self._subject)
        self.subject_id: int = subject.pk
        followed = (subject, self.user) if self.user.is_authenticated else (subject,)
        for topic in map(broadcast.topic_of, followed):
            await self.channel_layer.group_add(topic, self.channel_name)
            self.topics.append(topic)
        await self.accept()
        self.is_open = True
        await self.opened()

    async def websocket_disconnect(self, message: object) -> None:
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        try:
            message = self._read(text_data)
            await self.handle(message["action"], message)
        except (Refused, RummyError) as error:
            await self.reply(self.refusal(error))
            if isinstance(error, TooOften) and not self.patience.take():
                await self.shut(TOO_FAST)

    async def handle(self, action: str, message: Message) -> None:
        if action != "ping":
            async with place_in(MOVES):
                reply = await self.in_database(self._act, action, message)
            if reply:
                await self.reply(reply)
        else:
            await self._ping(field(message, "version", int))

    async def subject_changed(self, event: Message) -> None:
        # One drawing does for all the changes that were made while it waited.
        if event.get("version", math.inf) > self.version:
            await self.refresh()

    async def user_left(self, event: Message) -> None:
        """The account is gone, or the session with this key has signed out."""
        if event.get("session") in (None, self.scope["session"].session_key):
            await self.shut(NO_ACCESS)

    async def catch_up(self, version: int | None) -> None:
        if version is None or version > self.version:
            with translation.override(self.language):  # The heartbeat's task has none.
                await self.dispatch({"type": "subject.changed"})

    async def refresh(self) -> None:
        if not self.is_open:
            return
        # A first drawing needs no lane: sockets are let in only a few at a time.
        async with place_in(REDRAWS) if self.version >= 0 else nullcontext():
            frame = await self.in_database(self._draw)
        await self.show(frame)

    async def show(self, frame: Frame) -> None:
        if frame.version >= self.version:
            self.version = frame.version
            await self.reply(frame.html)

    async def reply(self, html: str) -> None:
        if self.is_open:
            await self.send(
                f'<div id="live-version" hidden data-version="{self.version}"'
                f' data-release="{settings.RUMMY_RELEASE}"></div>{html}'
            )

    async def shut(self, code: int) -> None:
        if not self.topics:
            # A browser learns the code only from a socket that was accepted.
            await self.accept()
        await self.close(code)
        raise StopConsumer

    async def in_database(self, function: Callable[..., T], *args: Any) -> T:
        result: T = await database_sync_to_async(function)(*args)
        return result

    def request(self) -> HttpRequest:
        """The handshake as a request, so that a fragment renders as it does in its page."""
        scheme = "https" if self.scope.get("scheme") in ("wss", "https") else "http"
        request = ASGIRequest({**self.scope, "method": "GET", "scheme": scheme}, io.BytesIO())
        request.user = self.user
        if token := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
            request.META["CSRF_COOKIE"] = token
        return request

    async def _ping(self, shown: int) -> None:
        # A page that is behind sent this before the last frames reached it, as they will.
        if self.version >= max(shown, 0):
            await self.reply("")
            heartbeat.check_soon(self)
            return
        await self.refresh()
        # A page is ahead only after a backup was restored. It ignores frames until it reloads.
        if shown > self.version:
            await self.shut(NO_ACCESS)

    def _subject(self) -> models.Model:
        subject = self.find(**self.scope["url_route"]["kwargs"])
        if not self.has_access(subject):
            raise PermissionDenied
        return subject

    def _draw(self) -> Frame:
        return self.draw(self.request(), self._subject())

    def _act(self, action: str, message: Message) -> str | None:
        with saving(action):
            return self.act(action, message)

    def _read(self, text: str | None) -> Message:
        if not self.allowance.take():
            raise TooOften
        if text is not None and len(text) > MAX_MESSAGE_LENGTH:
            raise Refused(_("That message is too long."))
        try:
            message = json.loads(text or "")
        except (ValueError, RecursionError):
            raise Malformed from None
        if not isinstance(message, dict):
            raise Malformed
        field(message, "action", str)
        return message

    async def _clear_up(self, was_open: bool) -> None:
        try:
            if was_open:
                async with place_in(LEAVERS):
                    await self.closed()
            for topic in self.topics:
                await self.channel_layer.group_discard(topic, self.channel_name)
        except (DatabaseError, InterfaceError, RedisError) as error:
            logger.warning("Could not clear up after a socket: %r", error)
