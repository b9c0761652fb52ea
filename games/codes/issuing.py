"""Giving out codes, and finding the one that was typed."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Link, User
from games.web.locks import lock
from games.web.refusals import Refused

from .models import Code
from .spelling import random_text

LIFE = timedelta(minutes=10)
# Whoever reads a code off a page has at least this long to type it.
LEFT_WHEN_SHOWN = timedelta(minutes=5)


class NoSuchCode(Refused):
    def __init__(self) -> None:
        super().__init__(
            _("That code is wrong, or too old. Look again at the screen that shows it.")
        )


def code_for(*, link: Link | None = None, page: str = "", guest: User | None = None) -> Code:
    """The code to show now. Everyone who shows one for the same thing shows the same."""
    now, meaning = timezone.now(), {"link": link, "page": page, "guest": guest}
    fresh = Code.objects.filter(**meaning, expires_at__gte=now + LEFT_WHEN_SHOWN)
    if code := fresh.order_by("pk").first():
        return code
    Code.objects.filter(expires_at__lte=now).delete()
    with transaction.atomic():
        # Or the table might be closed, or the guest merged, between this insert and its commit.
        lock(*filter(None, (link, link and link.target, guest)))
        while True:
            code, is_new = Code.objects.get_or_create(
                text=random_text(), defaults={**meaning, "expires_at": now + LIFE}
            )
            if is_new:
                return code


def find(text: str) -> Code:
    live = Code.objects.filter(text=text, expires_at__gt=timezone.now())
    code = live.select_related("link", "guest").first()
    if code and ((code.link and code.link.is_open) or (code.guest and code.guest.is_guest)):
        return code
    raise NoSuchCode
