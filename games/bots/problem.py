"""A table and a hand that somebody typed, checked before the solver sees them."""

from collections import Counter
from typing import NamedTuple

from games.engine.cards import Hand, Table, cards_on
from games.engine.errors import BadNotation, BadRecord, gettext_noop
from games.engine.melds import check_meld
from games.engine.notation import parse_hand, parse_table
from games.engine.rules import Rules

MAX_COPIES = 2
MAX_TEXT = 2000  # Two whole packs, written out, take under 600 characters.


class Problem(NamedTuple):
    table: Table
    hand: Hand
    rules: Rules


def read_problem(table_text: str, hand_text: str, rules: Rules) -> Problem:
    """Raises a `RummyError` that names the card or meld at fault."""
    if max(len(table_text), len(hand_text)) > MAX_TEXT:
        message = gettext_noop("A table or a hand is at most %(most)s characters long.")
        raise BadNotation(message, most=MAX_TEXT)
    table, hand = parse_table(table_text), parse_hand(hand_text)
    for meld in table:
        check_meld(meld)
    copies = Counter(card.physical for card in (*cards_on(table), *hand))
    if too_many := [card for card, count in copies.items() if count > MAX_COPIES]:
        message = gettext_noop("Two packs hold only two of each card. Check %(cards)s.")
        raise BadNotation(message, cards=too_many)
    return Problem(table, hand, rules)


def problem_from_json(data: object, usual: Rules) -> Problem:
    """`usual` holds for any house rule that the position does not set."""
    if not isinstance(data, dict):
        raise BadRecord(gettext_noop("A position is a JSON object with a “table” and a “hand”."))
    for key in ("table", "hand"):
        if not isinstance(data.get(key), str):
            message = gettext_noop("A position needs a “%(key)s”, written as text.")
            raise BadRecord(message, key=key)
    return read_problem(data["table"], data["hand"], rules_from_json(data.get("rules"), usual))


def rules_from_json(data: object, usual: Rules) -> Rules:
    if not isinstance(data, dict | None):
        raise BadRecord(gettext_noop("House rules are written as a JSON object."))
    return Rules.from_dict(usual.changes() | (data or {}))
