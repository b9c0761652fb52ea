"""The shape of a championship after its cut. People are ids here, and there is no database."""

from collections.abc import Sequence
from math import ceil

from .seating import Tables


def largest_cut(most: int) -> int:
    """The final has one table, and each semi-final sends at least its winner there."""
    return most * most


def through_from_each(semi_finals: int, most: int) -> int:
    return most // semi_finals


def seed_tables(seeds: Sequence[int], most: int) -> Tables:
    """Share people out, best first, so that the tables are equally strong.

    One table is a final. At a semi-final that all go through from, they have a bye.
    """
    count = ceil(len(seeds) / most)
    if count > 1 and len(seeds) // count <= (byes := through_from_each(count, most)):
        return [list(seeds[:byes]), list(seeds[byes:])]
    tables: Tables = [[] for _table in range(count)]
    for index, person in enumerate(seeds):
        row, column = divmod(index, count)
        # A last row that is not full leaves the best seeds the smaller tables.
        backwards = row % 2 or (row + 1) * count > len(seeds)
        tables[-1 - column if backwards else column].append(person)
    return tables
