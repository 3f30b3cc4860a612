"""The file that node_exporter's textfile collector reads."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.registry import Collector

from acceptance import catalogue
from acceptance.model import Verdict
from acceptance.scheduling import gauges
from acceptance.scheduling.concerns import HostState
from acceptance.store import files
from acceptance.store.measurement_cache import MeasurementCache

MAX_DEFECTS = 16
"""Of one host. Of more, the gravest are given."""
_STATES = {
    "simulated": ("1 if the hosts are SIMULATED.",),
    "validation_timestamp_seconds": ("When validation last ended.",),
    "validation_success": ("0 if it could not do its work, whatever the verdicts.",),
    "watch_timestamp_seconds": ("When a watch last wrote this file.",),
    "watch_success": ("0 if it could not do its work, whatever it saw.",),
    "host_verdict": ("1 for the host's standing verdict.", "host", "verdict"),
    "host_validated_timestamp_seconds": ("When it was last validated, or 0.", "host"),
    "host_watched_timestamp_seconds": ("When a watch last read all of it, or 0.", "host"),
    "host_overdue": ("1 if it has not been validated for accept_overdue.", "host"),
    "host_incomplete": ("1 if its last turn came to no verdict.", "host"),
    "host_out_of_service": ("1 if validation keeps it out of service.", "host"),
    "host_defects": ("How many of its defects are open and not waived.", "host"),
    "defect": ("1 for each of those.", "host", "id", "code", "figure", "part", "serial", "lasting"),
}
"""Each gauge's meaning, and its labels after `inventory`."""


class _Page(Collector):
    def __init__(self, inventory: str) -> None:
        measured = {
            own.name: (own.meaning, "host", *["device"] * own.by_device) for own in gauges.GAUGES
        }
        self._inventory = inventory
        self._families = {
            name: GaugeMetricFamily(f"accept_{name}", meaning, labels=["inventory", *labels])
            for name, (meaning, *labels) in (_STATES | measured).items()
        }

    def add(self, name: str, value: float, *labels: str) -> None:
        self._families[name].add_metric([self._inventory, *labels], float(value))

    def collect(self) -> Iterator[GaugeMetricFamily]:
        return (family for family in self._families.values() if family.samples)


def write(
    path: Path,
    inventory: str,
    hosts: Sequence[HostState],
    *,
    simulated: bool,
    worked: bool,
    watch: bool = False,
    cache: MeasurementCache | None = None,
) -> None:
    """`cache` is the one that the hosts' standing was made with, and so has their measurements.

    A watch and a validation keep each other's time and success: neither may hide that the other
    has stopped.
    """
    page = _Page(inventory)
    own, other = ("watch", "validation") if watch else ("validation", "watch")
    page.add("simulated", simulated)
    page.add(f"{own}_timestamp_seconds", round(time.time()))
    page.add(f"{own}_success", worked)
    for name, value in _written(path, inventory, f"{other}_").items():
        page.add(name, value)
    for host in hosts:
        _add_state(page, host)
        _add_defects(page, host)
        if host.report:
            whole = cache.get(host.report) if cache else host.report
            for gauge, device, value in gauges.readings(whole):
                page.add(gauge.name, value, host.name, *[device] * gauge.by_device)
    with files.atomic(path) as stream:
        stream.write(generate_latest(page))


def _written(path: Path, inventory: str, start: str) -> dict[str, float]:
    """The gauges of the file as it is now whose names start so."""
    found = {}
    with suppress(FileNotFoundError, ValueError, IndexError), path.open(encoding="utf-8") as lines:
        text = "".join(line for line in lines if line.startswith(f"accept_{start}"))
        for family in text_string_to_metric_families(text):
            name, sample = family.name.removeprefix("accept_"), family.samples[0]
            if name in _STATES and sample.labels == {"inventory": inventory}:
                found[name] = sample.value
    return found


def _add_state(page: _Page, host: HostState) -> None:
    for verdict in Verdict:
        page.add("host_verdict", host.verdict is verdict, host.name, verdict.value)
    page.add("host_validated_timestamp_seconds", host.validated or 0, host.name)
    page.add("host_watched_timestamp_seconds", host.watched or 0, host.name)
    page.add("host_overdue", host.overdue, host.name)
    page.add("host_incomplete", bool(host.note.unclear), host.name)
    page.add("host_out_of_service", bool(host.note.out), host.name)


def _add_defects(page: _Page, host: HostState) -> None:
    """One that several stages have shown is one defect."""
    findings = {finding.defect_id(host.name): finding for finding in host.failures}
    parts = {defect.id: defect.part for defect in host.report.defects} if host.report else {}
    page.add("host_defects", len(findings), host.name)
    for name, finding in list(findings.items())[:MAX_DEFECTS]:
        serial = part.serial if (part := parts.get(name)) else ""
        figure = str(finding.params.get("metric", ""))
        words = map(gauges.label, (finding.code, figure, finding.subject, serial))
        page.add("defect", 1, host.name, name, *words, str(catalogue.is_lasting(finding)).lower())
