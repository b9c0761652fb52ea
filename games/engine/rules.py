"""House rules. A rule added here must default to the behaviour that stored matches had."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from .errors import BadRules, gettext_noop

RuleValue = int | bool | str

# Release 1.0.0 had the first eleven rules. A new one goes at the end.
_FIRST_RELEASED = 11


def _number(default: int, low: int, high: int) -> Any:
    return field(default=default, metadata={"allowed": range(low, high + 1)})


def _choice(default: RuleValue, *others: RuleValue) -> Any:
    return field(default=default, metadata={"allowed": (default, *others)})


@dataclass(frozen=True, slots=True)
class Rules:
    hand_size: int = _number(10, 5, 15)
    draws: int = _number(3, 2, 5)
    must_play: bool = _choice(True, False)
    jokers: str = _choice("declared", "free")
    knock_limit: int = _number(5, 0, 25)
    knock_tie: str = _choice("undercut", "knocker")
    out_bonus: int = _number(25, 0, 500)
    undercut_bonus: int = _number(10, 0, 500)
    target: int = _number(150, 25, 1000)
    game_bonus: int = _number(100, 0, 500)
    round_bonus: int = _number(25, 0, 500)
    # With 0 the match goes on until the target is reached.
    rounds: int = _number(0, 0, 20)
    place_ties: str = _choice("shared", "cards_left")

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            _check(name, getattr(self, name), allowed)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Rules":
        for name in values:
            if name not in ALLOWED:
                raise BadRules(gettext_noop("There is no house rule “%(rule)s”."), rule=name[:40])
        return cls(**values)

    def as_dict(self) -> dict[str, RuleValue]:
        return {name: getattr(self, name) for name in ALLOWED}

    def as_sent(self) -> dict[str, RuleValue]:
        """For other programs. Release 1.0.0's engine refuses a newer rule, even at its default."""
        values = self.as_dict()
        for name, default in _NEWER.items():
            if values[name] == default:
                del values[name]
        return values

    def changes(self) -> dict[str, RuleValue]:
        """Only the rules that differ from the defaults."""
        return {
            rule.name: getattr(self, rule.name)
            for rule in fields(self)
            if getattr(self, rule.name) != rule.default
        }


ALLOWED: dict[str, range | tuple[RuleValue, ...]] = {
    rule.name: rule.metadata["allowed"] for rule in fields(Rules)
}
_NEWER = {rule.name: rule.default for rule in fields(Rules)[_FIRST_RELEASED:]}


def _check(name: str, value: object, allowed: range | tuple[RuleValue, ...]) -> None:
    # The exact type matters, as Python takes True for 1.
    if type(value) is type(allowed[0]) and value in allowed:
        return
    if isinstance(allowed, range):
        raise BadRules(
            gettext_noop("The house rule “%(rule)s” is a whole number from %(low)s to %(high)s."),
            rule=name,
            low=allowed[0],
            high=allowed[-1],
        )
    raise BadRules(
        gettext_noop("The house rule “%(rule)s” is one of: %(choices)s."),
        rule=name,
        choices=", ".join(str(choice).lower() for choice in allowed),
    )


PRESETS = {
    "standard": Rules(),
    "quick": Rules(target=75),
    "brisk": Rules(knock_limit=25),
    "scarne": Rules(must_play=False),
}
