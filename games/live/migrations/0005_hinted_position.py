from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0004_wake_waiting_league_tables")]

    operations = [
        migrations.AddField(
            model_name="chair",
            name="hinted_position",
            field=models.PositiveIntegerField(default=0, help_text="Of the latest hint."),
        ),
    ]
