"""A line chart laid out in percentages, so its text keeps its size on any screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import ceil, floor

MOST_TICKS = 5
MOST_MARKED_POINTS = 24
# Each series has its own colour, dashes and marker; any one of the three tells them apart.
TONES = 5
DASHES = ("none", "9 5", "2 4", "12 4 2 4", "5 3", "16 6")
MARKERS = (
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
    "M-4-4h8v8h-8z",
    "M0-6 5.5 4h-11z",
    "M0-6 6 0 0 6-6 0z",
    "M0 6 5.5-4h-11z",
    "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
    "M-6-3h12v6h-12z",
)


@dataclass(frozen=True)
class Series:
    """One line: a value for each of the chart's labels, or None where there is none."""

    name: str
    values: Sequence[float | None]


@dataclass(frozen=True)
class Point:
    """Percentages from the top left, as text so that no locale reformats them."""

    x: str
    y: str


@dataclass(frozen=True)
class Tick:
    at: str
    text: str | int


@dataclass(frozen=True)
class Trace:
    name: str
    points: list[Point]
    tone: int
    dashes: str
    marker: str

    @property
    def path(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def marked(self) -> list[Point]:
        return self.points if len(self.points) <= MOST_MARKED_POINTS else self.points[-1:]


@dataclass(frozen=True)
class LineChart:
    """What `{% line_chart %}` draws. `x_title` heads the column of `labels` in its table."""

    title: str
    x_title: str
    labels: Sequence[str]
    series: Sequence[Series]
    target: int | None = None
    target_label: str = ""
    from_zero: bool = True

    @property
    def is_empty(self) -> bool:
        return all(value is None for line in self.series for value in line.values)

    @cached_property
    def levels(self) -> range:
        """Round values for the vertical axis that take in every point and the target."""
        values = [value for line in self.series for value in line.values if value is not None]
        if self.target is not None:
            values.append(self.target)
        if self.from_zero:
            values.append(0)
        low, high = min(values), max(values)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if high - low <= step * MOST_TICKS)
        bottom = floor(low / step) * step
        top = max(ceil(high / step) * step, bottom + step)
        return range(bottom, top + 1, step)

    @property
    def y_ticks(self) -> list[Tick]:
        return [Tick(self._y(level), level) for level in self.levels]

    @property
    def x_ticks(self) -> list[Tick]:
        """Evenly spread labels: many if they are short, like rounds, and few if they are dates."""
        longest = max(len(str(label)) for label in self.labels)
        room = 12 if longest <= 2 else 4 if longest <= 6 else 2
        last = len(self.labels) - 1
        stride = max(1, ceil(last / (room - 1)))
        return [Tick(self._x(index), self.labels[index]) for index in range(0, last + 1, stride)]

    @property
    def target_y(self) -> str | None:
        return None if self.target is None else self._y(self.target)

    @cached_property
    def traces(self) -> list[Trace]:
        return [
            Trace(
                name=line.name,
                points=self._points(line),
                tone=index % TONES + 1,
                dashes=DASHES[index % len(DASHES)],
                marker=MARKERS[index % len(MARKERS)],
            )
            for index, line in enumerate(self.series)
        ]

    @property
    def rows(self) -> list[tuple[str, list[int | None]]]:
        """The same figures as a table, rounded to whole numbers."""
        return [
            (label, [_whole(line.values, index) for line in self.series])
            for index, label in enumerate(self.labels)
        ]

    def _points(self, line: Series) -> list[Point]:
        return [
            Point(self._x(index), self._y(value))
            for index, value in enumerate(line.values)
            if value is not None
        ]

    def _x(self, index: int) -> str:
        last = len(self.labels) - 1
        return f"{100 * index / last if last else 50:.2f}"

    def _y(self, value: float) -> str:
        bottom, top = self.levels[0], self.levels[-1]
        return f"{100 * (top - value) / (top - bottom):.2f}"


def _whole(values: Sequence[float | None], index: int) -> int | None:
    value = values[index] if index < len(values) else None
    return None if value is None else round(value)
