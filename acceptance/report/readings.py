"""Hundreds of measurements become one row per metric: its worst reading, and their range."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from acceptance.catalogue import Metric
from acceptance.model import Finding, Measurement, Status
from acceptance.report.figures import beside
from acceptance.report.wording import metric, pieces, say


def is_outside(reading: Measurement) -> bool:
    return reading.limit is not None and not reading.limit.allows(reading.value)


def margin(reading: Measurement) -> float:
    """The room that is left to the nearest bound, as a share of that bound."""
    low, high = (reading.limit.min, reading.limit.max) if reading.limit else (None, None)
    room = [
        sign * (reading.value - bound) / (abs(bound) or 1)
        for sign, bound in ((1, low), (-1, high))
        if bound is not None
    ]
    return min(room, default=float("inf"))


def is_blamed(subject: str, findings: Iterable[Finding]) -> bool:
    """A FAIL names that device, perhaps at more length: `GPU 3` in `GPU 3 (0000:3b:00.0)`."""
    failed = [found.subject for found in findings if found.status is Status.FAIL]
    whole = rf"(?<!\w){re.escape(subject)}(?!\w)"
    return bool(subject) and any(re.search(whole, named) for named in failed)


@dataclass(frozen=True)
class Readings:
    metric: Metric
    all: list[Measurement]
    findings: Sequence[Finding] = ()
    """The FAILs of its stage."""

    @cached_property
    def failures(self) -> list[Finding]:
        """Of this metric. One may be of a figure that meets its limit, but not its peers'."""
        return [found for found in self.findings if found.params.get("metric") == self.all[0].name]

    def fails(self, reading: Measurement) -> bool:
        return is_outside(reading) or any(f.subject == reading.subject for f in self.failures)

    @property
    def failed(self) -> bool:
        return bool(self.outside or self.failures)

    @cached_property
    def furthest(self) -> Measurement:
        return max(self.all, key=lambda reading: abs(reading.value - self._median))

    @cached_property
    def is_symptom(self) -> bool:
        """A device that failed on something else stands out here too, as a throttled clock does."""
        if not self.findings:
            return False
        distance = abs(self.furthest.value - self._median)
        stands_out = len(self.all) > 2 and distance > self.metric.gap * abs(self._median)
        return stands_out and is_blamed(self.furthest.subject, self.findings)

    @cached_property
    def shown(self) -> Measurement:
        """The one reading that stands for the row, beside its own limit."""
        if self.failed and (failing := list(filter(self.fails, self.all))):
            return min(failing, key=margin)
        return self.furthest if self.is_symptom else self.worst or self.tightest or self.furthest

    @cached_property
    def even(self) -> bool:
        return len({reading.value for reading in self.all}) == 1 and not self.limits_vary

    @cached_property
    def _median(self) -> float:
        return median(reading.value for reading in self.all)

    @property
    def unit(self) -> str:
        return pieces.unit(self.all[0].unit)

    @property
    def span(self) -> str:
        ends = (pick(self.all, key=lambda reading: reading.value) for pick in (min, max))
        low, high = (beside(end.value, end.limit) for end in ends)
        return low if low == high else say("reading.range", low=low, high=high)

    @cached_property
    def tightest(self) -> Measurement | None:
        """The reading that is nearest to its limit, or furthest beyond it."""
        limited = (reading for reading in self.all if reading.limit)
        # Every PCIe link is at its limit. A GPU's 16 lanes say more than a bridge's one.
        return min(limited, key=lambda reading: (margin(reading), -reading.value), default=None)

    @property
    def worst(self) -> Measurement | None:
        """None where no reading is worse than another."""
        if self.even:
            return None
        if self.tightest or not self.metric.better:
            return self.tightest
        pick = min if self.metric.better == "higher" else max
        return pick(self.all, key=lambda reading: reading.value)

    @cached_property
    def limits_vary(self) -> bool:
        limits = (reading.limit for reading in self.all)
        return len({limit and (limit.min, limit.max, limit.source) for limit in limits}) > 1

    @cached_property
    def outside(self) -> int:
        return sum(map(is_outside, self.all))


def by_metric(
    measurements: Iterable[Measurement], findings: Iterable[Finding] = ()
) -> list[Readings]:
    """Those that failed come first, and then their symptoms."""
    groups, failed = defaultdict(list), [f for f in findings if f.status is Status.FAIL]
    for measurement in measurements:
        groups[measurement.name].append(measurement)
    rows = (Readings(metric(name), own, failed) for name, own in groups.items())
    return sorted(rows, key=lambda row: (not row.failed, not row.is_symptom))
