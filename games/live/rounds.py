"""Dealing a round, scoring it, and putting its result away."""

import secrets
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from games import results
from games.accounts.models import User
from games.engine import state
from games.engine.cards import full_pack, sort_hand
from games.engine.notation import format_cards
from games.engine.scoring import outcome_of
from games.models import Deal, Match, Round

from .models import Table
from .scene import scene_of
from .snapshot import Snapshot
from .writes import locked, store, update_chairs

# The table's fields that a deal changes.
DEALT = ("round", "snapshot", "position", "moved_at")


def deal_round(table: Table, deal: state.Deal | None = None) -> None:
    """Begin the locked table's next round. Only samples and tests choose the `deal`."""
    match = table.match
    played, players = match.rounds.count(), match.seats.count()
    if deal is None:
        pack = list(full_pack(players))
        secrets.SystemRandom().shuffle(pack)
        deal = state.deal(pack, players, (match.first_dealer + played) % players, match.rules)
    table.round = Round.objects.create(match=match, number=played + 1)
    Deal.of(table.round, deal).save()
    table.snapshot = Snapshot(played + 1, deal.start(match.rules)).to_json()
    table.position += 1
    table.moved_at = timezone.now()


def finish_round(table: Table, final: state.State) -> None:
    outcome = outcome_of(final)
    assert outcome
    assert table.round
    hands = [format_cards(sort_hand(hand)) for hand in final.hands]
    table.match = results.lock(Match(pk=table.pk))
    seats = list(table.match.seats.select_related("player"))
    results.score(table.round, seats, outcome, hands)
    results.settle(table.match, seats=seats)


def dismiss_result(table_id: int, user: User, number: int) -> None:
    with locked(table_id) as table:
        scene = scene_of(table)
        number = min(number, scene.finished_rounds)
        unread = [sitter for sitter in scene.held_by(user.pk) if sitter.seen_round < number]
        update_chairs(unread, seen_round=number)
        if scene.in_turn in unread:
            _end_reading_time(table)
        sitters = tuple(
            replace(sitter, seen_round=number) if sitter in unread else sitter
            for sitter in scene.sitters
        )
        store(replace(scene, sitters=sitters), only=[])


def _end_reading_time(table: Table) -> None:
    turn = timedelta(seconds=table.turn_seconds)
    if table.deadline:
        table.deadline = min(table.deadline, timezone.now() + turn)
    elif table.time_left:
        table.time_left = min(table.time_left, turn)
