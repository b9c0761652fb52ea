"""Match records to and from their JSON form, `carousel-rummy/1`."""

import datetime
from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from .cards import MAX_PLAYERS, MIN_PLAYERS, cards_on, full_pack
from .errors import BadRecord, gettext_noop
from .notation import format_cards, format_move, parse_hand, parse_move
from .record import PlayedRound, Record
from .rules import Rules
from .scoring import Outcome, check_outcome
from .state import Deal, End

FORMAT = "carousel-rummy/1"
MAX_ROUNDS = 1000
MAX_RESULT_PLAYERS = 200
MAX_TOTAL = 10**9

T = TypeVar("T")


def record_from_json(data: object) -> Record:
    """Check the shape of decoded JSON. Whether the moves are legal is for `replay` to say."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        message = gettext_noop("A match record is a JSON object whose “format” is “%(format)s”.")
        raise BadRecord(message, format=FORMAT)
    players = _list(data, "players", str)
    rules = Rules.from_dict(_optional(data, "rules", dict) or {})
    rounds = _list(data, "rounds", dict) if data.get("rounds") is not None else ()
    totals = _by_seat(data, "totals", len(players), (int, float), -MAX_TOTAL)
    places = _by_seat(data, "places", len(players), (int,), 1)
    most = MAX_RESULT_PLAYERS if not rounds and (totals or places) else MAX_PLAYERS
    if not MIN_PLAYERS <= len(players) <= most:
        message = gettext_noop("A match has 2 to %(most)s players, not %(count)s.")
        raise BadRecord(message, most=most, count=len(players))
    if len(rounds) > MAX_ROUNDS:
        raise BadRecord(gettext_noop("A match has at most %(most)s rounds."), most=MAX_ROUNDS)
    return Record(
        players=players,
        rules=rules,
        rounds=tuple(_round(entry, len(players), rules) for entry in rounds),
        totals=totals,
        places=places,
        id=str(data["id"]) if type(data.get("id")) is int else _optional(data, "id", str),
        date=_date(data),
        source=_optional(data, "source", str),
        rated=_optional(data, "rated", bool),
        stopped=bool(_optional(data, "stopped", bool)),
        finished_early=bool(_optional(data, "finished_early", bool)),
    )


def record_to_json(record: Record) -> dict[str, Any]:
    data = {
        "format": FORMAT,
        "id": record.id,
        "date": record.date and record.date.isoformat(),
        "source": record.source,
        "rated": record.rated,
        "stopped": record.stopped or None,
        "finished_early": record.finished_early or None,
        "rules": record.rules.changes(),
        "players": list(record.players),
        "rounds": [_round_to_json(entry) for entry in record.rounds],
        "totals": record.totals and [plain_number(total) for total in record.totals],
        "places": record.places and list(record.places),
    }
    return {key: value for key, value in data.items() if value is not None}


def plain_number(number: float) -> float:
    """155 for 155.0: totals are whole, except in some imported sheets."""
    return int(number) if number == int(number) else number


def _round_to_json(entry: PlayedRound | Outcome) -> dict[str, Any]:
    if isinstance(entry, Outcome):
        by = {} if entry.by is None else {"by": entry.by}
        return {"left": list(entry.left), "end": str(entry.end), **by}
    return {
        "dealer": entry.deal.dealer,
        "hands": [format_cards(hand) for hand in entry.deal.hands],
        "stock": format_cards(entry.deal.stock),
        "moves": [format_move(move) for move in entry.moves],
    }


def _round(data: Mapping[str, Any], players: int, rules: Rules) -> PlayedRound | Outcome:
    if "left" not in data:
        moves = tuple(map(parse_move, _list(data, "moves", str)))
        return PlayedRound(_deal(data, players, rules), moves)
    left = _list(data, "left", int)
    if len(left) != players:
        raise _not_one_each("left")
    if data.get("end") not in list(End):
        raise _unreadable("end", data.get("end"))
    outcome = Outcome(left, End(data["end"]), _optional(data, "by", int))
    check_outcome(outcome, rules)
    return outcome


def _deal(data: Mapping[str, Any], players: int, rules: Rules) -> Deal:
    dealer = _required(data, "dealer", int)
    hands = tuple(map(parse_hand, _list(data, "hands", str)))
    stock = parse_hand(_required(data, "stock", str))
    if not 0 <= dealer < players:
        raise _unreadable("dealer", dealer)
    if len(hands) != players:
        raise _not_one_each("hands")
    if any(len(hand) != rules.hand_size for hand in hands):
        raise BadRecord(gettext_noop("Each hand is dealt %(size)s cards."), size=rules.hand_size)
    dealt, pack = Counter(cards_on((*hands, stock))), Counter(full_pack(players))
    if dealt != pack:
        message = gettext_noop("The deal is not a whole pack: check %(cards)s.")
        raise BadRecord(message, cards=(dealt - pack) + (pack - dealt))
    return Deal(dealer, hands, stock)


def _date(data: Mapping[str, Any]) -> datetime.date | None:
    text = _optional(data, "date", str)
    try:
        return None if text is None else datetime.datetime.fromisoformat(text).date()
    except ValueError:
        raise _unreadable("date", text) from None


def _by_seat(
    data: Mapping[str, Any], key: str, players: int, kinds: tuple[type, ...], least: int
) -> tuple[Any, ...] | None:
    values = _optional(data, key, list)
    if values is None:
        return None
    if len(values) != players:
        raise _not_one_each(key)
    for value in values:
        if type(value) not in kinds or not least <= value <= MAX_TOTAL:
            raise _unreadable(key, value)
    return tuple(values)


def _list(data: Mapping[str, Any], key: str, kind: type[T]) -> tuple[T, ...]:
    values = _required(data, key, list)
    for value in values:
        if type(value) is not kind:
            raise _unreadable(key, value)
    return tuple(values)


def _required(data: Mapping[str, Any], key: str, kind: type[T]) -> T:
    value = _optional(data, key, kind)
    if value is None:
        raise BadRecord(gettext_noop("“%(key)s” is missing."), key=key)
    return value


def _optional(data: Mapping[str, Any], key: str, kind: type[T]) -> T | None:
    value = data.get(key)
    if value is None or type(value) is kind:
        return value
    raise _unreadable(key, value)


def _unreadable(key: str, value: object) -> BadRecord:
    message = gettext_noop("“%(key)s” cannot hold %(value)s.")
    return BadRecord(message, key=key, value=repr(value)[:40])


def _not_one_each(key: str) -> BadRecord:
    return BadRecord(gettext_noop("“%(key)s” needs one entry for each player."), key=key)
