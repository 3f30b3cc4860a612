"""The geometry of line charts: one per metric, with a line for each subject."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from acceptance.model import Finding, Limit, Measurement, Series
from acceptance.report.figures import bounds, number
from acceptance.report.readings import Readings, by_metric, is_blamed
from acceptance.report.wording import joined, metric, pieces, say

LEFT, RIGHT, TOP, BOTTOM = 54, 404, 10, 160
"""The plot's edges, within a picture of 430 by 196."""
TICKS = 5
BYTE_UNITS = ("B", "KiB", "MiB", "GiB", "TiB")


@dataclass(frozen=True)
class Axis:
    ticks: dict[float, str]
    start: float
    end: float
    title: str = ""
    logarithmic: bool = False

    def place(self, value: float) -> float:
        low, high = self._ends
        share = (self._scaled(value) - low) / (high - low)
        return round(self.start + (self.end - self.start) * share, 1)

    @cached_property
    def _ends(self) -> tuple[float, float]:
        return self._scaled(min(self.ticks)), self._scaled(max(self.ticks))

    def _scaled(self, value: float) -> float:
        return math.log2(max(value, 1)) if self.logarithmic else value


@dataclass(frozen=True)
class Line:
    subject: str
    points: str
    odd: bool
    """Its device is at fault, and others on the chart are not."""


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    x: Axis
    y: Axis
    lines: list[Line]
    limits: list[float]
    """The height of each bound in the picture."""
    limit: str
    """As `≤ 87 °C`, and whose it is where devices have their own. Empty if there is none."""


def charts(
    series: Iterable[Series],
    measurements: Sequence[Measurement] = (),
    findings: Sequence[Finding] = (),
) -> list[Chart]:
    """A stage's `measurements` give the limits, and its `findings` the devices to pick out.

    The charts that pick one out come first.
    """
    groups = defaultdict(list)
    for curve in series:
        if curve.points:
            groups[curve.name, curve.x].append(curve)
    rows = {row.all[0].name: row for row in by_metric(measurements, findings)}
    # A limit on a curve over sizes or loads holds at one point of it, and is no line.
    drawn = (
        _chart(curves, rows.get(name) if x == "seconds" else None, findings)
        for (name, x), curves in groups.items()
    )
    return sorted(drawn, key=lambda chart: not any(line.odd for line in chart.lines))


def _chart(curves: Sequence[Series], row: Readings | None, findings: Sequence[Finding]) -> Chart:
    first, odd = curves[0], _odd({curve.subject for curve in curves}, row, findings)
    unit = pieces.unit(first.unit)
    limit, whose = _limit(row, odd) if row else (None, "")
    levels = sorted({at for at in (limit.min, limit.max) if at is not None}) if limit else []
    xs, ys = zip(*(point for curve in curves for point in curve.points), strict=True)
    x = _size_axis(xs) if first.x == "bytes" else _linear_axis(xs, first.x)
    y = Axis({tick: number(tick) for tick in _round_ticks([*ys, *levels])}, BOTTOM, TOP)
    lines = [Line(pieces.subject(c.subject), _trace(c, x, y), c.subject in odd) for c in curves]
    said = (
        joined("comma", (f"{bounds(limit)} {unit}".strip(), pieces.subject(whose))) if limit else ""
    )
    return Chart(metric(first.name).title, unit, x, y, lines, list(map(y.place, levels)), said)


def _odd(subjects: set[str], row: Readings | None, findings: Sequence[Finding]) -> set[str]:
    """Those that failed on this figure, or else on anything in the stage."""
    failed = subjects & {own.subject for own in row.all if row.fails(own)} if row else set()
    odd = failed or {subject for subject in subjects if is_blamed(subject, findings)}
    return odd if odd != subjects else set()


def _limit(row: Readings, odd: set[str]) -> tuple[Limit | None, str]:
    """Where limits differ: the odd device's, or else the one that is most nearly crossed."""
    own = Readings(row.metric, [reading for reading in row.all if reading.subject in odd])
    if not (reading := own.tightest or row.tightest) or not reading.limit:
        return None, ""
    differ = any(r.limit and bounds(r.limit) != bounds(reading.limit) for r in row.all)
    return reading.limit, reading.subject if differ else ""


def _trace(curve: Series, x: Axis, y: Axis) -> str:
    # A browser draws nothing for one point, but a dot for two that coincide.
    points = curve.points * 2 if len(curve.points) == 1 else curve.points
    return " ".join(f"{x.place(at):g},{y.place(value):g}" for at, value in points)


def _round_ticks(values: Sequence[float]) -> list[float]:
    """They always include zero, so that noise does not look like a collapse."""
    low, high = min(0, *values), max(0, *values)
    rough = (high - low) / TICKS or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _linear_axis(values: Sequence[float], unit: str) -> Axis:
    size = 1
    if unit == "seconds" and max(values) > 300:
        unit, size = ("hours", 3600) if max(values) > 7200 else ("minutes", 60)
    ticks = _round_ticks([value / size for value in values])
    return Axis({tick * size: number(tick) for tick in ticks}, LEFT, RIGHT, say(f"axis.{unit}"))


def _size_axis(values: Sequence[float]) -> Axis:
    low = math.floor(math.log2(max(min(values), 1)))
    high = max(math.ceil(math.log2(max(*values, 1))), low + 1)
    step = math.ceil((high - low) / TICKS)
    ticks = {2.0**power: _power_of_two(power) for power in range(low, high + step, step)}
    return Axis(ticks, LEFT, RIGHT, say("axis.bytes"), logarithmic=True)


def _power_of_two(power: int) -> str:
    unit = min(power // 10, len(BYTE_UNITS) - 1)
    return f"{2 ** (power - 10 * unit)} {BYTE_UNITS[unit]}"
