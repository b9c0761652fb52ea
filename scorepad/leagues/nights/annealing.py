"""The search for an even seating: it swaps two people in one game, over and over.

A meeting costs as much as the number of times that the pair has met before. Now and then the search
takes a worse plan, to get out of a corner. It counts the swaps that it weighs and never looks at a
clock, so a seed gives the same plan on any machine.
"""

import random
from collections import Counter
from collections.abc import Collection
from itertools import chain, combinations, cycle
from math import exp

# The empty chair at a short table is one more person to meet, numbered after everyone else. Meeting
# it again is worse than meeting an opponent again, so the short tables go round.
CHAIR_WEIGHT = 3


class Search:
    """A plan for people numbered from 0, in which each meeting adds `unit` to a pair's weight."""

    def __init__(
        self,
        people: int,
        games: list[list[list[int]]],
        pinned: Collection[int],
        weights: Counter[tuple[int, int]],
        chance: random.Random,
        unit: int = 1,
    ) -> None:
        self.units = [unit] * people + [unit * CHAIR_WEIGHT]
        self.games, self.chance, self.cost = games, chance, 0
        self.free = [person for person in range(people) if person not in pinned]
        self.table_of = [{person: table for table in game for person in table} for game in games]
        self.weights = [[0] * len(self.units) for _person in self.units]
        for (one, other), weight in weights.items():
            self.weights[one][other] = self.weights[other][one] = weight
        for table in chain(*games):
            for one, other in combinations(sorted(table), 2):
                self.cost += self.weights[one][other]
                self._meet(one, [other], 1)

    def anneal(self, temperature: float, work: int, floor: int) -> None:
        """Stop at the floor, or cool down as the work runs out."""
        left = work
        for table_of, person in cycle([(game, one) for game in self.table_of for one in self.free]):
            if self.cost == floor or left <= 0:
                return
            left -= 1 + self._move(table_of, person, temperature * min(1, 4 * left / work))

    def _move(self, table_of: dict[int, list[int]], one: int, temperature: float) -> int:
        """Make the first acceptable swap for someone who has a repeat. Says how many it weighed."""
        here, ones, units = table_of[one], self.weights[one], self.units
        leaving = sum(ones[person] - units[person] for person in here if person != one)
        if not leaving:
            return 0
        first = self.chance.randrange(len(self.free))
        for weighed, other in enumerate(self.free[first:] + self.free[:first]):
            there, others = table_of[other], self.weights[other]
            if there is here:
                continue
            change = -leaving - units[other] - 2 * ones[other]
            for person in here:
                change += others[person]
            for person in there:
                change += ones[person] - others[person] + units[person]
            if change <= 0 or self.chance.random() < exp(-change / temperature):
                here.remove(one)
                there.remove(other)
                for person, old, new in (one, here, there), (other, there, here):
                    self._meet(person, old, -1)
                    self._meet(person, new, 1)
                    table_of[person] = new
                here.append(other)
                there.append(one)
                self.cost += change
                return weighed + len(here) + len(there)
        return len(self.free)

    def _meet(self, one: int, others: list[int], times: int) -> None:
        for other in others:
            self.weights[one][other] += times * self.units[other]
            self.weights[other][one] += times * self.units[other]
