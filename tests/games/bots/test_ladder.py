import random
from dataclasses import replace

import pytest

from games.bots.arena import play_match
from games.bots.ladder import LADDER
from games.bots.strategies import choose_move
from games.engine.cards import SUITS
from games.engine.moves import DRAW, apply
from games.engine.record import replay
from games.engine.rules import Rules
from games.engine.view import view_for
from tests.games.engine.positions import position

MANY = "2C 5C 9C JC 2D 6D 10D QD"
HEAVY = "KC QD"


@pytest.mark.parametrize(
    "rules",
    [
        Rules(rounds=1),
        Rules(rounds=1, must_play=False, hand_size=15),
        Rules(rounds=1, jokers="free", draws=2, knock_limit=0),
        Rules(rounds=1, draws=5, knock_limit=25, knock_tie="knocker", hand_size=5),
    ],
)
def test_every_level_plays_legally_under_any_house_rules(rules):
    for bots in (list(LADDER)[::2], list(LADDER)[1::2]):
        assert replay(play_match(bots, rules, 1, 0).record).winners


@pytest.mark.parametrize(("level", "name"), [("level1", "beginner"), ("level10", "expert")])
def test_the_ladder_runs_from_the_beginner_to_the_expert(level, name):
    for number in range(4):
        ours, theirs = (play_match([bot] * 2, Rules(rounds=1), 1, number) for bot in (level, name))
        assert ours.record.rounds == theirs.record.rounds


def with_the_unseen_shuffled(state, shuffler):
    hidden = [hand for seat, hand in enumerate(state.hands) if seat != state.turn]
    cards = [card for pile in (*hidden, state.stock) for card in pile]
    shuffler.shuffle(cards)
    hands = tuple(
        hand if seat == state.turn else tuple(cards.pop() for _ in hand)
        for seat, hand in enumerate(state.hands)
    )
    return replace(state, hands=hands, stock=tuple(cards))


@pytest.mark.parametrize("level", LADDER)
def test_no_move_depends_on_a_hidden_card(level):
    # With this limit, knocks are weighed against the other hands.
    rules, shuffler = Rules(rounds=1, knock_limit=15), random.Random(1)
    (played,) = play_match([level] * 3, rules, 1, 0).record.rounds
    state = played.deal.start(rules)
    for seed, move in enumerate(played.moves):
        other = with_the_unseen_shuffled(state, shuffler)
        assert other != state
        views = [view_for(each, state.turn) for each in (state, other)]
        assert views[0] == views[1]
        assert choose_move(level, views[0], seed) == choose_move(level, views[1], seed)
        state = apply(state, move)


def test_only_the_top_level_thinks_as_long_as_the_expert():
    view = view_for(position("7C 7S 2D", "4H 5H 6H 7H", others=(MANY,)), 0)

    def steps_to_knock(level):
        return next(n for n in range(1000) if choose_move(level, view, 1, n) != DRAW)

    assert steps_to_knock("level9") == 2 * steps_to_knock("level10") > 0


def plays_seen(level, melds_borrowed_from):
    """In how many of 72 positions it makes a group with the top cards of so many runs."""
    seen = 0
    for top in range(5, 11):
        for own, first, second in ((a, b, c) for a in SUITS for b in SUITS for c in SUITS):
            if len({own, first, second}) < 3 or first > second:
                continue
            lent = (first, second)[:melds_borrowed_from]
            table = " / ".join(" ".join(f"{top - n}{suit}" for n in range(4)) for suit in lent)
            hand = " ".join(f"{top}{suit}" for suit in (own, first, second) if suit not in lent)
            view = view_for(position(f"{hand} {HEAVY}", table, others=(MANY, MANY)), 0)
            seen += choose_move(level, view, seed=1) != DRAW
    return seen


def test_the_more_cards_a_play_moves_the_likelier_it_is_missed():
    assert 72 == plays_seen("level4", 0) > plays_seen("level4", 1) > plays_seen("level4", 2) > 0


def test_each_lower_level_sees_more_than_the_one_below():
    seen = [plays_seen(f"level{number}", 1) for number in range(1, 6)]
    assert seen == sorted(set(seen))


def test_the_upper_levels_hold_back_by_degrees():
    state = position(f"8H {HEAVY}", "5H 6H 7H", others=(MANY,), drawn=2, must_play=False)
    view = view_for(state, 0)
    held = [
        sum(choose_move(f"level{number}", view, seed) == DRAW for seed in range(60))
        for number in range(5, 11)
    ]
    assert (held[0], held[-1]) == (0, 60)
    assert held == sorted(set(held))
