"""Pictured cards: {% card c %}, {% cards "7H 8H JK=9H" %} and {% melds table %}."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine.cards import JOKER, RANK_NAMES, Card
from games.engine.notation import parse_card, parse_cards
from games.web.card_names import spoken_name

register = template.Library()

Cards = str | Iterable[Card | str]


@register.simple_tag
def card(value: Card | str) -> SafeString:
    return _card_html(_as_card(value), get_language())


@register.simple_tag
def cards(values: Cards | None) -> SafeString:
    """A row of overlapping cards, in the order given."""
    return SafeString(f'<span class="cards" dir="ltr">{_row(values or ())}</span>')


@register.simple_tag
def melds(table: str | Iterable[Cards] | None) -> SafeString:
    rows = table.split("/") if isinstance(table, str) else table or ()
    html = "".join(
        f'<span class="cards meld" dir="ltr">{row}</span>' for row in map(_row, rows) if row
    )
    return SafeString(f'<div class="melds">{html}</div>')


def _as_card(value: Card | str) -> Card:
    return parse_card(value) if isinstance(value, str) else value


def _row(values: Cards) -> str:
    language = get_language()
    row = parse_cards(values) if isinstance(values, str) else map(_as_card, values)
    return "".join([_card_html(one, language) for one in row])


@cache
def _card_html(value: Card, language: str) -> SafeString:
    """The language is only the cache's key: the spoken name is in the active one."""
    return format_html(
        '<span class="card" data-card="{}" role="img" aria-label="{}"><b>{}</b></span>',
        str(value),
        spoken_name(value),
        "JK" if value == JOKER else RANK_NAMES[value.rank],
    )
