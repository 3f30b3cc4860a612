"""A counter that climbs is judged by how much it grew in the last day, wherever its part was."""

from collections import defaultdict
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

from acceptance import catalogue
from acceptance.checks.platform.counters import growth
from acceptance.model import CheckResult, Finding, Measurement, Part, Status
from acceptance.store.watch import Counted, PartCounters
from acceptance.verdict import parts
from acceptance.verdict.peers.settle import with_findings

HOUR, DAY = 3600, 86400


class Rate(NamedTuple):
    setting: str
    code: str = "rate.device"
    cumulative: bool = True
    """Otherwise each reading counts anew."""


RATES = {
    "port_flaps": Rate("max_flaps_per_day", "rate.link"),
    "port_damaged": Rate("max_port_errors_per_day", "rate.link"),
    "nvlink_retrains": Rate("max_flaps_per_day"),
    "nvlink_errors": Rate("max_link_errors_per_day"),
    "hccs_errors": Rate("max_link_errors_per_day"),
    "gpu_ecc_corrected": Rate("max_ecc_per_day"),
    "npu_ecc_corrected": Rate("max_ecc_per_day"),
    "dimm_corrected": Rate("max_dimm_errors_per_day"),
    "aer_total": Rate("max_pcie_errors_per_day"),
    "gpu_slowed": Rate("max_slowdowns_per_day", "rate.slowed", cumulative=False),
}


def judged(
    host: str,
    checks: Sequence[CheckResult],
    limits: Mapping[str, Any],
    known: MutableMapping[str, PartCounters],
    now: float,
) -> list[CheckResult]:
    """The checks, with a FAIL for each rate above its limit. `known` takes the new readings."""
    present = [p for check in checks for p in check.parts if p.kind in ("accelerator", "nic")]
    results = []
    for check in checks:
        by_subject: dict[str, list[Measurement]] = defaultdict(list)
        for reading in (own for own in check.measurements if own.name in RATES):
            by_subject[reading.subject].append(reading)
        found: list[Finding] = []
        for subject, readings in by_subject.items():
            key = f"{check.check} {_identity(host, subject, present)}"
            known[key], failures = _advanced(known.get(key), readings, limits, now)
            found += failures
        results.append(with_findings(check, [*check.findings, *found]) if found else check)
    return results


def _identity(host: str, subject: str, present: Sequence[Part]) -> str:
    return min(parts.ids(parts.named_by(subject, present)), default=f"{host} {subject}")


def _advanced(
    before: PartCounters | None,
    readings: Sequence[Measurement],
    limits: Mapping[str, Any],
    now: float,
) -> tuple[PartCounters, list[Finding]]:
    counters, failures = dict[str, Counted](), list[Finding]()
    for reading in readings:
        rate, value = RATES[reading.name], int(reading.value)
        last = before.counters.get(reading.name, Counted()) if before else Counted(value=value)
        grown = growth(last.value, value) if rate.cumulative else value
        if rate.cumulative and before and (days := (now - before.read) / DAY) > 1:
            grown = int(grown / days)
        recent = _within_a_day(last.growth, grown, now)
        if (count := sum(n for _, n in recent)) > (limit := limits[rate.setting]):
            told = {"metric": reading.name, "count": count, "limit": limit}
            failures.append(catalogue.finding(Status.FAIL, rate.code, reading.subject, **told))
            recent = []  # It is a defect now. After a repair, only new growth may reopen that.
        if value or recent:
            counters[reading.name] = Counted(value=value, growth=recent)
    return PartCounters(read=now, counters=counters), failures


def _within_a_day(
    earlier: Sequence[tuple[float, int]], grown: int, now: float
) -> list[tuple[float, int]]:
    """An hour short of it, so that last night's reading is not added to tonight's."""
    recent = [(at, count) for at, count in earlier if now - at < DAY - HOUR]
    if grown and recent and now - recent[-1][0] < HOUR:
        return [*recent[:-1], (recent[-1][0], recent[-1][1] + grown)]
    return [*recent, (now, grown)] if grown else recent
