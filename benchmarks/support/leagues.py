"""A large league, made in the server's database. Import this after `django.setup()`."""

import datetime
import random

from games.engine.record import Record
from games.engine.scoring import Outcome
from games.engine.state import End
from games.records import store_records
from scorepad.leagues.matches.entries import enter_imported
from scorepad.leagues.models import League
from scorepad.leagues.organising import create_league
from scorepad.leagues.people.members import member_named

PLAYERS, MATCHES_A_DAY = 200, 10
FIRST_DAY = datetime.date(2020, 1, 1)
# The second of these ends the match.
ROUNDS = (Outcome((0, 30, 20, 10), End.OUT, 0), Outcome((0, 40, 30, 20), End.OUT, 0))


def league_of(matches: int) -> League:
    """Finished matches of four players and two rounds."""
    league, chance = create_league(f"League of {matches}"), random.Random(matches)
    players = [member_named(league, f"Player {number}").player for number in range(PLAYERS)]
    records = []
    for number in range(matches):
        seated = chance.sample(players, 4)
        day = FIRST_DAY + datetime.timedelta(days=number // MATCHES_A_DAY)
        names = tuple(player.name for player in seated)
        records.append((Record(names, rounds=ROUNDS, date=day), seated))
    enter_imported(league, store_records(records))
    return league
