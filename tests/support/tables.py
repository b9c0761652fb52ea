"""Live tables for tests, set up through the same functions that the pages use."""

from collections import Counter
from datetime import timedelta
from uuid import uuid4

from django.db.models import F

from games.accounts.guests import create_guest
from games.bots.strategies import choose_move
from games.engine.cards import full_pack
from games.engine.notation import parse_hand, parse_move
from games.engine.rules import Rules
from games.engine.state import Deal
from games.live import presence, seating, tables, turns
from games.live.models import Table
from games.live.scene import read_scene

NAMES = ("North", "East", "South", "West", "Centre")
TIMERS = ("moved_at", "deadline", "next_deal_at", "host_left_at", "due_at")


def stacked(*hands, stock=""):
    """A deal of these hands, in which seat 0 starts. The rest of the pack lies under `stock`."""
    held, top = tuple(map(parse_hand, hands)), parse_hand(stock)
    rest = Counter(full_pack(len(held)))
    rest.subtract(card for cards in (*held, top) for card in cards)
    assert min(rest.values()) >= 0, "More copies of a card than the pack holds"
    return Deal(len(held) - 1, held, (*top, *rest.elements()))


class Game:
    """A table with guests called North, East… in its first seats, and then any `bots`."""

    def __init__(self, people=2, bots=(), rules=None, size=0, by_agreement=False, **options):
        self.users = [create_guest(name) for name in NAMES[:people]]
        self.host = self.users[0]
        table = tables.open_table(
            self.host,
            rules or Rules(),
            size=size or people + len(bots),
            options=tables.Options(**options),
        )
        self.pk, self.slug, self.path = table.pk, table.match.slug, table.get_absolute_url()
        for user in self.users:
            seating.join(self.pk, user)
        for level in bots:
            seating.add_bot(self.pk, self.host, level)
        Table.objects.filter(pk=self.pk).update(by_agreement=by_agreement)

    @classmethod
    def at(cls, match):
        """A table that was opened in some other way, as by a league."""
        game = cls.__new__(cls)
        game.users = [seat.holder for seat in match.seats.all()]
        game.host, table = match.created_by, match.table
        game.pk, game.slug, game.path = table.pk, match.slug, table.get_absolute_url()
        return game

    @property
    def table(self):
        return Table.objects.get(pk=self.pk)

    @property
    def match(self):
        return self.table.match

    @property
    def scene(self):
        return read_scene(self.table)

    def seat_id(self, number):
        return self.scene.sitters[number].seat_id

    def start(self, deal=None):
        tables.start(self.pk, self.host, deal)
        return self

    def arrive(self, *numbers):
        for number in numbers:
            presence.arrive(self.pk, self.users[number].pk, f"test-{self.slug}-{number}")
        return self

    def leave(self, *numbers):
        for number in numbers:
            presence.leave(f"test-{self.slug}-{number}")

    def move(self, *moves):
        """Make each move, given in notation or not, for whoever is in turn."""
        for move in moves:
            scene = self.scene
            mover = scene.in_turn
            turns.submit(
                self.pk,
                mover.number,
                parse_move(move) if isinstance(move, str) else move,
                scene.table.position,
                uuid4().hex,
                actor=turns.Actor.BOT if mover.bot else turns.Actor.PERSON,
                user_id=mover.holder_id,
            )
        return self

    def play_round(self, level="greedy"):
        while (scene := self.scene).state:
            self.move(choose_move(level, scene.view(scene.state.turn), 0))
        return self

    def wait(self, **duration):
        """Let time pass at this table, by moving all its times back."""
        passed = timedelta(**duration)
        Table.objects.filter(pk=self.pk).update(
            stamp=F("stamp") + 1, **{name: F(name) - passed for name in TIMERS}
        )
