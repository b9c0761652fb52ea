"""The routes for playing."""

import re
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Router, Status
from ninja.params.functions import Query
from pydantic import BaseModel, Field, WithJsonSchema

from games.accounts.links import find_link
from games.accounts.models import Level, User
from games.engine.cards import MAX_PLAYERS
from games.engine.notation import parse_move
from games.engine.record_json import record_to_json
from games.engine.rules import ALLOWED, Rules
from games.engine.state import End
from games.engine.view import SeatView
from games.engine.view_json import view_to_json
from games.live.models import Table
from games.live.scene import Scene, Sitter, remember, scene_of
from games.models import Match
from games.permissions import JOIN_ROLE, WATCH, matches_listed_for
from games.programs import playing
from games.records import for_records, record_of

from .errors import ApiError
from .guards import caller, limit_making
from .shapes import Command, Page, Request, Text, answers, page_of
from .waiting import WAIT_SECONDS, ask_to_wait

router = Router(tags=["tables"])

# The secret at the end of a link, or alone.
INVITATION = re.compile(r"(?:.*/j/)?([^/?#]*)", re.DOTALL)
RULE_VALUES = {
    name: {"type": "integer", "minimum": allowed[0], "maximum": allowed[-1]}
    if isinstance(allowed, range)
    else {"enum": list(allowed)}
    for name, allowed in ALLOWED.items()
}
# The engine judges them, in its own words.
HouseRules = Annotated[
    dict[str, Any], WithJsonSchema({"type": "object", "properties": RULE_VALUES})
]
Opponent = Annotated[Level, Field(strict=False)]
Version = Annotated[int, Field(ge=-1, lt=2**31)]
After = Annotated[
    Version, Query(-1, description=f"Wait up to {WAIT_SECONDS} s for a version higher than this.")
]


class NewTable(Request):
    opponents: list[Opponent] = Field(min_length=1, max_length=MAX_PLAYERS - 1)
    rules: HouseRules = {}


class NewMove(Request):
    move: Text = Field(examples=["draw", "play 8H 9H JK=10H / 5C 5D 5S"])
    version: Version = Field(description="Of the view that the move was chosen on.")
    command: Command


class Invitation(Request):
    invitation: Text = Field(description="The link that a table's lobby shows.")


class View(BaseModel):
    id: str
    version: int
    seat: int | None = Field(description="Null for a spectator.")
    turn: int | None = Field(description="Null before, between and after the rounds.")
    can: list[Literal["draw", "play", "knock", "pass"]]
    drawn: int
    hand: str
    table: str
    hand_sizes: list[int]
    stock_size: int
    totals: list[int]
    rules: HouseRules
    over: bool


class Player(BaseModel):
    name: str
    kind: Literal["person", "program", "computer"]


class Listed(BaseModel):
    id: str
    status: Match.Status
    version: int
    seat: int | None
    turn: int | None
    players: list[Player]


class Tables(BaseModel):
    tables: list[Listed]
    next_page: int | None


@router.get("tables", response=answers(Tables))
def my_tables(request: HttpRequest, over: bool = False, page: Page = 1) -> dict[str, Any]:
    """The tables where you have a seat, newest first: those that go on, or those that are over."""
    user = caller(request)
    mine = matches_listed_for(user).filter(seats__holder=user, ended_at__isnull=not over)
    tables, next_page = page_of(_tables().filter(match__in=mine).order_by("-pk"), page)
    return {"tables": [_listed(scene_of(table), user) for table in tables], "next_page": next_page}


@router.post("tables", response=answers(View, 201))
def open_table(request: HttpRequest, body: NewTable) -> Status[dict[str, Any]]:
    """Start a match against computer players."""
    user, rules = caller(request), Rules.from_dict(body.rules)
    limit_making(request, "table")
    levels = [level.value for level in body.opponents]
    return Status(201, _view_now(playing.play_computers(user, levels, rules), user))


