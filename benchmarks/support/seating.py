"""Tables made in the server's database. Import this after `django.setup()`."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.test import Client

from benchmarks.support.client import Address
from games.accounts.guests import create_guest
from games.accounts.models import User
from games.engine.rules import Rules
from games.engine.state import Deal
from games.live import seating, tables

NAMES = ("North", "East", "South", "West", "Centre")


def cookie_of(user: User) -> str:
    browser = Client()
    browser.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"


@transaction.atomic
def seat_table(
    people: int = 4,
    *,
    bots: Sequence[str] = (),
    rules: Rules | None = None,
    options: tables.Options | None = None,
    deal: Deal | None = None,
) -> Address:
    """New guests, each signed in, at a table whose first round is dealt."""
    users = [create_guest(name) for name in NAMES[:people]]
    host = users[0]
    table = tables.open_table(host, rules or Rules(), size=people + len(bots), options=options)
    for user in users:
        seating.join(table.pk, user)
    for level in bots:
        seating.add_bot(table.pk, host, level)
    tables.start(table.pk, host, deal)
    return Address(table.get_absolute_url(), tuple(map(cookie_of, users)))
