"""Sharing people out between tables. People are ids here, and there is no database."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil

from games.engine.cards import MIN_PLAYERS

Tables = list[list[int]]
# How much it would be minded if two people sat together. Both orders of a pair are in it.
Friction = Mapping[int, Counter[int]]

# Each start costs about as many steps as there are pairs, so small clubs get many more.
SEARCH_STEPS = 40_000
MOST_STARTS = 200


def table_sizes(people: int, most: int) -> list[int]:
    """The fewest tables of at most `most`, as even as can be. Nobody is left to sit alone."""
    count = min(ceil(people / most), people // MIN_PLAYERS)
    return [people // count + (index < people % count) for index in range(count)]


def seat_in_order(people: Sequence[int], most: int, pins: Mapping[int, int]) -> Tables:
    """Fill the first table first. Pins are table numbers from 1, kept while there is room."""
    sizes = table_sizes(len(people), most)
    tables: Tables = [[] for _size in sizes]
    wanted = {person: min(pins[person], len(sizes)) - 1 for person in people if person in pins}
    crowded_first = sorted(
        range(len(sizes)), key=lambda index: list(wanted.values()).count(index) < sizes[0]
    )
    room = dict(zip(crowded_first, sizes, strict=True))
    for person in sorted(people, key=lambda person: person not in wanted):
        choices = [wanted.get(person, 0), *range(len(tables))]
        tables[next(index for index in choices if len(tables[index]) < room[index])].append(person)
    return tables


def seat_apart(
    people: Sequence[int],
    most: int,
    pins: Mapping[int, int],
    friction: Friction,
    chance: random.Random,
) -> Tables:
    """The seating with the least friction that a bounded search finds."""
    starts = min(MOST_STARTS, SEARCH_STEPS // len(people) ** 2)
    found = []
    for _start in range(max(starts, 1)):
        tables = seat_in_order(chance.sample(people, len(people)), most, pins)
        while _improve(tables, pins, friction):
            pass
        found.append((total_friction(tables, friction), tables))
        if found[-1][0] == 0:
            break
    return min(found, key=lambda pair: pair[0])[1]


def total_friction(tables: Tables, friction: Friction) -> int:
    return sum(friction[one][other] for table in tables for one, other in combinations(table, 2))


def _improve(tables: Tables, pins: Mapping[int, int], friction: Friction) -> bool:
    """Make every swap of two people that helps. False when there was none."""
    improved = False
    for here, there in combinations(tables, 2):
        for i in range(len(here)):
            for j in range(len(there)):
                one, other = here[i], there[j]
                if one in pins or other in pins:
                    continue
                ones, others = friction[one], friction[other]
                gain = sum(ones[person] - others[person] for person in here if person != one)
                gain += sum(others[person] - ones[person] for person in there if person != other)
                if gain > 0:
                    here[i], there[j] = other, one
                    improved = True
    return improved
