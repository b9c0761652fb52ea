"""Tables made in the server's database. Import this after `django.setup()`."""

import itertools
import time
from collections.abc import Sequence
from uuid import uuid4

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from benchmarks.support.client import PATIENCE, Address
from benchmarks.support.deals import under_way
from games import models
from games.accounts.guests import create_guest
from games.accounts.models import Player, User
from games.engine.moves import Move
from games.engine.notation import format_move
from games.engine.rules import Rules
from games.engine.state import Deal
from games.live import seating, tables
from games.live.models import Connection, Table
from games.live.writes import changing

NAMES = ("North", "East", "South", "West", "Centre")


def cookie_of(user: User) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


@transaction.atomic
def seat_table(
    people: int = 4,
    *,
    bots: Sequence[str] = (),
    rules: Rules | None = None,
    options: tables.Options | None = None,
    deal: Deal | None = None,
    moves: Sequence[Move] = (),
) -> Address:
    """New guests, each signed in, at a table in its first round, where `moves` have been made."""
    users = [create_guest(name) for name in NAMES[:people]]
    players = [Player.objects.create(name=user.name, listed_by=user, user=user) for user in users]
    host, size = users[0], people + len(bots)
    table = tables.open_table(host, rules or Rules(), size=size, players=players, options=options)
    for level in bots:
        seating.add_bot(table.pk, host, level)
    tables.start(table.pk, host, deal)
    if moves:
        _fast_forward(table, moves)
    return Address(table.get_absolute_url(), tuple(map(cookie_of, users)))


def seat_club(count: int, rules: Rules | None = None) -> list[Address]:
    """Tables of four, at every stage of a round."""
    moments = itertools.islice(under_way(rules or Rules(), 4), count)
    with transaction.atomic():
        return [seat_table(rules=rules, deal=deal, moves=moves) for deal, moves in moments]


def wait_until_empty() -> None:
    """Until the server has seen every socket close."""
    deadline = time.monotonic() + PATIENCE
    while Connection.objects.exists():
        if time.monotonic() > deadline:
            raise TimeoutError("The server still counts closed sockets as open.")
        time.sleep(0.1)


def _fast_forward(table: Table, moves: Sequence[Move]) -> None:
    """Store in one write what these moves would have. They must not end the round."""
    with changing(table.pk) as scene:
        table, snapshot, log = scene.table, scene.snapshot, []
        assert snapshot
        for move in moves:
            log.append(
                models.Move(
                    round=table.round,
                    version=table.position,
                    seat_number=snapshot.state.turn,
                    text=format_move(move),
                    command_id=uuid4().hex,
                )
            )
            snapshot = snapshot.after(move, table.position)
            table.position += 1
        table.snapshot = snapshot.to_json()
        models.Move.objects.bulk_create(log)
