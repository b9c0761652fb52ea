"""Telling open pages that what they show has changed.

The subject of a live page is any model with a `version` field.
"""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import models, transaction

logger = logging.getLogger(__name__)

_server_loop: asyncio.AbstractEventLoop | None = None


def topic_of(subject: models.Model) -> str:
    return f"{subject._meta.label_lower}.{subject.pk}"


def changed(subject: models.Model) -> None:
    """Raise the subject's version. After the commit its pages check access and draw again."""
    rows = type(subject)._base_manager.filter(pk=subject.pk)
    message: dict[str, Any] = {"type": "subject.changed"}
    if rows.update(version=models.F("version") + 1):
        subject.refresh_from_db(fields=["version"])
        message["version"] = subject.serializable_value("version")
    publish(topic_of(subject), message)


def save(held: Any, *fields: str) -> None:
    """Save fields of a subject that was read under its lock, and do as `changed` does."""
    held.version += 1
    held.save(update_fields=["version", *fields])
    publish(topic_of(held), {"type": "subject.changed", "version": held.version})


def publish(topic: str, message: dict[str, Any]) -> None:
    """Send after the commit. A message may be lost; the pages' heartbeat makes up for that."""
    transaction.on_commit(partial(_send_soon, topic, message))


def use_running_loop() -> None:
    """Let writers hand their messages to the server's loop, and not wait for the layer."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def _send_soon(topic: str, message: dict[str, Any]) -> None:
    if _server_loop and _server_loop.is_running():
        asyncio.run_coroutine_threadsafe(_send(topic, message), _server_loop)
    else:
        # On a server that is shutting down, waiting for its stopped loop would never end.
        async_to_sync(_send, force_new_loop=True)(topic, message)


async def _send(topic: str, message: dict[str, Any]) -> None:
    try:
        await channel_layers[DEFAULT_CHANNEL_LAYER].group_send(topic, message)
    except Exception as error:
        logger.warning("A broadcast to %s was lost: %r", topic, error)
