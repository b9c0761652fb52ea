"""A move in a database of 100,000 finished matches, against the same move in one of 1,000."""

import asyncio
import itertools
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, models

from benchmarks.figures import Figure
from benchmarks.support.client import Address
from benchmarks.support.deals import Played, rounds
from benchmarks.support.party import Party
from benchmarks.support.server import EMBEDDED
from benchmarks.support.stopwatch import TimedServer
from games.engine.notation import format_move
from games.engine.rules import Rules

SEATS, SMALL, LARGE, ROUNDS = 4, 1_000, 100_000, 12
ONE_ROUND = Rules(target=25)
# Each copy of the match has its ids this much higher than the copy before.
STRIDE = 1000


def finish_a_match() -> dict[type[models.Model], int]:
    """Play one in the empty database. Gives the last id of each kind of row that it made."""
    from benchmarks.support.seating import seat_table
    from games.live import turns
    from games.live.models import Table

    played = next(one for one in rounds(ONE_ROUND, SEATS) if one.ends_the_match)
    seat_table(SEATS, rules=ONE_ROUND, deal=played.deal, moves=played.moves[:-1])
    table = Table.objects.get()
    seat = table.match.seats.get(number=played.final.turn)
    turns.submit(
        table.pk, seat.number, played.moves[-1], table.position, "last", user_id=seat.holder_id
    )
    return {
        model: newest.pk
        for app in ("accounts", "games", "live")
        for model in apps.get_app_config(app).get_models()
        if (newest := model._base_manager.order_by("pk").last())
    }


def _in_a_copy(field: "models.Field[object, object]") -> str:
    column = f'"{field.column}"'
    if field.primary_key or field.is_relation:
        return f"{column} + copy * {STRIDE}"
    return f"{column} || '-' || copy" if field.unique else column


def database_of(matches: int, last_ids: dict[type[models.Model], int]) -> Path:
    """A data folder with this database, and that many copies of the finished match in it."""
    folder: Path = settings.RUMMY_DATA_DIR / str(matches)
    folder.mkdir()
    with closing(sqlite3.connect(folder / "rummy.sqlite3", isolation_level=None)) as database:
        connection.connection.backup(database)
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-200000")
        for model, last_id in last_ids.items():
            table, fields = model._meta.db_table, model._meta.concrete_fields
            database.execute(
                "WITH RECURSIVE copies(copy) AS"
                " (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy + 1 < ?),"
                f" original AS MATERIALIZED (SELECT * FROM {table} WHERE rowid <= ?)"
                f" INSERT INTO {table} ({', '.join(f'[{field.column}]' for field in fields)})"
                f" SELECT {', '.join(map(_in_a_copy, fields))} FROM copies CROSS JOIN original",
                (matches, last_id),
            )
    return folder


async def play(servers: Sequence[TimedServer], games: Sequence[tuple[Address, Played]]) -> None:
    """Each move is made on both servers, which take turns to go first."""
    for address, played in games:
        parties = [await Party(address, server.socket_url).arrive() for server in servers]
        for move in map(format_move, played.moves):
            parties.reverse()
            for party in parties:
                await party.move(move)
        for party in parties:
            await party.leave()


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_table

    call_command("migrate", verbosity=0)
    last_ids = finish_a_match()
    chosen = list(itertools.islice(rounds(Rules(), SEATS), ROUNDS))
    games = [(seat_table(SEATS, deal=one.deal), one) for one in chosen]
    folders = [database_of(matches, last_ids) for matches in (SMALL, LARGE)]
    os.sync()
    small, large = (
        TimedServer(RUMMY_DATA_DIR=str(folder), RUMMY_SECRET_KEY=settings.SECRET_KEY)
        for folder in folders
    )
    with small, large:
        asyncio.run(play((small, large), games))
        moves = sum(len(one.moves) for one in chosen)
        less, more = (median(server.milliseconds(moves)) for server in (small, large))
    size = (folders[-1] / "rummy.sqlite3").stat().st_size / 1e6
    return [
        Figure(
            "server time for a move among 100,000 matches ÷ 1,000",
            more / less,
            at_most=1.2,
            note=f"{more:.2f} and {less:.2f} ms, {size:.0f} MB",
        )
    ]
