from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from games.engine.state import End
from games.models import Match, RoundScore
from games.results import settle
from games.web.refusals import Refused
from scorepad.pad.entries import Entry
from scorepad.pad.hands import Hand
from scorepad.pad.rounds import Conflict, add_round, change_round, entry_of, put_round

from .helpers import add, entry, new_pad, paper_cases, places, round_id, totals

pytestmark = pytest.mark.django_db


def edit(match, number, text, **options):
    new = text and entry(match, text)
    return change_round(match.created_by, match, round_id(match, number), new, **options)


def sheet(match):
    return [(each.number, entry_of(each).stamp.split(":")[0]) for each in match.rounds.all()]


@pytest.mark.parametrize(
    ("hands", "points"),
    [
        ("36, 2!", [0, 34]),
        ("4!, 6, 12, 17", [23, 0, 0, 0]),
        ("0, 7, 30", [62, 0, 0]),
        ("5!, 3, 20", [0, 29, 0]),
        ("4!, 4, 9", [0, 15, 0]),
        ("8, 8, 20", [12, 12, 0]),
    ],
)
def test_all_three_endings_and_ties_are_scored(hands, points):
    assert totals(new_pad(hands, players=len(points))) == points


def enter_record(record):
    match = new_pad(players=len(record["players"]), **record.get("rules", {}))
    seats = list(match.seats.all())
    for number, each in enumerate(record["rounds"], start=1):
        hands = {seat.pk: Hand(left) for seat, left in zip(seats, each["left"], strict=True)}
        new = Entry(hands, End(each["end"]), seats[each["by"]].pk if "by" in each else None)
        if number < len(record["rounds"]):
            # Settling after each of a thousand rounds would take most of the suite's time.
            new.check(seats, match.rules)
            put_round(match, None, number, new)
        else:
            settle(match)
            add_round(match.created_by, match, new)
    return match


@pytest.mark.slow
def test_every_paper_record_comes_out_as_expected():
    cases = paper_cases()
    assert len(cases) > 100
    for record, expected in cases:
        if "error" in expected:
            with pytest.raises(Refused):
                enter_record(record)
            continue
        match = enter_record(record)
        scores = RoundScore.objects.filter(round__match=match).order_by("round", "seat")
        assert [score.points for score in scores] == [p for row in expected["points"] for p in row]
        assert totals(match) == expected["totals"]
        assert [n for n, place in enumerate(places(match)) if place == 1] == expected["winners"]


def test_correcting_round_2_of_6_changes_later_totals_and_the_winner():
    match = new_pad("1!,41", "1!,31", "41,1!", "41,1!", "1!,41", "81,1!", players=2)
    assert (totals(match), places(match)) == ([185, 335], [2, 1])
    edit(match, 2, "1!,71")
    assert (totals(match), places(match)) == ([325, 130], [1, 2])


def test_rounds_after_a_corrected_end_are_kept_and_count_again_when_it_reopens():
    match = new_pad("1!,11", "21,1!", "31,1!", players=2)
    edit(match, 1, "1!,200")
    assert match.status == Match.Status.FINISHED
    assert [each.counts for each in match.rounds.all()] == [True, False, False]
    edit(match, 1, "1!,11")
    assert (match.status, totals(match)) == (Match.Status.PLAYING, [10, 50])


def test_inserting_and_deleting_renumber_the_rounds():
    match = new_pad("1!,10", "2!,20", "3!,30", players=2)
    add(match, "4!,40", before=round_id(match, 2))
    edit(match, 1, None)
    assert sheet(match) == [(1, "4,40"), (2, "2,20"), (3, "3,30")]
    assert totals(match) == [81, 0]


def test_a_finished_match_takes_a_forgotten_round_but_no_new_one():
    match = new_pad("1!,200", players=2)
    with pytest.raises(Refused, match="is over"):
        add(match, "9,1!")
    add(match, "9,1!", before=round_id(match, 1))
    assert totals(match) == [324, 33]


def test_equal_totals_share_a_place():
    assert places(new_pad("8, 8, 200")) == [1, 1, 3]


def test_typed_cards_are_kept_and_only_whole_ones_are_pictured():
    round = new_pad("0, k 7, kh jk").rounds.get()
    assert list(map(str, entry_of(round).hands.values())) == ["0", "K 7", "KH JK"]
    assert [score.cards for score in round.scores.order_by("seat")] == ["", "", "KH JK"]


def test_a_round_for_another_match_is_refused():
    match, other = new_pad(), new_pad("0,1,2")
    with pytest.raises(Refused, match="other players"):
        add_round(match.created_by, match, entry(other, "0,1,2"))
    with pytest.raises(Refused, match="deleted"):
        change_round(match.created_by, match, round_id(other, 1), None)


def test_a_repeated_command_changes_nothing_even_after_its_round_is_gone():
    match = new_pad()
    first = add(match, "0,1,2", command_id="once", seen=0)
    assert add(match, "0,1,2", command_id="once", seen=0) == first
    edit(match, 1, None)
    assert add(match, "0,1,2", command_id="once", seen=0) == first
    assert sheet(match) == []


def test_a_repeated_command_with_other_values_is_not_lost_in_silence():
    match = new_pad()
    add(match, "0,1,2", command_id="once")
    with pytest.raises(Conflict):
        add(match, "0,1,20", command_id="once")


def test_the_second_entry_of_a_round_meets_the_first_one_it_has_not_seen():
    match = new_pad("0,1,2", "0,3,4", "0,5,6")
    seen = round_id(match, 1)
    edit(match, 1, None)
    with pytest.raises(Conflict) as conflict:
        add(match, "0,3,5", seen=seen)
    assert entry_of(conflict.value.round) == entry(match, "0,3,4")


def test_a_round_inserted_elsewhere_is_a_rival_only_in_its_own_place():
    match = new_pad("0,1,2")
    seen = round_id(match, 1)
    add(match, "0,3,4", before=seen, seen=seen)
    with pytest.raises(Conflict):
        add(match, "0,3,5", before=seen, seen=seen)
    assert add(match, "0,5,6", seen=seen).round_number == 3


@pytest.mark.parametrize("mine", ["0,9,9", None])
def test_a_correction_made_on_an_older_version_conflicts(mine):
    match = new_pad("0,1,2")
    stamp = entry_of(match.rounds.get()).stamp
    edit(match, 1, "0,1,3", stamp=stamp)
    with pytest.raises(Conflict):
        edit(match, 1, mine, stamp=stamp)
    assert sheet(match) == [(1, "0,1,3")]


@pytest.mark.django_db(transaction=True)
def test_of_writers_at_the_same_instant_one_enters_the_round():
    match = new_pad()

    def write(command_id):
        try:
            return add(Match.objects.get(pk=match.pk), "0,1,2", seen=0, command_id=command_id).pk
        except Conflict:
            return None
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(write, ["a", "a", "b", "b"]))
    assert answers.count(None) == 2
    assert sheet(match) == [(1, "0,1,2")]
