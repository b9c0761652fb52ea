import pytest

from games.engine import errors
from games.engine.changes import keep_places, what_changed
from games.engine.notation import format_cards, format_table, parse_table
from games.engine.state import End

from .positions import after, position


def test_a_turn_starts_with_a_draw():
    for move in ("play 5C 5D 5S", "knock", "pass"):
        with pytest.raises(errors.MustDraw):
            after(position("5C 5D 5S AH", drawn=0), move)


def test_the_last_draw_ends_the_turn_even_if_the_card_fits():
    state = after(position("2C", table="5H 6H 7H", stock="8H 9D", drawn=2), "draw")
    assert (state.turn, state.drawn, format_cards(state.hands[0])) == (1, 0, "2C 8H")


@pytest.mark.parametrize(
    ("table", "hand", "fits"),
    [("5H 6H 7H", "8H 2C", "8H"), ("", "QS KS AS 2C", "QS KS AS"), ("5C 5D 5S", "JK 2C", "JK")],
)
def test_a_plain_play_bars_the_last_draw_and_is_shown(table, hand, fits):
    with pytest.raises(errors.MustPlay) as refusal:
        after(position(hand, table, drawn=2), "draw")
    assert format_cards(refusal.value.cards) == fits
    assert after(position(hand, table, drawn=2, must_play=False), "draw").turn == 1


@pytest.mark.parametrize(("table", "hand"), [("5H 6H 7H 8H", "8C 8D"), ("8H 9H JK=10H", "10H 2C")])
def test_nobody_must_rearrange_or_swap_a_joker(table, hand):
    assert after(position(hand, table, drawn=2), "draw").turn == 1


def test_only_the_final_arrangement_is_judged():
    state = after(position("8C 8D 2C", "5H 6H 7H 8H"), "play 5H 6H 7H / 8C 8D 8H")
    assert (format_cards(state.hands[0]), state.turn) == ("2C", 1)


@pytest.mark.parametrize(
    ("play", "refusal"),
    [
        ("6H 7H 8H", errors.CardLeftTable),
        ("4H 5H 6H 7H", errors.CardNotHeld),
        ("7H 6H 5H", errors.NothingPlayed),
        ("5H 6H 7H 2C", errors.BadMeld),
    ],
)
def test_an_illegal_play_names_its_rule(play, refusal):
    with pytest.raises(refusal):
        after(position("8H 2C", "5H 6H 7H"), f"play {play}")


def test_a_joker_keeps_its_card_until_replaced():
    with pytest.raises(errors.JokerNotReplaced, match="10H"):
        after(position("6H 2C", "8H 9H JK=10H"), "play 6H JK=7H 8H 9H")


@pytest.mark.parametrize(
    ("table", "hand", "play", "jokers"),
    [
        ("8H 9H JK=10H", "6H", "6H JK=7H 8H 9H", "free"),
        ("8H 9H JK=10H", "7H 10C 10S", "7H 8H 9H / 10C JK=10H 10S", "declared"),
        ("JC JK=QC KC", "QC 5D 5S", "JC QC KC / 5D JK=5H 5S", "declared"),
        ("8H 9H JK=10H / 10C 10H 10S", "6H", "6H JK=7H 8H 9H / 10C 10H 10S", "declared"),
    ],
)
def test_a_joker_may_move_or_be_used_again(table, hand, play, jokers):
    assert after(position(hand, table, jokers=jokers), f"play {play}").end is End.OUT


def test_a_knock_needs_a_low_hand_after_its_play():
    state = position("8H 2C 3D", "5H 6H 7H")
    with pytest.raises(errors.KnockTooHigh, match="13"):
        after(state, "knock")
    assert after(state, "knock 5H 6H 7H 8H").end is End.KNOCK


def test_a_knock_that_empties_the_hand_is_going_out():
    assert after(position("8H", "5H 6H 7H"), "knock 5H 6H 7H 8H").end is End.OUT


def test_after_the_stock_runs_out_everyone_has_one_turn_ending_with_who_drew_last():
    state = after(position("2C", stock="AD", others=("3C", "4C"), drawn=0), "draw", "pass")
    with pytest.raises(errors.KnockTooLate):
        after(state, "knock")
    with pytest.raises(errors.StockEmpty):
        after(state, "draw")
    last = after(state, "pass", "pass")
    assert (last.turn, last.end) == (0, None)
    assert after(last, "pass").end is End.STOCK
    with pytest.raises(errors.RoundOver):
        after(last, "pass", "pass")


def test_melds_keep_their_places_and_a_new_one_fills_a_gap():
    before = parse_table("AC 2C 3C / 5H 6H 7H / 8H 9H 10H / KC KD KS")
    played = parse_table("4D 4H 4S / KC KD KS / 5H 6H 7H 8H 9H 10H / AC 2C 3C")
    kept = keep_places(before, played)
    assert format_table(kept) == "AC 2C 3C / 5H 6H 7H 8H 9H 10H / 4D 4H 4S / KC KD KS"
    assert [format_cards(cards) for cards in what_changed(before, kept)] == [
        "4D 4H 4S",
        "8H 9H 10H",
    ]
