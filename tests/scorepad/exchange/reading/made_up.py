"""Random leagues, written in every layout, with stray columns under made-up headings."""

import csv
import datetime
import io
import random
from dataclasses import dataclass
from itertools import accumulate

NAMES = [
    ["North", "East", "South", "West", "Centre", "Corner", "Window", "Porch"],
    ["Nord Ost", "Süd", "Côté", "Norteño", "Sud Est", "Oeste", "Kuzey", "Öster"],
    ["شمال", "جنوب", "خاور", "باختر", "میانه", "گوشه", "بازیکن یک", "ایوان"],
]
HEADINGS = {
    "date": ["Date", "Datum", "تاریخ", "played_on"],
    "match": ["Match", "game_id", "Partie", "بازی"],
    "round": ["Round", "hand_id", "Runde"],
    "name": ["Player", "Spieler", "بازیکن", "player_name"],
    "score": ["Score", "Punkte", "امتیاز", "points"],
    "total": ["Total", "running_total"],
    "place": ["Place", "Platz", "رتبه"],
    "winner": ["Winner", "Sieger", "برنده"],
    "played": ["Played"],
    "list": ["Players", "Spieler"],
    "game": ["Game"],
}


@dataclass
class Game:
    number: int
    date: datetime.date
    rounds: dict[str, list[int]]

    @property
    def totals(self):
        return {name: sum(rounds) for name, rounds in self.rounds.items()}

    @property
    def order(self):
        return sorted(self.totals, key=self.totals.get, reverse=True)

    def place(self, name):
        return self.order.index(name) + 1

    def told(self, by):
        """Each player's name, score and place, as far as a sheet that tells `by` this can say."""
        return {
            (
                name,
                total if by == "scores" else None,
                min(self.place(name), 2) if by == "wins" else self.place(name),
            )
            for name, total in self.totals.items()
        }


