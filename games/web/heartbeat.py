"""Finding pages that missed a broadcast, with one query for all that asked at about one time."""

import asyncio
import logging
from contextvars import Context
from typing import Protocol
from weakref import WeakKeyDictionary

from channels.db import database_sync_to_async
from django.db import models

logger = logging.getLogger(__name__)

GATHER_SECONDS = 0.25


class Page(Protocol):
    model: type[models.Model]
    subject_id: int

    async def catch_up(self, version: int | None) -> None: ...


_waiting: WeakKeyDictionary[asyncio.AbstractEventLoop, set[Page]] = WeakKeyDictionary()
_checks: set[asyncio.Task[None]] = set()


def check_soon(page: Page) -> None:
    loop = asyncio.get_running_loop()
    if loop not in _waiting:
        _waiting[loop] = set()
        task = loop.create_task(_check(loop), context=Context())
        _checks.add(task)
        task.add_done_callback(_checks.discard)
    _waiting[loop].add(page)


async def _check(loop: asyncio.AbstractEventLoop) -> None:
    await asyncio.sleep(GATHER_SECONDS)
    pages = _waiting.pop(loop)
    try:
        versions = await database_sync_to_async(_versions)(pages)
    except Exception as error:
        logger.warning("Could not compare the versions of open pages: %r", error)
        return
    await asyncio.gather(
        *(page.catch_up(versions.get((page.model, page.subject_id))) for page in pages),
        return_exceptions=True,
    )


def _versions(pages: set[Page]) -> dict[tuple[type[models.Model], int], int]:
    return {
        (model, pk): version
        for model in {page.model for page in pages}
        for pk, version in model._base_manager.filter(
            pk__in={page.subject_id for page in pages if page.model is model}
        ).values_list("pk", "version")
    }
