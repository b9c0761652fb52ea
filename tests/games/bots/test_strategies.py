import pickle
from dataclasses import replace

import pytest

from games.bots.arena import play_match
from games.bots.strategies import LEVELS, choose_move
from games.engine.cards import hand_value
from games.engine.moves import apply
from games.engine.notation import format_cards, format_move
from games.engine.record import replay
from games.engine.rules import Rules
from games.engine.view import view_for
from tests.games.engine.positions import position

MANY = "2C 5C 9C JC 2D 6D 10D QD"
# Deadwood that fits none of the tables below.
HEAVY = "KC QD JS 10C"


def move_of(level, state, totals=()):
    return choose_move(level, view_for(state, state.turn, totals), seed=1)


def left_by(level, state, totals=()):
    """The hand after the bot's move, in its first order."""
    return format_cards(apply(state, move_of(level, state, totals)).hands[0])


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=25),
        Rules(target=25, must_play=False, hand_size=15),
        Rules(target=25, jokers="free", draws=2, knock_limit=0),
        Rules(target=25, draws=5, knock_limit=25, knock_tie="knocker", hand_size=5),
    ],
)
@pytest.mark.parametrize(
    "bots", [("expert", "expert"), ("casual", "beginner"), (*LEVELS, "expert")]
)
def test_whole_matches_are_legal_under_any_house_rules(bots, rules):
    for number in range(3):
        assert replay(play_match(bots, rules, 1, number).record).winners


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_out_of_budget_still_makes_a_legal_move(level):
    state = position("8H KC QD", "5H 6H 7H", drawn=2)
    move = choose_move(level, view_for(state, 0), seed=1, steps=0)
    assert format_move(move) == "play 5H 6H 7H 8H"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_draws_first_and_knocks_when_it_may(level):
    state = position("8H 2C", "5H 6H 7H", others=(MANY,))
    assert format_move(move_of(level, replace(state, drawn=0))) == "draw"
    assert format_move(move_of(level, state)) == "knock 5H 6H 7H 8H"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_what_it_can_in_its_last_turn(level):
    state = replace(position(f"8H {HEAVY}", "5H 6H 7H", stock="", drawn=0), last_turns=2)
    assert left_by(level, state) == HEAVY
    assert format_move(move_of(level, replace(state, table=()))) == "pass"


def test_a_move_survives_the_trip_to_a_worker():
    view = view_for(position("8H 2C", "5H 6H 7H"), 0)
    move = choose_move("greedy", pickle.loads(pickle.dumps(view)), 1)
    assert pickle.loads(pickle.dumps(move)) == choose_move("greedy", view, 1)


def test_the_beginner_never_rearranges_but_casual_borrows_from_a_meld():
    state = position(f"7C 7S {HEAVY}", "4H 5H 6H 7H")
    assert format_move(move_of("beginner", state)) == "draw"
    assert left_by("casual", state) == HEAVY


def test_only_greedy_borrows_from_two_melds_at_once():
    state = position(f"7S {HEAVY}", "4H 5H 6H 7H / 4C 5C 6C 7C")
    assert format_move(move_of("casual", state)) == "draw"
    assert left_by("greedy", state) == HEAVY


def test_the_expert_holds_back_a_play_that_does_not_end_the_round():
    state = position(f"8H {HEAVY}", "5H 6H 7H", others=(MANY,))
    assert format_move(move_of("expert", state)) == "draw"


def test_forced_to_play_the_expert_shows_a_card_that_is_on_the_table_already():
    table = "5H 6H 7H / 4C 4D 4H"
    state = position(f"8H 4S 4H {HEAVY}", table, others=(MANY, "AC 3C 3D 9D 9S"), drawn=2)
    assert left_by("expert", state) == f"8H 4S {HEAVY}"


def test_forced_to_play_the_expert_frees_no_joker():
    table = "5H 6H JK=7H / 7C 7D 7S / 3C 3D 3H"
    state = position(f"7H 3S {HEAVY}", table, others=(MANY,), drawn=2)
    assert left_by("expert", state) == f"7H {HEAVY}"


def test_the_expert_unloads_when_a_loss_would_give_a_rival_the_match():
    hand = "JH QH KH AH 10S JS QS KS 9C 9D 9H 10C 8D"
    state = position(hand, others=("7C",), drawn=2)
    assert left_by("expert", state, totals=(0, 80)) == "10C 8D"
    calm = position(hand, others=(MANY,), drawn=2)
    assert hand_value(apply(calm, move_of("expert", calm, (0, 80))).hands[0]) > 80


def test_the_expert_does_not_knock_into_a_likely_undercut():
    state = position("KC QD", others=("3S",), knock_limit=20)
    assert format_move(move_of("greedy", state)) == "knock"
    assert format_move(move_of("expert", state)) == "draw"
    safe = position("KC QD", others=(MANY,), knock_limit=20)
    assert format_move(move_of("expert", safe)) == "knock"
