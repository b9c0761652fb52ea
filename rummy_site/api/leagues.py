"""The routes for leagues."""

import datetime
from typing import Annotated, Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest
from ninja import Router, Status
from ninja.params.functions import Query
from pydantic import BaseModel, Field

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.engine.record import final_places
from games.engine.record_json import MAX_TOTAL, plain_number
from games.models import Match
from games.programs.playing import own_id
from games.web.refusals import Unconfirmed
from scorepad.leagues import history
from scorepad.leagues.closed_seasons import closed_on, warning
from scorepad.leagues.forms.matches import DayForm
from scorepad.leagues.matches import duplicates, starting
from scorepad.leagues.models import Entry, League, Season
from scorepad.leagues.people.members import find_member
from scorepad.leagues.permissions import LOOK, PLAY, leagues_seen_by
from scorepad.leagues.seasons import find_season
from scorepad.leagues.standings.sheet import plain_rows
from scorepad.leagues.standings.table import standings

from .errors import ApiError, Invalid
from .guards import caller, limit_making
from .shapes import Command, Page, Request, Text, answers, page_of

router = Router(tags=["leagues"])

Number = int | float
SeasonName = Annotated[str, Query("", max_length=200, description="All time, unless given.")]
Total = Annotated[float, Field(ge=-MAX_TOTAL, le=MAX_TOTAL)]
Place = Annotated[int, Field(ge=1, le=MAX_PLAYERS)]


class NewResult(Request):
    """Everyone's total, everyone's place, or both, in the order of `players`."""

    players: list[Text] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    totals: list[Total] | None = None
    places: list[Place] | None = None
    date: str | None = Field(None, pattern=r"^\d{4}-\d\d-\d\d$", description="Today, unless given.")
    confirmed: bool = Field(False, description="Go ahead after the refusal `unconfirmed`.")
    command: Command


class Named(BaseModel):
    id: str
    name: str


class Leagues(BaseModel):
    leagues: list[Named]


class About(Named):
    seasons: list[str]
    players: list[str]


class Standing(BaseModel):
    place: int
    player: str
    played: int
    won: Number
    share: float
    rating: Number | None
    points: Number
    rounds_won: int
    league_points: Number
    score: Number
    ranked: bool
    provisional: bool
    retired: bool


class Standings(BaseModel):
    standings: list[Standing]


class Result(BaseModel):
    id: str
    date: datetime.date
    kind: Match.Kind
    status: Match.Status
    counts: bool
    rated: bool
    players: list[str]
    totals: list[Number]
    places: list[int] = Field(description="Empty until the match is over.")


class Results(BaseModel):
    matches: list[Result]
    next_page: int | None


@router.get("leagues", response=answers(Leagues))
def my_leagues(request: HttpRequest) -> dict[str, Any]:
    leagues = leagues_seen_by(caller(request)).order_by("name", "pk")
    return {"leagues": [{"id": league.slug, "name": league.name} for league in leagues]}


@router.get("leagues/{id}", response=answers(About))
def about_league(request: HttpRequest, id: str) -> dict[str, Any]:
    """The names of its seasons, and of those who play in it."""
    league = _visit(request, id)
    return {
        "id": league.slug,
        "name": league.name,
        "seasons": [season.name for season in league.seasons.all()],
        "players": [member.name for member in league.members.active()],
    }


@router.get("leagues/{id}/standings", response=answers(Standings))
def league_standings(request: HttpRequest, id: str, season: SeasonName = "") -> dict[str, Any]:
    """Everyone who has played, best first."""
    league = _visit(request, id)
    return {"standings": plain_rows(standings(league, _season(league, season)))}


@router.get("leagues/{id}/matches", response=answers(Results))
def league_matches(
    request: HttpRequest, id: str, season: SeasonName = "", page: Page = 1
) -> dict[str, Any]:
    """Newest first."""
    league = _visit(request, id)
    listed = league.entries.all().listed().during(_season(league, season))
    entries, next_page = page_of(listed.with_seats().reverse(), page)
    return {"matches": list(map(_result, entries)), "next_page": next_page}


@router.post("leagues/{id}/matches", response=answers(Result, 200, 201))
def enter_result(request: HttpRequest, id: str, body: NewResult) -> Status[dict[str, Any]]:
    """Add a match by its result. A repeated `command` gets 200, and the match that it made."""
    league, user = _visit(request, id), caller(request)
    if not user.has_perm(PLAY, league):
        raise PermissionDenied("Only the league's playing members can enter a result.")
    record_id = own_id(user, f"{league.slug} {body.command}")
    with transaction.atomic():
        league = league.locked()
        if earlier := league.entries.filter(record_id=record_id).first():
            return Status(200, _result(earlier))
        limit_making(request, "result")
        day, lines = _day(league, body), _lines(league, body)
        twin = _twin(league, day, lines)
        if twin and not body.confirmed:
            raise Unconfirmed(f"The match {twin.match.slug} of {twin.day} has the same result.")
        with warning(None if body.confirmed else closed_on(league, day), accepted=""):
            entry = starting.enter_result(league, user, day, lines, record_id=record_id)
        if twin:
            history.log(entry, "confirmed", user)
        return Status(201, _result(entry))


def _visit(request: HttpRequest, slug: str) -> League:
    league = League.objects.get(slug=slug).for_one_request()
    if not caller(request).has_perm(LOOK, league):
        raise Http404
    return league


def _season(league: League, name: str) -> Season | None:
    season = find_season(league, name) if name else None
    if name and season is None:
        raise ApiError(404, "not_found", f"The league has no season “{name}”.")
    return season


def _day(league: League, body: NewResult) -> datetime.date:
    form = DayForm({"day": body.date or league.today().isoformat()}, league)
    if not form.is_valid():
        raise Invalid(f"date: {form.errors['day'][0]}")
    day: datetime.date = form.cleaned_data["day"]
    return day


def _lines(league: League, body: NewResult) -> list[starting.Given]:
    given = [values for values in (body.totals, body.places) if values is not None]
    if {len(values) for values in given} != {len(body.players)}:
        raise Invalid("Give totals, places or both, with one number for each of the players.")
    lines = []
    for number, name in enumerate(body.players):
        member = find_member(league, name)
        if member is None or member.hidden:
            raise Invalid(f"players: The league has nobody called “{name:.80}”.")
        total = body.totals[number] if body.totals else None
        place = body.places[number] if body.places else None
        lines.append(starting.Given(member.player, total, place))
    return lines


def _twin(league: League, day: datetime.date, lines: list[starting.Given]) -> Entry | None:
    totals = tuple(line.total for line in lines if line.total is not None)
    places = final_places((), totals, tuple(line.place for line in lines if line.place))
    ranked = zip(lines, places, strict=True)
    return duplicates.same_result(
        league, day, [(line.player.pk, line.total or 0, place) for line, place in ranked]
    )


def _result(entry: Entry) -> dict[str, Any]:
    match = entry.match
    seats = match.seats.all()
    return {
        "id": match.slug,
        "date": entry.day,
        "kind": match.kind,
        "status": match.status,
        "counts": entry.counts,
        "rated": match.rated,
        "players": [seat.name for seat in seats],
        "totals": [plain_number(seat.total) for seat in seats],
        "places": [seat.place for seat in seats if seat.place],
    }
