"""Whatever the review says of a lost round must be true."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from games.bots.arena import play_match
from games.bots.eager import cards_played
from games.bots.solver import least_left
from games.coach.analysis import defeat as analysis
from games.coach.analysis.defeat import review_round
from games.coach.analysis.review import Kind
from games.engine.cards import cards_on
from games.engine.moves import DRAW, apply
from games.engine.notation import format_cards, parse_hand
from games.engine.record import PlayedRound, positions
from games.engine.rules import Rules
from tests.support.tables import stacked

from .rounds import GIFT_DEAL, GIFT_MOVES, SPARE_DEAL, STRICT, played


def review(deal, *moves, rules=STRICT, seat=0):
    return review_round(played(deal, *moves), rules, seat)


def test_the_card_that_let_the_winner_out_is_named():
    defeat = review(GIFT_DEAL, *GIFT_MOVES).defeat
    holding, finish = defeat.holding, defeat.finish
    assert (format_cards(holding.cards), format_cards(holding.smaller.laid)) == ("5H", "6H 7H 8H")
    assert (defeat.holding_turn, holding.winner_left) == (1, 20)
    assert (format_cards(finish.built_on), format_cards(finish.lucky)) == ("5H 6H 7H 8H", "8S")


def test_the_winner_has_no_defeat():
    assert review(GIFT_DEAL, *GIFT_MOVES, seat=1).defeat is None


def test_nothing_is_blamed_if_a_second_draw_would_have_done_as_well():
    holding = review(SPARE_DEAL, *GIFT_MOVES).defeat.holding
    assert (holding.winner_left, holding.draws_again, len(holding.cards)) == (None, True, 1)


def test_nothing_is_blamed_if_the_winner_could_still_have_knocked():
    defeat = review(GIFT_DEAL, *GIFT_MOVES, rules=replace(STRICT, knock_limit=20)).defeat
    assert defeat.holding.winner_left is None


def test_a_play_that_was_not_forced_could_have_been_held_whole():
    defeat = review(SPARE_DEAL, *GIFT_MOVES, rules=replace(STRICT, must_play=False)).defeat
    assert (defeat.holding.smaller, format_cards(defeat.holding.cards)) == (None, "5H 6H 7H 8H")


def test_whoever_laid_no_more_than_they_had_to_is_shown_nothing_to_hold():
    deal = stacked("5H 6H 7H 2S QC", "4H 8H KC KD KH", stock="JD 9C KS")
    moves = ("draw", "draw", "play 5H 6H 7H", "draw", "play 4H 5H 6H 7H 8H / KC KD KH KS")
    defeat = review(deal, *moves).defeat
    assert (defeat.holding, format_cards(defeat.finish.built_on)) == (None, "5H 6H 7H")


def test_a_card_that_the_rules_would_have_forced_out_later_is_not_blamed():
    deal = stacked("5H 6H 7H 8H QC", "8C AC AD 2S 3D", stock="JD 2C 4S 3H 9D 6C KH 8S KS")
    moves = ("draw", "play 5H 6H 7H 8H", *["draw"] * 7, "knock 5H 6H 7H / 8C 8H 8S")
    lax = Rules(hand_size=5, knock_limit=20, must_play=False)
    assert review(deal, *moves, rules=lax).defeat.holding.winner_left
    assert not review(deal, *moves, rules=replace(lax, must_play=True)).defeat.holding.winner_left


def test_a_search_that_is_too_long_costs_only_the_cards_to_hold(monkeypatch):
    def too_long(*args):
        raise analysis.OutOfBudget

    monkeypatch.setattr(analysis, "decisive_holding", too_long)
    monkeypatch.setattr(analysis, "largest_holding", too_long)
    defeat = review(GIFT_DEAL, *GIFT_MOVES).defeat
    assert (defeat.holding, bool(defeat.finish.built_on)) == (None, True)


def test_an_undercut_knock_is_shown_the_lower_one_that_would_have_won():
    deal = stacked("4S 5S 6S 3S AD", "AC AH AS 2C 2D", stock="4H")
    found = review(deal, "draw", "knock 4S 5S 6S", rules=replace(STRICT, knock_limit=10))
    assert (found.defeat.was_undercut, found.defeat.winner, found.defeat.finish) == (True, 1, None)
    assert (found.missed_win.kind, found.missed_win.points) == (Kind.LOWER_KNOCK, 7 - 5)


def test_cards_kept_in_the_last_turn_are_pointed_out():
    deal = replace(stacked("2C 3C 4C 9H KD", "5D 6S 7H 2H 8S"), stock=parse_hand("4H"))
    found = review(deal, "draw", "pass", "pass", "pass")
    assert (found.missed_win.kind, found.missed_win.turn) == (Kind.LAST, 2)
    assert format_cards(found.missed_win.play.laid) == "2C 3C 4C"


def test_nobody_is_told_to_hold_back_in_their_last_turn():
    deal = replace(stacked("4H 8C KC KD KH", "5H 6H 7H 8H QC"), stock=parse_hand("8S"))
    defeat = review(deal, "draw", "pass", GIFT_MOVES[1], GIFT_MOVES[3], seat=1).defeat
    assert (defeat.holding, format_cards(defeat.finish.built_on)) == (None, "5H 6H 7H 8H")


def test_a_loser_who_never_had_a_turn_is_told_how_it_ended():
    deal = stacked("5H 6H 7H 8H 9H", "2C 5D 9S JD 7C", stock="10H")
    found = review(deal, "draw", "play 5H 6H 7H 8H 9H 10H", seat=1)
    assert (found.chances, found.defeat.finish.built_on, found.defeat.holding) == ([], (), None)


def laid_and_drawn(states):
    return [
        (before.turn, len(after.stock), cards_played(before.table, after.table))
        for before, after in pairwise(states)
    ]


def check_holding(holding, seat, real, rules):
    """The engine accepts the other turn, and it ends with those cards still in hand."""
    states = positions(PlayedRound(real.deal, holding.moves), rules)
    after = next(state for state in states[holding.at :] if state.turn != seat)
    assert holding.moves[: holding.at] == real.moves[: holding.at]
    assert Counter(holding.cards) <= Counter(after.hands[seat]) & Counter(holding.made.laid)
    laid = cards_played(states[holding.at].table, after.table)
    assert laid == Counter(holding.smaller.laid if holding.smaller else ())
    assert laid.total() < len(holding.made.laid)


def check_decisive(holding, seat, real, rules):
    """The engine accepts the other round, it differs by those cards alone, and it cannot end."""
    states = positions(real, rules)
    other = positions(PlayedRound(real.deal, holding.moves), rules)
    expected = laid_and_drawn(states[: len(other)])
    mover, stock, laid = expected[holding.at]
    expected[holding.at] = (seat, stock, laid - Counter(holding.cards))
    assert (mover, laid_and_drawn(other)) == (seat, expected)
    assert set(real.moves[len(holding.moves) : -1]) <= {DRAW}

    state, left = other[-1], []
    winner = state.turn
    assert (winner, state.drawn) == (states[-1].turn, 0)
    while state.turn == winner:
        if state.drawn or state.last_turns:
            left.append(least_left(state.table, state.hands[winner], rules))
        if not state.stock or state.drawn == rules.draws - 1:
            break
        state = apply(state, DRAW)
    assert min(left) == holding.winner_left > (0 if state.last_turns else rules.knock_limit)


def check_finish(finish, seat, real, rules):
    states = positions(real, rules)[: finish.at + 1]
    own = sum((laid for mover, _, laid in laid_and_drawn(states) if mover == seat), Counter())
    assert Counter(finish.built_on) <= own
    assert Counter(finish.built_on) <= Counter(
        card.physical for card in cards_on(finish.play.new_melds)
    )
    for card in finish.lucky:
        state = states[-1]
        undrawn = tuple((Counter(state.hands[state.turn]) - Counter([card])).elements())
        assert least_left(state.table, undrawn, rules) > rules.knock_limit


@pytest.mark.parametrize(
    ("bots", "rules", "numbers"),
    [
        (["greedy", "expert"], Rules(rounds=1), range(12)),
        (["beginner", "expert"], Rules(rounds=1), range(2, 6)),
        (["greedy", "casual", "expert"], Rules(rounds=1), range(5, 9)),
        (["greedy", "expert"], Rules(rounds=1, jokers="free", draws=4, knock_limit=15), range(6)),
    ],
)
def test_every_claim_about_a_played_round_holds(bots, rules, numbers):
    checked = set()
    for number in numbers:
        record = play_match(bots, rules, 1, number).record
        (real,), seat = record.rounds, record.players.index(bots[0])
        chances, defeat = review_round(real, rules, seat)
        if defeat and defeat.finish:
            check_finish(defeat.finish, seat, real, rules)
        if defeat and defeat.holding:
            check_holding(defeat.holding, seat, real, rules)
            assert set(defeat.holding.cards) & set(defeat.finish.built_on)
            assert all(one.points for one in chances if one.turn == defeat.holding_turn)
            if defeat.holding.winner_left:
                check_decisive(defeat.holding, seat, real, rules)
            else:
                assert Counter(defeat.holding.cards) <= Counter(defeat.finish.built_on)
            checked.add(bool(defeat.holding.winner_left))
    assert checked == {True, False}
