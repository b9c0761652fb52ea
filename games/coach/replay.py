"""A finished round as frames: one for the deal, and one for each move."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.cards import Hand, hand_value, sort_hand
from games.engine.changes import keep_places
from games.engine.moves import Action, Move
from games.engine.notation import format_cards
from games.engine.scoring import outcome_of, score_round
from games.engine.state import End, State
from games.live.snapshot import Snapshot
from games.models import Move as StoredMove
from games.web.card_names import spoken_name
from games.web.text import digits, isolate

from .boards import board_position
from .rounds import Study


def frames_of(study: Study) -> list[dict[str, Any]]:
    deal = study.played.deal
    names = [isolate(seat.name) for seat in study.seats]
    snapshot = Snapshot(study.number, deal.start(study.match.rules))
    opening = _("%(dealer)s deals, and %(name)s starts.") % {
        "dealer": names[deal.dealer],
        "name": names[snapshot.state.turn],
    }
    frames = [_frame(0, snapshot, opening, snapshot.state.turn)]
    for at, (move, row) in enumerate(zip(study.played.moves, study.moves, strict=True), start=1):
        before = snapshot.state
        if move.table:
            move = replace(move, table=keep_places(before.table, move.table))
        snapshot = replace(snapshot, last_play=None).after(move, at)
        sentences = [_caption(names[before.turn], move, before, snapshot.state)]
        if not study.seats[before.turn].player.bot:
            sentences += _who_moved(row.actor)
        sentences += _scores(snapshot.state, names)
        drawn = before.stock[:1] if move.action is Action.DRAW else ()
        frames.append(_frame(at, snapshot, " ".join(sentences), before.turn, drawn))
    return frames


def _frame(
    at: int, snapshot: Snapshot, caption: str, mover: int, drawn: Hand = ()
) -> dict[str, Any]:
    state = snapshot.state
    return {
        "position": board_position("replay", at, snapshot, seat=None),
        "caption": caption,
        "mover": mover,
        "drawn": format_cards(drawn),
        "hands": [format_cards(sort_hand(hand)) for hand in state.hands],
        "stock": len(state.stock),
    }


def _caption(name: str, move: Move, before: State, after: State) -> str:
    hand = after.hands[before.turn]
    count = len(before.hands[before.turn]) - len(hand)
    if move.action is Action.DRAW:
        sentence = _("%(name)s draws: %(card)s.")
    elif move.action is Action.PASS:
        sentence = _("%(name)s passes.")
    elif after.end is End.OUT:
        sentence = _("%(name)s goes out.")
    elif after.end is End.KNOCK:
        sentence = _("%(name)s knocks with a hand worth %(value)s.")
    else:
        sentence = ngettext(
            "%(name)s lays %(count)s card.", "%(name)s lays %(count)s cards.", count
        )
    return sentence % {
        "name": name,
        "card": spoken_name(before.stock[0]) if before.stock else "",
        "value": digits(hand_value(hand)),
        "count": digits(count),
    }


def _who_moved(actor: str) -> list[str]:
    if actor == StoredMove.Actor.CLOCK:
        return [_("Time had run out.")]
    return [_("The computer was standing in.")] if actor == StoredMove.Actor.BOT else []


def _scores(state: State, names: list[str]) -> list[str]:
    outcome = outcome_of(state)
    if outcome is None:
        return []
    result = score_round(outcome, state.rules)
    if result.undercut:
        sentence = _("%(name)s undercuts, and scores %(points)s.")
    else:
        sentence = _("%(name)s wins the round, and scores %(points)s.")
    why = [_("That was the last turn.")] if outcome.end is End.STOCK else []
    return why + [
        sentence % {"name": names[seat], "points": digits(result.points[seat])}
        for seat in result.winners
    ]
