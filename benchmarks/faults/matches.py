"""Seating the matches, playing them, and checking them. Import this after `django.setup()`."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from channels.db import database_sync_to_async
from django.db import InterfaceError, OperationalError, connections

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


class Played(NamedTuple):
    address: Address
    seats: list[Evidence]


def play_and_check(plan: Plan, rig: Rig) -> Report:
    report = Report()
    havoc = Havoc(plan, rig, report, quiet_table=seat_table(2))
    connections.close_all()
    for address, seats in asyncio.run(_play_all(havoc)):
        match = Match.objects.get(slug=address.path.strip("/").rpartition("/")[2])
        report.problems += audit(match, seats)
        report.counts["matches finished"] += match.status == Match.Status.FINISHED
        report.counts["moves confirmed"] += sum(len(seat.confirmed) for seat in seats)
        report.counts["moves refused in an outage"] += sum(seat.unsaved for seat in seats)
    report.problems += ghosts(plan.patience)
    report.counts["rounds"] = Round.objects.filter(counts=True).count()
    for actor in Move.Actor.values:
        report.counts[f"moves stored, by a {actor}"] = Move.objects.filter(actor=actor).count()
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


async def _play_all(havoc: Havoc) -> list[Played]:
    plan = havoc.plan
    played: list[Played] = []
    numbers, closing_time = iter(range(plan.matches)), time.monotonic() + 60 * plan.minutes

    async def play_one_after_another() -> None:
        for number in numbers:
            seed = f"{plan.seed}:{plan.set_up}:{number}"
            address = await _seat_when_possible(seed, plan)
            players = [
                Player(address, seat, havoc, Random(f"{seed}:{seat}"))
                for seat in range(len(address.cookies))
            ]
            await _play_while_moving(players, plan.patience)
            played.append(Played(address, [player.evidence for player in players]))
            if len(played) % PROGRESS_EVERY == 0:
                print(f"{plan.set_up}: {len(played)} of {plan.matches} played", file=sys.stderr)
            if time.monotonic() > closing_time:
                return

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(havoc.run())
        await asyncio.gather(*(play_one_after_another() for _ in range(plan.tables_at_once)))
        havoc.stop()
    return played


async def _seat_when_possible(seed: str, plan: Plan) -> Address:
    deadline = time.monotonic() + plan.patience
    while True:
        try:
            address: Address = await database_sync_to_async(_seat_a_match)(Random(seed), plan.short)
            return address
        except (OperationalError, InterfaceError):
            if time.monotonic() > deadline:
                raise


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
