"""One try at one notice. Any process may make it, and only one does."""

import datetime
import logging
from collections.abc import Collection
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

from django.db import connection
from django.db.models import F, Min, QuerySet
from django.utils import timezone, translation

from . import services
from .devices import reader_of
from .models import Device, Notice
from .notices import WORDINGS, Message

logger = logging.getLogger(__name__)

# A notice whose process died while sending it falls due again after this.
LEASE = timedelta(minutes=2)
RETRIES = tuple(timedelta(seconds=seconds) for seconds in (10, 60, 300, 1800, 7200))
LIFE = timedelta(days=1)
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
PASSING = (0, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600))


def due(most: int, busy: Collection[int] = ()) -> tuple[list[int], datetime.datetime | None]:
    """Up to `most` notices whose time has come, and when the next one's will."""
    now = timezone.now()
    ready = Notice.objects.filter(due_at__lte=now).exclude(pk__in=busy).order_by("due_at", "pk")
    later = Notice.objects.filter(due_at__gt=now).aggregate(next=Min("due_at"))["next"]
    return list(ready.values_list("pk", flat=True)[:most]), later


def deliver(notice_id: int) -> None:
    row, now = Notice.objects.filter(pk=notice_id), timezone.now()
    if not row.filter(due_at__lte=now).update(due_at=now + LEASE):
        return
    notice = row.select_related("device__user").first()
    if notice and notice.made_at < now - LIFE:
        row.update(due_at=None)
    elif notice and (message := _word(notice)):
        _send(notice, message, row)
    else:
        row.delete()


def _word(notice: Notice) -> Message | None:
    reader = reader_of(notice.device)
    if reader is None or not services.is_known(notice.device.endpoint):
        return None
    with translation.override(notice.device.language):
        message = WORDINGS[notice.kind](notice.subject, reader.pk)
        if message is None or (message.until and message.until <= timezone.now()):
            return None
        # A lazy translation must be read while its language is active.
        return message._replace(title=str(message.title), body=str(message.body))


def _send(notice: Notice, message: Message, row: QuerySet[Notice]) -> None:
    from .posting import post

    device = notice.device
    content = {
        "title": message.title,
        "body": message.body,
        "path": message.path,
        "tag": message.tag or str(notice),
        "lang": device.language,
        "dir": "rtl" if translation.get_language_info(device.language)["bidi"] else "ltr",
    }
    life = min(message.until - timezone.now(), LIFE) if message.until else LIFE
    # A slow service must not keep one of the pool's connections.
    connection.close()
    answer = post(device, content, life)
    if 200 <= answer.status < 300:
        row.update(due_at=None, sent=True)
    elif answer.status in GONE:
        Device.objects.filter(pk=device.pk).delete()
    else:
        due_at = None
        if answer.status in PASSING and notice.failures < len(RETRIES):
            due_at = timezone.now() + max(RETRIES[notice.failures], answer.retry_after)
        row.update(due_at=due_at, failures=F("failures") + 1)
        logger.warning(
            "%s did not take a notification (%s). %s",
            urlsplit(device.endpoint).hostname,
            answer.cause,
            "It will be tried again." if due_at else "It is given up.",
        )
