"""The queries of the daily clean-up after 50 and after 500 guests, today and in the release."""

import datetime
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.utils import timezone

from benchmarks.figures import Figure
from benchmarks.support.release import release_and_today

FEW, MANY = 50, 500


def queries_after(guests: int) -> int:
    """Each of them opened a pad for two a year ago, shared it, and never came back."""
    from django.db import transaction

    from games import results
    from games.accounts.guests import create_guest, listed_player
    from games.accounts.links import link_for
    from games.accounts.models import User
    from games.engine.rules import Rules
    from rummy_site.abandoned import clean_up

    then, count = timezone.now() - datetime.timedelta(days=400), 0
    with transaction.atomic():
        for _ in range(guests):
            user = create_guest("North")
            players = [listed_player(user, name) for name in ("North", "South")]
            pad = results.create_match("paper", players, Rules(), created_by=user, created_at=then)
            link_for(pad, "score").holders.add(user)
        User.objects.update(date_joined=then)

    def counting(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal count
        count += 1
        return execute(*query)

    with connection.execute_wrapper(counting):
        removed = clean_up()
    if (removed.matches, removed.names, removed.guests) != (guests, 2 * guests, guests):
        raise RuntimeError(f"Of {guests} guests the clean-up took {removed}.")
    return count


def run() -> list[Figure]:
    with release_and_today() as (release, today):
        before = release.call(queries_after, MANY)
        few, many = (today.call(queries_after, guests) for guests in (FEW, MANY))
    return [
        Figure(
            f"queries to clean up {MANY} guests ÷ {FEW}",
            many / few,
            at_most=1,
            note=f"{many} and {few}; the release makes {before:,} for {MANY}",
        )
    ]
