import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.arena import play_match, play_series, wilson_interval
from games.engine.record import replay
from games.engine.record_json import record_from_json
from games.engine.rules import Rules

SHORT = Rules(target=25)


def arena(*args):
    out = StringIO()
    call_command("arena", *args, stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


def test_each_deal_is_played_from_every_seat():
    records = [play_match(["expert", "greedy", "greedy"], SHORT, 1, n).record for n in range(4)]
    assert [record.players for record in records[:3]] == [
        ("expert", "greedy", "greedy 2"),
        ("greedy 2", "expert", "greedy"),
        ("greedy", "greedy 2", "expert"),
    ]
    first, second, third, next_deal = (record.rounds[0].deal for record in records)
    assert first == second == third != next_deal


def test_a_match_of_set_length_is_played_recorded_and_read_back(tmp_path):
    rules, file = {"rounds": 2, "place_ties": "cards_left"}, tmp_path / "matches.jsonl"
    options = "--matches", "1", "--workers", "1", "--rules", json.dumps(rules), "--records", file
    arena("greedy", "casual", *options)
    record = record_from_json(json.loads(file.read_text()))
    assert (record.rules, len(record.rounds)) == (Rules(**rules), 2)


def test_a_seed_repeats_exactly_in_other_processes():
    def series(seed, workers):
        return list(play_series(["expert", "casual", "greedy"], SHORT, seed, 6, workers))

    assert series(7, workers=1) == series(7, workers=2) != series(8, workers=1)


@pytest.mark.parametrize(
    "bots", [("casual", "beginner"), ("greedy", "casual"), ("expert", "greedy")]
)
@pytest.mark.slow
def test_each_level_beats_the_one_below(bots):
    low, _ = arena(*bots, "--matches", "16", "--workers", "1")["interval"]
    assert low > 0.5


def test_the_records_replay_to_the_wins_printed(tmp_path):
    path = tmp_path / "matches.jsonl"
    options = "--matches", "9", "--workers", "1", "--rules", '{"target": 25}'
    result = arena("greedy", "casual", "greedy", *options, "--records", str(path))
    wins = {"greedy": 0, "casual": 0, "greedy 2": 0}
    for line in path.read_text().splitlines():
        record = record_from_json(json.loads(line))
        assert record.rules == SHORT
        winners = replay(record).winners
        for seat in winners:
            wins[record.players[seat]] += 1 / len(winners)
    assert result["matches"] == sum(wins.values()) == 9
    assert result["wins"] == list(wins.values())


def test_the_interval_matches_published_values():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (("greedy",), "2 to 5 bots"),
        (("greedy", "genius"), "genius"),
        (("greedy", "greedy", "--matches", "0"), "at least 1"),
        (("greedy", "greedy", "--rules", '{"draws": 9}'), "from 2 to 5"),
        (("greedy", "greedy", "--records", "no/such/folder"), "Cannot write"),
    ],
)
def test_bad_arguments_are_named(args, named):
    with pytest.raises(CommandError, match=named):
        arena(*args)
