"""The figures that a certificate shows: one device's reading each, beside that reading's limit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from acceptance import catalogue
from acceptance.model import Finding, Measurement, Status
from acceptance.report.digest import Stage
from acceptance.report.figures import beside, bounds, number
from acceptance.report.paper import Cell
from acceptance.report.readings import Readings, by_metric, is_outside
from acceptance.report.states import State, state_of
from acceptance.report.wording import joined, pieces, say

HEALTH = {
    "devices": ("gpu_count", "npu_count", "nvlinks_active", "hccs_links_active"),
    "links": ("rails", "port_rate", "npu_ports_up", "npu_port_speed"),
    "integrity": ("integrity_wrong_results",),
    "burn": (
        *("burn_errors", "integrity_wrong_results", "burn_rate_drop", "burn_rail_bandwidth"),
        *("gpu_clock", "gpu_temperature", "gpu_memory_temperature", "npu_temperature"),
    ),
    "model": ("model_capacity",),
}
"""What a buyer looks for beside the speeds, by stage."""

_TONES = {"within": State.PASS, "retested": State.WARN, "unjudged": State.UNJUDGED}
_FROM_PEERS = re.compile("like readings|healthy pairs|below the usual|straggler_percent")
"""In the stored source of a limit that comes from other hosts or devices."""
_SETTING = re.compile(r"[a-z0-9]+\.[a-z_]+")
_ADDRESS = re.compile(r" \([0-9a-f]{4,8}:[0-9a-f:.]+\)")


@dataclass(frozen=True)
class Headline:
    stage: str
    row: Readings
    failures: list[Finding]
    """Its stage's FAILs that are of this figure."""

    @cached_property
    def reading(self) -> Measurement:
        """A failed reading first. Then one that nobody judged, which others must not hide."""
        own = self.row.all
        failed = [one for one in own if self._failures_of(one)] or list(filter(is_outside, own))
        among = failed or [one for one in own if not one.limit] or own
        return Readings(self.row.metric, among).shown

    @property
    def outcome(self) -> str:
        if is_outside(reading := self.reading):
            again, limit = reading.again, reading.limit
            cleared = limit and again is not None and limit.allows(again) and not self.failures
            return "retested" if cleared else "outside"
        if self.failures:
            return "failed"
        return "within" if self.reading.limit else "unjudged"

    @property
    def is_unjudged_speed(self) -> bool:
        return self.outcome == "unjudged" and bool(self.row.metric.better)

    @property
    def cells(self) -> list[Cell]:
        reading, unit = self.reading, self.row.unit
        again = reading.again is not None and beside(reading.again, reading.limit)
        waived = self.failures and all(found.waiver for found in self.failures)
        tone = _TONES.get(self.outcome, State.FAIL)
        return [
            Cell(note=self.stage),
            Cell(self.row.metric.title, self._device),
            Cell(
                f"{beside(reading.value, reading.limit)} {unit}".strip(),
                say("certificate.again", value=again) if again else "",
                "strong",
            ),
            Cell(bounds(reading.limit) if reading.limit else say("certificate.no_limit")),
            self._source,
            Cell(
                say(f"certificate.{self.outcome}"),
                say("sheet.waived") if waived else "",
                State.WAIVED if waived else tone,
            ),
        ]

    @property
    def _device(self) -> str:
        """The list of parts has the addresses."""
        own, name = self.row.all, _ADDRESS.sub("", pieces.subject(self.reading.subject))
        if own[1:] and self.row.even and not self.failures:
            return say("certificate.all", count=len(own))
        return joined("comma", (name, say("certificate.of", count=len(own)) if own[1:] else ""))

    @property
    def _source(self) -> Cell:
        limit, usual = self.reading.limit, self.reading.usual
        source = pieces.detail(limit.said) if limit else ""
        if _SETTING.fullmatch(source):
            source = say("certificate.setting", name=source)
        if limit and _FROM_PEERS.search(limit.source):
            return Cell(say("certificate.peers"), source)
        if self.outcome == "failed" and usual is not None:
            source = joined("semicolon", (source, say("certificate.usual", value=number(usual))))
        return Cell(note=source)

    def _failures_of(self, reading: Measurement) -> list[Finding]:
        return [found for found in self.failures if found.subject == reading.subject]


def of(stage: Stage) -> Iterator[Headline]:
    """Every speed, the figures of `HEALTH`, a site's own, and any other that failed."""
    if stage.state is State.VOID:
        return
    findings = [found for check in stage.checks for found in check.findings]
    notes = (found for found in findings if state_of(found) is State.UNJUDGED)
    unjudged = {name for found in notes for name in str(found.params["names"]).split(", ")}
    for row in by_metric(one for check in stage.checks for one in check.measurements):
        name = row.all[0].name
        headline = Headline(stage.name, row, [found for found in findings if _fails(found, row)])
        named = name in HEALTH.get(stage.name, ()) or name.startswith("site_")
        speed = row.metric.better and (name in unjudged or not row.metric.incidental)
        if speed or row.outside or headline.failures or (named and row.tightest):
            yield headline


def _fails(found: Finding, row: Readings) -> bool:
    """A check that finds a slow device by itself names the device, and not the figure."""
    if found.status is not Status.FAIL:
        return False
    if "metric" in found.params:
        return found.params["metric"] == row.all[0].name
    advice = catalogue.load().findings.get(found.code)
    is_slow = bool(advice and advice.outlier and row.metric.better)
    return is_slow and any(found.subject == reading.subject for reading in row.all)
