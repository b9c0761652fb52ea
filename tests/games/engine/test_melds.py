import pytest

from games.engine.cards import REAL_CARDS
from games.engine.errors import BadMeld
from games.engine.melds import check_meld, is_meld, openings, sort_meld
from games.engine.notation import format_cards, parse_cards

WHOLE_SUIT = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"
VALID = [
    *("5C 5D 5S", "AC AD AH AS", "AH 2H 3H", "QH KH AH", "8H 9H JK=10H", "JK=5H JK=5D 5S"),
    *(WHOLE_SUIT, WHOLE_SUIT[3:], WHOLE_SUIT[:-3], "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS"),
]


@pytest.mark.parametrize("meld", VALID)
def test_groups_and_runs_are_melds(meld):
    assert is_meld(parse_cards(meld))


@pytest.mark.parametrize(
    ("meld", "reason"),
    [
        ("7H 7H 7S", "suits must all differ"),
        ("7C 7D 7H 7S JK=7S", "suits must all differ"),
        ("KH AH 2H", "high or low"),
        (f"{WHOLE_SUIT} AS", "same card twice"),
        ("5H 6H", "too short"),
        ("5H 6H 8H", "follow each other"),
        ("5H 6H 7S", "one suit"),
        ("5H 6H JK", "which card the joker"),
    ],
)
def test_a_refused_meld_says_why_and_names_its_cards(meld, reason):
    with pytest.raises(BadMeld, match=reason) as refusal:
        check_meld(parse_cards(meld))
    assert meld in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "laid"),
    [("AD JK=QD KD", "JK=QD KD AD"), ("3H AH 2H", "AH 2H 3H"), ("5D 6D JK=4D", "JK=4D 5D 6D")],
)
def test_a_run_lies_low_to_high_with_the_joker_in_its_place(typed, laid):
    assert format_cards(sort_meld(parse_cards(typed))) == laid


@pytest.mark.parametrize("text", VALID)
def test_the_openings_of_a_meld_are_exactly_the_cards_that_fit(text):
    meld = parse_cards(text)
    assert sorted(openings(meld)) == sorted(card for card in REAL_CARDS if is_meld((*meld, card)))
