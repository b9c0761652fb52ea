"""One league with one of everything, and the people who come to it, for tests/test_access.py."""

from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.engine.rules import Rules
from games.live import agreements
from games.live.models import Proposal
from scorepad.exchange.exporting.feed import FEED_ROLE
from scorepad.exchange.models import Import, Upload
from scorepad.leagues import organising, seasons
from scorepad.leagues.nights import planning, running, setting_up
from scorepad.leagues.people import claims
from scorepad.leagues.permissions import CALENDAR_LINK, VIEW_LINK
from scorepad.pad.matches import open_pad
from tests.support.leagues import Club, account, march
from tests.support.tables import Game, stacked

LEAGUE = "Hidden Hearts"
SECRET_NAME = "Nadir"


class World:
    """`users` has the visitors, and `value(...)` what goes into an address."""

    def __init__(self):
        self.club = club = Club(LEAGUE)
        self.users = {
            "stranger": None,
            "outsider": Club("Another league").organiser,
            "viewer": club.viewer(),
            "member": club.user_for("North", account("North")),
            "organiser": club.organiser,
        }
        club.user_for(SECRET_NAME)
        organising.set_public(club.league, club.organiser, public=True)
        self.pad = club.start("North", SECRET_NAME).match
        self.table = self._table()
        self.played = self._played()
        night = running.open_night(club.league, [club["North"], club[SECRET_NAME]])
        planning.propose(night)
        pair = [club["North"], club[SECRET_NAME]]
        game = (club.league.today(), [[member.pk for member in pair]])
        self.fixtures = setting_up.open_fixtures(club.league, "Autumn", pair, [game])
        self.ids = {
            "game": 1,
            "member_id": club[SECRET_NAME].pk,
            "entry_id": self.pad.entry.pk,
            "season_id": seasons.add_season(club.league, "March", march(1), march(31)).pk,
            "claim_id": claims.claim(club["East"], create_guest("East")).pk,
            "night_id": night.pk,
            "user_id": self.users["member"].pk,
            "seat_id": self.table.seat_id(0),
            "pk": self._import().pk,
            "uidb64": urlsafe_base64_encode(str(club.organiser.pk).encode()),
            "role": "watch",
            "number": 1,
        }

    def value(self, route, parameter, visitor):
        league = self.club.league
        if parameter == "slug":
            by_start = {
                "leagues": league,
                "pad": self.pad,
                "play": self.table,
                "matches": self.played,
            }
            if route.endswith("reopen/"):
                return self.club.result(self.club.league.today(), North=1, East=0).match.slug
            is_about_pad = route.endswith(("agree/", "duplicate/"))
            return (
                self.pad if is_about_pad else by_start[route.removeprefix("ws/").split("/")[0]]
            ).slug
        if parameter == "night_id" and "<int:game>" in route:
            return self.fixtures.pk
        if parameter == "match_slug":
            user = self.users[visitor] or self.club.organiser
            players = [self.club["North"].player, self.club["East"].player]
            return open_pad(user, players, Rules(), march(1)).slug
        if parameter == "token" and route.startswith("account/"):
            return default_token_generator.make_token(self.club.organiser)
        if route.endswith("calendar.ics"):
            return link_for(league, CALENDAR_LINK).token
        if parameter == "token":
            return link_for(league, FEED_ROLE if route.startswith("feed/") else VIEW_LINK).token
        return self.ids[parameter]

    def _table(self):
        """North could go out at once."""
        match = self.club.start("North", SECRET_NAME, by=self.users["member"], kind="online").match
        hands = ("AH 2H 3H 4H 5H 2S 3S 4S 5S 6S", "KC KD QH QS JC JD 10H 10S 9C 9D")
        return Game.at(match).start(stacked(*hands, stock="6H 2C"))

    def _played(self):
        """North passes up going out, which leaves the review something to show."""
        game = self._table().move("draw", "play AH 2H 3H").play_round()
        if not game.match.is_over:
            agreements.propose(game.pk, self.club.organiser, Proposal.FINISH)
        return game.match

    def _import(self):
        batch = Import.objects.create(league=self.club.league, user=self.club.organiser)
        Upload.objects.create(batch=batch, content=b"Date,North,East\n2025-03-14,1,2\n")
        return batch
