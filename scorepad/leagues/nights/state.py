"""Where a competition stands. It is worked out from the matches each time, and never stored."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from ..models import Entry, Member, Night, Sitting
from .scores import Line, lines_of
from .values import Game, Seat, Table, places_to_win

PODIUM = 3


class Step(NamedTuple):
    place: int
    member: Member


class Dispute(NamedTuple):
    """The results now send other people to a game than those who are seated for it."""

    game: Game
    coming: list[Member]
    going: list[Member]


class State:
    """One reading of a competition, in the same few queries whatever its size."""

    def __init__(self, night: Night) -> None:
        self.night = night
        members = {
            member.player_id: member for member in night.league.members.select_related("player")
        }
        self._by_player = {pk: _person(member, members) for pk, member in members.items()}
        self._by_id = {member.pk: self._by_player[pk] for pk, member in members.items()}
        listed = self.people(night.present.values_list("pk", flat=True))
        self.present = sorted(
            (member for member in listed if night.ended or not member.retired),
            key=lambda member: member.key,
        )
        entries = night.league.entries.listed().filter(sitting__night=night, match__stopped=False)
        self._entries = {
            (entry.sitting_id, entry.table_number): entry
            for entry in entries.select_related("match").order_by("pk")
        }
        self.games = [self._game(sitting) for sitting in night.sittings.all()]
        for game in self.bracket:
            self._mark_through(game)
        # The games of a championship close as the next stage begins.
        closed_before = max(
            (game.number for game in self.bracket if game.sitting.started), default=0
        )
        for table in self.tables:
            table.is_open = not night.ended and table.sitting.number >= closed_before

    def people(self, ids: Iterable[int]) -> list[Member]:
        """Each once, after merges, and without any name that has been removed."""
        return list(dict.fromkeys(self._by_id[pk] for pk in ids if pk in self._by_id))

    @property
    def tables(self) -> list[Table]:
        """Those of the games that have started."""
        return [table for game in self.games if game.sitting.started for table in game.tables]

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables if table.is_under_way]

    @property
    def bracket(self) -> list[Game]:
        return [game for game in self.games if game.sitting.stage]

    @cached_property
    def standings(self) -> list[Line]:
        """Of the games before any cut."""
        tables = [table for table in self.tables if table.is_decided and not table.sitting.stage]
        return lines_of(self.night, tables, self.present)

    @property
    def has_results(self) -> bool:
        return any(line.played for line in self.standings)

    @property
    def last_through(self) -> Member | None:
        """Who is just above the cut, as the standings are now."""
        first = next(iter(self.bracket), None)
        lines = self._in_line(self._eligible(first))
        return (
            lines[self.night.cut - 1].member if self.night.cut and lines[self.night.cut :] else None
        )

    @property
    def level_at_cut(self) -> list[Member]:
        """Those whom nothing parts, when only some of them can go through to the first stage."""
        lines, cut = self._in_line(self.present), self.night.cut or 0
        if len(self.bracket) != 1 or not lines[cut:] or lines[cut - 1].place != lines[cut].place:
            return []
        return [line.member for line in lines if line.place == lines[cut].place]

    @property
    def podium(self) -> list[Step]:
        if not self.night.is_championship:
            lines = self.standings if self.night.ended else []
            return [
                Step(row.place, row.member) for row in lines if row.played and row.place <= PODIUM
            ]
        final = self.stage(Sitting.Stage.FINAL)
        if final is None or not final.is_decided:
            return []
        order = [member for table in final.tables for member in self._finishers(table)]
        return [Step(place, member) for place, member in enumerate(order[:PODIUM], start=1)]

    @property
    def champion(self) -> Member | None:
        podium = self.podium if self.night.is_championship else []
        return podium[0].member if podium else None

    @property
    def dispute(self) -> Dispute | None:
        """The earliest one. It waits while a result that it depends on is being corrected."""
        for game in self.bracket:
            earned = self.qualifiers(game)
            if earned is None:
                return None
            seen = {*game.members, *self.people(game.sitting.earned)}
            if not seen.issuperset(earned):
                coming = [member for member in earned if member not in game.members]
                return Dispute(game, coming, [one for one in game.members if one not in earned])
        return None

    def stage(self, stage: str) -> Game | None:
        return next((game for game in self.games if game.sitting.stage == stage), None)

    def next_table_of(self, member: Member | None) -> Table | None:
        """The table at which they are playing, or else the first that waits for them."""
        own = [table for table in self.tables if member in table.players]
        playing = [table for table in own if table.is_under_way]
        waiting = [table for table in own if table.is_waiting and table.is_open]
        waiting.sort(key=lambda table: table.due or self.night.day)
        return next(iter(playing[::-1] + waiting), None)

    def qualifiers(self, game: Game | None = None) -> list[Member] | None:
        """Whom the results send to this stage, or to the next one to be seated, best first.

        None while some of those results are out. Whoever has withdrawn gives way to the next in
        line, unless the stage had begun.
        """
        eligible = self._eligible(game)
        semi = self.stage(Sitting.Stage.SEMI)
        if semi and semi is not game:
            if not semi.is_decided:
                return None
            through = (self._through(table, eligible) for table in semi.tables)
            return sorted({one for members in through for one in members}, key=self._seed)
        if any(not table.sitting.stage for table in self.open_tables):
            return None
        return [line.member for line in self._in_line(eligible)[: self.night.cut]]

    def _eligible(self, game: Game | None) -> set[Member]:
        return {*self.present, *(game.members if game and game.sitting.started else ())}

    def _in_line(self, eligible: Collection[Member]) -> list[Line]:
        return [line for line in self.standings if line.member in eligible]

    def _game(self, sitting: Sitting) -> Game:
        to_win = places_to_win(sitting, self.night.table_size)
        tables = []
        for number, ids in enumerate(sitting.tables, start=1):
            entry = self._entries.get((sitting.pk, number))
            if seats := self._seats(sitting, self.people(ids), entry):
                tables.append(Table(sitting, number, seats, entry, to_win))
        return Game(sitting, tables)

    def _seats(self, sitting: Sitting, seated: list[Member], entry: Entry | None) -> list[Seat]:
        if not sitting.started:
            return [Seat(member) for member in seated if member in self.present]
        absent = set(self.people(sitting.forfeits))
        if entry is None and len(seated) > 1 and not (self.night.is_night or self.night.ended):
            absent.update(member for member in seated if member not in self.present)
        if entry is None or not entry.finished:
            return [Seat(member, forfeited=member in absent) for member in seated]
        lines = sorted(entry.outcome["seats"], key=lambda line: line[2])
        has_totals = any(line[1] for line in lines)
        played = {
            member: Seat(member, place, total if has_totals else None)
            for player_id, total, place, _rounds_won in lines
            if (member := self._by_player.get(player_id))
        }
        missing = [member for member in seated if member in absent and member not in played]
        return [*played.values(), *(Seat(member, forfeited=True) for member in missing)]

    def _mark_through(self, game: Game) -> None:
        final = self.stage(Sitting.Stage.FINAL)
        for table in game.tables:
            if not table.is_decided:
                continue
            if game is final:
                through = self._finishers(table)[:1]
            else:
                through = final.members if final else self._through(table, self.present)
            for seat in table.seats:
                seat.through = seat.member in through

    def _through(self, table: Table, eligible: Collection[Member]) -> list[Member]:
        return [one for one in self._finishers(table) if one in eligible][: table.places_to_win]

    def _finishers(self, table: Table) -> list[Member]:
        """Of two who share a place, the better seed comes first."""
        places = {seat.member: seat.place or 0 for seat in table.seats}
        return sorted(table.players, key=lambda member: (places[member], self._seed(member)))

    def _seed(self, member: Member) -> tuple[int, int]:
        order = [line.member for line in self.standings]
        return order.index(member) if member in order else len(order), member.pk


def _person(member: Member, by_player: dict[int, Member]) -> Member:
    kept = member.player.merged_into_id
    return _person(by_player[kept], by_player) if kept else member
