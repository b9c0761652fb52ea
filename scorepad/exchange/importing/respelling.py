"""A new name in matches that the league has already may be a member's, spelt another way."""

from collections import defaultdict

from django.utils.translation import gettext as _

from ..reading.understood import Ambiguous, Spot
from .comparing import Incoming, comparable
from .known import Gist, Known
from .people import Person, Roster, Who
from .ranges import in_ranges

_CANDIDATES_TRIED = 50


def ask_about_spellings(
    rows: list[Incoming], known: list[Known], newcomers: list[Person], roster: Roster
) -> None:
    """`rows` have been compared with `known`."""
    written = {person.who: person.written for person in newcomers}
    found_again = {row.known for row in rows if not row.changed}
    alike = defaultdict(list)
    for match in comparable(rows, known) if written else []:
        if match not in found_again:
            for gist in {match.now, match.origin.gist if match.origin else match.now}:
                alike[_figures(gist)].append(gist)
    in_file = {line.who for row in rows for line in row.gist.lines} if alike else set()
    signs: dict[tuple[Who, int], dict[Spot, int]] = defaultdict(dict)
    for row in rows if alike else []:
        for gist in alike.get(_figures(row.gist), [])[:_CANDIDATES_TRIED]:
            came, gone = row.gist.lines - gist.lines, gist.lines - row.gist.lines
            for new in came if all(line.who in written for line in came) else ():
                for old in gone:
                    if old[1:] == new[1:] and isinstance(old.who, int):
                        # One row tells only by its scores, and by somebody who is still in it.
                        telling = row.found.totals and came != row.gist.lines
                        weight = 2 if telling else old.who not in in_file
                        signs[new.who, old.who][row.found.spot] = weight
    for who, member in sorted(signs, key=lambda pair: (-sum(signs[pair].values()), str(pair)))[:1]:
        if sum(signs[who, member].values()) > 1:
            raise _question(written[who], roster.people[member].name, list(signs[who, member]))


def _figures(gist: Gist) -> tuple[object, ...]:
    return (gist.date, *sorted(line[1:] for line in gist.lines))


def _question(new: str, member: str, spots: list[Spot]) -> Ambiguous:
    names = {"new": new, "member": member, "rows": in_ranges(sorted(spots)[:30])}
    question = _(
        "These rows match existing ones: is this the same person? The file has “%(new)s” where"
        " the league has “%(member)s” (%(rows)s)."
    )
    answers = {member: _("Yes, it is %(member)s") % names, new: _("No, someone else")}
    return Ambiguous(question % names, "names", answers, new)
