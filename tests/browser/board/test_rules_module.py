"""static/js/rules.js and the engine give the same answers to the same generated cases."""

from collections import Counter
from dataclasses import asdict
from itertools import combinations, product
from random import Random

from games.engine.cards import JOKER, REAL_CARDS, SUITS, Card, full_pack, hand_value
from games.engine.errors import IllegalMove
from games.engine.melds import is_meld, sort_meld
from games.engine.moves import check_play
from games.engine.notation import format_cards, format_table
from games.engine.rules import Rules
from games.engine.scoring import Outcome, score_round
from games.engine.state import End
from tests.browser.board.modules import run


def answers(page, function, cases):
    script = f"(rules, cases) => cases.map({function})"
    return run(page, ["rules.js"], script, cases)


def near_meld(random):
    """A group or a run, which may wrap round the ace, with a chance of a flaw and of jokers."""
    rank, suit = random.randint(1, 13), random.choice(SUITS)
    if random.random() < 0.4:
        cards = [Card(rank, each) for each in random.sample(SUITS, random.randint(2, 4))]
    else:
        length = random.choice([2, 3, 3, 3, 4, 5, 12, 13, 14])
        cards = [Card((rank + step) % 13 + 1, suit) for step in range(length)]
    if random.random() < 0.25:
        cards.append(random.choice([*cards, random.choice(REAL_CARDS)]))
    random.shuffle(cards)
    return tuple(card.as_joker() if random.random() < 0.12 else card for card in cards)


def test_melds_and_values_agree(page):
    random = Random(1)
    melds = [near_meld(random) for _ in range(3000)]
    expected = [[is_meld(meld), hand_value(meld)] for meld in melds]
    assert 500 < sum(valid for valid, _ in expected) < 2500
    judge = "(text) => [rules.isMeld, rules.handValue].map((ask) => ask(rules.parseCards(text)))"
    assert answers(page, judge, [format_cards(meld) for meld in melds]) == expected


def test_a_joker_can_stand_for_just_what_the_engine_accepts(page):
    random = Random(2)
    cases = [(near_meld(random)[jokers:], jokers) for jokers in [1] * 400 + [2] * 30]
    expected = [
        sorted(
            sorted(str(face.as_joker()) for face in faces)
            for faces in combinations(REAL_CARDS, jokers)
            if is_meld((*known, *faces))
        )
        for known, jokers in cases
    ]
    read = """([known, jokers]) => rules
        .jokerReadings([...Array(jokers).fill("JK"), ...rules.parseCards(known)])
        .map((cards) => cards.slice(0, jokers).sort())"""
    found = answers(page, read, [[format_cards(known), jokers] for known, jokers in cases])
    assert [sorted(readings) for readings in found] == expected
    assert {0, 1, 2} < set(map(len, expected))


def attempted_play(random):
    """A new table, and an old table and a hand from which it nearly or really follows."""
    after = [near_meld(random) for _ in range(random.randint(1, 2))]
    cards = [card for meld in after for card in meld]
    random.shuffle(cards)
    played = random.randint(0, 2)
    hand = [card.physical for card in cards[:played]] if random.random() < 0.9 else []
    old = [
        random.choice(cards + list(REAL_CARDS[:9])).as_joker() if card.joker else card
        for card in cards[played:]
    ]
    if random.random() < 0.1:
        old.append(random.choice(REAL_CARDS))
    # The engine trusts a meld that was already there, so none of these is.
    before = tuple((card,) for card in old)
    return before, (*hand, JOKER), tuple(map(sort_meld, after))


def test_plays_are_refused_for_the_same_reason(page):
    random = Random(3)
    cases, expected = [], []
    for jokers in ["declared", "declared", "free"] * 1000:
        before, hand, after = attempted_play(random)
        cases.append([format_table(before), format_cards(hand), format_table(after), jokers])
        try:
            check_play(before, hand, after, Rules(jokers=jokers))
            expected.append(None)
        except IllegalMove as error:
            expected.append(error.code)
    judge = """([before, hand, after, jokers]) => rules.playError(
        rules.parseTable(before), rules.parseCards(hand), rules.parseTable(after), {jokers},
    )?.code ?? null"""
    assert answers(page, judge, cases) == expected
    assert len(Counter(expected)) == 6


def test_rounds_score_the_same(page):
    random = Random(4)
    cases, expected = [], []
    for tie, end, _ in product(["undercut", "knocker"], End, range(200)):
        rules = Rules(knock_tie=tie, out_bonus=random.randint(0, 50), undercut_bonus=7)
        players = random.randint(2, 5)
        left = [hand_value(random.sample(full_pack(players), 1)) for _ in range(players)]
        by = None if end is End.STOCK else random.randrange(players)
        if end is End.OUT:
            left[by] = 0
        result = score_round(Outcome(tuple(left), end, by), rules)
        cases.append([left, end.value, by, asdict(rules)])
        expected.append(
            {
                "points": list(result.points),
                "winners": list(result.winners),
                "bonus": result.bonus,
                "undercut": result.undercut,
            }
        )
    assert answers(page, "(round) => rules.scoreRound(...round)", cases) == expected
