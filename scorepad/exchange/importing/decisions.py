"""What a person may decide about an import, beyond how its file is read."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..reading.understood import Choices


class Verdict(StrEnum):
    """What becomes of a row that has changed since it was imported."""

    CORRECT = "correct"
    ADD = "add"
    LEAVE = "leave"


@dataclass(frozen=True)
class Decisions(Choices):
    # For a name in the file, the name of the member that it stands for.
    names: dict[str, str] = field(default_factory=dict)
    verdicts: dict[str, str] = field(default_factory=dict)  # By `Spot.key`.
    seasons: bool = False
    # For matches with no date, in ISO form. Empty for today.
    day: str = ""
    # Add rows even though the league has matches just like them.
    again: bool = False
