"""An independent solver for small positions: try every table, and let the engine judge it."""

from collections import Counter
from itertools import combinations

from games.engine.cards import JOKER, RANKS, SUITS, Card, cards_on, hand_value
from games.engine.errors import IllegalMove
from games.engine.moves import check_play

# Any longer run can be cut into runs of these lengths.
SHORT_MELDS = [
    *(
        tuple(Card(rank, suit) for suit in suits)
        for rank in RANKS
        for size in (3, 4)
        for suits in combinations(SUITS, size)
    ),
    *(
        tuple(Card((low + step) % 13 + 1, suit) for step in range(length))
        for suit in SUITS
        for length in (3, 4, 5)
        for low in range(15 - length)
    ),
]


def brute_force(table, hand, rules):
    cards = Counter(card.physical for card in (*cards_on(table), *hand))
    least = hand_value(hand)
    for arrangement, unused in _arrangements(list(_possible_melds(cards)), cards):
        if hand_value(unused.elements()) < least:
            try:
                least = hand_value(check_play(table, hand, arrangement, rules))
            except IllegalMove:
                continue
    return least


def _possible_melds(cards):
    for faces in SHORT_MELDS:
        if sum(face not in cards for face in faces) > cards[JOKER]:
            continue
        for jokers in range(cards[JOKER] + 1):
            for wild in combinations(faces, jokers):
                if all(face in wild or face in cards for face in faces):
                    meld = tuple(face.as_joker() if face in wild else face for face in faces)
                    yield meld, Counter(card.physical for card in meld)


def _arrangements(melds, cards):
    yield (), cards
    fitting = [(meld, needs) for meld, needs in melds if needs <= cards]
    for index, (meld, needs) in enumerate(fitting):
        for others, unused in _arrangements(fitting[index:], cards - needs):
            yield (meld, *others), unused
