import re

import pytest
from django.template import Context, Template
from django.utils import translation

from games.web.charts import LineChart, Point, Series


def chart(*lines, **options):
    series = [Series(f"Seat {number}", values) for number, values in enumerate(lines)]
    labels = [str(number) for number in range(max(map(len, lines), default=0))]
    return LineChart("The race", "Round", labels, series, **options)


def drawn(shown):
    return Template("{% load charts %}{% line_chart chart %}").render(Context({"chart": shown}))


@pytest.mark.parametrize(
    ("values", "options", "levels"),
    [
        ([0, 34], {"target": 150}, [0, 50, 100, 150]),
        ([0, 170], {"target": 150}, [0, 50, 100, 150, 200]),
        ([-15, 40], {}, [-20, 0, 20, 40]),
        ([1480.5, 1530], {"from_zero": False}, [1480, 1490, 1500, 1510, 1520, 1530]),
        ([0, 0], {}, [0, 1]),
        ([7], {"from_zero": False}, [7, 8]),
    ],
)
def test_the_axis_takes_in_every_value_in_round_steps(values, options, levels):
    assert list(chart(values, **options).levels) == levels


def test_points_are_placed_in_percent_and_gaps_are_skipped():
    (trace,) = chart([0, None, 75], target=150).traces
    assert trace.points == [Point("0.00", "100.00"), Point("100.00", "50.00")]


def test_lines_differ_in_more_than_colour():
    traces = chart(*[[0, 1]] * 6).traces
    assert len({trace.dashes for trace in traces}) == len({trace.marker for trace in traces}) == 6


def test_a_long_history_has_few_labels_and_one_marker():
    long = chart(list(range(500)))
    assert len(long.x_ticks) <= 4
    assert len(long.traces[0].marked) == 1


def test_the_table_tells_zero_from_nothing():
    assert chart([0, 12.6], [None]).rows == [("0", [0, None]), ("1", [13, None])]


def test_nothing_is_drawn_without_values():
    assert not drawn(chart()).strip()
    assert not drawn(chart([None])).strip()


def test_persian_changes_the_figures_but_not_the_geometry():
    with translation.override("fa"):
        html = drawn(chart([0, 34], target=150))
    assert "۳۴" in html
    assert re.search(r'points="0\.00,100\.00 100\.00,77\.33"', html)


def test_names_stay_text():
    assert "<i>" not in drawn(LineChart("<i>", "<i>", ["<i>"], [Series("<i>", [1])] * 2))
