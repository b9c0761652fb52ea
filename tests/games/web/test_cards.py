import re

import pytest
from django.template import Context, Template

from games.engine.errors import BadNotation
from games.engine.notation import parse_table


def render(source, **context):
    return Template(source).render(Context(context))


def test_a_card_carries_its_notation_and_its_spoken_name():
    html = render('{% cards "QH JK JK=10C" %}')
    assert re.findall(r'data-card="(.*?)" role="img" aria-label="(.*?)"><b>(.*?)<', html) == [
        ("QH", "queen of hearts", "Q"),
        ("JK", "joker", "JK"),
        ("JK=10C", "joker as 10 of clubs", "10"),
    ]


def test_notation_and_engine_values_draw_the_same():
    table = "8H 9H JK=10H / 5C 5D 5S"
    html = render("{% melds table %}", table=table)
    assert html == render("{% melds table %}", table=parse_table(table))
    assert html.count('class="cards meld"') == 2


@pytest.mark.parametrize("nothing", ["", None, ()])
def test_an_empty_table_or_hand_draws_no_card(nothing):
    html = render("{% melds nothing %}{% cards nothing %}", nothing=nothing)
    assert "data-card" not in html
    assert "cards meld" not in html


def test_text_that_is_no_card_never_reaches_the_page():
    with pytest.raises(BadNotation):
        render("{% card text %}", text="<b>")
