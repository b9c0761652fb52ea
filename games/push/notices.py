"""Asking for someone to be notified. A notice is a fact, which is worded only as it is sent."""

import datetime
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from .models import Device, Notice


class Message(NamedTuple):
    title: str
    body: str
    # The page that a tap opens. With a fragment, an open copy of it is loaded again.
    path: str
    # When it stops being worth delivering to a phone that was off. A day, unless given.
    until: datetime.datetime | None = None
    # A message takes the place of an earlier one with the same tag. Its notice's, unless given.
    tag: str = ""


Wording = Callable[[int, int], Message | None]

WORDINGS: dict[str, Wording] = {}
queued = Signal()


def wording(kind: str) -> Callable[[Wording], Wording]:
    """Register the function that words a kind, from the ids of its subject and of its reader.

    It runs before each try, in the device's language. It returns None for what is no longer so.
    """

    def register(function: Wording) -> Wording:
        WORDINGS[kind] = function
        return function

    return register


def notify(
    kind: str,
    subject: int,
    user_ids: Iterable[int],
    *,
    occasion: str = "",
    delay: timedelta = timedelta(),
) -> None:
    """Tell these users' devices after the commit, once for each `occasion` of the subject."""
    devices = list(Device.objects.filter(user__in=user_ids).values_list("pk", flat=True))
    if not devices:
        return
    same_subject = Notice.objects.filter(kind=kind, subject=subject, device__in=devices)
    same_subject.exclude(occasion=occasion).delete()
    due_at = timezone.now() + delay
    Notice.objects.bulk_create(
        [
            Notice(device_id=pk, kind=kind, subject=subject, occasion=occasion, due_at=due_at)
            for pk in devices
        ],
        ignore_conflicts=True,
    )
    transaction.on_commit(lambda: queued.send(Notice))
