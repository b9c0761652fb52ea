import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.cards import cards_on, full_pack, hand_value
from games.engine.errors import RummyError
from games.engine.moves import DRAW, KNOCK, PASS, Action, Move, apply
from games.engine.notation import format_move, parse_cards, parse_move
from games.engine.plain import plain_plays
from games.engine.record import PlayedRound, Record, positions, replay
from games.engine.record_json import record_from_json, record_to_json
from games.engine.rules import ALLOWED, Rules
from games.engine.state import deal
from games.engine.view import view_for

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def random_round(seed):
    """Random house rules, played by choosing among the moves that a seat's view offers."""
    chance = random.Random(seed)
    rules = Rules(**{name: chance.choice(allowed) for name, allowed in ALLOWED.items()})
    players = chance.randint(2, 5)
    pack = chance.sample(full_pack(players), len(full_pack(players)))
    dealt = deal(pack, players, chance.randrange(players), rules)
    state, moves = dealt.start(rules), []
    # Each card can be drawn once and played once; each seat passes at most twice.
    for _ in range(2 * len(pack) + 2 * players):
        view = view_for(state, state.turn)
        options = [DRAW] * view.can_draw + [PASS] * view.can_pass
        if view.can_play:
            options += [
                Move(Action.PLAY, play.table) for play in plain_plays(view.table, view.hand)
            ]
        if view.can_knock and hand_value(view.hand) <= rules.knock_limit:
            options.append(KNOCK)
        if not options:
            break
        moves.append(chance.choice(options))
        state = apply(state, moves[-1])
    return rules, PlayedRound(dealt, tuple(moves))


@pytest.mark.parametrize("seed", range(40))
def test_a_random_round_keeps_every_card_ends_and_round_trips(seed):
    rules, played = random_round(seed)
    players = len(played.deal.hands)
    states = positions(played, rules)
    for state in states:
        everywhere = cards_on((*state.hands, state.stock, *state.table))
        assert Counter(card.physical for card in everywhere) == Counter(full_pack(players))
    assert states[-1].end
    assert [parse_move(format_move(move)) for move in played.moves] == list(played.moves)
    record = Record(tuple("ABCDE"[:players]), rules, (played,))
    assert record_from_json(json.loads(json.dumps(record_to_json(record)))) == record


def test_typed_cards_may_use_lower_case_t_and_suit_signs():
    assert parse_cards("th  a♠\ufe0f jk=t♦") == parse_cards("10H AS JK=10D")


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
TOP_KEYS = ["players", "rules", "rounds", "totals", "places", "id", "date", "rated", "stopped"]
ROUND_KEYS = ["left", "end", "by", "dealer", "hands", "stock", "moves"]
RULES, PLAYED = random_round(1)


@seeded
@given(st.sampled_from(TOP_KEYS + ROUND_KEYS + list(ALLOWED)), json_values, st.booleans())
def test_a_damaged_record_is_read_or_refused_with_a_sentence(key, value, on_paper):
    players = len(PLAYED.deal.hands)
    data = record_to_json(Record(tuple("ABCDE"[:players]), RULES, (PLAYED,)))
    if on_paper:
        data["rounds"] = [{"left": [9] * players, "end": "stock"}]
    part = data if key in TOP_KEYS else data["rounds"][0] if key in ROUND_KEYS else data["rules"]
    part[key] = value
    try:
        outcome = len(replay(record_from_json(data)).totals) == players
    except RummyError as error:
        outcome = str(error).endswith(".")
    assert outcome
