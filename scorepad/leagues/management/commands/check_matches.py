from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.models import Match

from ...people.doubles import doubles_in


class Command(BaseCommand):
    help = "List the stored matches that seat one person twice. Fails if there are any."

    def handle(self, *args: Any, **options: Any) -> None:
        doubles = doubles_in(Match.objects.all())
        for spelling, other, match_ids in doubles:
            where = spelling.member.league if hasattr(spelling, "member") else "In no league"
            self.stdout.write(f"{where}: {spelling.name} and {other.name} are merged, but met in")
            for match in Match.objects.in_bulk(match_ids).values():
                self.stdout.write(f"  {match.played_on} {match.get_absolute_url()}")
        if doubles:
            raise CommandError(
                "These matches seat one person twice. An organiser can separate the names, or"
                " correct the players, from the league’s Manage page."
            )
        self.stdout.write("No match seats one person twice.")
