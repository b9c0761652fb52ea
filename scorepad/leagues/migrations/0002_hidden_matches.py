from typing import Any

from django.db import migrations, models
from django.utils import timezone


def unmask(apps: Any, schema_editor: Any) -> None:
    """Release 1.0.0 hid a match as a stopped one with no end, under an id with this character."""
    alias = schema_editor.connection.alias
    entries = apps.get_model("leagues", "Entry").objects.using(alias)
    matches = apps.get_model("games", "Match").objects.using(alias)
    masked = entries.filter(hidden=True, record_id__startswith="\x1f")
    hidden = matches.filter(entry__in=masked)
    hidden.update(hidden=True, ended_at=timezone.now())
    hidden.filter(entry__finished=True).update(status="finished")
    hidden.filter(entry__finished=False, stopped=False).update(status="playing", ended_at=None)
    own_id = matches.filter(pk=models.OuterRef("match_id")).values("record_id")
    masked.update(record_id=models.Subquery(own_id))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_hidden_matches"),
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_a_record",
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("hidden", False)),
                fields=("league", "record_id"),
                name="one_shown_entry_a_record",
            ),
        ),
        migrations.RunPython(unmask),
    ]
