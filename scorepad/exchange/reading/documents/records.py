"""Our own match records. Every move in them is checked against the rules."""

import json
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.utils.translation import gettext as _

from games.engine.errors import RummyError
from games.engine.record import IllegalRecordedMove, PlayedRound, replay
from games.engine.record_json import record_from_json, record_to_json
from games.web.refusals import explain
from games.web.text import digits

from ..names import checked_names
from ..understood import Choices, Found, Reading, Spot, Unreadable, refusal_at, shorten
from .extras import extras_in

_LONGEST_LABEL = 100


def read_records(values: list[tuple[Spot, Any]], choices: Choices, reading: Reading) -> None:
    first = values[0][1]
    if len(values) == 1 and not (isinstance(first, dict) and first.keys() & {"format", "players"}):
        raise Unreadable(_("This JSON file holds neither match records nor a BG Stats export."))
    copies: Counter[str] = Counter()
    seen: dict[str, Found] = {}
    for spot, value in values:
        if reading.skips(spot, choices):
            continue
        found = _found(spot, value, reading)
        if found.record.rounds and not found.record.id:
            found = _with_id(found, copies)
        earlier = seen.setdefault(found.record.id, found) if found.record.id else found
        if earlier is found:
            reading.found.append(found)
        elif earlier.record == found.record:
            reading.leave_out(spot, _("It repeats an earlier record, id and all."))
        else:
            cause = _("The id “%(id)s” belongs to another match, in %(row)s.")
            raise refusal_at(spot, cause % {"id": found.record.id, "row": earlier.spot})


def _with_id(found: Found, copies: Counter[str]) -> Found:
    """An id made from its rounds, which tell it from any other match with the same totals."""
    text = json.dumps(record_to_json(found.record))
    digest = sha256(text.encode()).hexdigest()[:28]
    copies[digest] += 1
    return found._replace(record=replace(found.record, id=f"{digest}-{copies[digest]}"))


def _found(spot: Spot, value: Any, reading: Reading) -> Found:
    try:
        record = record_from_json(value)
        result = replay(record)
    except IllegalRecordedMove as error:
        cause = _("Move %(move)s of round %(round)s is not allowed. %(rule)s")
        where = {"move": digits(error.move), "round": digits(error.round)}
        raise refusal_at(spot, cause % {**where, "rule": explain(error)}) from None
    except RummyError as error:
        raise refusal_at(spot, explain(error)) from None
    for label in filter(None, (record.id, record.source)):
        if len(label) > _LONGEST_LABEL or not label.isprintable():
            cause = _("“%(value)s” cannot be an id or a source: use up to 100 ordinary letters.")
            raise refusal_at(spot, cause % {"value": shorten(ascii(label)[1:-1])})
    if record.date and not 1900 <= record.date.year <= 2100:
        raise refusal_at(spot, _("“%(value)s” is not a date.") % {"value": record.date})
    record = replace(record, players=checked_names(record.players, spot, typed=False))
    online = any(isinstance(entry, PlayedRound) for entry in record.rounds)
    if online and not result.places and not record.stopped:
        record = replace(record, stopped=True)
        reading.warn(
            _("An unfinished online match cannot go on here, and is kept as stopped."), spot
        )
    totals = result.totals if record.rounds or record.totals else None
    return Found(spot, record, totals, result.places, extras_in(value, record))
