"""The one function that locks rows, and the one order in which it does.

Two writers cannot deadlock while both take their locks in this order: the hall, tables,
leagues, matches, any other rows, users; and rows of one kind by id. Tables come early because a
move then needs no other lock unless it ends a round.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import ManyToOneRel, Model, Q, QuerySet

Rows = Model | QuerySet[Any]

_HALL, _TABLES, _GUARDS, _MATCHES, _OTHERS, _USERS = range(6)
_RANKS = {
    "live.Hall": _HALL,
    "live.Table": _TABLES,
    "games.Match": _MATCHES,
    "accounts.User": _USERS,
}


class Guard(NamedTuple):
    """To lock a row of `over`, first lock the row of `model` from which `path` leads to it."""

    model: type[Model]
    path: str
    over: type[Model]


GUARDS: list[Guard] = []


def lock(*wanted: Rows) -> None:
    """Hold these rows, and whatever guards them, until the end of the transaction.

    Name all that the transaction needs at its start, in any order. A later call may add only what
    comes later in the order. Each object is read again in place, and raises its `DoesNotExist` if
    it has been deleted. A queryset is only locked.
    """
    if not connection.features.has_select_for_update:
        # SQLite has one lock, which every transaction takes as it begins.
        _read_again(wanted)
        return
    everything = [*wanted, *_guards_of(wanted)]
    if len(everything) == 1 and isinstance(row := wanted[0], Model):
        row.refresh_from_db(from_queryset=_for_update(_model_of(row)._base_manager.all()))
        return
    kinds = _by_kind(everything)
    before = transaction.savepoint()
    # While we waited, a match may have joined a league. To take that lock now would break the
    # order, so all are given back and taken again.
    while not _take(kinds):
        transaction.savepoint_rollback(before)
    _read_again(wanted)


def pointing_at(row: Model) -> list[QuerySet[Any]]:
    """The rows that change when `row` is deleted, to be locked with it."""
    return [
        relation.field.model._base_manager.filter(**{relation.field.name: row})
        for relation in row._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel)
    ]


def _take(kinds: list[QuerySet[Any]]) -> bool:
    """False if more rows came to be wanted meanwhile."""
    held = [set(_for_update(rows)) for rows in kinds]
    return all(set(rows.all()) <= pks for rows, pks in zip(kinds[:-1], held, strict=False))


def _by_kind(wanted: Iterable[Rows]) -> list[QuerySet[Any]]:
    """The ids of the wanted rows, one query for each model, in the order of locking."""
    filters = defaultdict(list)
    for rows in wanted:
        filters[_model_of(rows)].append(Q(pk__in=_ids_of(rows)))
    return [
        model._base_manager.filter(reduce(or_, filters[model])).order_by("pk").values_list("pk")
        for model in sorted(filters, key=lambda model: (_rank(model), model._meta.label))
    ]


def _guards_of(wanted: Iterable[Rows]) -> list[QuerySet[Any]]:
    return [
        guard.model._base_manager.filter(**{f"{guard.path}__in": _ids_of(rows)})
        for rows in wanted
        for guard in GUARDS
        if _model_of(rows) is guard.over
    ]


def _rank(model: type[Model]) -> int:
    is_guard = any(guard.model is model for guard in GUARDS)
    return _GUARDS if is_guard else _RANKS.get(model._meta.label, _OTHERS)


def _for_update(rows: QuerySet[Any]) -> QuerySet[Any]:
    # The weaker lock lets others commit rows that point at a league without waiting for it.
    return rows.select_for_update(no_key=_rank(rows.model) == _GUARDS)


def _read_again(wanted: Iterable[Rows]) -> None:
    for row in wanted:
        if isinstance(row, Model):
            row.refresh_from_db()


def _model_of(rows: Rows) -> type[Model]:
    return rows._meta.model if isinstance(rows, Model) else rows.model


def _ids_of(rows: Rows) -> Iterable[Any]:
    return [rows.pk] if isinstance(rows, Model) else rows.values("pk")
