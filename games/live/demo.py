"""Sample tables. Their rounds are really played, so their logs replay like any other."""

import random
from collections import Counter
from collections.abc import Sequence

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.accounts.models import Level, User
from games.bots.strategies import choose_move
from games.engine.cards import JOKER, KING, SUITS, Card, Meld, Table, full_pack
from games.engine.moves import DRAW, Action, Move, apply
from games.engine.rules import PRESETS, Rules
from games.engine.state import Deal, deal
from games.engine.view import view_for

from . import seating, tables, turns

SEED = 4
OPPONENTS = (Level.LEVEL1, Level.LEVEL4, Level.LEVEL2, Level.LEVEL3)
# The melds that each computer lays on the crowded table, one a turn: 70 cards in all.
CROWDED_MELDS = ((3, 4, 3, 4, 4), (4, 3, 4, 3, 3), (3, 4, 4, 3, 4), (4, 3, 3, 4, 3))
CROWDED_DRAWS = (2, 2, 2, 2, 1)


def add_demo() -> dict[str, str]:
    user = create_guest("South")
    return {
        "table": _seat_link(user, PRESETS["standard"], *_under_way(PRESETS["standard"])),
        "crowded": _seat_link(user, PRESETS["scarne"], *_crowded(PRESETS["scarne"])),
    }


def _seat_link(user: User, rules: Rules, dealt: Deal, moves: Sequence[Move]) -> str:
    options = tables.Options(hints=True)
    table = tables.open_table(user, rules, size=len(dealt.hands), options=options)
    seating.join(table.pk, user)
    for level in OPPONENTS[: len(dealt.hands) - 1]:
        seating.add_bot(table.pk, user, level)
    tables.start(table.pk, user, dealt)
    state = dealt.start(rules)
    for position, move in enumerate(moves, start=1):
        actor = turns.Actor.BOT if state.turn else turns.Actor.PERSON
        command = f"demo:{position}"
        turns.submit(table.pk, state.turn, move, position, command, actor=actor, user_id=user.pk)
        state = apply(state, move)
    return link_for(table.match.seats.get(number=0), seating.SEAT_ROLE).path


def _under_way(rules: Rules) -> tuple[Deal, list[Move]]:
    """Three players, until there are a few melds and it is the first seat's turn."""
    pack = list(full_pack(3))
    random.Random(SEED).shuffle(pack)
    dealt = deal(pack, 3, 0, rules)
    state, moves = dealt.start(rules), []
    while state.turn or len(state.table) < 3:
        moves.append(choose_move(Level.BEGINNER, view_for(state, state.turn), SEED))
        state = apply(state, moves[-1])
    return dealt, moves


def _crowded(rules: Rules) -> tuple[Deal, list[Move]]:
    """Five turns each, in which the first seat only draws and the others lay a meld."""
    chance = random.Random(SEED)
    pack = Counter(full_pack(1 + len(CROWDED_MELDS)))
    melds = [[_take_meld(pack, size, chance) for size in sizes] for sizes in CROWDED_MELDS]
    first, *others = melds[0][0]
    melds[0][0] = (first.as_joker(), *others)
    pack.update({first: 1, JOKER: -2})
    spare = list(pack.elements())
    chance.shuffle(spare)
    # The order in which each seat gets its cards.
    arrivals = [[JOKER], *([card.physical for meld in own for card in meld] for own in melds)]
    arrivals[0] += [spare.pop() for _ in range(rules.hand_size + 5 * rules.draws - 1)]
    for cards in arrivals[1:]:
        cards += [spare.pop() for _ in range(rules.hand_size + sum(CROWDED_DRAWS) - len(cards))]
    hands = tuple(tuple(cards[: rules.hand_size]) for cards in arrivals)
    to_draw = [iter(cards[rules.hand_size :]) for cards in arrivals]
    table: Table = ()
    stock: list[Card] = []
    moves: list[Move] = []
    for turn, draws in enumerate(CROWDED_DRAWS):
        for seat, cards_to_draw in enumerate(to_draw):
            drawn = [next(cards_to_draw) for _ in range(draws if seat else rules.draws)]
            stock += drawn
            moves += [DRAW] * len(drawn)
            if seat:
                table = (*table, melds[seat - 1][turn])
                moves.append(Move(Action.PLAY, table))
    return Deal(len(hands) - 1, hands, (*stock, *spare)), moves


def _take_meld(pack: Counter[Card], size: int, chance: random.Random) -> Meld:
    runs = [
        tuple(Card(low + step, suit) for step in range(size))
        for suit in SUITS
        for low in range(1, KING - size + 2)
    ]
    groups = [
        tuple(Card(rank, suit) for suit in sorted(chance.sample(SUITS, size)))
        for rank in range(1, KING + 1)
    ]
    meld = chance.choice([meld for meld in runs + groups if all(pack[card] for card in meld)])
    pack.subtract(meld)
    return meld
