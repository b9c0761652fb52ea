from dataclasses import replace

import pytest

from games.bots.arena import play_match
from games.bots.strategies import choose_move
from games.coach.analysis.advice import Reason, advise
from games.coach.further import KNOCKING
from games.coach.hints import advice_hint
from games.engine.moves import DRAW, PASS, Action, Move
from games.engine.notation import parse_table
from games.engine.rules import Rules
from games.engine.view import view_for
from tests.games.engine.positions import position

MANY = ("2C 4D 6S 8D 10S JD QC",)
KINGS, RUN = "KD KH KS", "5H 6H 7H 9C 9D"


def hint_for(state, totals=()):
    view = view_for(state, 0, totals)
    advice = advise(view)
    return advice, advice_hint(view, advice)


def by_the_words(view):
    """The move of someone who reads the hint, and presses More for as long as it is offered."""
    steps = advice_hint(view, advise(view))
    offered = next((at for at, step in enumerate(steps) if "button" in step), len(steps))
    last = steps[offered - 1]
    table = parse_table(last["lay"]) if "lay" in last else None
    if "Press Knock" in last["text"] or "would knock" in last["text"]:
        return Move(Action.KNOCK, table)
    if "Press Play" in last["text"]:
        return Move(Action.PLAY, table)
    assert ("draw" in last["text"]) != ("pass" in last["text"])
    return DRAW if "draw" in last["text"] else PASS


@pytest.mark.parametrize(
    ("state", "reason", "words"),
    [
        (position("5H 6H 7H", others=MANY), Reason.GO_OUT, "it wins the round"),
        (position("5H 6H 7H 3C", others=MANY), Reason.KNOCK, "it lets you knock"),
        (position("AH 3C", others=MANY), Reason.KNOCK, "There is no play, but"),
        (position("5H 9C", others=MANY), Reason.NOTHING_FITS, "draw again"),
        (position("5H 9C", stock="", others=MANY), Reason.NOTHING_FITS, "pass"),
        (position(RUN, others=MANY), Reason.FREE_DRAW, "you can still play after it"),
        (position("8C 8S QD", "5H 6H 7H 8H", drawn=2), Reason.HOLD_ALL, "take the last draw"),
        (position(RUN, others=MANY, drawn=2, must_play=False), Reason.HOLD_ALL, "hold it back"),
        (position(RUN, stock="", others=MANY), Reason.HOLD_ALL, "hold it back and pass"),
        (position(f"KC {RUN}", KINGS, others=MANY, drawn=2), Reason.HOLD_SOME, "only a little"),
        (position(RUN, others=MANY, drawn=2), Reason.FORCED, "hold nothing back"),
        (replace(position(RUN, stock="", drawn=0), last_turns=2), Reason.LAST_TURN, "last turn"),
    ],
)
def test_the_advice_gives_its_reason(state, reason, words):
    advice, steps = hint_for(state)
    assert advice.reason is reason
    assert words in steps[0]["text"]
    assert by_the_words(view_for(state, 0)) == advice.move


def test_the_play_that_is_held_back_is_shown_only_on_a_button_of_its_own():
    _, steps = hint_for(position(f"KC {RUN}", KINGS, others=MANY, drawn=2))
    assert [step.get("point") for step in steps] == [None, "KC", None, "KC 5H 6H 7H", None]
    assert [step.get("button") for step in steps] == [None, None, None, "Largest play", None]
    assert "Hold back \u20665♥ 6♥ 7♥" in steps[1]["text"]
    assert "would press Undo" in steps[-1]["text"]


def test_a_heavy_hand_is_unloaded_when_it_would_lose_the_match():
    state = position("KC 10H JH QH 10C 10D 9S 7D 8C 6S", KINGS, others=("2C",), drawn=2)
    assert hint_for(state)[0].reason is Reason.HOLD_SOME
    advice, steps = hint_for(state, totals=(0, 70))
    assert advice.reason is Reason.UNLOAD
    assert "lay all they can now. An opponent holds only 1 card," in steps[0]["text"]


def test_a_knock_that_must_be_undercut_is_advised_against():
    state = KNOCKING[-1].state
    _, steps = hint_for(state)
    assert steps[0]["text"].startswith("Do not knock yet")
    assert by_the_words(view_for(state, 0)).action is Action.PLAY


@pytest.mark.parametrize("players", [2, 3])
def test_the_words_lead_to_the_advised_move_throughout_a_round(players):
    reasons = set()

    def choose(name, view, seed):
        if name != "pupil" or not view.can_play:
            return choose_move("expert", view, seed)
        advice, move = advise(view), by_the_words(view)
        reasons.add(advice.reason)
        assert sorted(move.table or ()) == sorted(advice.move.table or ())
        assert move.action is advice.move.action
        return move

    for number in range(2):
        play_match(["pupil", *["expert"] * (players - 1)], Rules(rounds=1), 1, number, choose)
    assert {Reason.FREE_DRAW, Reason.HOLD_SOME} <= reasons
