"""The yardstick: Daphne and Channels with nothing of ours, echoing each message to a group."""

import sys
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from benchmarks.support.server import LISTENING
from benchmarks.support.stopwatch import Stopwatch, TimedServer


class Echo(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.group, {"type": "echo", "text": text_data})

    async def echo(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


class BareServer(TimedServer):
    program = ("-m", "benchmarks.support.bare")


if __name__ == "__main__":
    from daphne.server import Server

    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    settings.configure(CHANNEL_LAYERS={"default": layer})
    Server(
        Stopwatch(Echo.as_asgi()),
        endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=1024"],
        ready_callable=lambda: print(f"{LISTENING} stops it.", flush=True),
    ).run()
