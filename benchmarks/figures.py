"""One measured number and its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "×"
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""

    @property
    def holds(self) -> bool:
        low_enough = self.at_most is None or self.value <= self.at_most
        high_enough = self.at_least is None or self.value >= self.at_least
        return low_enough and high_enough

    @property
    def measured(self) -> str:
        return self._with_unit(self.value)

    @property
    def target(self) -> str:
        bounds = (("≥", self.at_least), ("≤", self.at_most))
        return ", ".join(f"{sign} {self._with_unit(n)}" for sign, n in bounds if n is not None)

    def _with_unit(self, number: float) -> str:
        digits = f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
        space = "" if self.unit in {"×", "%", ""} else " "
        return f"{digits}{space}{self.unit}"
