"""Cards that a loser need not have laid. Nothing is guessed: the engine judges each move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.bots.budget import Budget
from games.bots.eager import cards_played
from games.bots.expert import has_free_draw, hold_back
from games.bots.solver import best_play, least_left
from games.engine.cards import Card, Hand, Table, cards_on, sort_hand
from games.engine.errors import IllegalMove
from games.engine.moves import DRAW, Action, Move, apply
from games.engine.state import State
from games.engine.view import view_for

from .plays import Play

# Every choice of this many cards from a play is tried. Of larger choices, only whole melds are.
FEW = 2


@dataclass(frozen=True, slots=True)
class Holding:
    # How many moves the round had seen before the play.
    at: int
    cards: Hand
    # The play as it was made, and as it could have been. None if nothing had to be laid.
    made: Play
    smaller: Play | None
    # The round from its start, as it could have gone.
    moves: tuple[Move, ...]
    # If these cards decided the round, the least that the winner could have left without them.
    winner_left: int | None = None

    @property
    def draws_again(self) -> bool:
        return self.moves[self.at] == DRAW


def decisive_holding(
    states: Sequence[State], moves: Sequence[Move], seat: int, gifts: Hand, budget: Budget
) -> Holding | None:
    """The fewest cards without which the turn after `moves` could not have gone out or knocked.

    The round is played again with them kept in hand: the same cards are drawn, and every other
    card is laid in the same turn. One must be among `gifts`, or nobody could see why they matter.
    """
    plays = _plays_of(seat, states, moves)
    parts = [(cards, at) for at in reversed(plays) for cards in _parts_of(plays[at])]
    choices = [(cards, at) for cards, at in parts if set(cards) & set(gifts)]
    for cards, at in sorted(choices, key=lambda choice: len(choice[0])):
        again = _played_again(states[at:], moves[at:], cards, budget)
        if again is None:
            continue
        later, last = again
        if _differs_only_by(cards, states[len(moves)].table, last.table) and later[0].table:
            left = min(_left_in_turn(last, budget))
            if left > ending_limit(last):
                smaller = Play.between(states[at].table, states[at].hands[seat], later[0].table)
                return Holding(at, cards, plays[at], smaller, (*moves[:at], *later), left)
    return None


def largest_holding(
    states: Sequence[State], moves: Sequence[Move], seat: int, gifts: Hand, budget: Budget
) -> Holding | None:
    """The most of `gifts` that one turn could have kept, by laying as little as the expert does."""
    found = []
    for at, made in reversed(_plays_of(seat, states, moves).items()):
        given, state = Counter(made.laid) & Counter(gifts), states[at]
        if not given:
            continue
        draws = []
        while has_free_draw(view := view_for(state, seat)):
            state = apply(state, DRAW)
            draws.append(DRAW)
        move = hold_back(view, budget)
        smaller = Play.between(view.table, view.hand, move.table) if move.table else None
        laid = smaller.laid if smaller else ()
        if len(laid) < len(made.laid) and (kept := given - Counter(laid)):
            again = (*moves[:at], *draws, move)
            found.append(Holding(at, sort_hand(kept.elements()), made, smaller, again))
    return max(found, key=lambda holding: len(holding.cards), default=None)


def _plays_of(seat: int, states: Sequence[State], moves: Sequence[Move]) -> dict[int, Play]:
    """All but one in a last turn, after which whatever is held only counts against the player."""
    return {
        at: Play.between(states[at].table, states[at].hands[seat], move.table)
        for at, move in enumerate(moves)
        if move.table and states[at].turn == seat and not states[at].last_turns
    }


def ending_limit(state: State) -> int:
    """The most that the seat in turn may keep in hand and still end the round."""
    return 0 if state.last_turns else state.rules.knock_limit


def _left_in_turn(state: State, budget: Budget) -> Iterator[int]:
    """What the best play leaves, at each point of the turn at which one may be made."""
    if state.drawn or state.last_turns:
        yield least_left(state.table, state.hands[state.turn], state.rules, budget)
    if state.stock and state.drawn < state.rules.draws - 1:
        yield from _left_in_turn(apply(state, DRAW), budget)


def _parts_of(play: Play) -> list[Hand]:
    """Cards to leave out of a play. Some must be laid, or the turn would have taken other draws."""
    parts = [part for size in range(1, FEW + 1) for part in combinations(play.laid, size)]
    for meld in play.new_melds:
        own = Counter(card.physical for card in meld) & Counter(play.laid)
        parts += [sort_hand(own.elements()), sort_hand((Counter(play.laid) - own).elements())]
    return [part for part in dict.fromkeys(parts) if 0 < len(part) < len(play.laid)]


def _played_again(
    states: Sequence[State], moves: Sequence[Move], held: Hand, budget: Budget
) -> tuple[list[Move], State] | None:
    """`moves` with `held` left out of the first, and where they lead. None if one is impossible."""
    state = states[0]
    again: list[Move] = []
    for real, move in zip(states, moves, strict=False):
        if move.table:
            laid = cards_played(real.table, move.table) - Counter(() if again else held)
            table = best_play(state.table, tuple(laid.elements()), state.rules, budget)
            if table is None or cards_played(state.table, table) != laid:
                return None
            move = Move(Action.PLAY, table)
        try:
            state = apply(state, move)
        except IllegalMove:
            return None
        again.append(move)
    return again, state


def _differs_only_by(held: Hand, real: Table, other: Table) -> bool:
    """The solver may have tied a joker to another card, which would be a second change."""
    return _tied_jokers(other) <= _tied_jokers(real) | {card.as_joker() for card in held}


def _tied_jokers(table: Table) -> set[Card]:
    cards = cards_on(table)
    return {card for card in cards if card.joker and card.face not in cards}
