"""The browser's scoring, held to the engine's on generated matches."""

import json
import random

from games.engine.record import final_places
from games.engine.rules import ALLOWED, Rules
from games.engine.scoring import Outcome, score_match
from games.engine.state import End

from .helpers import call, open_sheet, pad_with

MATCHES = 600


def any_rules(chance):
    values = {name: chance.choice(allowed) for name, allowed in ALLOWED.items()}
    # Low targets, small bonuses and no fixed length bring about endings and ties.
    plain = {"rounds": 0, "target": chance.randint(25, 60), "round_bonus": 0, "game_bonus": 0}
    plain |= {"out_bonus": 1, "undercut_bonus": 0}
    return Rules(**values | {name: value for name, value in plain.items() if chance.random() < 0.6})


def any_outcome(chance, players, rules):
    left = [chance.randint(1, chance.choice([3, 30])) for _ in range(players)]
    by = chance.randrange(players)
    if chance.random() < 0.2:
        left[by] = 0
        return Outcome(tuple(left), End.OUT, by)
    if left[by] <= rules.knock_limit:
        return Outcome(tuple(left), End.KNOCK, by)
    return Outcome(tuple(left), End.STOCK)


def any_match(chance):
    """The sheet as the browser holds it, and what the engine makes of it."""
    players, rules = chance.randint(2, 5), any_rules(chance)
    outcomes = [any_outcome(chance, players, rules) for _ in range(chance.randint(0, 8))]
    early, stopped = chance.random() < 0.3, chance.random() < 0.1
    totals, places = (
        tuple(chance.randint(1, players) for _ in range(players)) if chance.random() < 0.1 else None
        for _ in range(2)
    )
    given = zip(totals or [None] * players, places or [None] * players, strict=True)
    sheet = {
        "seats": [{"id": seat + 1, "given": list(values)} for seat, values in enumerate(given)],
        "rounds": [
            {
                "hands": {str(seat + 1): str(value) for seat, value in enumerate(outcome.left)},
                "end": outcome.end.value,
                "by": None if outcome.by is None else outcome.by + 1,
            }
            for outcome in outcomes
        ],
        "rules": rules.as_dict(),
        "stopped": stopped,
        "finishedEarly": early,
    }
    result = score_match(outcomes, players, rules, finished_early=early, stopped=stopped)
    totals = None if outcomes else totals
    places = () if stopped else final_places(result.places, totals, places)
    expected = {
        "points": [list(each.points) for each in result.rounds],
        "running": list(result.running),
        "won": list(result.rounds_won),
        "gameBonus": list(result.game_bonuses),
        "roundBonus": list(result.round_bonuses),
        "total": list(totals or result.totals),
        "place": list(places or [None] * players),
        "over": stopped or bool(places),
    }
    return sheet, expected


def test_the_browser_scores_a_match_as_the_engine_does(new_page):
    chance = random.Random(1)
    sheets, results = zip(*(any_match(chance) for _ in range(MATCHES)), strict=True)
    summary = """(({ rows, lines, over }) => ({
        over,
        points: rows.filter(({ counts }) => counts).map(({ points }) => points),
        ...Object.fromEntries(["running", "won", "gameBonus", "roundBonus", "total", "place"]
            .map((name) => [name, lines.map((line) => line[name])])),
    }))(module.scoreMatch(JSON.parse(each[0])))"""
    page = open_sheet(new_page, pad_with())
    cases = [[json.dumps(sheet)] for sheet in sheets]
    found = call(page, "scoring.js", f"JSON.stringify({summary})", cases)
    assert list(map(json.loads, found)) == list(results)
    broken_ties = [
        result
        for sheet, result in zip(sheets, results, strict=True)
        if sheet["rules"]["place_ties"] == "cards_left"
        and len(set(result["place"])) > len(set(result["total"]))
    ]
    assert len(broken_ties) > 20
