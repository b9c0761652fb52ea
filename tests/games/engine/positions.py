"""Positions written as text, so that a rules test reads like its rule."""

from games.engine.moves import apply
from games.engine.notation import parse_hand, parse_move, parse_table
from games.engine.rules import Rules
from games.engine.state import State


def position(hand, table="", stock="2S 9D KH 4C", others=("KS QD",), drawn=1, **rules):
    hands = tuple(map(parse_hand, (hand, *others)))
    return State(Rules(**rules), hands, parse_hand(stock), 0, parse_table(table), drawn)


def after(state, *moves):
    for move in moves:
        state = apply(state, parse_move(move))
    return state