class MadeUp:
    """`roles` has the right answers for each heading, and `expected` the matches."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.layout = LAYOUTS[seed % len(LAYOUTS)]
        self.people = dice.sample(dice.choice(NAMES), dice.randint(3, 7))
        self.foreign = dice.choice([0, 0, 0.4, 1])
        self.games = list(self._games(2 if self.layout in (duels, packed_duels) else 5))
        self.roles, self.columns, self.tells = {}, [], "scores"
        self.rows = [(game, None, None) for game in self.games]
        self.add("date", lambda game, *_: game.date)
        self.layout(self)
        body = len(self.columns)
        for _ in range(dice.randint(0, 3) * (self.layout is not sideways)):
            self._add_stray()
        for stray in self.columns[body:]:
            self.columns.remove(stray)
            self.columns.insert(dice.choice([0, 1, len(self.columns), len(self.columns)]), stray)
        self.expected = [(game.date, game.told(self.tells)) for game in self.games]

    def _games(self, most):
        dice, day = self.dice, datetime.date(2024, 1, 13)
        regulars, highest = dice.random() < 0.2, dice.choice([15, 60, 60, 400])
        seated = self.people[:most]
        for number in range(1, dice.randint(6, 24) + 1):
            day += datetime.timedelta(dice.choice([0, 0, 7]))
            if not regulars:
                seated = dice.sample(self.people, dice.randint(2, min(most, len(self.people))))
            count, game = dice.randint(2, 5), None
            while not game or len(set(game.totals.values())) < len(seated):
                rounds = {name: [dice.randrange(highest) for _ in range(count)] for name in seated}
                game = Game(number, day, rounds)
            yield game

    def word(self):
        letters = (self.dice.choice(each) for each in ["bkvzx", "aiou", "qzk", "aiou", "bvx"])
        word = "".join(letters).title()
        return self.word() if any(word in heading for heading in self.roles) else word

    def heading(self, role):
        return (
            self.word() if self.dice.random() < self.foreign else self.dice.choice(HEADINGS[role])
        )

    def add(self, roles, cell, heading=None):
        heading = heading or self.heading(roles.split()[0])
        self.roles[heading] = roles.split()
        self.columns.append((heading, cell))

    def sometimes(self):
        return self.dice.random() < 0.4

    def add_number(self):
        by_day = self.sometimes()
        first = {game.date: game.number - 1 for game in reversed(self.games)}
        self.add("match", lambda game, *_: game.number - by_day * first[game.date])

    def _add_stray(self):
        dice = self.dice
        top = max(total for game in self.games for total in game.totals.values())
        draw = dice.choice(
            [
                lambda game: dice.randint(2 * top, 3 * top),
                lambda game: dice.randint(top // 3, top // 3 + top // 12),
                lambda game: dice.choice([2, 5]),
                lambda game: round(dice.random(), 2),
                lambda game: dice.randint(100_000, 999_999),
                lambda game: 150,
                lambda game: f"B{game.number // 3:03}",
                lambda game: dice.choice(["red", "yellow", "green"]),
                lambda game: dice.choice(["Kitchen", "Garden", "Library", "Old Mill"]),
                lambda game: dice.choice(["yes", "no"]),
                lambda game: dice.choice(["", "", "a close one", "cake, then rain", "late start"]),
                lambda game: dice.choice(self.people),
                lambda game: f"{dice.randint(18, 22)}:{dice.randint(10, 59)}",
            ]
        )
        each_row, drawn = self.sometimes(), {game.number: draw(game) for game, *_ in self.rows}
        self.add(
            "ignored", lambda game, *_: draw(game) if each_row else drawn[game.number], self.word()
        )

    def write(self):
        lines = [[heading for heading, _cell in self.columns]]
        lines += [[cell(*row) for _heading, cell in self.columns] for row in self.rows]
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.dice.choice(",;\t"))
        writer.writerows(zip(*lines, strict=True) if self.layout is sideways else lines)
        return text.getvalue()


def _for_each_person(sheet, role, figure, heading="{}", absent=""):
    for name in sheet.people:
        sheet.add(
            role,
            lambda game, _, turn, name=name: (
                figure(game, name, turn) if name in game.rounds else absent
            ),
            heading.format(name),
        )


def _add_winner(sheet):
    sheet.add("winner", lambda game, *_: game.order[0])


def sideways(sheet):
    _for_each_person(sheet, "player", lambda game, name, _: game.totals[name])


def a_column_each(sheet):
    if sheet.sometimes():
        sheet.add_number()
        sheet.roles[sheet.columns[-1][0]].append("ignored")
    sideways(sheet)
    if sheet.sometimes():
        _add_winner(sheet)


def wins(sheet):
    sheet.tells, marks = "wins", sheet.dice.choice(["01", "LW", "✗✓"])
    _for_each_person(sheet, "player", lambda game, name, _: marks[game.place(name) == 1])


def places(sheet):
    sheet.tells = "places"
    _for_each_person(sheet, "player", lambda game, name, _: game.place(name))


def played_flags(sheet):
    score, won, played = ("{}_" + sheet.heading(role) for role in ("score", "winner", "played"))
    _for_each_person(sheet, "player", lambda game, name, _: game.totals[name], score, 0)
    _for_each_person(sheet, "winner", lambda game, name, _: int(game.place(name) == 1), won, 0)
    _for_each_person(sheet, "played", lambda *_: 1, played, 0)


def joined_words(sheet):
    form = sheet.dice.choice(["{{}} {}", "{{}}_{}", "{} {{}}"])
    seat = sheet.dice.choice([["door", "sofa", "window"], range(1000, 1400)])
    score = form.format(sheet.heading("score"))
    _for_each_person(sheet, "player", lambda game, name, _: game.totals[name], score)
    _for_each_person(
        sheet, "ignored", lambda *_: sheet.dice.choice(seat), form.format(sheet.word())
    )


def _rounds(sheet, names_of):
    """The role of the figures, and what gives one."""
    sheet.rows = [
        (game, name, turn)
        for game in sheet.games
        for turn in range(len(game.rounds[game.order[0]]))
        for name in names_of(game)
    ]
    sheet.add_number()
    sheet.add("round", lambda game, _, turn: turn + 1)
    if sheet.sometimes():
        return "total", lambda game, name, turn: list(accumulate(game.rounds[name]))[turn]
    return "score", lambda game, name, turn: game.rounds[name][turn]


def rounds_in_columns(sheet):
    role, figure = _rounds(sheet, lambda game: [None])
    _for_each_person(sheet, "player" if role == "score" else "total player", figure)


def rounds_as_rows(sheet):
    role, figure = _rounds(sheet, lambda game: game.rounds)
    sheet.add("name", lambda game, name, _: name)
    sheet.add(role, figure)


def a_row_each(sheet):
    sheet.rows = [(game, name, None) for game in sheet.games for name in game.rounds]
    sheet.add_number()
    sheet.add("name", lambda game, name, _: name)
    sheet.tells = sheet.dice.choice(["scores", "scores", "scores", "places", "wins"])
    if sheet.tells == "scores":
        sheet.add("score", lambda game, name, _: game.totals[name])
    if sheet.tells == "places" or (sheet.tells == "scores" and sheet.sometimes()):
        sheet.add("place", lambda game, name, _: game.place(name))
    elif sheet.tells == "wins" or sheet.sometimes():
        sheet.add("winner", lambda game, name, _: "LW"[game.place(name) == 1])


def _seats(sheet, role, cell):
    heading = sheet.heading(role)
    for seat in range(max(len(game.rounds) for game in sheet.games)):
        sheet.add(
            role,
            lambda game, *_, seat=seat: [*cell(game), *[""] * 5][seat],
            f"{heading} {seat + 1}",
        )


def names_beside_scores(sheet):
    _seats(sheet, "name", lambda game: game.totals)
    _seats(sheet, "score", lambda game: game.totals.values())
    if sheet.sometimes():
        sheet.columns[1:] = sorted(sheet.columns[1:], key=lambda column: column[0][-1])
    if sheet.sometimes():
        _add_winner(sheet)


def duels(sheet):
    sheet.tells = "wins"
    _seats(sheet, "name", lambda game: game.totals)
    if sheet.sometimes():
        _add_winner(sheet)
    else:
        sheet.add("winner", lambda game, *_: "LW"[game.order == list(game.rounds)])


def packed_duels(sheet):
    _seats(sheet, "name", lambda game: game.totals)
    sheet.add("score", lambda game, *_: "-".join(map(str, game.totals.values())))


def players_in_a_cell(sheet):
    sheet.tells, sign = "wins", sheet.dice.choice(["+", ", ", " & ", "/"])
    sheet.add("list", lambda game, *_: sign.join(game.rounds))
    _add_winner(sheet)


def finishing_order(sheet):
    sheet.tells = "places"
    sheet.add("place list", lambda game, *_: " > ".join(game.order))


def results_in_a_cell(sheet):
    form = sheet.dice.choice(["{} {}", "{}: {}", "{} ({})", "{}={}"])
    sheet.add("list", lambda game, *_: ", ".join(form.format(*x) for x in game.totals.items()))


def several_games(sheet):
    sheet.dice.choice([a_column_each, players_in_a_cell, results_in_a_cell])(sheet)
    others = {game.number: sheet.dice.choice(["Darts", "Dice"]) for game in sheet.games[1::4]}
    sheet.add("game", lambda game, *_: others.get(game.number, "Carousel"), sheet.word())
    sheet.games = [game for game in sheet.games if game.number not in others]


LAYOUTS = [
    *(a_column_each, sideways, wins, places, played_flags, joined_words, rounds_in_columns),
    *(a_row_each, rounds_as_rows, names_beside_scores, duels, packed_duels, players_in_a_cell),
    *(finishing_order, results_in_a_cell, several_games),
]
