import json
import random
from collections import Counter, defaultdict
from io import StringIO
from itertools import chain, combinations, permutations

import pytest
from django.core.management import CommandError, call_command

from games.bots import pool
from games.web.refusals import Refused
from scorepad.leagues.nights.searching import plan
from scorepad.leagues.nights.seating import (
    meetings,
    repeats,
    seat_apart,
    seat_games,
    seat_in_order,
    table_sizes,
    total_friction,
)


def fixtures(*arguments):
    call_command("fixtures", *map(str, arguments), stdout=(out := StringIO()))
    [line] = out.getvalue().splitlines()
    return json.loads(line)


def assert_all_seated(games, people, most):
    for tables in games:
        assert sorted(chain(*tables)) == sorted(people)
        assert sorted(map(len, tables), reverse=True) == table_sizes(len(people), most)


@pytest.mark.parametrize("most", [2, 3, 4, 5])
def test_any_number_from_2_to_60_sits_at_playable_tables_of_even_size(most):
    for people in range(2, 61):
        sizes = table_sizes(people, most)
        assert sum(sizes) == people
        assert 2 <= min(sizes) <= max(sizes) <= min(sizes) + 1
        assert max(sizes) <= max(most, 2 + people % 2)


def test_by_standing_the_best_share_the_first_table():
    assert seat_in_order(range(1, 8), 4, {}) == [[1, 2, 3, 4], [5, 6, 7]]


@pytest.mark.parametrize(("players", "games"), [(16, 5), (24, 5), (28, 6), (32, 7), (40, 8)])
@pytest.mark.parametrize("seed", [(), ("--seed", 7)])
def test_fixtures_repeat_no_pair_where_none_need_be(players, games, seed):
    answer = fixtures("--players", players, "--games", games, *seed)
    assert (len(answer["games"]), answer["repeats"]) == (games, 0)
    assert_all_seated(answer["games"], range(players), 4)
    pairs = [frozenset(pair) for t in chain(*answer["games"]) for pair in combinations(t, 2)]
    assert len(pairs) == len(set(pairs))


def test_fixtures_count_each_meeting_after_the_first_and_follow_the_seed():
    assert fixtures("--players", 3, "--games", 4) == {"games": [[[0, 1, 2]]] * 4, "repeats": 9}
    one, same, other = (fixtures("--players", 16, "--games", 2, "--seed", s) for s in (1, 1, 2))
    assert one == same != other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--players", 1, "--games", 3), "2 to 1000 players, not 1"),
        (("--players", 10**9, "--games", 3), "2 to 1000 players"),
        (("--players", 8, "--games", 0), "1 to 100 games, not 0"),
        (("--players", 8, "--games", 3, "--table", 6), "2 to 5 players, not 6"),
    ],
)
def test_impossible_fixtures_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        fixtures(*arguments)


@pytest.mark.parametrize(
    ("people", "most", "games", "times"),
    [(24, 2, 23, 1), (10, 2, 18, 2), (9, 3, 4, 1), (9, 3, 8, 2), (8, 4, 7, 3), (5, 5, 2, 2)],
)
def test_everyone_meets_everyone_equally_often_when_the_numbers_allow(people, most, games, times):
    met = meetings(chain(*seat_games(range(people), games, most, seed=1)))
    assert Counter(met.values()) == {times: people * (people - 1) // 2}


@pytest.mark.parametrize("most", [2, 3, 4, 5])
def test_any_number_of_people_is_seated_in_every_game(most):
    for count in (2, 3, 7, 13, 61):
        people = range(100, 100 + count)
        assert_all_seated(seat_games(people, 3, most, seed=1, work=5000), people, most)


@pytest.mark.parametrize(
    ("people", "most", "games"), [(9, 3, 4), (16, 4, 3), (25, 5, 2), (60, 4, 5)]
)
def test_one_game_at_a_time_nobody_meets_twice_while_that_is_easy(people, most, games):
    played = []
    for _game in range(games):
        played += plan(range(people), 1, most, played=played, seed=1)[0]
    assert repeats(played) == 0


def test_the_worker_plans_on_from_games_played_with_someone_who_has_left():
    played = [*seat_in_order(range(21), 4, {})]
    games = plan(range(20), 3, 4, played=played, seed=1)
    assert_all_seated(games, range(20), 4)
    assert repeats([*played, *chain(*games)]) == 0


def test_earlier_days_choose_between_seatings_but_never_cause_a_repeat():
    played, earlier = [[1, 2], [3, 4]], [[1, 3]] * 50 + [[1, 4]] * 40
    for seed in range(10):
        [tables] = plan([1, 2, 3, 4], 1, 2, played=played, earlier=earlier, seed=seed)
        assert sorted(tables) == [[1, 4], [2, 3]]


def test_a_full_queue_of_workers_is_a_refusal(monkeypatch):
    monkeypatch.setattr(pool, "_thoughts", pool.Lane(1, niceness=0, max_waiting=-1))
    with pytest.raises(Refused, match="busy"):
        plan(range(8), 2, 4)


@pytest.mark.parametrize("seed", range(3))
def test_the_short_table_goes_round_whether_games_are_planned_together_or_singly(seed):
    singly = []
    for _game in range(4):
        singly += plan(range(11), 1, 4, played=singly, seed=seed)[0]
    for tables in (singly, chain(*seat_games(range(11), 4, 4, seed=seed, work=200_000))):
        short = Counter(chain(*(table for table in tables if len(table) == 3)))
        assert len(short) >= 10
        assert max(short.values()) == 2


def test_the_search_of_the_first_release_still_keeps_people_apart():
    met, chance = defaultdict(Counter), random.Random(1)
    for _game in range(4):
        tables = seat_apart(range(10, 19), 3, {10: 2}, met, chance)
        assert_all_seated([tables], range(10, 19), 3)
        assert (total_friction(tables, met), 10 in tables[1]) == (0, True)
        for one, other in chain(*(permutations(table, 2) for table in tables)):
            met[one][other] += 1


def test_pins_hold_and_a_full_table_of_them_gets_the_extra_seat():
    pins = {0: 2, 1: 2, 2: 2, 3: 2, 4: 9}
    for tables in seat_games(range(10), 3, 4, pins=pins, seed=1, work=5000):
        assert tables[1] == [0, 1, 2, 3]
        assert 4 in tables[2]


def test_more_pins_than_seats_still_seats_everyone():
    assert seat_in_order(range(6), 3, dict.fromkeys(range(6), 1)) == [[0, 1, 2], [3, 4, 5]]
