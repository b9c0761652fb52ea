from django.db import migrations, models

import scorepad.leagues.models.league


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0006_match_notes"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="season",
            options={"ordering": ["-first_day", "-last_day", "-pk"]},
        ),
        migrations.AddField(
            model_name="entry",
            name="missed_day",
            field=models.DateField(
                blank=True,
                help_text="Its date, had that season not closed before it finished.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="tie_breaks",
            field=models.JSONField(
                blank=True,
                default=scorepad.leagues.models.league.usual_tie_breaks,
                help_text="In order.",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="closes_after",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="opens_after",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="planned_last_day",
            field=models.DateField(blank=True, help_text="If it was closed early.", null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="tie_breaks",
            field=models.JSONField(
                blank=True,
                default=scorepad.leagues.models.league.usual_tie_breaks,
                help_text="In order.",
            ),
        ),
    ]
