"""Programs and lobbies that wait. Apart from `seating`, which release 1.0.0 must import too."""

from django.db import transaction

from benchmarks.support.seating import NAMES, cookie_of, seat_table
from games.accounts.guests import create_guest
from games.engine.rules import Rules
from games.live import seating, tables
from games.live.models import Table
from games.programs import playing
from games.programs.tokens import make_token


@transaction.atomic
def seat_programs(count: int) -> list[tuple[str, str]]:
    """Each has a table of its own, where nobody moves. Gives the address to poll, and the token."""
    polls = []
    for _ in range(count):
        slug = seat_table(2).path.split("/")[-2]
        table = Table.objects.get(match__slug=slug)
        assert table.host
        playing.take_over(table.pk, table.host)
        token = make_token(table.host, "benchmark")
        polls.append((f"/api/v1/tables/{slug}?after={table.position}", token))
    return polls


@transaction.atomic
def open_lobby() -> tuple[str, str]:
    """The page of a table that waits for a second player, and its host's cookie."""
    host = create_guest(NAMES[0])
    table = tables.open_table(host, Rules(), size=2)
    seating.join(table.pk, host)
    return table.get_absolute_url(), cookie_of(host)
