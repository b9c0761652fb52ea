"""The channel layer of a single process."""

import asyncio
import time
from collections import deque
from copy import deepcopy
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer

Message = dict[str, Any]

BACKLOG = 100
ABANDONED_AFTER = 300
TIDY_EVERY = 60


class Mailbox:
    """One channel's unread messages. When it is full the oldest goes: the newest matters most."""

    __slots__ = ("last_read", "messages", "reader")

    def __init__(self) -> None:
        self.messages: deque[Message] = deque(maxlen=BACKLOG)
        self.reader: asyncio.Future[None] | None = None
        self.last_read = time.monotonic()

    def put(self, message: Message) -> None:
        self.messages.append(message)
        if (reader := self.reader) is None:
            return
        if reader.get_loop() is asyncio.get_running_loop():
            self._wake()
        else:
            reader.get_loop().call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        if self.reader is not None and not self.reader.done():
            self.reader.set_result(None)

    async def get(self) -> Message:
        try:
            while True:
                # Set before looking, so that a message from another thread cannot slip between.
                self.reader = asyncio.get_running_loop().create_future()
                if self.messages:
                    return self.messages.popleft()
                await self.reader
        finally:
            self.reader = None
            self.last_read = time.monotonic()

    def is_abandoned(self, now: float) -> bool:
        return self.reader is None and now - self.last_read > ABANDONED_AFTER


class SingleProcessLayer(BaseChannelLayer):
    """Stands in for Channels' InMemoryChannelLayer, which is made for tests.

    That one visits every channel on each send, drops the newest message when a channel is full,
    forgets a group's members after a day, and delays messages sent from another thread.
    Here each channel has one reader, and a group's members share one copy of a message.
    """

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self.mailboxes: dict[str, Mailbox] = {}
        self.groups: dict[str, set[str]] = {}
        self._tidied = time.monotonic()

    async def new_channel(self, prefix: str = "specific") -> str:
        return f"{prefix}.local!{uuid4().hex}"

    async def send(self, channel: str, message: Message) -> None:
        self.require_valid_channel_name(channel)
        self._mailbox(channel).put(deepcopy(message))

    async def receive(self, channel: str) -> Message:
        mailbox = self._mailbox(channel)
        try:
            return await mailbox.get()
        except asyncio.CancelledError:
            if not mailbox.messages:
                self.mailboxes.pop(channel, None)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._leave(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        self.require_valid_group_name(group)
        if time.monotonic() - self._tidied > TIDY_EVERY:
            self._tidy()
        copy = deepcopy(message)
        for channel in tuple(self.groups.get(group, ())):
            self._mailbox(channel).put(copy)

    async def flush(self) -> None:
        self.mailboxes.clear()
        self.groups.clear()

    def _mailbox(self, channel: str) -> Mailbox:
        return self.mailboxes.get(channel) or self.mailboxes.setdefault(channel, Mailbox())

    def _leave(self, group: str, channel: str) -> None:
        members = self.groups.get(group, set())
        members.discard(channel)
        if not members:
            self.groups.pop(group, None)

    def _tidy(self) -> None:
        """Forget channels that nobody reads: a consumer that crashed never left its groups."""
        now = self._tidied = time.monotonic()
        for group, members in tuple(self.groups.items()):
            for channel in tuple(members):
                if self._mailbox(channel).is_abandoned(now):
                    self._leave(group, channel)
        for channel, mailbox in tuple(self.mailboxes.items()):
            if mailbox.is_abandoned(now):
                self.mailboxes.pop(channel, None)
