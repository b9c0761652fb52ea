"""Putting a saved league's competitions back, once its members and matches are there."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from games.live.pieces import in_pieces
from scorepad.leagues.models import Entry, League, Member, Night, Sitting

from ..exporting.competitions import PLAIN_FIELDS
from ..models import Import
from ..reading.names import exact_key
from .saved_league import Values
from .storing import still_running


def restore_competitions(
    batch: Import, league: League, saved: Sequence[Values], members: Mapping[str, Member]
) -> None:
    """`members` are by the exact key of their name."""
    entries = dict(league.entries.values_list("record_id", "pk"))

    def ids(names: Sequence[str]) -> list[int]:
        return [members[exact_key(name)].pk for name in names]

    def add_game(night: Night, number: int, game: Values) -> None:
        sitting = Sitting.objects.create(
            night=night,
            number=number,
            tables=[ids(table) for table in game["tables"]],
            earned=ids(game["earned"]),
            forfeits=ids(game["forfeits"]),
            **{name: game[name] for name in ("stage", "started", "by_hand", "due", "moved")},
        )
        played = [
            Entry(pk=entries[match["id"]], sitting=sitting, table_number=match["table"])
            for match in game["matches"]
            if match["id"] in entries
        ]
        Entry.objects.bulk_update(played, ["sitting", "table_number"])

    for piece in in_pieces(saved):
        with transaction.atomic():
            still_running(batch)
            for values in piece:
                fields = {name: values[name] for name in (*PLAIN_FIELDS, "day", "starts_at")}
                night = league.nights.create(**fields)
                night.present.add(*ids(values["present"]))
                night.declined.add(*ids(values["declined"]))
                for number, game in enumerate(values["sittings"], start=1):
                    add_game(night, number, game)
