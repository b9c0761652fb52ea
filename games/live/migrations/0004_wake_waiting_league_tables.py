from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def wake(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """These tables had nothing due. Their players get the whole wait, counted from today."""
    now = timezone.now()
    tables = apps.get_model("live", "Table").objects.using(schema_editor.connection.alias)
    tables.filter(by_agreement=True, match__status="playing", due_at=None).update(
        host_left_at=now, due_at=now + timedelta(days=1)
    )


class Migration(migrations.Migration):
    dependencies = [("live", "0003_departures")]

    operations = [migrations.RunPython(wake, migrations.RunPython.noop)]