@router.post("join", response=answers(View))
def join(request: HttpRequest, body: Invitation) -> dict[str, Any]:
    """Sit down at someone's table. Its host starts the match."""
    user, secret = caller(request), INVITATION.findall(body.invitation.strip())[0]
    link = find_link(secret, JOIN_ROLE)
    if link is None:
        raise ApiError(404, "not_found", "That is no invitation to a table, or it was replaced.")
    playing.accept(link, user)
    return _view_now(link.target_id, user)


@router.get("tables/{id}", response=answers(View))
def view_table(request: HttpRequest, id: str, after: After = -1) -> dict[str, Any]:
    """What your seat sees."""
    scene = _visit(request, id)
    if scene.table.position <= after:
        ask_to_wait(request, scene.table)
    return _view(scene, caller(request))


@router.post("tables/{id}/seat", response=answers(View))
def take_seat(request: HttpRequest, id: str) -> dict[str, Any]:
    """Say that a program plays the seat that you hold. Its first move says so too."""
    scene, user = _visit(request, id), caller(request)
    _own_seat(scene, user)
    playing.take_over(scene.table.pk, user)
    return _view_now(scene.table.pk, user)


@router.post("tables/{id}/moves", response=answers(View))
def make_move(request: HttpRequest, id: str, body: NewMove) -> dict[str, Any]:
    scene, user = _visit(request, id), caller(request)
    sitter, move = _own_seat(scene, user), parse_move(body.move)
    playing.make_move(scene, sitter, user, move, body.version, body.command)
    return _view_now(scene.table.pk, user)


@router.get("matches/{id}", response=answers(dict[str, Any]))
def match_record(request: HttpRequest, id: str) -> dict[str, Any]:
    """The match in the format `carousel-rummy/1`, with its finished rounds."""
    match = Match.objects.get(slug=id)
    _check_may_watch(request, match)
    return record_to_json(record_of(for_records(Match.objects.all()).get(pk=match.pk)))


def _tables() -> QuerySet[Table]:
    return Table.objects.select_related("match").filter(match__hidden=False)


def _visit(request: HttpRequest, slug: str) -> Scene:
    scene = scene_of(_tables().get(match__slug=slug))
    remember(scene)
    # As at the table's socket, a seat is proof of access, which spares every poll those queries.
    if not scene.held_by(caller(request).pk):
        _check_may_watch(request, scene.table.match)
    return scene


def _check_may_watch(request: HttpRequest, match: Match) -> None:
    if not caller(request).has_perm(WATCH, match):
        raise Http404


def _own_seat(scene: Scene, user: User) -> Sitter:
    if sitter := playing.seat_of(scene, user):
        return sitter
    raise ApiError(403, "forbidden", "You are watching, and have no seat at this table.")


def _view_now(table_id: int, user: User) -> dict[str, Any]:
    return _view(scene_of(_tables().get(pk=table_id)), user)


def _view(scene: Scene, user: User) -> dict[str, Any]:
    sitter = playing.seat_of(scene, user)
    seat = scene.sitters.index(sitter) if sitter else None
    view = view_to_json(scene.view(seat) or _undealt(scene, seat))
    view |= {"id": scene.slug, "version": scene.table.position}
    view["over"] = not (scene.waiting or scene.playing)
    if scene.table.paused or view["over"]:
        view["can"] = []
    return view


def _undealt(scene: Scene, seat: int | None) -> SeatView:
    """A lobby, or a match that was cut short: like a round that has ended with no cards."""
    return SeatView(
        rules=scene.rules,
        seat=seat,
        hand=(),
        table=(),
        hand_sizes=(0,) * len(scene.sitters),
        stock_size=0,
        turn=0,
        drawn=0,
        last_turns=0,
        end=End.STOCK,
        totals=tuple(sitter.total for sitter in scene.sitters),
    )


def _listed(scene: Scene, user: User) -> dict[str, Any]:
    players = [
        {
            "name": one.name,
            "kind": "computer" if one.bot else "program" if one.program else "person",
        }
        for one in scene.sitters
    ]
    return _view(scene, user) | {"status": scene.status, "players": players}
