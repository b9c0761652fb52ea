"""Whose a subscribed browser is. Its notifications are those of whoever is signed in there."""

import hashlib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import User

from .models import Device, Notice

# Names the device to the server, and outlives a session.
COOKIE = "notifications"
DEVICES_A_PERSON = 10
NOTICES_KEPT = timedelta(days=90)

# Sent with `user` once a device has become theirs.
gained = Signal()


def subscribe(user: User, endpoint: str, **details: str) -> str:
    """Add the browser or bring it up to date, and return its key."""
    key = hashlib.sha256(endpoint.encode()).hexdigest()
    with transaction.atomic():
        device, _ = Device.objects.update_or_create(
            key=key, defaults={"endpoint": endpoint, **details}
        )
        _give(device, user)
    return key


def forget(key: str) -> None:
    Device.objects.filter(key=key).delete()


def follow_sign_in(request: HttpRequest | None, user: User, **_: Any) -> None:
    if request and (key := request.COOKIES.get(COOKIE)):
        with transaction.atomic():
            for device in Device.objects.filter(key=key):
                _give(device, user)


def follow_sign_out(request: HttpRequest, **_: Any) -> None:
    if key := request.COOKIES.get(COOKIE):
        Device.objects.filter(key=key).update(user=None)


def reader_of(device: Device) -> User | None:
    """A new password signs other browsers out without a word from them, so that is checked."""
    user = device.user
    if user and user.is_active and user.get_session_auth_hash() == device.sign_in:
        return user
    Device.objects.filter(pk=device.pk, sign_in=device.sign_in).update(user=None)
    return None


def clear_old() -> None:
    """A browser that has stayed away for as long as a sign-in lasts is signed out."""
    now = timezone.now()
    Device.objects.filter(seen_at__lt=now - timedelta(seconds=settings.SESSION_COOKIE_AGE)).delete()
    Notice.objects.filter(made_at__lt=now - NOTICES_KEPT).delete()


def _give(device: Device, user: User) -> None:
    Device.objects.filter(pk=device.pk).update(
        user=user, sign_in=user.get_session_auth_hash(), seen_at=timezone.now()
    )
    if device.user_id != user.pk:
        device.notices.all().delete()
        by_use = user.devices.order_by("-seen_at", "-pk").values_list("pk", flat=True)
        Device.objects.filter(pk__in=list(by_use[DEVICES_A_PERSON:])).delete()
        transaction.on_commit(lambda: gained.send(Device, user=user))
