"""How other processes follow an ordinary move without reading the table again.

A move names only cards that it lays face up, so the broadcast can carry it. A process that holds
the scene before it makes the same move. Any other reads the database.
"""

import copy
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypedDict

from games.engine.notation import parse_move

from .models import Table
from .scene import Scene, recall, recall_after, remember

_FIELDS = {field.name: field for field in Table._meta.concrete_fields}


class Step(TypedDict):
    stamp_before: int
    move: str
    saved: dict[str, str | None]


def step_of(table: Table, stamp_before: int, move: str, saved: Iterable[str]) -> Step:
    values = {
        name: None if getattr(table, name) is None else _FIELDS[name].value_to_string(table)
        for name in saved
        if name != "snapshot"  # It holds the hands and the stock.
    }
    return Step(stamp_before=stamp_before, move=move, saved=values)


def announced_scene(table_id: int, event: dict[str, Any]) -> Scene | None:
    """The scene that a broadcast speaks of, or a later one, if memory is enough to know it."""
    if scene := recall(table_id, event["stamp"]) or recall_after(table_id, event["version"]):
        return scene
    step: Step | None = event.get("step")
    before = recall(table_id, step["stamp_before"]) if step else None
    if not (step and before and before.snapshot):
        return None
    snapshot = before.snapshot.after(parse_move(step["move"]), before.table.position)
    table = copy.copy(before.table)
    table.snapshot = snapshot.to_json()
    for name, value in step["saved"].items():
        setattr(table, name, _FIELDS[name].to_python(value))
    scene = replace(before, table=table, snapshot=snapshot)
    remember(scene)
    return scene
