"""A sample pad, a few rounds into its match."""

from django.utils import timezone

from games.accounts.guests import create_guest, listed_player
from games.accounts.links import link_for
from games.engine.rules import Rules
from games.engine.state import End
from games.permissions import SCORE_ROLE

from .entries import Entry
from .hands import read_hand
from .matches import open_pad
from .rounds import add_round

NAMES = ("North", "East", "South", "West")
ROUNDS = (
    (("4", "6", "12", "K 7"), End.KNOCK, 0),
    (("5", "Q 4", "3", "20"), End.KNOCK, 0),
    (("9", "0", "A 2 8", "14"), End.OUT, 1),
)


def add_demo() -> dict[str, str]:
    keeper = create_guest(NAMES[0])
    players = [listed_player(keeper, name) for name in NAMES]
    match = open_pad(keeper, players, Rules(), timezone.localdate())
    seat_ids = list(match.seats.values_list("pk", flat=True))
    for typed, end, by in ROUNDS:
        hands = dict(zip(seat_ids, map(read_hand, typed), strict=True))
        add_round(keeper, match, Entry(hands, end, seat_ids[by]))
    return {"pad": link_for(match, SCORE_ROLE).path}
