import pytest

from games.web.refusals import Refused
from scorepad.pad.hands import BadHand, read_hand

from .hand_cases import IMPOSSIBLE, READ, UNREADABLE
from .helpers import add, new_pad, seat_ids, totals


@pytest.mark.parametrize(("typed", "value", "cards"), READ)
def test_a_hand_is_read_as_people_type_it(typed, value, cards):
    hand = read_hand(typed)
    assert hand == (value, tuple(cards.split()))
    assert read_hand(str(hand)) == hand


@pytest.mark.parametrize(("typed", "cause"), UNREADABLE)
def test_what_is_no_hand_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_hand(typed)


@pytest.mark.parametrize(
    ("hands", "seat", "cause"), [*IMPOSSIBLE, ("3,6!,20", 1, "A knock needs 5 or less")]
)
def test_an_impossible_round_is_refused_at_the_seat_that_causes_it(db, hands, seat, cause):
    match = new_pad(players=hands.count(",") + 1)
    with pytest.raises(BadHand, match=cause) as refusal:
        add(match, hands)
    assert refusal.value.seat_id == seat_ids(match)[seat]
    assert not match.rounds.exists()


def test_every_copy_that_the_packs_hold_may_be_left(db):
    assert totals(new_pad("0, JK 7H K K K K, JK 7H K K K K")) == [72 + 72 + 25 + 100 + 25, 0, 0]
