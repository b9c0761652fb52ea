"""Names: which spellings are one person, and what a name may be."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from django.utils.translation import gettext as _

from games.engine.record_json import MAX_RESULT_PLAYERS
from games.web.text import NAME_LENGTH, digits, name_key, tidy

from .understood import Ambiguous, Reading, Spot, refusal_at, shorten

# Exports put an apostrophe before text that a spreadsheet would run as a formula.
_GUARDED = re.compile(r"^'(?='*[=+\-@])")
# Windows-1256 and Arabic keyboards have no Persian forms of these.
_PERSIAN_FORMS = str.maketrans("يك", "یک")

exact_key = lru_cache(maxsize=4096)(name_key)
_tidy = lru_cache(maxsize=4096)(tidy)


@lru_cache(maxsize=4096)
def loose_key(name: str) -> str:
    """What hand-typed spellings share: also "Mary Ann", "maryann" and "Mary Ann."."""
    return name_key(name).replace(" ", "").rstrip(".")


def alias_of(written: str) -> str:
    """Hashed, so that a name which its owner has had removed is not kept in this form."""
    return sha256(exact_key(written).encode()).hexdigest()[:20]


def unguarded(text: str) -> str:
    return _GUARDED.sub("", text)


def checked_names(names: Sequence[str], spot: Spot, typed: bool) -> tuple[str, ...]:
    tidied = tuple(map(_tidy, names))
    if len(tidied) > MAX_RESULT_PLAYERS:
        cause = _("A match has at most %(most)s players.") % {"most": digits(MAX_RESULT_PLAYERS)}
        raise refusal_at(spot, cause)
    seen: set[str] = set()
    for name in tidied:
        key = loose_key(name) if typed else exact_key(name)
        if not key:
            raise refusal_at(spot, _("A player has no name."))
        if len(name) > NAME_LENGTH:
            cause = _("The name “%(name)s” is longer than %(most)s letters.")
            raise refusal_at(spot, cause % {"name": shorten(name), "most": digits(NAME_LENGTH)})
        if key in seen:
            raise refusal_at(spot, _("%(name)s is in this match twice.") % {"name": name})
        seen.add(key)
    return tidied


def chosen_game(games: list[str], wanted: str, reading: Reading) -> str:
    """Which of a file's games is to be read. Part of its name will do."""
    reading.games, key = games, loose_key(wanted)
    names = [name for name in games if loose_key(name) == key] if wanted else []
    names = names or [name for name in games if key in loose_key(name)]
    if games and len(names) != 1:
        several = _("The file holds several games. Which one is to be imported?")
        none = _("The file has no plays of “%(name)s”. Which game is it?") % {"name": wanted}
        raise Ambiguous(several if names else none, "game", {name: name for name in games})
    reading.settled["game"] = "".join(names)
    return reading.settled["game"]


def unify_spellings(reading: Reading) -> None:
    """Give each person in a typed file one spelling: the commonest of the careful ones."""
    counts: dict[str, int] = {}
    for found in reading.found:
        for name in found.record.players:
            counts[name] = counts.get(name, 0) + 1
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (_is_careless(name), -counts[name])):
        best.setdefault(loose_key(name), name.translate(_PERSIAN_FORMS))
    for index, found in enumerate(reading.found):
        players = tuple(best[loose_key(name)] for name in found.record.players)
        if players != found.record.players:
            reading.found[index] = found._replace(record=replace(found.record, players=players))


def _is_careless(name: str) -> bool:
    unusual_forms = not unicodedata.is_normalized("NFKC", name)
    return name.islower() or name.isupper() or name.endswith(".") or unusual_forms
