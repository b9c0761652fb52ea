from functools import cache
from typing import Any

from redis import ConnectionPool


class SharedPool(ConnectionPool):
    """One for the process. Under ASGI, Django makes a cache and its pool for every request."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> ConnectionPool:  # type: ignore[override]
        return ConnectionPool.from_url(url, **options)
