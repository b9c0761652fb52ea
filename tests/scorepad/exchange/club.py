"""A league as the commands show it."""

import io

from django.core.management import call_command

from games.engine.record_json import plain_number
from scorepad.exchange.importing import undoing
from scorepad.leagues.organising import find_league
from scorepad.leagues.standings.sheet import plain_rows
from scorepad.leagues.standings.table import standings


class Club:
    def __init__(self, league, folder):
        self.name, self.folder = str(league), folder

    @property
    def league(self):
        return find_league(self.name)

    def other(self, name):
        return Club(name, self.folder)

    def bring_in(self, content, *options):
        """All that the command prints."""
        path = self.folder / "scores"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        said = io.StringIO()
        arguments = [str(path), "--league", self.name, *options]
        call_command("import_games", *arguments, stdout=said, stderr=said)
        return said.getvalue()

    def take_out(self, *options):
        output = io.TextIOWrapper(io.BytesIO())
        call_command("export_games", "--league", self.name, *options, stdout=output)
        return output.buffer.getvalue()

    def undo(self, batch):
        undoing.withdraw(batch, self.league, undoing.later_edits(batch).token, None)
        undoing.clear(batch.pk)

    def entries(self):
        return list(self.league.entries.listed().with_seats())

    def results(self):
        """Such as "19 North 155 East 40", with the day of the month first."""
        return [
            " ".join(
                [str(entry.day.day)]
                + [f"{seat.name} {plain_number(seat.total)}" for seat in entry.match.seats.all()]
            )
            for entry in self.entries()
        ]

    def standings(self, season=None):
        return plain_rows(standings(self.league, season))

    def member(self, name):
        return self.league.members.get(player__name=name)
