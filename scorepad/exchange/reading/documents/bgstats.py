"""An export of the Board Game Stats app, which holds plays of many games."""

import math
import re
from typing import Any

from django.utils.translation import gettext as _

from games.engine.record_json import MAX_TOTAL
from games.web.text import tidy

from .. import limits
from ..cells.dates import date_in, date_order
from ..cells.numbers import ascii_text, number_in
from ..names import chosen_game
from ..results import Result, add_match
from ..understood import Choices, Reading, Spot, Unreadable, refusal_at, shorten

Entry = dict[str, Any]


def is_bgstats(value: object) -> bool:
    return isinstance(value, dict) and "plays" in value and "format" not in value


def read_bgstats(export: Entry, choices: Choices, reading: Reading) -> None:
    plays = _entries(export, "plays")
    limits.check_grid(len(plays))
    players = {str(player.get("id")): player for player in _entries(export, "players")}
    games = {str(game.get("id")): game for game in _entries(export, "games")}
    chosen = _chosen_games(games, plays, choices.game, reading)
    order = date_order([str(play.get("playDate")) for play in plays], choices, reading)
    ids = set()
    for number, play in enumerate(plays, start=1):
        spot, game = Spot(number), games.get(str(play.get("gameRefId")))
        if game is None:
            raise refusal_at(spot, _("The play belongs to no game in the file."))
        if game not in chosen:
            continue
        written, uuid = str(play.get("playDate")), tidy(str(play.get("uuid") or ""))[:100]
        reason = _why_not(play, game, players)
        if uuid and uuid in ids:
            reason = _("It repeats an earlier record, id and all.")
        if reason:
            reading.leave_out(spot, reason, shorten(tidy(written)))
        elif not reading.skips(spot, choices):
            ids.add(uuid)
            date = date_in(written, order, choices.year)
            if date is None:
                cause = _("“%(value)s” is not a date.") % {"value": shorten(tidy(written))}
                raise refusal_at(spot, cause)
            results = [_result(entry, players, spot) for entry in _entries(play, "playerScores")]
            lowest = choices.lowest_wins or game.get("highestWins") is False
            about = {"record_id": uuid, "note": str(play.get("comments") or "")}
            add_match(reading, spot, date, results, lowest_wins=lowest, **about)
    reading.put_oldest_first()
    # The time of day, where it is written, orders the plays of one date.
    reading.found.sort(key=lambda found: (found.record.date, _time(plays[found.spot.row - 1])))


def _time(play: Entry) -> str:
    found = re.search(r"\d\d:\d\d(:\d\d)?", str(play.get("playDate")))
    return found[0] if found else ""


def _entries(holder: Entry, key: str) -> list[Entry]:
    entries = holder.get(key)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        message = _("This looks like a BG Stats export, but its “%(key)s” cannot be read.")
        raise Unreadable(message % {"key": key})
    return entries


def _name(entry: Entry) -> str:
    return tidy(str(entry.get("name") or ""))


def _chosen_games(
    games: dict[str, Entry], plays: list[Entry], wanted: str, reading: Reading
) -> list[Entry]:
    used = {str(play.get("gameRefId")) for play in plays}
    played = [game for key, game in games.items() if key in used]
    name = chosen_game(sorted({_name(game) for game in played}), wanted, reading)
    return [game for game in played if _name(game) == name]


def _why_not(play: Entry, game: Entry, players: dict[str, Entry]) -> str:
    if play.get("ignored") in (True, "true"):
        return _("It is marked “ignore for statistics”.")
    if play.get("usesTeams") is True or game.get("cooperative") is True:
        return _("It was played in teams.")
    seated = [
        players.get(str(entry.get("playerRefId"))) for entry in _entries(play, "playerScores")
    ]
    if sum(bool(player and player.get("isAnonymous") is True) for player in seated) > 1:
        return _("Several of its players are anonymous.")
    return ""


def _result(entry: Entry, players: dict[str, Entry], spot: Spot) -> Result:
    name = _name(players.get(str(entry.get("playerRefId")), {}))
    written = "" if entry.get("score") is None else str(entry["score"])
    score = _sum(written)
    if written.strip() and (score is None or abs(score) > MAX_TOTAL):
        cause = _("The score “%(value)s” of %(name)s is not a number.")
        raise refusal_at(spot, cause % {"value": shorten(tidy(written)), "name": shorten(name)})
    rank = entry.get("rank")
    place = rank if isinstance(rank, int) and 0 < rank < 1000 else None
    return Result(name, score, place, won=entry.get("winner") in (True, "true"))


def _sum(written: str) -> float | None:
    """The app keeps a score as it was typed, such as "74+9+" or "2*25-10"."""
    if len(written) > 1000:
        return None
    total = 0.0
    for term in re.split(r"(?<=\d)(?=[+-])", ascii_text(written).replace(" ", "").rstrip("+-")):
        product = 1.0
        for factor in re.split("[*x×]", term.removeprefix("+")):
            number = number_in(factor)
            if number is None:
                return None
            product *= number
        total += product
    return total if math.isfinite(total) else None
