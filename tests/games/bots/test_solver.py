import json
import random
from collections import Counter
from pathlib import Path

import pytest

from games.bots.budget import Budget, OutOfBudget
from games.bots.problem import problem_from_json, read_problem
from games.bots.solver import best_play, least_left
from games.engine.cards import JOKER, REAL_CARDS, cards_on, full_pack, hand_value
from games.engine.melds import sort_meld
from games.engine.moves import check_play
from games.engine.notation import format_cards, format_table, parse_table
from games.engine.rules import Rules

from .brute_force import SHORT_MELDS, brute_force

POSITIONS = Path(__file__).parents[2] / "cases" / "positions.jsonl"
CASES = [json.loads(line) for line in POSITIONS.read_text().splitlines()]


def solved(table, hand, rules):
    """The value left, once the engine has accepted the play and both entry points agree."""
    play = best_play(table, hand, rules)
    left = hand_value(check_play(table, hand, play, rules) if play else hand)
    assert least_left(table, hand, rules) == left
    return left


def small_position(rng):
    """Cards from a few neighbouring ranks, so that they have much to do with each other."""
    low = rng.choice([*range(13), 10, 11, 12])
    ranks = {(low + step) % 13 + 1 for step in range(rng.choice([1, 2, 3, 4, 5, 6]))}
    suits = rng.sample("CDHS", 4 if len(ranks) < 3 else rng.randint(1, 4))
    faces = [card for card in REAL_CARDS if card.rank in ranks and card.suit in suits]
    pack = Counter([*faces, JOKER] * 2)
    melds = [meld for meld in SHORT_MELDS if set(meld) <= set(faces)]
    table = []
    for meld in rng.choices(melds, k=rng.randint(0, 2) if melds else 0):
        laid = sort_meld(card.as_joker() if rng.random() < 0.2 else card for card in meld)
        if (needs := Counter(card.physical for card in laid)) <= pack:
            pack -= needs
            table.append(laid)
    hand = rng.sample(list(pack.elements()), min(pack.total(), rng.randint(1, 4)))
    return tuple(table), tuple(hand), Rules(jokers=rng.choice(["declared", "declared", "free"]))


def test_positions_from_play_are_solved_exactly():
    for case in CASES:
        assert solved(*problem_from_json(case, Rules())) == case["least_left"], case


def test_it_agrees_with_brute_force_on_small_positions():
    rng = random.Random(1)
    for _ in range(600):
        table, hand, rules = position = small_position(rng)
        shown = format_table(table), format_cards(hand), rules.jokers
        assert solved(*position) == brute_force(*position), shown


@pytest.mark.parametrize(
    ("table", "hand", "jokers", "left"),
    [
        pytest.param("", "QS KS AS", "declared", 0, id="high ace"),
        pytest.param("", "KS AS 2S", "declared", 13, id="no corner"),
        pytest.param("2S 3S 4S / JS QS KS", "AS AS", "declared", 0, id="an ace at each end"),
        pytest.param("", "7H 7H 7S", "declared", 21, id="suits differ"),
        pytest.param("", "AS 2S JK", "declared", 0, id="joker above the low ace"),
        pytest.param("8H 9H JK=10H", "6H", "declared", 6, id="joker keeps its card"),
        pytest.param("8H 9H JK=10H", "6H", "free", 0, id="free joker"),
        pytest.param("8H 9H JK=10H", "7H 10C 10S", "declared", 0, id="joker changes meld"),
        pytest.param("JC JK=QC KC", "QC 5D 5S", "declared", 0, id="joker replaced"),
        pytest.param("8H 9H JK=10H / 10C 10H 10S", "6H", "declared", 0, id="real card on table"),
        pytest.param(
            "JC JK=QC KC / JK=QC QD QH QS",
            "QC 5D 5S 9D 9S",
            "declared",
            0,
            id="one card frees both",
        ),
        pytest.param("8C 8D 8H 8S", "JK", "declared", 25, id="no room for a joker"),
        pytest.param("8C 8D 8H 8S", "JK JK", "declared", 0, id="room for two jokers"),
        pytest.param("", "8C 8D 8H 8S JK", "declared", 8, id="joker goes before a real card"),
        pytest.param("JK=8C 8D 8H 8S", "8C", "declared", 8, id="no room for a freed joker"),
        pytest.param(
            "JK=2C 2D 2H 2S", "2C KC KD KH KS", "declared", 2, id="better not to free the joker"
        ),
        pytest.param("", "", "declared", 0, id="nothing at all"),
    ],
)
def test_aces_and_jokers(table, hand, jokers, left):
    assert solved(*read_problem(table, hand, Rules(jokers=jokers))) == left


def test_two_whole_packs_go_out():
    assert solved((), full_pack(4), Rules()) == 0


def test_a_whole_suit_and_a_second_ace_is_not_one_run():
    table, hand, rules = read_problem("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS", "AS", Rules())
    assert solved(table, hand, rules) == 0
    assert len(best_play(table, hand, rules)) == 2


def test_a_suggestion_on_a_full_table_keeps_every_table_card():
    problems = [problem_from_json(case, Rules()) for case in CASES]
    full = [problem for problem in problems if len(cards_on(problem.table)) >= 50]
    plays = [(problem.table, play) for problem in full if (play := best_play(*problem))]
    assert len(plays) >= 10
    for table, play in plays:
        before, after = (Counter(c.physical for c in cards_on(melds)) for melds in (table, play))
        assert before < after


@pytest.mark.parametrize(
    ("table", "hand", "expected"),
    [
        ("3C 4C 5C / 3D 4D 5D / 3H 4H 5H", "6D", "3C 4C 5C / 3D 4D 5D 6D / 3H 4H 5H"),
        ("3C 3D 3H / 4C 4D 4H / 5C 5D 5H", "4S", "3C 3D 3H / 4C 4D 4H 4S / 5C 5D 5H"),
        ("3S 4S 5S / 6S 7S 8S", "2S 9S", "2S 3S 4S 5S / 6S 7S 8S 9S"),
        ("JK=4D 5D 6D / 4C 4D 4H", "4S", "JK=4D 5D 6D / 4C 4D 4H 4S"),
        ("JK=QD KD AD / 9C 9D 9H", "9S", "JK=QD KD AD / 9C 9D 9H 9S"),
        ("4H 5H 6H 7H / KC KD KH", "7C 7S", "4H 5H 6H / KC KD KH / 7C 7H 7S"),
    ],
)
def test_melds_that_need_not_change_stay_as_they_lie(table, hand, expected):
    assert set(best_play(*read_problem(table, hand, Rules()))) == set(parse_table(expected))


def test_most_melds_survive_the_best_play():
    kept = melds = 0
    for case in CASES:
        table, hand, rules = problem_from_json(case, Rules())
        if play := best_play(table, hand, rules):
            melds += len(table)
            kept += sum(any(set(old) <= set(new) for new in play) for old in table)
    assert kept / melds > 0.8


def test_the_search_stops_when_its_budget_is_spent():
    with pytest.raises(OutOfBudget):
        best_play((), full_pack(4), Rules(), Budget(20))
