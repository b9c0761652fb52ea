"""Sharing people out between tables. People are ids here, and there is no database."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, cycle
from math import ceil, comb

from games.engine.cards import MIN_PLAYERS

from .annealing import CHAIR_WEIGHT, Search

Tables = list[list[int]]
# How much it would be minded if two people sat together. Both orders of a pair are in it.
Friction = Mapping[int, Counter[int]]

WORK = 4_000_000
# Little enough for a request to do itself, and so never to wait for a worker.
ONE_GAME_WORK = 50_000
# A search that is stuck does better to start again, after this much work for each seat.
WORK_A_SEAT = 400
# No one temperature suits every size of club, so the starts take turns.
TEMPERATURES = (0.22, 0.3)
# One more meeting in these games outweighs any number from other days.
REPEAT = 1_000_000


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


def meetings(tables: Iterable[Sequence[int]]) -> Counter[tuple[int, int]]:
    """How often each pair shares a table. The lower id comes first."""
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def repeats(tables: Iterable[Sequence[int]]) -> int:
    """The meetings of a pair after its first."""
    met = meetings(tables)
    return met.total() - len(met)


def seat_games(
    people: Sequence[int],
    games: int,
    most: int,
    played: Sequence[Sequence[int]] = (),
    earlier: Sequence[Sequence[int]] = (),
    pins: Mapping[int, int] | None = None,
    seed: int | None = None,
    work: int = WORK,
) -> list[Tables]:
    """Each game's tables. `earlier` tables only choose between plans that are equally even."""
    chance, size = random.Random(seed), len(people)
    numbers = {person: number for number, person in enumerate(people)}
    pinned = {numbers[person]: table for person, table in (pins or {}).items() if person in numbers}
    chair = size

    def numbered(tables: Sequence[Sequence[int]]) -> Tables:
        return [[numbers[person] for person in table if person in numbers] for table in tables]

    def with_chairs(tables: Tables, real: Sequence[Sequence[int]]) -> Tables:
        full = max(map(len, real), default=0)
        return [
            table + [chair] * (len(was) < full) for table, was in zip(tables, real, strict=True)
        ]

    before = meetings(with_chairs(numbered(played), played))
    floor = _least_cost(before, table_sizes(size, most), games)
    for person in range(size):
        before[person, chair] *= CHAIR_WEIGHT
    starts = max(1, work // (WORK_A_SEAT * size * games))
    best = None
    for start, temperature in zip(range(starts), cycle(TEMPERATURES)):
        orders = [chance.sample(range(size), size) for _game in range(games)]
        if most == 2 and start == 0:
            orders = [_round_robin(orders[0], game) for game in range(games)]
        seatings = (seat_in_order(order, most, pinned) for order in orders)
        seated = [with_chairs(tables, tables) for tables in seatings]
        search = Search(size, seated, pinned, before, chance)
        search.anneal(temperature, work // starts, floor)
        if best is None or search.cost < best.cost:
            best = search
        if best.cost == floor:
            break
    assert best is not None
    if earlier:
        weights = Counter({pair: times * REPEAT for pair, times in before.items()})
        best = Search(
            size, best.games, pinned, weights + meetings(numbered(earlier)), chance, REPEAT
        )
        best.anneal(TEMPERATURES[-1], work // 2, floor * REPEAT)
    return [
        [[people[number] for number in sorted(table) if number != chair] for table in game]
        for game in best.games
    ]


def seat_apart(
    people: Sequence[int],
    most: int,
    pins: Mapping[int, int],
    friction: Friction,
    chance: random.Random,
) -> Tables:
    """One game with little friction. For programs written against release 1.0.0."""
    numbers = range(len(people))
    pinned = {number: pins[person] for number, person in enumerate(people) if person in pins}
    weights = Counter({(i, j): friction[people[i]][people[j]] for i, j in combinations(numbers, 2)})
    tables = seat_in_order(chance.sample(numbers, len(people)), most, pinned)
    Search(len(people), [tables], pinned, weights, chance).anneal(
        TEMPERATURES[-1], ONE_GAME_WORK, 0
    )
    return [[people[number] for number in table] for table in tables]


def total_friction(tables: Tables, friction: Friction) -> int:
    return sum(friction[one][other] for table in tables for one, other in combinations(table, 2))


def _least_cost(before: Counter[tuple[int, int]], sizes: Sequence[int], games: int) -> int:
    """What it would cost if each meeting to come went to a pair that had met least."""
    chair = people = sum(sizes)
    pairs = [before[pair] for pair in combinations(range(people), 2)]
    chairs = [before[person, chair] for person in range(people)]
    cost = 0
    for met, weight, a_game in (
        (pairs, 1, sum(comb(size, 2) for size in sizes)),
        (chairs, CHAIR_WEIGHT, sum(size for size in sizes if size < sizes[0])),
    ):
        to_come, pairs_at, level, room = games * a_game, Counter(met), 0, 0
        while to_come > 0:
            room += pairs_at[level]
            cost += weight * level * min(room, to_come)
            to_come, level = to_come - room, level + 1
    return cost


def _round_robin(people: list[int], game: int) -> list[int]:
    """Opponents side by side, by the circle method. Swaps rarely find a full round robin."""
    fixed, circle = (people[:1], people[1:]) if len(people) % 2 == 0 else ([], people)
    facing = (
        circle[(game + side * step) % len(circle)]
        for step in range(1, len(circle) // 2 + 1)
        for side in (1, -1)
    )
    return [*fixed, circle[game % len(circle)], *facing]
