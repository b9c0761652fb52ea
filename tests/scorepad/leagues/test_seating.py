import random
from collections import Counter, defaultdict
from itertools import permutations

import pytest

from scorepad.leagues.nights.seating import seat_apart, seat_in_order, table_sizes, total_friction


@pytest.mark.parametrize("most", [2, 3, 4, 5])
def test_any_number_from_2_to_60_sits_at_playable_tables_of_even_size(most):
    for people in range(2, 61):
        sizes = table_sizes(people, most)
        assert sum(sizes) == people
        assert 2 <= min(sizes) <= max(sizes) <= min(sizes) + 1
        assert max(sizes) <= max(most, 2 + people % 2)


def test_by_standing_the_best_share_the_first_table():
    assert seat_in_order(range(1, 8), 4, {}) == [[1, 2, 3, 4], [5, 6, 7]]


@pytest.mark.parametrize(
    ("people", "most", "games"), [(9, 3, 4), (16, 4, 3), (25, 5, 2), (60, 4, 5)]
)
def test_nobody_meets_twice_while_that_is_easy_to_avoid(people, most, games):
    met, chance = defaultdict(Counter), random.Random(1)
    for _game in range(games):
        tables = seat_apart(range(people), most, {}, met, chance)
        assert sorted(person for table in tables for person in table) == list(range(people))
        assert total_friction(tables, met) == 0
        for table in tables:
            for one, other in permutations(table, 2):
                met[one][other] += 1


def test_pins_hold_and_a_full_table_of_them_gets_the_extra_seat():
    pins = {0: 2, 1: 2, 2: 2, 3: 2, 4: 9}
    tables = seat_apart(range(10), 4, pins, defaultdict(Counter), random.Random(1))
    assert sorted(tables[1]) == [0, 1, 2, 3]
    assert 4 in tables[2]


def test_more_pins_than_seats_still_seats_everyone():
    assert seat_in_order(range(6), 3, dict.fromkeys(range(6), 1)) == [[0, 1, 2], [3, 4, 5]]
