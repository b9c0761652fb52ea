"""Storing a plan: many short transactions that nobody can see, and one that publishes them."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.engine.record import Record
from games.live.pieces import in_pieces
from games.models import Match
from games.records import prepare_records
from games.web.locks import lock
from games.web.refusals import Refused
from scorepad.leagues import history, seasons
from scorepad.leagues.matches.entries import enter_imported
from scorepad.leagues.models import Change, Entry, League
from scorepad.leagues.people.doubles import doubles_in
from scorepad.leagues.people.members import member_named
from scorepad.leagues.standings.cache import invalidate

from ..models import Import, ImportedMatch
from ..reading.names import alias_of
from ..reading.understood import Found
from .mappings import mapping_of
from .people import humans_in
from .plan import Plan
from .visibility import set_hidden

Piece = Sequence[tuple[Found, int | None]]


@transaction.atomic
def still_running(batch: Import, **fields: Any) -> None:
    """Begins each transaction, and locks the league. It fails if the import has been given up."""
    lock(League.objects.filter(pk=batch.league_id or 0))
    running = Import.objects.filter(pk=batch.pk, state=Import.State.RUNNING)
    if not running.filter(league__deleted=False).update(beat_at=timezone.now(), **fields):
        raise Refused(_("The import was interrupted, and nothing was added."))


class Store:
    def __init__(self, batch: Import, league: League, plan: Plan) -> None:
        self.batch, self.league, self.plan = batch, league, plan
        self.players: dict[str, Player] = {}
        self._computers: dict[tuple[str, str], Player] = {}
        chosen = batch.choices.get("day")
        self._day = datetime.date.fromisoformat(chosen) if chosen else league.today()
        self._began = timezone.now()

    def stage(self, report: Callable[[int, int], None] = lambda done, total: None) -> None:
        total, done = len(self.plan.to_store), 0
        still_running(self.batch, to_store=total, corrected=self.plan.corrections)
        self._add_players()
        for piece in in_pieces(self.plan.to_store):
            done += len(piece)
            self._stage(piece, done)
            report(done, total)

    @transaction.atomic
    def publish(self) -> None:
        batch = self.batch
        aliases = {alias_of(written): player.pk for written, player in self.players.items()}
        learnt = {"aliases": aliases, "columns": mapping_of(self.plan.reading)}
        still_running(batch, state=Import.State.DONE, series=self.plan.series, **learnt)
        league = self.league.locked()
        replaced = Entry.objects.filter(replacements__batch=batch)
        if Change.objects.filter(entry__in=replaced, made_at__gte=self._began).exists():
            raise Refused(_("A match was edited while the import was correcting it. Try again."))
        for double in doubles_in(Match.with_hidden.filter(entry__origin__batch=batch)):
            raise Refused(
                _(
                    "%(one)s and %(other)s are merged into one person, but play each other in this"
                    " file. Nothing was added."
                )
                % double.names
            )
        set_hidden(replaced, True)
        set_hidden(Entry.objects.filter(origin__batch=batch), False)
        league.members.filter(player__in=batch.new_players.all()).update(hidden=False)
        for name, first_day, last_day in self.plan.seasons:
            if season := seasons.find_season(league, name):
                season.first_day, season.last_day = first_day, last_day
                seasons.save(season, batch.user)
            else:
                season = seasons.add_season(league, name, first_day, last_day, batch.user)
                batch.new_seasons.add(season)
        invalidate(league)
        history.log(league, "imported", batch.user, count=len(self.plan.to_store))

    def _add_players(self) -> None:
        needed = {name for found, _replaces in self.plan.to_store for name in humans_in(found)}
        people = list(self.plan.people.values())
        existing = Player.objects.in_bulk(
            [person.player_id for person in people if person.player_id]
        )
        for piece in in_pieces(people):
            with transaction.atomic():
                still_running(self.batch)
                for person in piece:
                    if person.player_id in existing:
                        self.players[person.written] = existing[person.player_id]
                    elif person.written in needed:
                        member = member_named(self.league, person.name, hidden=True)
                        self.players[person.written] = member.player
                        self.batch.new_players.add(member.player)

    def _player(self, found: Found, name: str) -> Player:
        level = found.extras.computers.get(name)
        if level is None:
            return self.players[name]
        if (name, level) not in self._computers:
            self._computers[name, level] = Player.objects.create(name=name, bot=level)
            self.batch.new_players.add(self._computers[name, level])
        return self._computers[name, level]

    def _record(self, found: Found, old: Entry | None) -> Record:
        record = found.record
        return replace(
            record,
            # A correction is the same match to whoever holds an export, so it keeps the id.
            id=old.record_id if old else record.id,
            date=record.date or (old.day if old else self._day),
            rules=self.league.rules if self.plan.reading.typed else record.rules,
        )

    def _stage(self, piece: Piece, done: int) -> None:
        old = Entry.objects.in_bulk([replaces for _found, replaces in piece if replaces])
        seated = [
            (
                self._record(found, old.get(replaces or 0)),
                [self._player(found, name) for name in found.record.players],
            )
            for found, replaces in piece
        ]
        rows = prepare_records(seated, hidden=True)
        with transaction.atomic():
            still_running(self.batch, stored=done)
            ids = {player.pk for _record, players in seated for player in players}
            if Player.objects.filter(pk__in=ids).count() < len(ids):
                raise Refused(_("A member in this file was removed during the import. Try again."))
            rows.save()
            entries = enter_imported(self.league, rows.matches, hidden=True)
            origins, noted = [], []
            for (found, replaces), (_record, players), entry in zip(
                piece, seated, entries, strict=True
            ):
                _carry_over(found, old.get(replaces or 0), entry)
                origins.append(self._origin(found, players, entry, old.get(replaces or 0)))
                if entry.note:
                    noted.append(entry)
            Entry.objects.bulk_update(noted, ["note"])
            ImportedMatch.objects.bulk_create(origins)

    def _origin(
        self, found: Found, players: list[Player], entry: Entry, old: Entry | None
    ) -> ImportedMatch:
        nothing = (0,) * len(players)
        lines = zip(players, found.totals or nothing, found.places or nothing, strict=True)
        return ImportedMatch(
            entry=entry,
            batch=self.batch,
            sheet=found.spot.sheet,
            row=found.spot.row,
            number=found.number[:100],
            has_id=bool(found.record.id),
            date=found.record.date,
            lines=[[player.pk, total, place] for player, total, place in lines],
            replaces=old,
        )


def _carry_over(found: Found, old: Entry | None, entry: Entry) -> None:
    """A corrected match keeps its turn in the day and its table, and stays out if it was."""
    entry.note = found.extras.note or (old.note if old else "")
    if old or found.extras.excluded or found.extras.deleted:
        Entry.objects.filter(pk=entry.pk).update(
            position=old.position if old and old.day == entry.day else entry.position,
            excluded=old.excluded if old else found.extras.excluded,
            deleted=found.extras.deleted,
            sitting=old and old.sitting_id,
            table_number=old and old.table_number,
        )
