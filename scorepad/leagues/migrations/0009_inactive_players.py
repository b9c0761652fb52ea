from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0008_public_page"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="inactive_after",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Months without a match. Empty for never.", null=True
            ),
        ),
    ]
