"""The moves of a turn, and `apply`, which judges one."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from . import errors
from .cards import Card, Hand, Table, cards_on, hand_value
from .melds import check_meld
from .plain import first_plain_play
from .rules import Rules
from .state import End, State


class Action(StrEnum):
    DRAW = "draw"
    PASS = "pass"
    PLAY = "play"
    KNOCK = "knock"


@dataclass(frozen=True, slots=True)
class Move:
    action: Action
    # The whole new table. A knock has one only if it comes with a play.
    table: Table | None = None


DRAW = Move(Action.DRAW)
PASS = Move(Action.PASS)
KNOCK = Move(Action.KNOCK)


def apply(state: State, move: Move) -> State:
    """The position after the seat in turn makes `move`. Raises `IllegalMove`."""
    if state.end:
        raise errors.RoundOver
    if move.action is Action.DRAW:
        return _draw(state)
    if move.action is Action.PASS:
        if state.stock:
            raise errors.MustDraw(
                errors.gettext_noop("You cannot pass while the stock still has cards.")
            )
        return _end_turn(state)
    if not state.drawn and not state.last_turns:
        raise errors.MustDraw
    if move.action is Action.KNOCK:
        return _knock(state, move.table)
    state = _play(state, move.table or ())
    return state if state.end else _end_turn(state)


def forced_cards(state: State) -> Hand:
    """Cards that fit and so bar the last draw. Empty when nothing has to be played."""
    if state.rules.must_play and state.stock and state.drawn == state.rules.draws - 1:
        play = first_plain_play(state.table, state.hands[state.turn])
        return play.cards if play else ()
    return ()


def check_play(before: Table, hand: Hand, after: Table, rules: Rules) -> Hand:
    """Judge a new arrangement of the table, and return what it leaves in the hand."""
    was, now = _physical(before), _physical(after)
    if missing := was - now:
        raise errors.CardLeftTable(cards=missing.elements())
    played = now - was
    if not_held := played - Counter(hand):
        raise errors.CardNotHeld(cards=not_held.elements())
    if not played:
        raise errors.NothingPlayed
    for meld in after:
        if meld not in before:
            check_meld(meld)
    if rules.jokers == "declared":
        _check_jokers(cards_on(before), cards_on(after))
    left = list(hand)
    for card in played.elements():
        left.remove(card)
    return tuple(left)


def _physical(table: Table) -> Counter[Card]:
    return Counter([card.physical for meld in table for card in meld])


def _check_jokers(before: list[Card], after: list[Card]) -> None:
    bound = Counter(card for card in before if card.joker and card.face not in after)
    if changed := bound - Counter(card for card in after if card.joker):
        raise errors.JokerNotReplaced(cards=[joker.face for joker in changed])


def _draw(state: State) -> State:
    if not state.stock:
        raise errors.StockEmpty
    if fitting := forced_cards(state):
        raise errors.MustPlay(cards=fitting)
    hands = _with_hand(state, (*state.hands[state.turn], state.stock[0]))
    state = replace(state, hands=hands, stock=state.stock[1:], drawn=state.drawn + 1)
    return _end_turn(state) if state.drawn == state.rules.draws else state


def _play(state: State, table: Table) -> State:
    left = check_play(state.table, state.hands[state.turn], table, state.rules)
    end = None if left else End.OUT
    return replace(state, hands=_with_hand(state, left), table=table, end=end)


def _knock(state: State, table: Table | None) -> State:
    if state.last_turns:
        raise errors.KnockTooLate
    if table is not None:
        state = _play(state, table)
    if state.end:
        return state
    hand, limit = state.hands[state.turn], state.rules.knock_limit
    if hand_value(hand) > limit:
        raise errors.KnockTooHigh(cards=hand, value=hand_value(hand), limit=limit)
    return replace(state, end=End.KNOCK)


def _end_turn(state: State) -> State:
    players = len(state.hands)
    if state.last_turns == 1:
        return replace(state, last_turns=0, end=End.STOCK)
    just_ran_out = not state.stock and not state.last_turns
    last_turns = players if just_ran_out else max(state.last_turns - 1, 0)
    return replace(state, turn=(state.turn + 1) % players, drawn=0, last_turns=last_turns)


def _with_hand(state: State, hand: Hand) -> tuple[Hand, ...]:
    return (*state.hands[: state.turn], hand, *state.hands[state.turn + 1 :])
