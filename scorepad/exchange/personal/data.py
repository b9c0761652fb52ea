"""All that the site holds about one person, as a JSON file."""

import json
from collections.abc import Iterator
from urllib.parse import urlsplit

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet

from games.accounts.models import User
from games.codes.models import Transfer
from games.engine.record_json import record_to_json
from games.live.models import Note
from games.models import Match, Move
from games.permissions import matches_of
from games.records import for_records, record_of
from scorepad.leagues.models import Member
from scorepad.leagues.people.spellings import player_ids

FORMAT = "carousel-rummy-person/1"


def _matches(user: User) -> QuerySet[Match]:
    return matches_of(user).exclude(status=Match.Status.WAITING)


def is_small(user: User) -> bool:
    moves = Move.objects.filter(round__match__in=_matches(user))
    return not _matches(user)[150:].exists() and not moves[1000:].exists()


def _competitions(member: Member) -> Iterator[dict[str, object]]:
    """Those that they answered, came to or entered, under any spelling of their name."""
    own, nights = player_ids(member), member.league.nights.order_by("day", "pk")
    declined = set(nights.filter(declined__player__in=own))
    for night in nights.filter(Q(present__player__in=own) | Q(declined__player__in=own)).distinct():
        yield {
            "league": member.league.name,
            "format": night.format,
            "name": night.name,
            "date": night.day,
            "taking_part": night not in declined,
        }


def write_own_data(user: User) -> bytes:
    members = Member.objects.people().filter(player__user=user).select_related("league")
    notes = Note.objects.filter(player__user=user, kind=Note.Kind.CHAT).order_by("pk")
    matches = for_records(_matches(user).order_by("played_on", "pk"))
    added = user.transfers.filter(stage=Transfer.Stage.DONE)
    data = {
        "format": FORMAT,
        "account": {
            "name": user.name,
            "avatar": user.avatar,
            "username": None if user.is_guest else user.username,
            "email": user.email,
            "joined": user.date_joined,
            "last_signed_in": user.last_login,
        },
        "leagues": [{"league": member.league.name, "name": member.name} for member in members],
        "competitions": [line for member in members for line in _competitions(member)],
        "organises": [str(league) for league in user.organised_leagues.all()],
        "asked_to_be": [
            {"league": claim.member.league.name, "name": claim.member.name}
            for claim in user.claims.all()
        ],
        "players_listed": [player.name for player in user.listed_players.filter(bot="")],
        "blocked": list(user.blocks.order_by("pk").values_list("name", flat=True)),
        "chat": [
            {"match": match, "text": text}
            for match, text in notes.values_list("table__match__record_id", "text")
        ],
        "devices_added": list(added.order_by("pk").values_list("device", flat=True)),
        "daily_puzzles": list(user.daily_results.order_by("day").values("day", "hints")),
        "api_tokens": list(user.tokens.values("name", "made_on", "used_on")),
        "notifications": [
            {
                "service": urlsplit(one.endpoint).hostname,
                "language": one.language,
                "seen": one.seen_at,
            }
            for one in user.devices.order_by("pk")
        ],
        "matches": [record_to_json(record_of(match)) for match in matches.iterator(200)],
    }
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode()
