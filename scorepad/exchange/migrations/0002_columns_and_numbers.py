from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("exchange", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="columns",
            field=models.JSONField(default=dict, help_text="Roles, by a hash of the heading."),
        ),
        migrations.AddField(
            model_name="importedmatch",
            name="number",
            field=models.CharField(
                blank=True, help_text="As the sheet numbers it.", max_length=100
            ),
        ),
    ]
