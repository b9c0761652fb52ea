"""Sheets of the kinds that clubs keep, each holding the same four matches."""

import re
import shlex

import pytest
from django.core.management import CommandError

from ..files import matches_in, problem_in, read

SCORES = [
    {"North": 155, "East": 40},
    {"South": 170, "North": 20, "East": 65},
    {"East": 210, "South": 90},
    {"North": 15, "South": 185},
]
DAYS = ["2025-01-19", "2025-01-19", "2025-01-26", "2025-02-02"]
PEOPLE = ["North", "East", "South"]
WINNERS = ["North", "South", "East", "South"]


def by_match(head, line):
    """`line` may use a match's day, number, winner, and scores by name or by seat."""
    lines = [head]
    for number, (day, scores, winner) in enumerate(zip(DAYS, SCORES, WINNERS, strict=True), 1):
        seats = [*scores.items(), ("", "")]
        order = sorted(scores, key=scores.get, reverse=True)
        facts = dict.fromkeys(PEOPLE, "") | scores | {"day": day, "n": number, "winner": winner}
        lines.append(line(**facts, seats=seats, order=order, scores=scores))
    return "\n".join(lines) + "\n"


def columns(head, line):
    return by_match(head, line.format)


def rows(head, line, rounds=1):
    """A row for each player. A score is made in equal `rounds`, and `total` is the running one."""

    def lines(scores, order, **facts):
        return "\n".join(
            line.format(
                **facts,
                name=name,
                round=turn,
                score=f"{score / rounds:g}",
                total=f"{score * turn / rounds:g}",
                place=order.index(name) + 1,
                won=int(name == order[0]),
                rating=1000 + 7 * len(name) + 31 * facts["n"] % 50 + score % 17,
            )
            for turn in range(1, rounds + 1)
            for name, score in scores.items()
        )

    return by_match(head, lines)


