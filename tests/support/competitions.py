"""A competition for tests, driven through the same functions that its pages use."""

from scorepad.leagues.models import Night
from scorepad.leagues.nights import planning, running, setting_up
from scorepad.leagues.nights.state import State
from scorepad.pad import corrections


class Contest:
    """Its players are P01, P02 and so on. Unless told otherwise, the lower number wins."""

    def __init__(self, club, night):
        self.club, self.pk = club, night.pk

    @classmethod
    def championship(cls, club, people, games=1, cut=4, **choices):
        choices.setdefault("method", "standing")
        members = field(club, people)
        night = setting_up.open_championship(
            club.league, "Spring Cup", members, games=games, cut=cut, **choices
        )
        return cls(club, night)

    @classmethod
    def fixtures(cls, club, games, **choices):
        """`games` are lists of tables, of players' numbers. The first is due today."""
        members = field(club, max(max(table) for game in games for table in game))
        today = club.league.today()
        schedule = [
            (today + today.resolution * 7 * week, [[members[n - 1].pk for n in t] for t in game])
            for week, game in enumerate(games)
        ]
        return cls(
            club, setting_up.open_fixtures(club.league, "Autumn", members, schedule, **choices)
        )

    @property
    def night(self):
        return Night.objects.get(pk=self.pk)

    @property
    def state(self):
        return State(self.night)

    def url(self, name="night", *args):
        return self.club.url(name, self.pk, *args)

    def seat(self):
        planning.propose(self.night)
        return self

    def start(self):
        running.start_game(self.night, self.club.organiser)
        return self

    def finish(self):
        for table in self.state.open_tables:
            self.result(table, *sorted(member.name for member in table.players))
        return self

    def play(self):
        return self.seat().start().finish()

    def result(self, table, *order, totals=None):
        """Enter or correct the table's result. `order` has its names, from first to last."""
        match = table.entry.match
        by_name = dict(zip(order, totals or range(100, 0, -10), strict=False))
        given = {seat.pk: by_name[seat.name] for seat in match.seats.all()}
        corrections.enter_result(self.club.organiser, match, given)

    def withdraw(self, *names):
        night = self.night
        running.set_present(night, [one for one in night.present.all() if one.name not in names])

    def enter(self, name):
        night = self.night
        running.set_present(night, {*night.present.all(), self.club[name]})

    def tables(self, game=-1):
        return [names(seat.member for seat in one.seats) for one in self.state.games[game].tables]

    def scores(self):
        return {line.member.name: line.score for line in self.state.standings}


def field(club, people):
    return [club[f"P{number:02}"] for number in range(1, people + 1)]


def names(members):
    return [member.name for member in members]
