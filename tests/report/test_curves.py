from hypothesis import given
from hypothesis import strategies as st

from acceptance.model import Limit
from acceptance.report.curves import BOTTOM, LEFT, RIGHT, TOP, charts
from tests.report.builders import curve, readings


def places(line):
    return [tuple(map(float, point.split(","))) for point in line.points.split()]


def test_a_long_burn_is_one_chart_in_hours_from_zero_with_a_line_per_device():
    [chart] = charts(curve([(0, 50), (14400, 49)], subject=f"GPU {n}") for n in range(8))
    assert len(chart.lines) == 8
    assert (chart.x.title, chart.x.ticks[14400]) == ("hours", "4")
    assert min(chart.y.ticks) == 0


def test_where_limits_differ_the_line_is_that_of_the_device_that_failed():
    figures = readings(55, 30, 70)
    figures[1] = figures[1].model_copy(update={"limit": Limit(min=80, source="its clock")})
    series = [curve([(0, own.value), (9, own.value)], subject=own.subject) for own in figures]
    [chart] = charts(series, figures)
    assert [line.odd for line in chart.lines] == [False, True, False]
    assert (chart.limit, chart.limits) == ("≥ 80 GB/s, GPU 1", [chart.y.place(80)])
    assert max(chart.y.ticks) >= 80


def test_message_sizes_are_on_a_log_axis():
    [chart] = charts([curve([(2**10, 1), (2**20, 2), (2**30, 3)], x="bytes")])
    assert [x for x, _ in places(chart.lines[0])] == [LEFT, (LEFT + RIGHT) / 2, RIGHT]
    assert chart.x.ticks[2**30] == "1 GiB"


@given(
    st.lists(
        st.tuples(st.integers(0, 2**40), st.integers(-(10**9), 10**9)), min_size=1, max_size=4
    ),
    st.sampled_from(["seconds", "bytes", "requests"]),
)
def test_every_point_lands_inside_the_plot(points, x):
    [chart] = charts([curve([(at, value / 100) for at, value in points], x)])
    assert all(LEFT <= x <= RIGHT and TOP <= y <= BOTTOM for x, y in places(chart.lines[0]))
