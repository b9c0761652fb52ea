"""The socket of the public list. Each process reads the list for all its pages at once."""

import asyncio
import logging
from contextvars import Context
from typing import Any
from weakref import WeakKeyDictionary

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import translation

from games.web.consumers import LiveConsumer, Malformed, Message
from games.web.overload import REDRAWS, place_in

from ..models import Hall
from .listing import Offer, list_html, offers, open_to

logger = logging.getLogger(__name__)

READ_EVERY_SECONDS = 1


class ListConsumer(LiveConsumer):
    """No broadcast reaches it: that would wake every page for each change at each lobby."""

    model = Hall
    offers_shown: tuple[Offer, ...] | None = None

    def find(self, **route: Any) -> Hall:
        return Hall(pk=1)

    def has_access(self, subject: Hall) -> bool:
        return bool(settings.RUMMY_TABLE_LIST)

    async def opened(self) -> None:
        # Every frame is the whole list, so they need no order.
        self.version = 0
        self.user_id: int | None = self.user.pk
        loop = asyncio.get_running_loop()
        if loop not in _audiences:
            _audiences[loop] = Audience()
        _audiences[loop].pages.add(self)

    async def closed(self) -> None:
        loop = asyncio.get_running_loop()
        _audiences[loop].pages.discard(self)
        if not _audiences[loop].pages:
            _audiences.pop(loop).task.cancel()

    async def handle(self, action: str, message: Message) -> None:
        if action != "ping":
            raise Malformed
        await self.reply("")


class Audience:
    """This process's open lists. Those who see the same lines in one language share a rendering."""

    def __init__(self) -> None:
        self.pages: set[ListConsumer] = set()
        self.offers: tuple[Offer, ...] = ()
        self.task = asyncio.get_running_loop().create_task(self._run(), context=Context())

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(READ_EVERY_SECONDS)
            try:
                await self.update()
            except Exception as error:
                logger.warning("Could not bring the list of tables up to date: %r", error)

    async def update(self) -> None:
        async with place_in(REDRAWS):
            latest = await database_sync_to_async(offers)()
        if latest != self.offers:
            self.offers = latest
        rendered: dict[tuple[str, ...], str] = {}
        for page in [page for page in self.pages if page.offers_shown is not self.offers]:
            shown = open_to(page.user_id, self.offers)
            key = (page.language, *(offer.slug for offer in shown))
            if key not in rendered:
                with translation.override(page.language):
                    rendered[key] = list_html(shown)
            page.offers_shown = self.offers
            await page.reply(rendered[key])
            await asyncio.sleep(0)  # Moves go on between the pages.


_audiences: WeakKeyDictionary[asyncio.AbstractEventLoop, Audience] = WeakKeyDictionary()
