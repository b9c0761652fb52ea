from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="hidden",
            field=models.BooleanField(
                default=False,
                help_text="An import has yet to publish it, or has replaced or undone it.",
            ),
        ),
    ]
