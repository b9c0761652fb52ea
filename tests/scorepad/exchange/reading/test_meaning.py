"""What a sheet's rows mean, what is said about them, and what is asked."""

import json

import pytest

from scorepad.exchange.reading.understood import Ambiguous

from ..files import CLEAN, CLEAN_MATCHES, SHEETS, matches_in, problem_in, read, workbook


def test_two_identical_rows_are_two_matches():
    assert len(matches_in("Date,North,East\n" + "2025-01-19,155,40\n" * 2)) == 2


def test_a_match_with_a_row_from_each_side_counts_once():
    head = "Date,Player,Opponent,My score,Their score\n"
    ours, theirs = "2025-01-19,North,East,155,40\n", "2025-01-19,East,North,40,155\n"
    assert matches_in(head + ours + theirs) == ["2025-01-19 North 155 > East 40"]
    assert [row.spot.row for row in read(head + ours + theirs).left_out] == [3]
    assert len(matches_in(head + ours + theirs, keep=["3"])) == 2
    assert len(matches_in(head + ours * 2 + theirs * 2)) == 2
    # Where the others stand once, this is a rematch with the same result.
    assert len(matches_in(head + ours + theirs + "2025-01-20,North,East,5,160\n")) == 3


def test_a_row_with_no_date_is_warned_of():
    warnings = read("Date,North,East\n2025-01-19,155,40\n,20,160\n").warnings
    assert [spot.row for spot in warnings["A row with no date took the date above it."]] == [3]


def test_every_row_left_out_has_its_reason():
    text = f"Club\n{CLEAN}2025-02-04,50,,\n2025-02-05,cancelled,,\nTotal,205,1270,182.5\n"
    assert [(row.spot.row, row.reason) for row in read(text).left_out] == [
        (1, "It stands above the headings."),
        (6, "Only one player has a result."),
        (7, "It holds no scores."),
        (8, "It is a total, not a match."),
    ]


def test_rows_can_be_skipped_and_a_seeming_total_kept():
    text = "North,East\n10,20\n30,40\n40,60\n5,x7\n"
    assert len(matches_in(text, skip=["5"])) == 2
    assert len(matches_in(text, skip=["5"], keep=["4"])) == 3


def test_a_skipped_row_still_dates_those_below_it():
    text = "Date,North,East\n2025-01-19,155,40\n2025-01-20,3O1,5\n,20,160\n"
    assert matches_in(text, skip=["3"])[1] == "2025-01-20 East 160 > North 20"


def test_a_skipped_player_takes_the_whole_match_along():
    text = "Match,Name,Score\n1,North,155\n1,East,4O\n1,South,5\n2,North,20\n2,East,160\n"
    assert matches_in(text, skip=["3"]) == ["None East 160 > North 20"]


def test_lowest_wins():
    assert matches_in(CLEAN, lowest_wins=True)[0] == "2025-01-19 East 40 > North 155"


def test_a_marked_winner_counts_and_is_warned_of():
    text = "Date,North,East,Winner\n2025-01-19,155,40,North\n2025-01-20,155,150,East\n"
    assert matches_in(text)[1] == "2025-01-20 East 150 > North 155"
    assert len(read(text).warnings) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Date,North,East,South\n2025-01-19,1,0,0\n2025-01-20,,1,0\nTotal,1,1,0\n",
        "Date,North,East,South\n2025-01-19,W,L,L\n2025-01-20,,✓,✗\n",
        'Date,Winner,Losers\n2025-01-19,North,"East, South"\n2025-01-20,East,South\n',
        "Date;Players;Winner\n2025-01-19;North, East & South;North\n2025-01-20;East, South;East\n",
        "Date,Player,Result\n2025-01-19,North,won\n2025-01-19,East,lost\n2025-01-19,South,lost\n"
        "2025-01-20,East,won\n2025-01-20,South,lost\n",
    ],
)
def test_wins_only(text):
    assert matches_in(text) == ["2025-01-19 North > East = South", "2025-01-20 East > South"]


def test_the_players_can_be_named_and_any_column_given_a_role():
    text = "Date,North,East,Kitty,Sum\n2025-01-19,155,40,7,90\n"
    expected = ["2025-01-19 North 155 > Sum 90 > East 40"]
    assert matches_in(text, players=["north", "East", "Sum"]) == expected
    assert matches_in(text, roles={"kitty": "ignored", "sum": "player"}) == expected
    assert "“West”" in str(problem_in(text, players=["North", "West"]))


@pytest.mark.parametrize(
    ("rows", "option", "answer", "first"),
    [
        ("03/04/2025;155;40", "dates", "dmy", "2025-04-03 North 155 > East 40"),
        ("03/04/2025;155;40", "dates", "mdy", "2025-03-04 North 155 > East 40"),
        ("25/03/11;155;40\n25/03/16;5;9", "dates", "ymd", "2025-03-11 North 155 > East 40"),
        ("04/03/18;155;40\n04/03/23;5;9", "dates", "persian", "2025-06-08 North 155 > East 40"),
        ("19 Jan;155;40", "year", 2024, "2024-01-19 North 155 > East 40"),
        ("2025-01-19;1.250;2.500", "decimal", "comma", "2025-01-19 East 2500 > North 1250"),
        ("2025-01-19;1;2\n;2;1\n;1;2", "cells", "places", "2025-01-19 North > East"),
        ("2025-01-19;x;\n;;x", "cells", "winners", "2025-01-19 North > East"),
    ],
)
def test_what_is_ambiguous_is_asked(rows, option, answer, first):
    text = f"Date;North;East\n{rows}\n"
    question = problem_in(text)
    assert isinstance(question, Ambiguous)
    assert question.option == option
    assert matches_in(text, **{option: answer})[0] == first


def test_sheets_are_chosen_where_several_hold_scores():
    header = ["Date", "North", "East"]
    content = workbook(
        Notes=[["Bring cake"]],
        Spring=[header, ["2025-03-19", 155, 40]],
        Autumn=[header, ["2025-10-19", 15, 160]],
    )
    assert list(problem_in(content).answers) == ["Spring", "Autumn"]
    assert matches_in(content, sheets=["autumn"]) == ["2025-10-19 East 160 > North 15"]
    assert [found.spot.sheet for found in read(content, all_sheets=True).found] == [
        "Spring",
        "Autumn",
    ]


def test_the_one_sheet_with_scores_is_found():
    rows = [line.split(",") for line in CLEAN.splitlines()]
    table = [["Player", "Played", "Won"], ["North", 2, 1], ["East", 3, 1]]
    assert matches_in(workbook(Table=table, Scores=rows)) == CLEAN_MATCHES


def test_bg_stats_asks_for_the_game_and_follows_its_settings():
    export = json.loads((SHEETS / "bgstats.json").read_text())
    assert list(problem_in(json.dumps(export)).answers) == ["Carousel", "Cribbage"]
    export["games"][1]["highestWins"] = False
    for score in export["plays"][8]["playerScores"]:
        score["winner"] = False
    assert matches_in(json.dumps(export), game="cribbage") == [
        "2025-06-03 West 118 > East 167 > North 272"
    ]
