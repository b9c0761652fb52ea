"""Asking for a seating: what can be planned, and where the search runs."""

from collections.abc import Iterable, Mapping, Sequence

from asgiref.sync import async_to_sync
from django.utils.translation import gettext as _

from games.bots.pool import Busy, think
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.web.refusals import Refused
from games.web.text import digits

from .seating import ONE_GAME_WORK, Tables, seat_games

MOST_PLAYERS = 1000
MOST_GAMES = 100


def check_plannable(players: int, games: int, most: int) -> None:
    limits = [
        (
            players,
            MIN_PLAYERS,
            MOST_PLAYERS,
            _("A schedule has %(low)s to %(high)s players, not %(asked)s."),
        ),
        (games, 1, MOST_GAMES, _("A schedule has %(low)s to %(high)s games, not %(asked)s.")),
        (
            most,
            MIN_PLAYERS,
            MAX_PLAYERS,
            _("A table seats %(low)s to %(high)s players, not %(asked)s."),
        ),
    ]
    for asked, low, high, sentence in limits:
        if not low <= asked <= high:
            raise Refused(
                sentence % {"low": digits(low), "high": digits(high), "asked": digits(asked)}
            )


def plan(
    people: Sequence[int],
    games: int,
    most: int,
    *,
    played: Iterable[Sequence[int]] = (),
    earlier: Iterable[Sequence[int]] = (),
    pins: Mapping[int, int] | None = None,
    seed: int | None = None,
) -> list[Tables]:
    """`seat_games`, checked. Several games take a worker some seconds, so hold no lock for them."""
    check_plannable(len(people), games, most)
    question = (list(people), games, most, list(played), list(earlier), pins, seed)
    if games == 1:
        return seat_games(*question, work=ONE_GAME_WORK)
    try:
        return async_to_sync(think)(seat_games, *question)
    except Busy:
        raise Refused(
            _("The server is too busy to plan the seating. Try again in a moment.")
        ) from None
