"""Seating the matches, playing them, and checking them. Import this after `django.setup()`."""

import asyncio
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count
from random import Random
from typing import TypeVar

from django.db import connections

from benchmarks.faults.audit import audit, ghosts
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.havoc import Havoc
from benchmarks.faults.plan import Plan, Report
from benchmarks.faults.player import Player
from benchmarks.faults.rig import Rig
from benchmarks.support.client import Address
from benchmarks.support.seating import seat_table
from games.engine.cards import full_pack
from games.engine.rules import Rules
from games.engine.state import deal
from games.live.tables import Options
from games.models import Match, Move, Round

# Each choice, and how many matches in twenty have it.
TARGETS = {25: 16, 75: 3, 150: 1}
TURN_SECONDS = {0: 15, 3: 5}
PEOPLE_AND_BOTS = {
    (2, ()): 7,
    (3, ()): 2,
    (4, ()): 1,
    (1, ("casual",)): 5,
    (2, ("casual",)): 3,
    (1, ("expert",)): 1,
    (3, ("beginner", "casual")): 1,
}
PROGRESS_EVERY = 50

T = TypeVar("T")


def play_and_check(plan: Plan, rig: Rig) -> Report:
    report = Report()
    random = Random(f"{plan.seed}:{plan.set_up}")
    addresses = [_seat_a_match(random, plan.short) for _ in range(plan.matches)]
    havoc = Havoc(plan, rig, report, quiet_table=seat_table(2))
    _drop_database_connections()
    evidence = asyncio.run(_play_all(addresses, havoc))
    for address, seats in zip(addresses, evidence, strict=True):
        match = Match.objects.get(slug=address.path.strip("/").rpartition("/")[2])
        report.problems += audit(match, seats)
        report.counts["moves confirmed"] += sum(len(seat.confirmed) for seat in seats)
        report.counts["moves refused in an outage"] += sum(seat.unsaved for seat in seats)
    report.problems += ghosts(plan.patience)
    report.counts["matches finished"] = Match.objects.filter(status=Match.Status.FINISHED).count()
    report.counts["rounds"] = Round.objects.filter(counts=True).count()
    for actor in Move.Actor.values:
        report.counts[f"moves stored, by a {actor}"] = Move.objects.filter(actor=actor).count()
    _drop_database_connections()
    return report


def _seat_a_match(random: Random, short: bool) -> Address:
    people, bots = random.choice(_deck(PEOPLE_AND_BOTS))
    target = min(TARGETS) if short else random.choice(_deck(TARGETS))
    rules, players = Rules(target=target), people + len(bots)
    pack = random.sample(full_pack(players), len(full_pack(players)))
    return seat_table(
        people,
        bots=bots,
        rules=rules,
        options=Options(turn_seconds=random.choice(_deck(TURN_SECONDS))),
        deal=deal(pack, players, random.randrange(players), rules),
    )


def _deck(shares: dict[T, int]) -> list[T]:
    return list(Counter(shares).elements())


def _drop_database_connections() -> None:
    """They would not outlive a restart."""
    connections.close_all()
    if close_pool := getattr(connections["default"], "close_pool", None):
        close_pool()


async def _play_all(addresses: Sequence[Address], havoc: Havoc) -> list[list[Evidence]]:
    plan, ended = havoc.plan, count(1)
    room = asyncio.Semaphore(plan.tables_at_once)

    async def play(number: int, address: Address) -> list[Evidence]:
        players = [
            Player(address, seat, havoc, Random(f"{plan.seed}:{number}:{seat}"))
            for seat in range(len(address.cookies))
        ]
        async with room:
            await _play_while_moving(players, plan.patience)
        if (done := next(ended)) % PROGRESS_EVERY == 0:
            print(f"{plan.set_up}: {done} of {plan.matches} played", file=sys.stderr)
        return [player.evidence for player in players]

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(havoc.run())
        evidence = await asyncio.gather(*(play(*numbered) for numbered in enumerate(addresses)))
        havoc.stop()
    return evidence


async def _play_while_moving(players: Sequence[Player], patience: float) -> None:
    """Give up once no page has been shown a new position for `patience` seconds."""
    async with asyncio.TaskGroup() as tasks:
        playing = {tasks.create_task(player.play()) for player in players}
        before, progress = -1, 0
        while playing and progress > before:
            _, playing = await asyncio.wait(playing, timeout=patience)
            before, progress = progress, sum(len(player.evidence.shown) for player in players)
        for task in playing:
            task.cancel()
