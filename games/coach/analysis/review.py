"""The turns of a finished round in which more was possible."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from games.bots.budget import Budget
from games.bots.eager import hand_after, plain_plays_only
from games.engine.cards import Card, Hand, hand_value
from games.engine.moves import Action, Move, apply
from games.engine.record import PlayedRound, positions
from games.engine.rules import Rules
from games.engine.scoring import RoundResult, outcome_of, score_round
from games.engine.state import End, State
from games.engine.view import view_for

from .plays import Play, find_play

# How many points more a play must shed to be worth a look.
MUCH_LARGER = 20


class Kind(StrEnum):
    """The best first."""

    OUT = "out"
    KNOCK = "knock"
    LARGER = "larger"
    # Only for a loser's last turn: a knock with less left, or else any play that leaves less.
    LOWER_KNOCK = "lower_knock"
    LAST = "last"


@dataclass(frozen=True, slots=True)
class Chance:
    kind: Kind
    # The player's own turns count from 1; `at` is how many moves the round had seen.
    turn: int
    at: int
    state: State
    # None for a knock that needed no play.
    play: Play | None
    # The value that the turn really left in hand.
    kept: int

    @property
    def seat(self) -> int:
        return self.state.turn

    @property
    def hand(self) -> Hand:
        return self.state.hands[self.seat]

    @property
    def knocks(self) -> bool:
        return self.kind in (Kind.KNOCK, Kind.LOWER_KNOCK)

    @property
    def move(self) -> Move:
        action = Action.KNOCK if self.knocks else Action.PLAY
        return Move(action, self.play.table if self.play else None)

    @property
    def value_left(self) -> int:
        return self.play.value_left if self.play else hand_value(self.hand)

    @property
    def result(self) -> RoundResult | None:
        """How the round would have been scored, had it ended here."""
        outcome = outcome_of(apply(self.state, self.move))
        return score_round(outcome, self.state.rules) if outcome else None

    @property
    def points(self) -> int:
        return self.result.points[self.seat] if self.result else 0


def find_chances(played: PlayedRound, rules: Rules, seat: int) -> list[Chance]:
    """At most one for each of the seat's turns, in the order of play."""
    states = positions(played, rules)
    chances = []
    named: set[Card] = set()
    for turn, moments in enumerate(turns_of(states, seat), start=1):
        chance = _best_chance(states, moments, turn)
        if chance is None:
            continue
        if chance.kind is Kind.LARGER and chance.play:
            # A play that stays open for turn after turn is listed once.
            if hand_value(card for card in chance.play.laid if card not in named) < MUCH_LARGER:
                continue
            named.update(chance.play.laid)
        chances.append(chance)
    return chances


def turns_of(states: list[State], seat: int) -> Iterator[list[int]]:
    """For each of the seat's turns, the positions in which it had a move to make."""
    for mover, moments in groupby(range(len(states) - 1), key=lambda at: states[at].turn):
        if mover == seat:
            yield list(moments)


def more_in_last_turn(states: list[State], seat: int) -> Chance | None:
    """Any play that would have left less, however little: it is shown only to a loser."""
    turns = list(turns_of(states, seat))
    if not turns:
        return None
    after = states[turns[-1][-1] + 1]
    kept = hand_value(after.hands[seat])
    kind = Kind.LOWER_KNOCK if after.end is End.KNOCK else Kind.LAST
    chances = [
        Chance(kind, len(turns), at, state, play, kept)
        for at in turns[-1]
        if ((state := states[at]).drawn or state.last_turns)
        and (play := find_play(state.table, state.hands[seat], state.rules))
        and play.value_left < kept
    ]
    return min(chances, key=lambda chance: chance.value_left, default=None)


def _best_chance(states: list[State], moments: list[int], turn: int) -> Chance | None:
    after = states[moments[-1] + 1]
    if after.end is End.OUT:
        return None
    found = []
    for at in moments:
        state = states[at]
        if not (state.drawn or state.last_turns):
            continue
        kept = hand_value(after.hands[state.turn])
        play = find_play(state.table, state.hands[state.turn], state.rules)
        if kind := _kind_of(state, play, kept, knocked=after.end is End.KNOCK):
            found.append(Chance(kind, turn, at, state, play, kept))
        if kind is Kind.OUT:
            break
    return min(found, key=lambda one: (list(Kind).index(one.kind), one.value_left), default=None)


def _kind_of(state: State, play: Play | None, kept: int, knocked: bool) -> Kind | None:
    least = play.value_left if play else hand_value(state.hands[state.turn])
    if least == 0:
        return Kind.OUT
    if knocked:
        return None
    if least <= state.rules.knock_limit and not state.last_turns:
        return Kind.KNOCK
    if kept - least >= MUCH_LARGER and _left_by_choice(state) - least >= MUCH_LARGER:
        return Kind.LARGER
    return None


def _left_by_choice(state: State) -> int:
    """What plain plays would leave. Anyone sees those, so to keep them is to hold back on purpose.

    In the last turn there is nothing left to hold back for.
    """
    hand = state.hands[state.turn]
    table = None if state.last_turns else plain_plays_only(view_for(state, state.turn), Budget())
    return hand_value(hand_after(state.table, hand, table) if table else hand)
