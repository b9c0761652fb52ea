"""The standings page, a new result and a correction, at 1,000 and at 10,000 matches."""

import datetime
import random
import time
from collections.abc import Callable
from itertools import count

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.figures import Figure

PLAYERS, SMALL, LARGE = 200, 1_000, 10_000
FIRST_DAY = datetime.date(2020, 1, 1)
DAYS = 1_000
REPEATS, CORRECTIONS = 15, 3


class Sample:
    """A league of four-player matches in one season, and a browser of its organiser's."""

    def __init__(self, matches: int) -> None:
        from games.accounts.models import User
        from games.engine.record import Record
        from games.records import store_records
        from scorepad.leagues import organising, seasons
        from scorepad.leagues.matches.entries import enter_imported
        from scorepad.leagues.people.members import member_named

        self.organiser = User.objects.create_user(f"organiser-{matches}", password="unused")
        self.league = organising.create_league(f"League of {matches}", self.organiser)
        seasons.add_season(self.league, "Season", FIRST_DAY, self.league.today())
        self.players = [member_named(self.league, f"Player {n}").player for n in range(PLAYERS)]
        self.chance = random.Random(1)
        records = []
        for number in range(matches):
            seated = self.chance.sample(self.players, 4)
            record = Record(
                tuple(player.name for player in seated),
                totals=tuple(self.chance.randrange(300) for _player in seated),
                date=FIRST_DAY + datetime.timedelta(days=number * DAYS // matches),
            )
            records.append((record, seated))
        self.oldest = enter_imported(self.league, store_records(records))[0]
        self.client = Client()
        self.client.force_login(self.organiser, "django.contrib.auth.backends.ModelBackend")
        self.totals = count()
        self.show_page()

    def show_page(self) -> None:
        if self.client.get(self.league.get_absolute_url()).status_code != 200:
            raise RuntimeError("The standings page did not open.")

    def add_result(self) -> None:
        """Both writes are timed up to the point where the stored standings are right."""
        from scorepad.leagues.matches.starting import Given, enter_result
        from scorepad.leagues.standings.cache import freshen

        lines = [
            Given(player, next(self.totals), None) for player in self.chance.sample(self.players, 4)
        ]
        enter_result(self.league, self.organiser, self.league.today(), lines)
        freshen(self.league)

    def correct_oldest(self) -> None:
        from scorepad.leagues.standings.cache import freshen
        from scorepad.pad.corrections import enter_result

        match = self.oldest.match
        seats = self.chance.sample(list(match.seats.all()), 4)
        enter_result(self.organiser, match, {seat.pk: next(self.totals) for seat in seats})
        freshen(self.league)

    def page_queries(self) -> int:
        with CaptureQueriesContext(connection) as queries:
            self.show_page()
        return len(queries)


def run() -> list[Figure]:
    django.setup()
    call_command("migrate", verbosity=0)
    small, large = Sample(SMALL), Sample(LARGE)

    def ratio(name: str, step: Callable[[Sample], None], repeats: int, at_most: float) -> Figure:
        # The two take turns, so that a busy spell on the machine slows both.
        times = [(_seconds(step, small), _seconds(step, large)) for _ in range(repeats)]
        few, many = (min(column) * 1000 for column in zip(*times, strict=True))
        note = f"{few:,.0f} ms at {SMALL:,} matches, {many:,.0f} ms at {LARGE:,}"
        return Figure(name, many / few, at_most=at_most, note=note)

    few, many = small.page_queries(), large.page_queries()
    return [
        ratio("Standings page", Sample.show_page, REPEATS, at_most=3),
        Figure(
            "Standings page, extra queries",
            many - few,
            "",
            at_most=0,
            at_least=0,
            note=f"{few} queries",
        ),
        ratio("Saving a new result", Sample.add_result, REPEATS, at_most=2),
        ratio(
            "Correcting the oldest match", Sample.correct_oldest, CORRECTIONS, at_most=LARGE / SMALL
        ),
    ]


def _seconds(step: Callable[[Sample], None], sample: Sample) -> float:
    start = time.process_time()
    step(sample)
    return time.process_time() - start
