from dataclasses import replace

import pytest

from games.bots.arena import play_match
from games.coach.analysis.review import Kind, find_chances
from games.engine.moves import apply
from games.engine.notation import format_cards, parse_hand
from games.engine.rules import Rules
from games.engine.state import End
from tests.support.tables import stacked

from .rounds import DEAL, MOVES, RULES, played

JUNK = "2C 5D 9S JD 7C"


def chances(deal, *moves, rules=RULES, seat=0):
    return find_chances(played(deal, *moves), rules, seat)


def test_a_missed_way_out_is_found_at_the_draw_that_allowed_it():
    found = chances(DEAL, *MOVES)
    assert [(one.kind, one.turn, one.at) for one in found] == [
        (Kind.OUT, 1, 1),
        (Kind.OUT, 2, 5),
    ]
    assert format_cards(found[1].play.moved) == "8H"
    assert found[1].points == 4 + 25


def test_a_missed_knock_says_what_it_would_have_scored():
    (chance,) = chances(stacked("KC KD KH AS AD", JUNK, stock="2H"), "draw", "play KC KD KH")
    assert (chance.kind, chance.value_left, chance.points) == (Kind.KNOCK, 4, 33 - 4)


def test_a_knock_that_would_have_been_undercut_is_told_apart():
    deal = stacked("KC KD KH 3S 3D", "AC AD AH AS 2C", stock="4H")
    (chance,) = chances(deal, "draw", "play KC KD KH", rules=replace(RULES, knock_limit=10))
    assert chance.result.undercut
    assert chance.points == 0


def test_a_knock_is_listed_only_if_going_out_was_possible():
    deal = stacked("AC 2C 3C 4C AD", JUNK.replace("2C", "2S"), stock="5C")
    assert chances(deal, "draw", "knock 2C 3C 4C 5C") == []
    deal = stacked("AC 2C 3C 4C 6C", JUNK.replace("2C", "2S"), stock="5C")
    assert [one.kind for one in chances(deal, "draw", "knock 2C 3C 4C 5C 6C")] == [Kind.OUT]


@pytest.mark.parametrize(
    "moves", [("draw", "draw", "draw"), ("draw", "play 10H JH QH")], ids=["all", "some"]
)
def test_holding_back_cards_that_plainly_fit_is_not_listed(moves):
    deal = stacked("10H JH QH KH AH KC KD 9C", JUNK + " 3D 4S 6H", stock="9H 3C 4D")
    found = chances(deal, *moves, rules=replace(RULES, hand_size=8))
    assert found == []


def test_a_much_larger_play_by_rearranging_is_listed_once():
    deal = stacked("10H JH QH KH 2D", "KC KD 9C 7D 5S", stock="4C 2S 3H 6C 8D 4H 6S 3D 8H 2C")
    missed = ("draw", "draw", "draw")
    found = chances(deal, "draw", "play 10H JH QH KH", *missed, *missed, *missed, seat=1)
    assert [(one.seat, one.kind, one.turn) for one in found] == [(1, Kind.LARGER, 1)]
    assert format_cards(found[0].play.laid) == "KC KD"


def test_in_the_last_turn_there_is_nothing_to_hold_back_for():
    deal = replace(stacked("KC KD KH 9H 7D", JUNK), stock=parse_hand("4H"))
    (chance,) = chances(deal, "draw", "pass", "pass", "pass")
    assert (chance.kind, chance.turn) == (Kind.LARGER, 2)


def test_a_player_who_always_makes_the_best_play_has_nothing_to_review():
    record = play_match(["greedy", "beginner"], Rules(target=100), seed=1, number=0).record
    greedy, found = (
        [one for entry in record.rounds for one in find_chances(entry, record.rules, seat)]
        for seat in (0, 1)
    )
    assert greedy == []
    assert found
    ends = {Kind.OUT: End.OUT, Kind.KNOCK: End.KNOCK, Kind.LARGER: None}
    for chance in found:
        assert apply(chance.state, chance.move).end == ends[chance.kind]
