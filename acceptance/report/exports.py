"""The whole report as sheets, and as JSON. Figures come from the cache a host at a time."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from acceptance.model import FleetReport, Record
from acceptance.report import cables, defect_list, signing
from acceptance.report.digest import Fleet, Host, state_of_check
from acceptance.report.sheets import Cell, Sheet
from acceptance.report.text import sentences
from acceptance.report.wording import joined, labelled, metric, pieces, reworded, say, sentence
from acceptance.store.measurement_cache import MeasurementCache

Rows = Iterator[Sequence[Cell]]


def as_json(
    report: FleetReport, cache: MeasurementCache, *, as_stored: bool = False
) -> Iterator[bytes]:
    """What is signed is `as_stored`, in English, so that it can be shown in any language."""
    worded: Callable[[Record], Record] = (lambda record: record) if as_stored else reworded
    rest = worded(report.model_copy(update={"hosts": []})).model_dump_json(exclude={"hosts"})
    yield f'{rest.removesuffix("}")},"hosts":['.encode()
    for place, host in enumerate(report.hosts):
        yield f"{',' if place else ''}{worded(cache.get(host)).model_dump_json()}".encode()
    yield b"]}\n"


def checks(report: FleetReport) -> Sheet:
    """A row for each check. Each has its host's verdict, and the terms of that verdict."""
    columns = "host verdict stage check status run finding evidence terms note"
    rows = [
        [*row, _terms(host), defect_list.label(report)]
        for host in Fleet(report).hosts
        for row in _checks(host)
    ]
    return Sheet("checks", columns.split(), rows)


def workbook(
    report: FleetReport, cache: MeasurementCache | None = None, reports: Path | None = None
) -> list[Sheet]:
    fleet = Fleet(report)
    hosts = "host verdict chassis_serial position why terms digest note"
    racks = "rack verdict rack_serial domain hosts why note"
    measurements = "host check subject code metric value unit at_least at_most source"
    parts = "host kind slot model part_serial firmware"
    return [
        Sheet("hosts", hosts.split(), [_host(host) for host in fleet.hosts]),
        *([Sheet("racks", racks.split(), list(_racks(fleet)))] if fleet.racks else []),
        *defect_list.sheets(report, reports),
        checks(report),
        Sheet(
            "measurements",
            measurements.split(),
            list(_measurements(report, cache or MeasurementCache())),
        ),
        Sheet("parts", parts.split(), list(_parts(fleet))),
        *cables.sheets(report),
    ]


def _terms(host: Host) -> str:
    return joined("semicolon", [sentences.terms(host.terms), *signing.signed(host.report)])


def _host(host: Host) -> Sequence[Cell]:
    result = host.result
    return [
        result.name,
        say(f"verdict.{result.verdict}"),
        defect_list.chassis_serial(result),
        defect_list.position(result),
        joined("semicolon", sentences.reasons(host)),
        _terms(host),
        result.digest,
        defect_list.label(host.report),
    ]


def _racks(fleet: Fleet) -> Rows:
    for rack in fleet.racks:
        own, why = rack.result, joined("semicolon", rack.reasons)
        facts = say(f"verdict.{own.verdict}"), own.serial, own.domain, ", ".join(own.hosts)
        yield [rack.name, *facts, why, defect_list.label(fleet.report)]


def _checks(host: Host) -> Rows:
    who = host.result.name, say(f"verdict.{host.result.verdict}")
    for stage in host.stages:
        if not stage.checks:
            yield [*who, stage.name, "", say(f"state.{stage.state}"), "", "", ""]
        for check in stage.checks:
            state = say(f"state.{state_of_check(check)}")
            said = joined("semicolon", (labelled(f.code, sentence(f)) for f in check.findings))
            yield [*who, stage.name, check.check, state, check.run, said, " ".join(check.evidence)]


def _measurements(report: FleetReport, cache: MeasurementCache) -> Rows:
    for host in map(cache.get, report.hosts):
        for check in host.checks:
            for m in check.measurements:
                own = m.limit
                limit = (own.min, own.max, pieces.detail(own.said)) if own else (None,) * 3
                figure = m.name, metric(m.name).title, m.value, pieces.unit(m.unit)
                yield [host.name, check.check, pieces.subject(m.subject), *figure, *limit]


def _parts(fleet: Fleet) -> Rows:
    for host in fleet.hosts:
        for p in host.parts:
            place = say(f"part.{p.kind}"), pieces.subject(p.slot)
            yield [host.result.name, *place, pieces.detail(p.model), p.serial, p.firmware]
