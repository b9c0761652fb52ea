"""What this site's exports say of a match beyond its record."""

from typing import Any

from games.bots.strategies import ALL_LEVELS
from games.engine.record import Record
from games.web.text import tidy

from ..understood import NOTE_LENGTH, Extras


def extras_in(data: dict[str, Any], record: Record) -> Extras:
    listed = data.get("computers")
    computers = {
        name: level
        for name, level in (listed.items() if isinstance(listed, dict) else ())
        if name in record.players and level in ALL_LEVELS and name.startswith(level)
    }
    note = tidy(data["note"])[:NOTE_LENGTH] if isinstance(data.get("note"), str) else ""
    return Extras(computers, data.get("excluded") is True, data.get("deleted") is True, note)
