import datetime
import os
import subprocess
import sys
from itertools import combinations

import pytest
from django.test import Client
from django.utils import timezone

from games.bots.solver import least_left
from games.coach.analysis.puzzles import GRADES, RULES, goes_out_plainly, make_puzzle
from games.coach.exercises import Exercise, Goal
from games.engine.moves import Action, Move, apply
from games.engine.notation import format_table, parse_hand, parse_move, parse_table
from games.engine.state import End, State
from games.live.snapshot import Snapshot


def way_out(grade, seed):
    return f"play {format_table(make_puzzle(grade, seed).solution.table)}"


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("seed", "1234")
def test_a_puzzle_can_be_solved_and_needs_as_much_as_its_grade_says(grade, seed):
    puzzle = make_puzzle(grade, seed)
    table, hand = puzzle.state.table, puzzle.state.hands[0]
    assert apply(puzzle.state, Move(Action.PLAY, puzzle.solution.table)).end is End.OUT
    assert puzzle.melds_changed in GRADES[grade].melds_changed
    assert len(puzzle.solution.moved) in GRADES[grade].cards_moved
    for fewer in combinations(table, puzzle.melds_changed - 1):
        assert least_left(fewer, hand, RULES) > 0


@pytest.mark.parametrize(
    ("hand", "plainly"), [("9H 10H KC KD KS", True), ("JK 10H", True), ("8C 8S", False)]
)
def test_a_hand_that_needs_no_rearranging_is_recognised(hand, plainly):
    assert goes_out_plainly(parse_table("5H 6H 7H 8H"), parse_hand(hand)) is plainly


def test_a_seed_gives_the_same_puzzle_in_any_process_and_needs_no_django():
    script = (
        "import sys; from games.coach.analysis import plays, puzzles, review;"
        "print(puzzles.make_puzzle('medium', '7').state.table, 'django' in sys.modules)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == f"{make_puzzle('medium', '7').state.table} False\n"
    assert make_puzzle("medium", "7") != make_puzzle("medium", "8")


@pytest.mark.parametrize(
    "move", ["play 5H 6H 7H 8H / 8C 8D 8S", "play 5H 6H 7H / 8C 8D 8H 8S"], ids=["run", "group"]
)
def test_any_legal_way_out_counts(move):
    state = State(RULES, (parse_hand("8H"), ()), (), 0, parse_table("5H 6H 7H / 8C 8D 8S"), 1)
    exercise = Exercise("test", Snapshot(1, state), Goal(leave_at_most=0), hint=[])
    assert exercise.attempt(0, parse_move(move)).solved


@pytest.mark.django_db
class TestPages:
    def test_the_puzzle_of_the_day_is_the_same_for_everyone(self, client):
        mine = client.get("/learn/puzzles/today/", follow=True)
        theirs = Client().get("/learn/puzzles/today/", follow=True)
        yesterday = timezone.localdate() - datetime.timedelta(days=1)
        earlier = client.get(f"/learn/puzzles/day/{yesterday}/")
        assert mine.context["position"] == theirs.context["position"]
        assert mine.context["melds"] != earlier.context["melds"]

    def test_asking_for_the_whole_hint_at_once_is_being_shown(self, client, attempt):
        path = client.get("/learn/puzzles/today/").url
        assert "Shown" not in client.get("/learn/").text
        solution = client.post(path, {"version": 0}).json()["steps"][-1]["lay"]
        assert attempt(path, f"play {solution}") is None
        assert "Shown" in client.get("/learn/").text

    def test_a_solved_puzzle_leads_on_to_the_next(self, client, attempt):
        assert client.get("/learn/puzzles/easy/").url == "/learn/puzzles/easy/1/"
        assert attempt("/learn/puzzles/easy/1/", way_out("easy", "1")) is None
        assert client.get("/learn/puzzles/easy/").url == "/learn/puzzles/easy/2/"
        assert client.get("/learn/puzzles/hard/").url == "/learn/puzzles/hard/1/"

    @pytest.mark.parametrize(
        ("move", "reason"),
        [
            ("play", "Every card on the table must stay there"),
            ("play 5X", "“5X” is not a card"),
            ("dance", "“dance” is not a move"),
            ("draw", "You already hold all the cards you need"),
            ("pass", "You cannot pass"),
        ],
    )
    def test_a_bad_attempt_is_refused_with_its_reason(self, client, attempt, move, reason):
        assert reason in attempt("/learn/puzzles/easy/1/", move)
        assert client.get("/learn/puzzles/easy/").url == "/learn/puzzles/easy/1/"

    @pytest.mark.parametrize(
        "data", [{}, {"version": 1}, {"version": -1}, {"version": 0, "move": "5H " * 1000}]
    )
    def test_a_request_that_no_board_sends_is_refused(self, client, data):
        assert client.post("/learn/puzzles/easy/1/", data).status_code == 400

    @pytest.mark.parametrize(
        "path", ["day/2999-01-01/", "day/2026-02-30/", "odd/", "odd/1/", "easy/0/", "easy/1234567/"]
    )
    def test_there_is_no_such_puzzle(self, client, path):
        assert client.get(f"/learn/puzzles/{path}").status_code == 404
