"""The ASGI layers that a connection passes before it reaches a view or a consumer."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    """A request header; repeated ones are joined with commas."""
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)
