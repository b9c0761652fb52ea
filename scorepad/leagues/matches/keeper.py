"""How a league plugs into its matches. `games.keepers.Keeper` says what each part is for."""

import datetime
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player, User
from games.keepers import Offer
from games.models import Match, Seat
from games.web import broadcast
from games.web.locks import Guard
from games.web.refusals import Refused

from .. import closed_seasons, history
from ..models import Entry, League, Member
from ..people.members import add_member, find_member, free_name, member_of
from ..permissions import ORGANISE, PLAY, WITHDRAWN, entry_of, leagues_played_by
from ..standings import cache
from .agreement import check_reopening, was_corrected_in_time
from .entries import enter, outcome_of, take_positions
from .starting import check_players, refuse_imported


@dataclass(frozen=True)
class LeagueKeeper:
    guards: ClassVar[Sequence[Guard]] = (
        Guard(League, "entries__match", Match),
        Guard(League, "members__player", Player),
    )
    withdrawn: ClassVar[Q] = WITHDRAWN
    panel: ClassVar[str] = "leagues/match_panel.html"

    match: Match
    entry: Entry
    league: League

    @classmethod
    def of(cls, match: Match) -> Self | None:
        entry = entry_of(match)
        return cls(match, entry, entry.league) if entry else None

    @classmethod
    def offers(cls, user: User) -> list[Offer]:
        players = Prefetch("members", Member.objects.active(), to_attr="playing")
        leagues = leagues_played_by(user).order_by("name", "pk").prefetch_related(players)
        return [
            Offer(
                league.slug,
                league.name,
                league.rules,
                [member.player for member in league.playing],
                user.has_perm(ORGANISE, league),
            )
            for league in leagues
        ]

    @classmethod
    def fellows(cls, user: User) -> QuerySet[Player]:
        members = Member.objects.active().filter(league__in=leagues_played_by(user))
        players = Player.objects.filter(pk__in=members.values("player"), user__is_active=True)
        return players.exclude(user=user)

    @classmethod
    def admit(cls, user: User, key: str, player_ids: Sequence[int | None]) -> list[Player]:
        league = leagues_played_by(user).filter(slug=key).first()
        if league is None:
            raise Refused(_("Only a member can add a match to that league. Are you signed in?"))
        known = Player.objects.in_bulk([pk for pk in player_ids if pk])
        players = [known.get(pk or 0, Player()) for pk in player_ids]
        check_players(league, user, players)
        return players

    @classmethod
    def keep_new(cls, key: str, match: Match) -> None:
        league = League.objects.get(slug=key)
        refuse_imported(league, match)
        enter(league, match)

    @property
    def key(self) -> str:
        return self.league.slug

    def name(self) -> str:
        return self.league.name

    def roster(self) -> list[Player]:
        return [member.player for member in self.league.members.people()]

    def final_players(self, seats: Sequence[Seat]) -> list[Player]:
        """Anyone who sat down under a name from outside the league gets a member's name."""
        league, players = self.league, [seat.player for seat in seats]
        outsiders = Player.objects.filter(seats__in=seats, bot="").exclude(member__league=league)
        for player in outsiders.order_by("seats__number"):
            own = player.user and member_of(league, player.user)
            member = own or find_member(league, player.name)
            if member is None or member.player in [other.person for other in players]:
                member = add_member(league, free_name(league, player.name))
            players[players.index(player)] = member.player
        return players

    def final_day(self, just_ended: bool) -> datetime.date:
        match = self.match
        played_here = match.kind == Match.Kind.ONLINE and not self.entry.imported
        if played_here and match.ended_at and self._first_finish():
            return self.league.day_of(match.ended_at)
        is_late = just_ended and closed_seasons.closed_on(self.league, match.played_on)
        if is_late and (self._first_finish() or self._closed_while_reopened()):
            return self.league.today()
        return match.played_on

    def redating(self, day: datetime.date, accepted: str) -> AbstractContextManager[None]:
        return closed_seasons.warning(closed_seasons.touched_by_moving(self.entry, day), accepted)

    def correcting(self, accepted: str) -> AbstractContextManager[None]:
        return closed_seasons.correcting(self.entry, accepted)

    def follow(
        self, seats: Sequence[Seat], by: User | None, ended_at: datetime.datetime | None = None
    ) -> None:
        match, entry = self.match, self.entry
        finished, outcome = match.status == Match.Status.FINISHED, outcome_of(match, seats)
        if (finished, outcome, match.played_on) == (entry.finished, entry.outcome, entry.day):
            if entry.counts:
                cache.hands_changed(self.league)
            return
        if entry.finished and not finished and not was_corrected_in_time(match, ended_at):
            check_reopening(entry, by)
        was_counted, before = entry.counts, entry.outcome.get("seats")
        if self._first_finish():
            # A match takes its turn when it first ends. Reopening it for a correction keeps that.
            self._take_turn()
        else:
            if self._closed_while_reopened():
                self._take_turn()
            else:
                self._follow_day(by, finished)
            self._log_result(before, outcome.get("seats"), by)
        entry.finished, entry.outcome, entry.day = finished, outcome, match.played_on
        entry.save()
        if was_counted:
            cache.invalidate(self.league)
        elif entry.counts:
            cache.add_result(entry)
        else:
            broadcast.changed(self.league)

    def keep_rematch(
        self, rematch: Match, day: datetime.date | None = None
    ) -> datetime.date | None:
        people = [rematch.created_by, *User.objects.filter(held_seats__match=rematch)]
        listed = not (self.entry.deleted or self.entry.hidden)
        if listed and any(user and user.has_perm(PLAY, self.league) for user in people):
            return enter(self.league, rematch, day=day or self.league.today()).day
        return None

    def _first_finish(self) -> bool:
        finishes = self.match.status == Match.Status.FINISHED and not self.entry.outcome
        return finishes and not self._was_reopened()

    def _was_reopened(self) -> bool:
        return self.entry.changes.filter(action="reopened").exists()

    def _closed_while_reopened(self) -> bool:
        """Whether it is finishing again, in a season that has been closed without it."""
        if self.entry.finished or self.match.status != Match.Status.FINISHED:
            return False
        reopening, season = self.entry.changes.filter(action="reopened").first(), self.entry.season
        if not (reopening and season and season.closed):
            return False
        return self.league.changes.filter(action="season_closed", pk__gt=reopening.pk).exists()

    def _take_turn(self) -> None:
        match, entry = self.match, self.entry
        (entry.position,) = take_positions(self.league, 1)
        if match.kind == Match.Kind.PAPER and match.played_on != entry.day:
            entry.missed_day = entry.day

    def _follow_day(self, by: User | None, finished: bool) -> None:
        old, new = self.entry.day, self.match.played_on
        if old != new:
            closed_seasons.check_day(self.league, new, by, finished=finished)
            self.entry.missed_day = None
            (self.entry.position,) = take_positions(self.league, 1)
            history.log(self.entry, "redated", by, old_day=str(old), new_day=str(new))

    def _log_result(self, before: Any, after: Any, by: User | None) -> None:
        if before and not after:
            history.log(self.entry, "reopened", by, before=before)
        elif before and after != before:
            history.log(self.entry, "corrected", by, before=before, after=after)
        elif after and not before and self._was_reopened():
            history.log(self.entry, "corrected", by, after=after)
