"""What keeps people safe from those they do not know: a plain name, a clock, and blocks."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import takewhile

from django.db.models import Q
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.web.faces import Avatar
from games.web.refusals import Refused

from .models import Block
from .scene import Scene, Sitter

TURN_SECONDS = 60
PUBLIC_NAME_LENGTH = 15


def public_name(user: User) -> str:
    """The letters that their name begins with, or else what their picture shows.

    So a name carries no sentence, address or number, and gives away no surname or username.
    """
    letters = "".join(takewhile(_is_in_a_word, user.name))
    return letters[:PUBLIC_NAME_LENGTH] or str(Avatar(user.face).label)


def _is_in_a_word(char: str) -> bool:
    return unicodedata.category(char)[0] in "LM" or char == "\u200c"


def people_in(sitters: Iterable[Sitter]) -> set[int]:
    return {pk for sitter in sitters for pk in (sitter.holder_id, sitter.user_id) if pk}


def kept_from(user_ids: Collection[int]) -> dict[int, set[int]]:
    """For each of these users, those whom they have blocked and those who have blocked them."""
    apart: dict[int, set[int]] = defaultdict(set)
    blocks = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    for blocker, blocked in blocks.values_list("blocker", "blocked"):
        apart[blocker].add(blocked)
        apart[blocked].add(blocker)
    return apart


def may_sit_with(user: User, others: Collection[int]) -> bool:
    """Only whoever made the block is told the reason, by a refusal."""
    if kept_from([user.pk])[user.pk].isdisjoint(others):
        return True
    if user.blocks.filter(blocked__in=others).exists():
        raise Refused(_("Someone you have blocked is at that table."))
    return False


def check_may_start(scene: Scene) -> None:
    table, people = scene.table, people_in(scene.sitters)
    if len(people) < 2 or table.by_agreement:
        return
    # Blocking parts people in a lobby, but one of them may have been sitting down at that moment.
    apart = kept_from(people)
    if any(apart[person] & people for person in people):
        raise Refused(_("Not everyone here can play. Open a new table."))
    if table.among_strangers and not table.starts_itself:
        for sitter in scene.sitters:
            if not (sitter.bot or sitter.attends):
                raise Refused(
                    _("%(name)s is not here. Wait for them, or remove them.")
                    % {"name": sitter.name}
                )
