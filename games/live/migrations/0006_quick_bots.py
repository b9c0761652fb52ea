from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0005_hinted_position")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="quick_bots",
            field=models.BooleanField(default=False, help_text="Computers pause for less."),
        ),
    ]
