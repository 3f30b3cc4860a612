"""Each metric's spread over like hosts. It keeps bare figures, so that hosts can be let go."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, sqrt
from statistics import median

from acceptance.catalogue import Metric
from acceptance.model import HostReport, Limit, Measurement
from acceptance.report.figures import beside
from acceptance.report.readings import margin
from acceptance.report.wording import metric

BINS, BIN_WIDTH, HEIGHT, LOWEST_BAR = 41, 5, 20, 4
NARROWEST = 0.15
"""The least share of the median that is shown to each side, so that noise looks like noise."""


@dataclass(frozen=True)
class End:
    host: str
    reading: Measurement

    @property
    def figure(self) -> str:
        return beside(self.reading.value, self.reading.limit)


@dataclass
class Spread:
    stage: str
    metric: Metric
    low: End
    high: End
    values: "array[float]" = field(default_factory=lambda: array("d"))
    outside: int = 0
    tightest: End | None = None
    """Nearest to its own limit, or furthest beyond it. It need not be the lowest or the highest."""
    least_margin: float = inf
    bounds: set[tuple[float | None, float | None]] = field(default_factory=set)

    def add(self, host: str, reading: Measurement) -> None:
        self.values.append(reading.value)
        if limit := reading.limit:
            self.bounds.add((limit.min, limit.max))
            self.outside += (room := margin(reading)) < 0
            if room < self.least_margin:
                self.tightest, self.least_margin = End(host, reading), room
        if reading.value < self.low.reading.value:
            self.low = End(host, reading)
        elif reading.value > self.high.reading.value:
            self.high = End(host, reading)

    def merge(self, later: "Spread") -> None:
        self.values += later.values
        self.outside += later.outside
        self.bounds |= later.bounds
        if later.least_margin < self.least_margin:
            self.tightest, self.least_margin = later.tightest, later.least_margin
        self.low = min(self.low, later.low, key=lambda end: end.reading.value)
        self.high = max(self.high, later.high, key=lambda end: end.reading.value)

    @property
    def even(self) -> bool:
        return self.low.reading.value == self.high.reading.value

    @property
    def prominent(self) -> bool:
        return bool(self.metric.better or self.outside)

    @property
    def worst(self) -> End:
        """Of speeds within their limits, the slowest: a floor may fall with a GPU's clock."""
        if self.tightest and (self.outside or not self.metric.better):
            return self.tightest
        if self.metric.better:
            return self.low if self.metric.better == "higher" else self.high
        return max(self.low, self.high, key=lambda end: abs(end.reading.value - self.median))

    @property
    def limit(self) -> Limit | None:
        return self.worst.reading.limit

    @cached_property
    def median(self) -> float:
        return median(self.values)

    @property
    def bars(self) -> str:
        """A histogram as SVG path data. A lone reading among thousands still shows."""
        counts = Counter(round(self._bin(value)) for value in self.values)
        rise = (HEIGHT - LOWEST_BAR) / sqrt(max(counts.values()))
        return "".join(
            f"M{(at + 0.5) * BIN_WIDTH:g} {HEIGHT}v-{LOWEST_BAR + rise * sqrt(count):.0f}"
            for at, count in sorted(counts.items())
        )

    @property
    def rules(self) -> str:
        """The limit as SVG path data, if it is everybody's and lies within the histogram."""
        bounds = next(iter(self.bounds)) if len(self.bounds) == 1 else ()
        places = (self._bin(bound) + 0.5 for bound in bounds if bound is not None)
        return "".join(f"M{at * BIN_WIDTH:.0f} 0v{HEIGHT}" for at in places if 0 <= at <= BINS)

    @cached_property
    def _reach(self) -> float:
        furthest = max(abs(end.reading.value - self.median) for end in (self.low, self.high))
        return max(furthest, NARROWEST * abs(self.median)) or 1

    def _bin(self, value: float) -> float:
        return (1 + (value - self.median) / self._reach) * (BINS // 2)


class Spreads:
    def __init__(self) -> None:
        self._by_profile: dict[str, dict[tuple[str, str], Spread]] = {}

    def add(self, host: HostReport) -> None:
        known = self._by_profile.setdefault(host.profile, {})
        for check in host.checks:
            for reading in check.measurements:
                if (key := (check.stage, reading.name)) not in known:
                    first = End(host.name, reading)
                    known[key] = Spread(check.stage, metric(reading.name), first, first)
                known[key].add(host.name, reading)

    def merge(self, later: "Spreads") -> None:
        for profile, theirs in later._by_profile.items():
            known = self._by_profile.setdefault(profile, {})
            for key, spread in theirs.items():
                if known.setdefault(key, spread) is not spread:
                    known[key].merge(spread)

    def by_profile(self, stages: list[str]) -> dict[str, list[Spread]]:
        return {
            profile: sorted(known.values(), key=lambda spread: stages.index(spread.stage))
            for profile, known in self._by_profile.items()
            if known
        }
