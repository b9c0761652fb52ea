"""What one request has learnt about a row, passed along with the row itself."""

from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar

from django.db import models

T = TypeVar("T")


class Remembering(models.Model):
    _known: dict[Hashable, Any] | None = None

    class Meta:
        abstract = True

    def for_one_request(self) -> Self:
        """Only such an object remembers. One that lives longer must notice a withdrawn right."""
        self._known = {}
        return self

    def recall(self, question: Hashable, fetch: Callable[[], T]) -> T:
        known = {} if self._known is None else self._known
        if question not in known:
            known[question] = fetch()
        return known[question]  # type: ignore[no-any-return]

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        """Locking reads a row again, so all is asked afresh under the lock."""
        super().refresh_from_db(*args, **kwargs)
        if self._known:
            self._known = {}
