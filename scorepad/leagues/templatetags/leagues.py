import datetime
from collections.abc import Iterable
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.guests import signed_in
from games.accounts.links import roles_of
from games.accounts.models import User
from games.models import Match, Seat
from games.permissions import END, MANAGE, SCORE
from games.web.rules_form import length_of
from games.web.text import digits

from ..matches.duplicates import suspected_twin
from ..matches.starting import can_bring_in
from ..models import Claim, Entry, League, Member, Ranking, Season
from ..nights.agenda import Item, agenda, current_nights
from ..people.doubles import Double, doubles_in
from ..people.members import member_of
from ..permissions import (
    INVITE_LINK,
    LOOK,
    Role,
    entry_of,
    leagues_played_by,
    leagues_seen_by,
    role_in,
)
from ..standings.columns import Column
from ..standings.table import Row, Table

DOUBLES_SHOWN = 5

register = template.Library()


@register.simple_tag(takes_context=True)
def visitor(context: template.Context, league: League) -> dict[str, Any]:
    """Who is looking at a league's page, and what waits for them."""
    user = context["request"].user
    role = role_in(league, user)
    claims = list(Claim.objects.filter(member__league=league))
    return {
        "plays": role >= Role.MEMBER,
        "organises": role == Role.ORGANISER,
        "needs_account": user.is_guest and league.organisers.filter(pk=user.pk).exists(),
        "member": cache(lambda: member_of(league, user)),
        "invited": role == Role.VIEWER and INVITE_LINK in roles_of(user, league),
        "claim": next((claim for claim in claims if claim.user_id == user.pk), None),
        "claims_waiting": len(claims) if role == Role.ORGANISER else 0,
    }


@register.simple_tag
def my_leagues(user: User) -> list[League]:
    return list(leagues_seen_by(user))


@register.simple_tag
def my_agenda(user: User, leagues: list[League]) -> list[Item]:
    return agenda(user, current_nights(leagues))


@register.simple_tag(takes_context=True)
def league_panel(context: template.Context, match: Match) -> dict[str, Any]:
    """What a match's own page says about the league that it is in, or could be in."""
    user = signed_in(context["request"])
    if user is None:
        return {}
    entry = entry_of(match)
    if entry is None:
        mine = can_bring_in(user).filter(pk=match.pk).exists()
        return {
            "could_join": leagues_played_by(user) if mine else [],
            "could_found": mine
            and match.is_over
            and match.seats.filter(player__bot="").count() > 1,
            "has_league_names": match.seats.filter(player__member__isnull=False).exists(),
        }
    may_score = user.has_perm(SCORE, match)
    return {
        "entry": entry,
        "may_look": user.has_perm(LOOK, entry.league),
        "may_score": may_score,
        "may_manage": user.has_perm(MANAGE, match),
        "may_agree": may_score and not match.is_over and not user.has_perm(END, match),
        "may_ask_to_reopen": may_score and entry.finished and not user.has_perm(END, match),
        "twin": suspected_twin(entry) if may_score else None,
    }


@register.filter
def by_place(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: seat.place or 0)


@register.filter
def without(members: Iterable[Member], one: Member | None) -> list[Member]:
    return [member for member in members if member != one]


@register.filter
def champions(season: Season) -> list[Member]:
    return sorted(
        {member.person for member in season.champions.all()}, key=lambda member: member.key
    )


@register.filter
def led_by_others(table: Table, members: list[Member]) -> bool:
    return {row.member for row in table.leaders} != set(members)


@register.filter
def has_totals(match: Match) -> bool:
    """False for a match of which only the places are known."""
    return any(seat.total or seat.given_total is not None for seat in match.seats.all())


@register.filter
def own_length(match: Match, league: League) -> str:
    """The match's length, if it is not the league's."""
    is_usual = match.rule_values.get("rounds", 0) == league.rule_values.get("rounds", 0)
    return "" if is_usual else length_of(match.rules)


@register.filter
def in_zone(moment: datetime.datetime, league: League) -> datetime.datetime:
    # Without its zone, so that the template does not convert it back to the server's.
    return moment.astimezone(ZoneInfo(league.time_zone)).replace(tzinfo=None)


@register.inclusion_tag("leagues/sort_heading.html", takes_context=True)
def sort_heading(
    context: template.Context, key: str, title: str, classes: str = ""
) -> dict[str, Any]:
    order = context["order"]
    rises = (key in ("place", "player")) == (order == key)
    return {
        "request": context["request"],
        "key": key,
        "title": title,
        "classes": classes,
        "direction": order.removeprefix("-") == key and ("ascending" if rises else "descending"),
        "next_order": f"-{key}" if order == key else key,
    }


@register.simple_tag
def figures(row: Row, cells: list[tuple[Column, str]], matches_url: str, season: str) -> SafeString:
    """A row's figures and form, each a link. In a template they were a fifth of the page's cost."""
    matches = escape(matches_url)
    own = f"{matches}?season={escape(season)}&amp;player={row.member.pk}&amp;only="
    html = []
    for column, text in cells:
        is_provisional = column.key == Ranking.RATING and row.tally.is_provisional
        mark = format_html('<abbr title="{}">*</abbr>', _("provisional")) if is_provisional else ""
        link = f'<a dir="ltr" href="{own}{column.only}">{text}{mark}</a>' if text else "–"
        html.append(f'<td class="number">{link}</td>')
    html.append('<td><span class="form">')
    for place, entry_id in row.tally.form:
        won = ' class="won"' if place == 1 else ""
        html.append(f'<a href="{matches}{entry_id}/"{won}>{digits(place)}</a>')
    return SafeString("".join(html) + "</span></td>")


@register.simple_tag
def movement(places: int | None) -> str:
    if not places:
        return ""
    count = abs(places)
    if places > 0:
        style, arrow, words = (
            "rose",
            "▲",
            ngettext("Up %(count)s place", "Up %(count)s places", count),
        )
    else:
        style, arrow, words = (
            "fell",
            "▼",
            ngettext("Down %(count)s place", "Down %(count)s places", count),
        )
    label = words % {"count": digits(count)}
    return format_html(
        '<span class="{}" role="img" aria-label="{}">{}{}</span>',
        style,
        label,
        arrow,
        digits(count),
    )


@register.filter
def doubles(league: League) -> list[tuple[Double, list[Entry]]]:
    """Each pair of merged names that met, with the first few of their matches."""
    shown = league.entries.filter(hidden=False)
    return [
        (double, list(shown.filter(match__in=double.match_ids[:DOUBLES_SHOWN])))
        for double in doubles_in(Match.objects.filter(entry__in=shown))
    ]
