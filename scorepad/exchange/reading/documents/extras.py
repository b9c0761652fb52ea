"""What this site's exports say of a match beyond its record."""

from typing import Any

from games.bots.strategies import ALL_LEVELS
from games.engine.record import Record

from ..understood import Extras


def extras_in(data: dict[str, Any], record: Record) -> Extras:
    listed = data.get("computers")
    computers = {
        name: level
        for name, level in (listed.items() if isinstance(listed, dict) else ())
        if name in record.players and level in ALL_LEVELS and name.startswith(level)
    }
    return Extras(computers, data.get("excluded") is True, data.get("deleted") is True)
