"""A match's date, dealer and rules, and a result that is entered without its rounds."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import results
from games.accounts.models import User
from games.engine.errors import ImpossibleRound
from games.engine.rules import Rules
from games.engine.scoring import check_outcome
from games.keepers import keeper_of
from games.models import Match, Seat
from games.web.refusals import Refused, explain
from games.web.text import digits

from .models import Change
from .writing import conclude, writing

# By seat id: the total and the place, either of which may be None.
GivenResult = Mapping[str, Sequence[Any]]


def correct_details(
    user: User,
    match: Match,
    *,
    played_on: datetime.date | None = None,
    first_dealer: int | None = None,
    rules: Rules | None = None,
) -> None:
    with writing(user, match):
        old = {
            "played_on": match.played_on.isoformat(),
            "first_dealer": match.first_dealer,
            "rule_values": match.rules.as_dict(),
        }
        new = {
            "played_on": played_on.isoformat() if played_on else None,
            "first_dealer": first_dealer,
            "rule_values": rules.as_dict() if rules else None,
        }
        after = {name: value for name, value in new.items() if value not in (None, old[name])}
        if after:
            put_fields(match, after)
            before = {name: old[name] for name in after}
            conclude(user, match, Change.Kind.DETAILS, before=before, after=after)


def put_fields(match: Match, values: Mapping[str, Any]) -> None:
    if "rule_values" in values:
        _check_rules(match, Rules.from_dict(values["rule_values"]))
    Match.objects.filter(pk=match.pk).update(**values)


def _check_rules(match: Match, rules: Rules) -> None:
    if keeper_of(match):
        raise Refused(_("A match in a league keeps the rules that it was entered with."))
    for round, scores in results.scored_rounds(match, list(match.seats.all())):
        try:
            check_outcome(results.outcome_from(round, scores), rules)
        except ImpossibleRound as error:
            raise Refused(
                _("Round %(number)s would break these rules. %(cause)s")
                % {"number": digits(round.number), "cause": explain(error)}
            ) from None


def enter_result(
    user: User,
    match: Match,
    totals: Mapping[int, float] | None = None,
    places: Mapping[int, int] | None = None,
) -> None:
    """Set the final totals, the places or both, by seat id. With rounds, only places are given."""
    totals, places = totals or {}, places or {}
    with writing(user, match):
        seats = list(match.seats.all())
        has_rounds = match.rounds.exists()
        if has_rounds and (totals or not match.is_over):
            raise Refused(_("This match has rounds, and its result follows from them."))
        if not (totals or places or has_rounds):
            raise Refused(_("Enter everyone’s total, or everyone’s place."))
        if any(given and set(given) != {seat.pk for seat in seats} for given in (totals, places)):
            raise Refused(_("Enter everyone’s total, or everyone’s place."))
        before = {str(seat.pk): [seat.given_total, seat.given_place] for seat in seats}
        after = {str(seat.pk): [totals.get(seat.pk), places.get(seat.pk)] for seat in seats}
        if after != before:
            put_result(match, after)
            conclude(user, match, Change.Kind.RESULT, before=before, after=after)


def put_result(match: Match, result: GivenResult) -> None:
    seats = list(match.seats.all())
    for seat in seats:
        seat.given_total, seat.given_place = result[str(seat.pk)]
    Seat.objects.bulk_update(seats, ["given_total", "given_place"])
