"""The seat strip: the players, the stock, the round and the last turn, which alone says "you".

It differs after every move, and as a template it took longer than the move's rules and its
position together. Names are the only typed text in it, and `bdi` escapes them.
"""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.moves import Action
from games.engine.notation import parse_cards
from games.web.card_names import short_list
from games.web.faces import face
from games.web.templatetags.icons import icon
from games.web.text import bdi, digits

from .scene import Scene, Sitter


def took_last_turn(scene: Scene, mine: list[Sitter]) -> bool:
    """Only a device with one seat can be told "you", and not of what the computer did for it."""
    turn = scene.snapshot.last_turn if scene.snapshot else None
    return bool(turn and len(mine) == 1 and mine[0].number == turn.seat and not mine[0].stand_in)


def strip_html(scene: Scene, by_you: bool) -> SafeString:
    view, mover = scene.view(None), scene.in_turn
    stock = view.stock_size if view else 0
    # Nobody has points until a match of one round is over.
    scored = scene.rules.rounds != 1
    seats = "".join(
        _seat(index, sitter, view.hand_sizes[index] if view else 0, sitter is mover, scored)
        for index, sitter in enumerate(scene.sitters)
    )
    stock_label = _("Stock")
    names_round = scored and not (scene.snapshot and scene.snapshot.last_turn)
    return SafeString(f"""<div id="strip">
<ul class="seats">{seats}
</ul>
<p class="stock"{"" if stock else " data-empty"}><span class="card back"></span>\
<span><b>{digits(stock)}</b> {stock_label}</span></p>
{_round(scene)}
<p class="last-turn"{" data-names-round" if names_round else ""} aria-live="polite" \
aria-atomic="true">{_last_turn(scene, by_you)}</p>
</div>""")


def _seat(index: int, sitter: Sitter, cards: int, in_turn: bool, scored: bool) -> str:
    marks = ("" if sitter.attends else " data-away") + (' aria-current="true"' if in_turn else "")
    # Outside the f-string, where xgettext would not find them.
    cards_label, points_label = _("Cards:"), _("Points:")
    return f"""
<li data-seat="{index}" data-cards="{cards}"{marks}><div class="seat">{face(sitter.face)}
<span class="seat-name">{_sign(sitter)}{bdi(sitter.name)}</span>
<span class="seat-fan" id="fan-{index}" data-keep></span>
{_figure("seat-cards", cards_label, cards)}
{_figure("seat-score", points_label, sitter.total) if scored else ""}
</div></li>"""


def _round(scene: Scene) -> str:
    number, rounds = scene.snapshot.number if scene.snapshot else 0, scene.rules.rounds
    out_of, label = f"<small>/{digits(rounds)}</small>" if rounds else "", _("Round")
    return (
        f'<p class="round-count" data-number="{number}"{" hidden" if rounds == 1 else ""}>'
        f'<b dir="ltr">{digits(number)}{out_of}</b> {label}</p>'
    )


def _figure(style: str, label: str, number: int) -> str:
    spoken = f'<span class="visually-hidden">{label} </span>'
    return f'<span class="{style}">{spoken}{digits(number)}</span>'


def _sign(sitter: Sitter) -> str:
    if sitter.stand_in:
        style, label = "stand-in", _("The computer sits in")
    elif sitter.program:
        label = _("Played by a program")
        return f'<i class="seat-program" role="img" aria-label="{label}">{icon("computer")}</i>'
    elif sitter.bot:
        return ""
    else:
        style, label = ("here", _("Connected")) if sitter.present else ("away", _("Not connected"))
    return f'<i class="seat-sign {style}" role="img" aria-label="{label}"></i>'


def _last_turn(scene: Scene, by_you: bool) -> str:
    snapshot = scene.snapshot
    if not (snapshot and snapshot.last_turn):
        rounds, number = scene.rules.rounds, snapshot.number if snapshot else 0
        if rounds == 1:
            return _("One round decides it")
        text = _("Round %(number)s of %(rounds)s") if rounds else _("Round %(number)s")
        return text % {"number": digits(number), "rounds": digits(rounds)}
    turn, play = snapshot.last_turn, snapshot.last_play
    facts: dict[str, str] = {"name": bdi(scene.sitters[turn.seat].name)}
    if turn.action == Action.DRAW:
        return _("You only drew") if by_you else _("%(name)s only drew") % facts
    if turn.action == Action.PASS:
        return _("You passed") if by_you else _("%(name)s passed") % facts
    if turn.action == Action.KNOCK:
        return _("You knocked") if by_you else _("%(name)s knocked") % facts
    assert play
    facts |= {
        "cards": short_list(parse_cards(play.added)),
        "moved": digits(len(play.moved.split())),
    }
    if play.moved and by_you:
        return _("You played %(cards)s and moved %(moved)s") % facts
    if play.moved:
        return _("%(name)s played %(cards)s and moved %(moved)s") % facts
    return (_("You played %(cards)s") if by_you else _("%(name)s played %(cards)s")) % facts
