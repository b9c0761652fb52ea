import datetime

import pytest

from games.accounts.guests import listed_player
from games.accounts.models import Player
from games.engine.rules import Rules
from games.web.refusals import Refused
from scorepad.pad.corrections import correct_details, enter_result
from scorepad.pad.seating import reseat
from scorepad.pad.sheet import Sheet

from .helpers import count_in_a_league, names, new_pad, places, seat_ids, swap_player, totals

pytestmark = pytest.mark.django_db


def rename(match, *typed):
    reseat(match.created_by, match, list(zip(match.seats.all(), typed, strict=True)))


@pytest.mark.parametrize("name", ["Nord", "NORTH"])
def test_renaming_changes_this_match_alone(name):
    match = new_pad("0,1,2")
    other = new_pad(keeper=match.created_by)
    rename(match, name, "East", "South")
    assert (names(match), totals(match)) == ([name, "East", "South"], [28, 0, 0])
    assert names(other) == ["North", "East", "South"]


def test_reordering_moves_the_scores_and_the_first_deal_with_each_seat():
    match = new_pad("5!,3,20")
    north, east, south = match.seats.all()
    reseat(match.created_by, match, [(seat, seat.player) for seat in (east, south, north)])
    assert (names(match), totals(match)) == (["East", "South", "North"], [29, 0, 0])
    assert (match.first_dealer, match.rounds.get().by) == (2, north)


def test_two_names_that_were_mixed_up_change_places_and_leave_the_scores():
    match = new_pad("0,1,2")
    rename(match, "East", "North", "South")
    assert (names(match), totals(match)) == (["East", "North", "South"], [28, 0, 0])
    assert Player.objects.count() == 3


def test_the_right_person_takes_the_seat_with_its_scores():
    match = new_pad("0,1,2")
    right = listed_player(match.created_by, "West")
    swap_player(match.created_by, match, match.seats.first(), right)
    assert right.seats.get().total == 28


def test_nobody_sits_twice():
    match = new_pad()
    with pytest.raises(Refused, match="East is in this match twice"):
        rename(match, "east", "East", "South")


def test_a_league_match_takes_only_its_players_and_keeps_its_rules():
    match = new_pad()
    league_player = count_in_a_league(match)
    with pytest.raises(Refused, match="only that league’s players"):
        rename(match, "Stranger", "East", "South")
    with pytest.raises(Refused, match="keeps the rules"):
        correct_details(match.created_by, match, rules=Rules(target=25))
    swap_player(match.created_by, match, match.seats.first(), league_player)
    assert names(match) == ["Member", "East", "South"]
    assert not Player.objects.filter(name="Stranger").exists()


def test_the_date_and_the_dealer_can_be_corrected():
    match = new_pad("0,1,2")
    assert Sheet(match, match.created_by).dealer.name == "East"
    correct_details(match.created_by, match, played_on=datetime.date(2024, 2, 29), first_dealer=2)
    assert match.played_on == datetime.date(2024, 2, 29)
    assert Sheet(match, match.created_by).dealer.name == "North"


def test_new_rules_score_the_rounds_again_unless_one_would_break_them():
    match = new_pad("4!,20,30")
    with pytest.raises(Refused, match=r"Round 1 would break these rules\. A knock needs 3"):
        correct_details(match.created_by, match, rules=Rules(knock_limit=3))
    correct_details(match.created_by, match, rules=Rules(target=25))
    assert totals(match) == [167, 0, 0]


def test_a_result_alone_keeps_negative_and_fractional_totals():
    match = new_pad()
    enter_result(match.created_by, match, dict(zip(seat_ids(match), [-15, 12.5, 0], strict=True)))
    assert (match.status, totals(match), places(match)) == ("finished", [-15, 12.5, 0], [3, 1, 2])


def test_a_result_cannot_overrule_a_match_in_play():
    match = new_pad("0,1,2")
    given = dict.fromkeys(seat_ids(match), 1)
    for result in ({"totals": given}, {"places": given}):
        with pytest.raises(Refused, match="has rounds"):
            enter_result(match.created_by, match, **result)
