from collections import Counter

import pytest

from games.coach import lesson
from games.engine.cards import full_pack
from games.engine.notation import format_move

pytestmark = pytest.mark.django_db


def test_the_lesson_is_a_real_round_with_one_pack():
    assert Counter([*lesson.HANDS[0], *lesson.HANDS[1], *lesson.STOCK]) == Counter(full_pack(2))
    assert lesson.round_result().points == (34, 0)


def test_each_step_can_be_done_and_the_last_leads_to_a_game(client, attempt):
    for number, chapter in enumerate(lesson.CHAPTERS, start=1):
        assert len(chapter.tasks) == len(chapter.moves)
        for draws, at in enumerate(chapter.moves):
            assert attempt(f"/learn/lesson/{number}/", format_move(lesson.MOVES[at]), draws) is None
        assert f"Go on with step {number + 1} of 7" in client.get("/learn/").text

    wrong = client.post("/learn/lesson/7/", {"points": 38}).text
    assert "Not quite" in wrong
    assert "/play/computer/" not in wrong
    assert "/play/computer/" in client.post("/learn/lesson/7/", {"points": 34}).text
    assert "Take the lesson again" in client.get("/learn/").text


@pytest.mark.parametrize(
    ("step", "draws", "move", "advice"),
    [
        (1, 1, "knock", "You can knock with 5 or less"),
        (3, 0, "play 5H 6H 7H / KC KD KH KS", "Draw a card first"),
        (3, 1, "play 5H 6H 7H 8H / KD KH KS", "you should also lay \u2066K♣"),
        (3, 1, "draw", "You already hold all the cards you need"),
        (6, 1, format_move(lesson.MOVES[-1]).replace("knock", "play"), "press Knock"),
    ],
)
def test_a_move_that_misses_the_point_is_explained(attempt, step, draws, move, advice):
    assert advice in attempt(f"/learn/lesson/{step}/", move, draws)


def test_the_joker_may_be_either_queen(attempt):
    move = format_move(lesson.MOVES[lesson.CHAPTERS[4].moves[-1]])
    assert "JK=QC" in move
    assert attempt("/learn/lesson/5/", move.replace("JK=QC", "JK=QD"), 1) is None


@pytest.mark.parametrize("number", [0, 8])
def test_there_is_no_such_step(client, number):
    assert client.get(f"/learn/lesson/{number}/").status_code == 404
