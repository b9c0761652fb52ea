from collections import Counter
from dataclasses import replace

import pytest

from games.bots.solver import least_left
from games.coach.analysis.advice import advise
from games.coach.further import FURTHER, HOLDING_BACK, KNOCKING
from games.engine.cards import cards_on, full_pack
from games.engine.melds import is_meld
from games.engine.moves import apply
from games.engine.notation import parse_move, parse_table
from games.engine.scoring import outcome_of, score_round
from games.engine.view import view_for

pytestmark = pytest.mark.django_db
TRAP = KNOCKING[2].answer.replace("play", "knock")


def result(drill, move):
    return score_round(outcome_of(apply(drill.state, parse_move(move))), drill.state.rules)


@pytest.mark.parametrize("topic", FURTHER)
def test_each_step_is_a_real_position_that_its_hint_solves(client, attempt, topic):
    for number, drill in enumerate(FURTHER[topic].drills, start=1):
        state, path = drill.state, f"/learn/lessons/{topic}/{number}/"
        cards = cards_on((*state.table, *state.hands, state.stock))
        assert Counter(card.physical for card in cards) == Counter(full_pack(len(state.hands)))
        assert all(map(is_meld, state.table))

        learn = client.get("/learn/").text
        assert (path in learn, "Finished" in learn) == (True, False)
        shown = client.post(path, {"version": 0}).json()["steps"][-1]
        verb = "knock" if "Press Knock" in shown["text"] else "play"
        assert attempt(path, f"{verb} {shown['lay']}") is None
    assert attempt(f"/learn/lessons/{topic}/1/", FURTHER[topic].drills[0].answer) is None
    assert client.get("/learn/").text.count("Finished") == 1


@pytest.mark.parametrize("drill", [*HOLDING_BACK, *KNOCKING], ids=lambda drill: drill.hands[0])
def test_a_lesson_in_judgement_agrees_with_the_hints_advice(drill):
    advised, taught = advise(view_for(drill.state, 0)).move, parse_move(drill.answer)
    assert advised.action is taught.action
    assert sorted(cards_on(advised.table)) == sorted(cards_on(taught.table))


def test_the_figures_in_the_lessons_are_right():
    gift = replace(HOLDING_BACK[0].state, table=parse_table("KC KD KH KS"))
    assert least_left(gift.table, gift.hands[0], gift.rules) == 20
    large, small, trap = KNOCKING
    assert result(large, large.answer).outcome.left == (5, 65)
    assert result(small, small.answer).outcome.left == (1, 3)
    assert result(small, "knock 4S 5S 6S / JC JD JH JS").undercut
    assert result(trap, TRAP).undercut
    assert max(card.value for card in trap.state.stock) == 5


@pytest.mark.parametrize(
    ("step", "move", "words"),
    [
        ("holding-back/2", "play KC KD KH KS / 5H 6H 7H", "you should hold back \u20665♥ 6♥ 7♥"),
        ("knocking/1", "play 9C 9D 9H 9S", "press Knock"),
        ("knocking/2", "knock 4S 5S 6S / JC JD JH JS", "you should also lay \u20663♠"),
        ("knocking/3", TRAP, "would be undercut"),
    ],
)
def test_the_tempting_mistake_is_explained(attempt, step, move, words):
    assert words in attempt(f"/learn/lessons/{step}/", move)


@pytest.mark.parametrize("step", ["knocking/0", "knocking/4", "bluffing/1"])
def test_there_is_no_such_step(client, step):
    assert client.get(f"/learn/lessons/{step}/").status_code == 404
