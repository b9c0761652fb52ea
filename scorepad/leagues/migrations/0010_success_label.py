from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0009_inactive_players"),
    ]

    operations = [
        migrations.AlterField(
            model_name="league",
            name="ranking",
            field=models.CharField(
                choices=[
                    ("share", "Success"),
                    ("wins", "Wins"),
                    ("points", "Points"),
                    ("places", "League points"),
                    ("rating", "Rating"),
                ],
                default="share",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="ranking",
            field=models.CharField(
                choices=[
                    ("share", "Success"),
                    ("wins", "Wins"),
                    ("points", "Points"),
                    ("places", "League points"),
                    ("rating", "Rating"),
                ],
                default="share",
                max_length=10,
            ),
        ),
    ]
