"""A request's thread: it is visited as seldom as can be, and then handed to the next request."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.core.exceptions import BadRequest
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest

from rummy_site.api import PREFIX
from rummy_site.api.errors import answer_to

KEPT = 4


class Pages(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.idle: list[ThreadPoolExecutor] = []

    def load_middleware(self, is_async: bool = False) -> None:
        """All that follows the static files runs in one visit, and not in two for each middleware.

        That middleware is async, so Django wraps the chain in `async_to_sync`, which is taken off.
        """
        super().load_middleware(is_async=False)
        self._middleware_chain: Any = self._middleware_chain.awaitable

    def create_request(self, scope: Any, body_file: Any) -> Any:
        """Django raises for a Content-Type that it cannot read, before any middleware has run."""
        try:
            return super().create_request(scope, body_file)
        except (ValueError, LookupError):
            is_api = scope["path"].startswith(PREFIX)
            return None, answer_to(BadRequest()) if is_api else HttpResponseBadRequest()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A new thread would open SQLite, read its schema and compile every query again."""
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(1, "request")
        async with ThreadSensitiveContext(executor=thread):
            await super().__call__(scope, receive, send)
        # Not after an error, when it may still be at work. A thread that is not kept ends.
        if len(self.idle) < KEPT:
            self.idle.append(thread)
