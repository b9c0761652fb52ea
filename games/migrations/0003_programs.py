from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_hidden_matches")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="program",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Played through the API, wholly or in part.",
            ),
        ),
    ]
