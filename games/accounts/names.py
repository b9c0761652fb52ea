"""A user's own name, and the players that stand for them in their matches."""

from django.db import transaction

from games.web.locks import lock
from games.web.text import name_key

from .models import Player, User


def claim_namesakes(user: User) -> None:
    """Their name in their own list is them, though it was typed before they gave it as theirs.

    Someone who has sat at a table with them is someone else.
    """
    key = name_key(user.get_full_name())
    unclaimed = user.listed_players.filter(user=None, bot="")
    namesakes = [player.pk for player in unclaimed if name_key(player.name) == key]
    Player.objects.filter(pk__in=namesakes).exclude(seats__match__seats__player__user=user).update(
        user=user
    )


def merge_lists(guest: User, account: User) -> None:
    """A name that both have in their own lists is one player, unless the two have met."""
    kept = {player.name: player for player in account.listed_players.filter(merged_into=None)}
    for player in guest.listed_players.filter(merged_into=None, bot="", name__in=kept):
        twin = kept[player.name]
        is_one_person = {player.user_id, twin.user_id} <= {None, guest.pk, account.pk}
        if is_one_person and not player.seats.filter(match__seats__player=twin).exists():
            player.merged_into, twin.user = twin, twin.user or player.user
            Player.objects.bulk_update([player, twin], ["merged_into", "user"])


@transaction.atomic
def rename(user: User, name: str) -> None:
    """Their own results follow them, unless the list that has them has another of that name."""
    lock(user, user.players.all(), user.listed_players.all())
    old, was_nameless = name_key(user.get_full_name()), not user.name
    claim_namesakes(user)
    user.name = name
    user.save(update_fields=["name"])
    if was_nameless:
        claim_namesakes(user)
    for own in user.players.exclude(listed_by=None):
        others = Player.objects.filter(listed_by=own.listed_by_id, merged_into=None)
        taken = {name_key(other.name) for other in others.exclude(user=user)}
        if name_key(own.name) == old and name_key(name) not in taken:
            own.name = name
            own.save(update_fields=["name"])
