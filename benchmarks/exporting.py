"""How the time to write a league out grows with its matches, today and in the release."""

import gc
import time

from benchmarks.figures import Figure
from benchmarks.support.release import Checkout, release_and_today

SMALL, TIMES = 1_000, 10
FILES = ("matches.csv", "matches.xlsx", "matches.jsonl", "league.zip")


def fill(matches: int) -> int:
    from benchmarks.support.leagues import league_of

    return league_of(matches).pk


def seconds_to_write(name: str, league_id: int) -> float:
    from scorepad.exchange.exporting.files import write_file
    from scorepad.leagues.models import League

    gc.collect()
    began = time.process_time()
    write_file(name, League.objects.get(pk=league_id))
    return time.process_time() - began


def growth(checkout: Checkout, names: tuple[str, ...]) -> list[tuple[float, float]]:
    """Seconds for the large league, and the mean for the small one just before and just after."""
    small, large = (checkout.call(fill, matches) for matches in (SMALL, SMALL * TIMES))
    times = [
        [checkout.call(seconds_to_write, name, pk) for pk in (small, small, large, small)]
        for name in names
    ]
    return [(many, (before + after) / 2) for _warm_up, before, many, after in times]


def run() -> list[Figure]:
    with release_and_today() as (release, today):
        [(old_many, old_few)] = growth(release, FILES[:1])
        measured = growth(today, FILES)
    then = f"; in the release {old_many / old_few:.1f}× ({old_many:.2f} and {old_few:.2f} s)"
    return [
        Figure(
            f"{name} of {SMALL * TIMES:,} matches ÷ {SMALL:,}",
            many / few,
            at_most=11 if name == FILES[0] else None,
            note=f"{many:.2f} and {few:.2f} s{then if name == FILES[0] else ''}",
        )
        for name, (many, few) in zip(FILES, measured, strict=True)
    ]
