"""The queries of a competition's page, for a small field and a large one."""

import tempfile
from pathlib import Path
from typing import Any

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.figures import Figure
from benchmarks.support.release import Checkout
from benchmarks.support.server import ROOT

SMALL, LARGE = 8, 60


def _queries(people: int) -> dict[str, int]:
    """Each format has a game finished and another under way. A championship is at its semis."""
    from games.accounts.models import User
    from scorepad.leagues import organising
    from scorepad.leagues.nights import planning, running, seating, setting_up, tables
    from scorepad.leagues.nights.state import State
    from scorepad.leagues.people.members import member_named
    from scorepad.pad.corrections import enter_result

    organiser = User.objects.create_user(f"organiser-{people}", password="unused")
    league = organising.create_league(f"Club of {people}", organiser)
    members = [member_named(league, f"Player {number}") for number in range(people)]
    seated = seating.seat_in_order([member.pk for member in members], 4, {})
    competitions = [
        running.open_night(league, members, method="standing"),
        setting_up.open_championship(league, "Cup", members, games=1, cut=8, method="standing"),
        setting_up.open_fixtures(league, "Autumn", members, [(league.today(), seated)] * 3),
    ]
    for night in competitions:
        for game in (1, 2):
            for match in [table.entry.match for table in State(night).open_tables if table.entry]:
                enter_result(organiser, match, {seat.pk: seat.pk for seat in match.seats.all()})
            if night.is_fixtures:
                for number in range(1, len(seated) + 1):
                    tables.start(night, game, number, organiser)
            else:
                planning.propose(night)
                running.start_game(night, organiser)
    return {night.format: _get(organiser, night.get_absolute_url()) for night in competitions}


def _get(user: Any, address: str) -> int:
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    # The first visit renews the session, and makes the tables' links.
    client.get(address)
    with CaptureQueriesContext(connection) as queries:
        status = client.get(address).status_code
    if status != 200:
        raise RuntimeError(f"{address} was answered with {status}.")
    return len(queries)


def count() -> list[dict[str, int]]:
    return [_queries(SMALL), _queries(LARGE)]


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory(prefix="rummy-benchmark-") as folder:
        today = Checkout(ROOT, Path(folder) / "today")
        with today.process:
            small, large = today.call(count)
    return [
        Figure(
            f"Queries of the {name} page, {LARGE} players ÷ {SMALL}",
            large[name] / small[name],
            at_least=1,
            at_most=1,
            note=f"{large[name]} and {small[name]}",
        )
        for name in small
    ]
