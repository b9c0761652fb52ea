import pytest

from games.engine.errors import ImpossibleRound
from games.engine.rules import Rules
from games.engine.scoring import Outcome, check_outcome, score_match, score_round
from games.engine.state import End


@pytest.mark.parametrize(
    ("left", "end", "by", "points"),
    [
        ((36, 2), End.KNOCK, 1, (0, 34)),
        ((4, 6, 12, 17), End.KNOCK, 0, (23, 0, 0, 0)),
        ((0, 7, 30), End.OUT, 0, (62, 0, 0)),
        ((5, 3, 20), End.KNOCK, 0, (0, 29, 0)),
        ((4, 4, 9), End.KNOCK, 0, (0, 15, 0)),
        ((8, 8, 20), End.STOCK, None, (12, 12, 0)),
    ],
)
def test_the_lowest_hand_scores_the_differences(left, end, by, points):
    assert score_round(Outcome(left, end, by), Rules()).points == points


def test_a_house_rule_gives_a_tie_to_the_knocker():
    result = score_round(Outcome((4, 4, 9), End.KNOCK, 0), Rules(knock_tie="knocker"))
    assert (result.points, result.undercut) == ((5, 0, 0), False)


def test_many_small_wins_can_overtake_the_player_who_reached_the_target():
    small = [Outcome((1, 11), End.KNOCK, 0)] * 8
    result = score_match([*small, Outcome((151, 1), End.KNOCK, 1)], 2, Rules())
    assert (result.running, result.totals, result.places) == ((80, 150), (280, 275), (1, 2))


@pytest.mark.parametrize(
    ("how", "totals", "places"),
    [
        ({}, (34, 0), ()),
        ({"finished_early": True}, (59, 0), (1, 2)),
        ({"stopped": True}, (34, 0), ()),
    ],
)
def test_closing_bonuses_depend_on_how_the_match_ends(how, totals, places):
    result = score_match([Outcome((2, 36), End.KNOCK, 0)], 2, Rules(), **how)
    assert (result.totals, result.places) == (totals, places)


FIRST_KNOCKS = Outcome((4, 6, 12, 17), End.KNOCK, 0)
BIG, SMALL = Outcome((0, 130), End.OUT, 0), Outcome((9, 2), End.KNOCK, 1)


@pytest.mark.parametrize(
    ("rules", "outcomes", "totals", "places"),
    [
        (Rules(rounds=1), [FIRST_KNOCKS], (48, 0, 0, 0), (1, 2, 2, 2)),
        (Rules(rounds=1, place_ties="cards_left"), [FIRST_KNOCKS], (48, 0, 0, 0), (1, 2, 3, 4)),
        (Rules(rounds=2), [BIG], (155, 0), ()),
        (Rules(rounds=2), [BIG, SMALL], (180, 32), (1, 2)),
        (Rules(rounds=2), [BIG, SMALL, BIG], (180, 32), (1, 2)),
    ],
)
def test_a_fixed_number_of_rounds_ignores_the_target(rules, outcomes, totals, places):
    result = score_match(outcomes, len(totals), rules)
    assert (result.totals, result.places, result.reached_target) == (totals, places, False)


def test_cards_left_add_up_over_the_rounds_that_count_and_may_still_be_level():
    hands = [(1, 9, 5, 8), (1, 5, 9, 7), (1, 2, 90, 90)]
    outcomes = [Outcome(left, End.KNOCK, 0) for left in hands]
    assert score_match(outcomes, 4, Rules(rounds=2, place_ties="cards_left")).places == (1, 2, 2, 4)


@pytest.mark.parametrize(
    ("outcome", "seat"),
    [
        (Outcome((6, 9), End.KNOCK, 0), 0),
        (Outcome((0, 0), End.OUT, 0), 1),
        (Outcome((3, 9), End.OUT, 0), 0),
        (Outcome((3, 366), End.STOCK), 1),
        (Outcome((3, -1), End.STOCK), 1),
        (Outcome((3, 9), End.KNOCK, 2), None),
        (Outcome((3, 9), End.STOCK, 0), None),
    ],
)
def test_an_impossible_paper_round_points_at_the_entry(outcome, seat):
    with pytest.raises(ImpossibleRound) as refusal:
        check_outcome(outcome, Rules())
    assert refusal.value.seat == seat
