"""What a program does at a table: a person's writes, and the mark that tells everyone."""

import hashlib
from collections.abc import Sequence

from django.db import transaction

from games.accounts.models import Link, User
from games.engine.moves import Move
from games.engine.rules import Rules
from games.live import absence, seating, tables, turns
from games.live.hosting import seats_of_player
from games.live.scene import Scene, Sitter
from games.live.writes import changing
from games.models import Match, Seat
from games.models import Move as LoggedMove
from games.web.locks import lock
from games.web.refusals import Refused


class Rated(Refused):
    """A league's rating is settled at the deal, or a loser could escape it with one move."""


def seat_of(scene: Scene, user: User) -> Sitter | None:
    """Of several seats on one device, the one in turn."""
    mine = scene.held_by(user.pk)
    return scene.in_turn if scene.in_turn in mine else next(iter(mine), None)


@transaction.atomic
def play_computers(user: User, levels: Sequence[str], rules: Rules) -> int:
    """Start a match, and give its id."""
    table = tables.open_table(user, rules, size=len(levels) + 1)
    seating.join(table.pk, user)
    for level in levels:
        seating.add_bot(table.pk, user, level)
    tables.set_pace(table.pk, user, quick=True)
    take_over(table.pk, user)
    tables.start(table.pk, user)
    return table.match_id


@transaction.atomic
def accept(invitation: Link, user: User) -> None:
    if not seating.join(invitation.target_id, user):
        raise Refused("That table has no free seat.")
    take_over(invitation.target_id, user)


def take_over(table_id: int, user: User) -> None:
    """From now on `user`'s seats count as a program's, and the match is not rated."""
    with changing(table_id) as scene:
        mine, match = seats_of_player(scene, user), scene.table.match
        if not (scene.waiting or scene.playing):
            return
        lock(match)
        if scene.playing and scene.table.by_agreement and match.rated:
            raise Rated("This league match is rated. A program must take its seat before the deal.")
        Seat.objects.filter(pk__in=[sitter.seat_id for sitter in mine]).update(program=True)
        Match.objects.filter(pk=match.pk).update(rated=False)
        match.rated = False


def make_move(scene: Scene, sitter: Sitter, user: User, move: Move, at: int, command: str) -> None:
    """A move that is refused, or a command that was made before, changes nothing at all."""
    table_id, command_id = scene.table.pk, own_id(user, command)
    if LoggedMove.objects.filter(round__match=table_id, command_id=command_id).exists():
        return
    with transaction.atomic():
        if not sitter.program:
            take_over(table_id, user)
        if sitter.stand_in:
            absence.come_back(table_id, user)
        turns.submit(table_id, sitter.number, move, at, command_id, user_id=user.pk)


def own_id(user: User, command: str) -> str:
    """Two programs that both count their commands from 1 must not be taken for each other."""
    return hashlib.sha256(f"{user.pk} {command}".encode()).hexdigest()[:32]
