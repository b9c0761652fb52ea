"""A sample league: a club that meets weekly, with seasons, a championship and nights to come."""

import datetime
import random
from itertools import count

from games.accounts.links import link_for
from games.accounts.models import Player
from games.engine.record import Record
from games.engine.rules import Rules
from games.engine.scoring import Outcome, score_match
from games.engine.state import End
from games.records import store_records

from . import seasons
from .matches.entries import enter_imported
from .models import Entry, League, Night
from .nights.planning import propose
from .nights.running import end_night
from .nights.seating import seat_in_order
from .nights.setting_up import open_championship
from .nights.state import State
from .nights.upcoming import answer, plan_nights
from .organising import create_league, find_league
from .people.members import member_named
from .permissions import VIEW_LINK

NAME = "Compass Card Club"
# How well each plays, and how often they come.
MEMBERS = {
    "North": (1.5, 0.9),
    "East": (1.3, 0.85),
    "South": (1.1, 0.9),
    "West": (1.0, 0.8),
    "Centre": (1.2, 0.7),
    "Northeast": (0.9, 0.8),
    "Southeast": (0.8, 0.75),
    "Southwest": (1.0, 0.6),
    "Northwest": (0.7, 0.7),
    "Zenith": (1.4, 0.15),
}
WEEKS_A_SEASON, WEEKS_PLAYED = 12, 21
WEEK, DAY = datetime.timedelta(weeks=1), datetime.timedelta(days=1)


def add_demo() -> dict[str, str]:
    names = (NAME if number == 1 else f"{NAME} {number}" for number in count(1))
    league = create_league(next(name for name in names if not find_league(name)))
    players = [member_named(league, name).player for name in MEMBERS]
    chance = random.Random(3)
    start = league.today() - WEEKS_PLAYED * WEEK + 5 * DAY
    records = []
    for week in range(WEEKS_PLAYED):
        came = [
            index
            for index, player in enumerate(players)
            if chance.random() < MEMBERS[player.name][1]
        ]
        for _game in range(2):
            for table in seat_in_order(chance.sample(came, len(came)), 4, {}):
                seated = [players[index] for index in table]
                records.append((_play(seated, start + week * WEEK, chance), seated))
    enter_imported(league, store_records(records))
    turn = start + WEEKS_A_SEASON * WEEK
    seasons.close(seasons.add_season(league, "First season", start, turn - DAY), None)
    seasons.add_season(league, "Second season", turn, turn + WEEKS_A_SEASON * WEEK - DAY)
    _hold_championship(league, league.today() - WEEK, chance)
    _plan_nights(league, start + WEEKS_PLAYED * WEEK)
    return {"league": link_for(league, VIEW_LINK).path}


def _hold_championship(league: League, day: datetime.date, chance: random.Random) -> None:
    members = league.members.active().in_bulk()
    regulars = [member for member in members.values() if MEMBERS[member.name][1] > 0.5]
    cup = open_championship(league, "Compass Cup", regulars, games=2, cut=6, method="standing")
    Night.objects.filter(pk=cup.pk).update(day=day)
    while not State(cup).champion:
        propose(cup)
        game = cup.sittings.get(started=False)
        tables = [[members[pk].player for pk in table] for table in game.tables]
        records = [(_play(seated, day, chance), seated) for seated in tables]
        for number, entry in enumerate(enter_imported(league, store_records(records)), start=1):
            Entry.objects.filter(pk=entry.pk).update(sitting=game, table_number=number)
        cup.sittings.filter(pk=game.pk).update(started=True)
    end_night(cup)


def _plan_nights(league: League, first: datetime.date) -> None:
    night, *_later = plan_nights(league, first, datetime.time(19, 30), weeks=3)
    for member in league.members.active():
        answer(night, member, going=MEMBERS[member.name][1] > 0.7)


def _play(players: list[Player], day: datetime.date, chance: random.Random) -> Record:
    rules, skills = Rules(), [MEMBERS[player.name][0] for player in players]
    rounds: list[Outcome] = []
    while not score_match(rounds, len(players), rules).over:
        (by,) = chance.choices(range(len(players)), skills)
        left = [1 + round(chance.expovariate(skill / 14)) % 60 for skill in skills]
        end = End.OUT if chance.random() < 0.25 else End.KNOCK
        left[by] = 0 if end is End.OUT else chance.randint(1, rules.knock_limit)
        rounds.append(Outcome(tuple(left), end, by))
    return Record(
        tuple(player.name for player in players), rules, tuple(rounds), date=day, source="demo"
    )
