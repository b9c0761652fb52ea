"""A small league with something of everything, and the writes that can be made to it."""

import datetime
from typing import Any, NamedTuple

from django.urls import reverse

from benchmarks.support.seating import cookie_of
from games.accounts.guests import create_guest, listed_player
from games.accounts.models import User
from games.models import Match
from scorepad.exchange.importing import jobs, undoing
from scorepad.exchange.importing.plan import digest_of
from scorepad.exchange.models import Import, Upload
from scorepad.leagues import organising, seasons
from scorepad.leagues.matches import starting
from scorepad.leagues.models import League
from scorepad.leagues.nights import planning, running
from scorepad.leagues.people import claims, members
from scorepad.leagues.standings.cache import freshen
from scorepad.pad.matches import open_pad

IMPORTED = "Date,North,East,South\n2025-01-19,155,40,\n2025-01-20,0,20,170\n2025-01-21,,160,12\n"
# It corrects one match, and adds one in which East meets Twin.
UPLOADED = (
    "Date,North,East,South,Twin\n2025-01-19,155,45,,\n2025-01-20,0,20,170,\n"
    "2025-01-21,,160,12,\n2025-01-22,,151,,30\n"
)
RESULT_DAY = datetime.date(2025, 2, 1)


class Post(NamedTuple):
    cookie: str
    path: str
    data: dict[str, Any]


class Club:
    """North is a guest who keeps the score. Twin and Spare have not played yet."""

    def __init__(self, name: str) -> None:
        # Any password makes an account, and hashing a real one would take longer than the race.
        self.organiser = User.objects.create(username=name, password="none")
        self.guest = create_guest("North")
        self.league = league = organising.create_league(name, self.organiser)
        self.north = members.add_member(league, "North", self.guest)
        self.east, self.south, self.twin, self.spare = (
            members.add_member(league, name) for name in ("East", "South", "Twin", "Spare")
        )
        self.imported = self._upload(IMPORTED)
        jobs.claim(self.imported)
        jobs.import_upload(self.imported.pk)
        self.old = league.entries.earliest("day")
        self.draft = self._upload(UPLOADED)
        self.season = seasons.add_season(league, "Winter", self.old.day, RESULT_DAY)
        self.pad = starting.start(league, self.guest, [self.north, self.east], Match.Kind.PAPER)
        own_names = [listed_player(self.guest, name) for name in ("North", "South")]
        self.own_pad = open_pad(self.guest, own_names, league.rules, league.today())
        self.night = running.open_night(league, [self.south, self.twin, self.spare])
        planning.propose(self.night)
        self.claim = claims.claim(self.spare, create_guest("Spare"))
        # Standings that began stale would be rebuilt, whatever the race did to them.
        freshen(league)

    def _upload(self, sheet: str) -> Import:
        content = sheet.encode()
        batch = Import.objects.create(
            league=self.league, user=self.organiser, digest=digest_of(content)
        )
        Upload.objects.create(batch=batch, content=content)
        return batch

    def writes(self) -> dict[str, Post]:
        boss, guest = cookie_of(self.organiser), cookie_of(self.guest)

        def league(route: str, *args: int, query: Any = None, **data: Any) -> Post:
            return Post(boss, reverse(route, args=[self.league.slug, *args], query=query), data)

        def as_guest(route: str, *args: str, **data: Any) -> Post:
            return Post(guest, reverse(route, args=args), data)

        def round_on(match: Match) -> Post:
            first, second = match.seats.values_list("pk", flat=True)
            hands = {f"hand_{first}": 0, f"hand_{second}": 200}
            command = {"id": "one", "action": "add", "end": "out", "by": first, "seen": 0}
            return as_guest("pad:rounds", match.slug, **command, **hands)

        slug, north, east, south = self.league.slug, self.north, self.east, self.south
        totals = {f"total_{seat.pk}": 200 + seat.number for seat in self.old.match.seats.all()}
        return {
            "save a round": round_on(self.pad.match),
            "save a private round": round_on(self.own_pad),
            "delete a pad": as_guest("pad:delete", self.own_pad.slug),
            "bring a pad in": as_guest(
                "leagues:bring_in", slug, self.own_pad.slug, seat_0=north.pk, seat_1=south.pk
            ),
            "delete an account": as_guest("exchange:delete_account"),
            "rename an account": as_guest("accounts:profile", name="Northern"),
            "correct a match": Post(
                boss, reverse("pad:result", args=[self.old.match.slug]), totals
            ),
            "enter a result": league(
                "leagues:result",
                query={"players": [east.pk, south.pk], "day": RESULT_DAY},
                **{f"total_{east.player_id}": 150, f"total_{south.player_id}": 9},
            ),
            "start a match": league(
                "leagues:new_match",
                players=[east.pk, self.spare.pk],
                day=self.league.today(),
                kind="paper",
            ),
            "exclude a match": league("leagues:entry_act", self.old.pk, action="exclude"),
            "redate a match": league("leagues:redate", self.old.pk, day="2025-01-25"),
            "reseat a match": league(
                "leagues:reseat", self.old.pk, seat_0=self.twin.pk, seat_1=east.pk
            ),
            "merge": league("leagues:member", self.twin.pk, kept=east.pk),
            "unmerge": league("leagues:member_act", self.twin.pk, action="unmerge"),
            "add a member": league("leagues:add_members", names="West"),
            "retire a member": league("leagues:member_act", self.spare.pk, action="retire"),
            "remove a member": league("leagues:member_act", self.spare.pk, action="remove"),
            "accept a claim": league("leagues:claim", self.claim.pk, action="accept"),
            "start a night's game": league("leagues:night_act", self.night.pk, action="start"),
            "end a night": league("leagues:night_act", self.night.pk, action="end"),
            "close a season": league("leagues:season_act", self.season.pk, action="close"),
            "delete a season": league("leagues:season_act", self.season.pk, action="delete"),
            "import": league("exchange:confirm", self.draft.pk, revision=0),
            "undo an import": league(
                "exchange:undo", self.imported.pk, seen=undoing.later_edits(self.imported).token
            ),
            "delete the league": league("leagues:delete", name=self.league.name),
        }

    def league_now(self) -> League | None:
        return League.objects.filter(pk=self.league.pk).first()
