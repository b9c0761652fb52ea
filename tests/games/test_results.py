import json
from dataclasses import replace
from pathlib import Path

import pytest

from games import results
from games.accounts.models import Player
from games.engine.record import replay
from games.engine.record_json import record_from_json
from games.engine.rules import Rules
from games.engine.scoring import Outcome
from games.engine.state import End
from games.models import Match, Round
from games.records import for_records, record_of, store_records
from games.scoreboard import scoreboard
from games.web.refusals import Refused

pytestmark = pytest.mark.django_db
CASES = Path(__file__).parents[1] / "cases"


def players(*names):
    return [Player.objects.create(name=name) for name in names]


def enter(match, number, *left):
    round, _ = Round.objects.get_or_create(match=match, number=number)
    results.score(round, list(match.seats.all()), Outcome(left, End.STOCK))
    results.settle(match)


@pytest.fixture
def match():
    return results.create_match(Match.Kind.PAPER, players("North", "East"), Rules())


def test_a_correction_can_end_a_match_and_open_it_again(match):
    enter(match, 1, 1, 41)
    enter(match, 2, 31, 1)
    enter(match, 1, 1, 161)
    assert match.status == Match.Status.FINISHED
    assert list(match.seats.values_list("total", "place")) == [(285, 1), (0, 2)]
    assert list(match.rounds.values_list("counts", flat=True)) == [True, False]
    enter(match, 1, 1, 41)
    assert (match.status, match.ended_at) == (Match.Status.PLAYING, None)
    assert list(match.seats.values_list("total", "place")) == [(40, None), (30, None)]


def test_the_scoreboard_says_who_was_overtaken(match, django_assert_num_queries):
    for number in range(1, 9):
        enter(match, number, 1, 11)
    enter(match, 9, 151, 1)
    with django_assert_num_queries(2):
        board = scoreboard(match)
        assert [line.seat.name for line in board.overtaken] == ["East"]


def test_nobody_sits_twice_even_under_two_spellings():
    north, nord = players("North", "Nord")
    nord.merged_into = north
    with pytest.raises(Refused, match="North is in this match twice"):
        results.create_match(Match.Kind.PAPER, [north, nord], Rules())


def test_stored_records_keep_their_results_and_come_back_the_same():
    lines = (CASES / "matches.jsonl").read_text().splitlines()
    verdicts = map(json.loads, (CASES / "matches.expected.jsonl").read_text().splitlines())
    legal = [line for line, verdict in zip(lines, verdicts, strict=True) if "error" not in verdict]
    records = [record_from_json(json.loads(line)) for line in legal[::4]]
    store_records([(record, players(*record.players)) for record in records])
    for record, match in zip(records, for_records(Match.objects.order_by("pk")), strict=True):
        expected = replay(record)
        assert tuple(seat.total for seat in match.seats.all()) == expected.totals
        assert tuple(seat.place for seat in match.seats.all() if seat.place) == expected.places
        stored = replace(record_of(match), id=None, date=None, source=None, rated=None)
        finished = record.rounds[: len(expected.points)]
        assert stored == replace(record, rounds=finished, id=None, date=None)