def pad(head, line, running=False):
    """A column for each player, and a row for each of five rounds."""

    def lines(scores, **facts):
        shares = (turn if running else 1 for turn in range(1, 6))
        return "\n".join(
            line.format(**facts | {n: s * share // 5 for n, s in scores.items()}, round=turn)
            for turn, share in enumerate(shares, 1)
        )

    return by_match(head, lines)


def cell(head, form, between):
    def line(day, scores, order, **_):
        results = (form.format(name=n, score=scores[n], place=i) for i, n in enumerate(order, 1))
        return f"{day}\t{between.join(results)}"

    return by_match(head, line)


ALL = "{day},{North},{East},{South}"
SEATS = "{seats[0][0]},{seats[0][1]},{seats[1][0]},{seats[1][1]},{seats[2][0]},{seats[2][1]}"
WITH_SCORES = {
    "names under an unknown heading": rows("Nap,Kör,Ki,Pont", "{day},{n},{name},{score}"),
    "in Japanese": rows("日付,試合,名前,点", "{day},{n},{name},{score}"),
    "statistics beside names": rows(
        "date,game,player,red,yellow,score", "{day},{n},{name},{won},{place},{score}"
    ),
    "a rating beside the score": rows(
        "Date,Game,Who,Zub,Points", "{day},{n},{name},{rating},{score}"
    ),
    "the winner on every row": rows(
        "Date,Match,Ki,Score,Winner", "{day},{n},{name},{score},{winner}"
    ),
    "codes for matches": rows("Day,Kod,Player,Score", "{day},X{n}K,{name},{score}"),
    "rounds": rows("Date,Game,Hand,Player,Points", "{day},{n},{round},{name},{score}", 5),
    "named rounds": rows(
        "Date,Game,Etap,Player,Points", "{day},G{n},Round {round},{name},{score}", 5
    ),
    "rounds from a data frame": rows(
        "Date,Game,Round,Player,Score", "{day},{n}.0,{round}.0,{name},{score}", 5
    ),
    "rounds with a total beside": rows(
        "Date,Game,Round,Player,Score,Total", "{day},{n},{round},{name},{score},{total}", 5
    ),
    "running totals": rows("Date,Game,Round,Player,Score", "{day},{n},{round},{name},{total}", 5),
    "rounds in columns": rows("Date,Game,Name,R1,R2,Total", "{day},{n},{name},5,{rating},{score}"),
    "a pad": pad("Date,North,East,South,Game,Round", ALL + ",{n},{round}"),
    "a pad of totals": pad("Date,North,East,South,Game,Round", ALL + ",{n},{round}", running=True),
    "a word before each name": columns("Date,Pts North,Pts East,Pts South", ALL),
    "a word joined in German": columns("Datum,NorthPunkte,EastPunkte,SouthPunkte", ALL),
    "a word joined in one case": columns("date,Northscore,Eastscore,Southscore", ALL),
    "a known duration": columns("Date,North,East,South,Duration (s)", ALL + ",3{n}00"),
    "a host and a dealer": columns("Date,North,East,South,Host,Oszt", ALL + ",{order[1]},North"),
    "seats by colour": columns(
        "date,red,red_score,yellow,yellow_score,blue,blue_score", "{day}," + SEATS
    ),
    "seats in an unknown language": columns(
        "Nap,Ki 1,Pont 1,Ki 2,Pont 2,Ki 3,Pont 3", "{day}," + SEATS
    ),
    "results in a cell": cell("Date\tResult", "{name}: {score}", "; "),
    "scores first": cell("Date\tResult", "{score} {name}", " - "),
    "only spaces": cell("Nap\tVége", "{name} {score}", " "),
    "ranked results": cell("Date\tResult", "{place}. {name} ({score})", ", "),
    "numbered games along the top": "Player,Game 1,Game 2,Game 3,Game 4\nDate,"
    + ",".join(DAYS)
    + "\nNorth,155,20,,15\nEast,40,65,210,\nSouth,,170,90,185\n",
}
WITH_WINNERS = {
    "ticks for playing": by_match(
        "Date,North,East,South,Winner",
        lambda day, scores, winner, **_: ",".join(
            [day, *(f"{n in scores:d}" for n in PEOPLE), winner]
        ),
    ),
    "an order": cell("Date\tSorrend", "{name}", " > "),
    "a numbered order": cell("Date\tResult", "{place}. {name}", ", "),
    "a list under Order": cell("Date\tFinishing order", "{name}", ", "),
    "podium": by_match("Date,1st,2nd,3rd", lambda day, order, **_: ",".join([day, *order, ""][:4])),
    "a list in an unknown language": by_match(
        "Nap,Kik,Nyertes", lambda day, scores, winner, **_: f"{day},{'+'.join(scores)},{winner}"
    ),
    "sides by colour": columns("date,red,yellow,winner", "{day},{order[1]},{winner},yellow"),
    "a win flag and a rating": rows("Date,Game,Player,Won,Zub", "{day},{n},{name},{won},{rating}"),
}
ASKED = {
    "seconds": columns("Date,North,East,South,Süre", ALL + ",3{n}{n}7"),
    "minutes that win every match": columns(
        "Date,Perc,North,East,South", "{day},2{n}{n},{North},{East},{South}"
    ),
    "a word for scores among plain names": columns(
        "Date,North,East,South,Par score", ALL + ",{n}0"
    ),
    "a stake": columns("Date,North,East,South,Tét", ALL + ",50"),
    "two unknown figures": rows("Date,Game,Player,Pont,Zub", "{day},{n},{name},{score},{rating}"),
    "unknown rounds": rows("Date,Game,Kör,Player,Score", "{day},{n},{round},{name},{score}", 5),
    "unknown rounds of totals": rows(
        "Nap,Parti,Kör,Ki,Pont", "{day},{n},{round},{name},{total}", 5
    ),
    "rounds with no numbers": rows("Date,Game,Player,Score", "{day},{n},{name},{score}", 5),
    "totals with no numbers": rows("Date,Game,Player,Score", "{day},{n},{name},{total}", 5),
    "rounds of unnumbered matches": pad("Date,North,East,South,Round", ALL + ",{round}"),
    "a pad with no rounds": pad("Date,North,East,South,Game", ALL + ",{n}"),
    "a pad of totals alone": pad("Date,North,East,South", ALL, running=True),
}


def told(found):
    return str(found.record.date), dict(zip(found.record.players, found.totals, strict=True))


@pytest.mark.parametrize("shape", WITH_SCORES)
def test_scores_are_read_with_no_question(shape):
    reading = read(WITH_SCORES[shape])
    assert reading.problem is None
    assert list(map(told, reading.found)) == list(zip(DAYS, SCORES, strict=True))


@pytest.mark.parametrize("shape", WITH_WINNERS)
def test_winners_are_read_with_no_question(shape):
    matches = matches_in(WITH_WINNERS[shape])
    assert [match.split()[:3] for match in matches] == [
        [day, winner, ">"] for day, winner in zip(DAYS, WINNERS, strict=True)
    ]


@pytest.mark.parametrize("shape", ASKED)
def test_following_the_printed_advice_gives_the_right_result(club, shape):
    with pytest.raises(CommandError, match="not clear what these columns hold") as refusal:
        club.bring_in(ASKED[shape])
    assert not club.entries()
    club.bring_in(ASKED[shape], *shlex.split(str(refusal.value).splitlines()[-1]))
    stored = [{s.name: s.total for s in entry.match.seats.all()} for entry in club.entries()]
    assert stored == SCORES
    # The league remembers.
    assert "0 added" in club.bring_in(ASKED[shape])


@pytest.mark.parametrize(
    ("head", "rows"),
    [
        ("Result", ["North beat East 3-1", "South beat North 2-0"]),
        ("Eredmény", ["North 3-1 East", "North 0:2 South"]),
        ("Match,Score", ["North v East,3-1", "North v South,0-2"]),
        ("Score,Player 2,Player 1", ["3-1,East,North", "0-2,South,North"]),
        ("Winner,Loser,Sets", ["North,East,3-1", "South,North,2-0"]),
        ("Player,Opponent,For points,Against points", ["North,East,3,1", "North,South,0,2"]),
    ],
)
def test_two_players_with_their_scores_packed(head, rows):
    text = "\n".join([f"Date,{head}", *(f"2025-01-19,{row}" for row in rows)])
    assert matches_in(text) == ["2025-01-19 North 3 > East 1", "2025-01-19 South 2 > North 0"]


def test_one_game_of_several_is_read_however_it_is_spelt():
    text = "Game,North,East\nCarousel,155,40\nDarts,501,20\ncarousel.,5,160\n"
    assert len(matches_in(text, game="Carousel")) == 2


def test_totals_that_run_through_a_season_are_asked_about_and_taken_apart():
    text = "Date,North,East\n" + "".join(
        f"2025-01-1{n},{n * n * 10},{n * 45}\n" for n in range(1, 6)
    )
    assert "hold: North, East" in str(problem_in(text))
    assert matches_in(text, roles={"north": "total", "east": "total"})[1:3] == [
        "2025-01-12 East 45 > North 30",
        "2025-01-13 North 50 > East 45",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Date,A1,A2,B1,B2,Score A,Score B\n2025-01-19,North,South,East,West,155,40\n",
        "Date,Team 1,Team 2,Score\n2025-01-19,North & South,East & West,155-40\n",
        "Date,North & South,East & West\n2025-01-19,155,40\n",
        "Date,Winners,Losers\n2025-01-19,North + South,East + West\n",
        "Game,Team,Player,Score\n1,A,North,155\n1,A,South,155\n1,B,East,40\n1,B,West,40\n",
        "Date,North,East,South,West\n" + "2025-01-19,155,40,155,40\n2025-01-19,20,20,90,90\n" * 2,
    ],
)
def test_team_games_are_refused_as_such(text):
    assert "team games" in str(problem_in(text))


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Date,North,East\n2025-01-19,0,0\n2025-01-20,0,0\n", "Every match ends 0 to 0"),
        ("Date,Game,North,East\n2025-01-19,Darts,5,3\n,Chess,1,0\n", "several games"),
        (cell("Date\tPlayers", "{name}", ", "), "what these columns hold: Players"),
        (columns("Date,North,East,South,Player", ALL + ",Guest {n}"), "columns hold: Player"),
        ("Date,North,East,Mano\n2025-01-19,20,150,0\n,170,35,\n,44,0,200\n", "hold: Mano"),
        ("North,East,South\n20,0,0\n20,35,0\n64,35,0\n64,35,12\n154,35,12\n", "hold: North"),
        (
            "North,East,Zub,Winner\n20,150,95,East\n70,35,130,North\n60,9,170,North\n5,90,7,East\n",
            "hold: Zub",
        ),
        ("Date,1st,2nd,Snacks\n2025-01-19,North,East,West\n,East,West,North\n", "hold: Snacks"),
        ("Datum;Nord;Ost;Süd;Runden\n14.3.2025;120;85;40;5\n;30;150;95;7\n", "hold: Runden"),
        ("Date,Opponent,Result\n2025-01-19,East,W\n2025-01-20,West,L\n", "Only one player"),
    ],
)
def test_what_no_club_would_mean_is_asked_about(text, asked):
    assert re.search(asked, str(problem_in(text)))


@pytest.mark.parametrize(
    ("days", "dates"),
    [
        (["20 Dec", "3 Jan"], ["2025-12-20", "2026-01-03"]),
        (["3 Jan", "20 Dec", "1 Nov"], ["2025-11-01", "2025-12-20", "2026-01-03"]),
        (["14/11", "19/12", "16/01"], ["2025-11-14", "2025-12-19", "2026-01-16"]),
        (["9 Mar", "2 Mar", "6 Apr"], ["2025-03-02", "2025-03-09", "2025-04-06"]),
    ],
)
def test_dates_with_no_year_run_on_past_new_year(days, dates):
    text = "Date,North,East\n" + "".join(f"{day},155,40\n" for day in days)
    assert [match[:10] for match in matches_in(text, year=2025)] == dates
