from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0005_competitions"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="note",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
