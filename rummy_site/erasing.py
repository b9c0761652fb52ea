"""Deleting many rows in a number of queries that does not depend on how many they are.

`QuerySet.delete` loads every row that may have dependants, and deletes them a hundred at a time.
"""

from typing import Any

from django.contrib.contenttypes.fields import GenericRelation
from django.db.models import CASCADE, SET_NULL, ManyToOneRel, QuerySet

from games.accounts.models import Link


def erase(rows: QuerySet[Any]) -> int:
    """Delete rows chosen by id, and their dependants. The database refuses to leave an orphan."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, GenericRelation):
            kind = relation.get_content_type()
            erase(Link.objects.filter(target_type=kind, target_id__in=rows.values("pk")))
        elif isinstance(relation, ManyToOneRel):
            name = relation.field.name
            pointing = relation.field.model._base_manager.filter(**{f"{name}__in": rows})
            if relation.on_delete is SET_NULL:
                pointing.update(**{name: None})
            elif relation.on_delete is CASCADE and pointing.model is not rows.model:
                erase(pointing)
    return rows._raw_delete(rows.db)
