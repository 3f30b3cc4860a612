"""The list that goes to the vendor, and apart from it what the site has to fix itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from acceptance import catalogue
from acceptance.model import Defect, Finding, FleetReport, HostReport, Status
from acceptance.report import excerpts, places, troubles
from acceptance.report.sheets import Sheet
from acceptance.report.troubles import Problem
from acceptance.report.wording import aside, joined, labelled, pieces, say, where, words

STATES = ("open", "waived", "fixed")


class Line(NamedTuple):
    """One fault of one part. Its id, code and finding are those of the cause."""

    id: str
    state: str
    host: str
    chassis_serial: str
    position: str
    slot: str
    model: str
    part_serial: str
    code: str
    finding: str
    action: str
    stages: str
    first_seen: str
    last_seen: str
    closure: str
    evidence: str
    note: str
    switch_port: str
    cable_serial: str
    symptoms: Sequence[str]
    lines: Sequence[str]
    """Each file's name, and under it its lines."""


class SiteLine(NamedTuple):
    owner: str
    hosts: str
    code: str
    subject: str
    finding: str
    action: str
    note: str
    ids: str
    """Of those that are FAILs, which a waiver or a repair can name."""


def defects(report: FleetReport, reports: Path | None = None) -> list[Line]:
    """Open ones first. The lines of output are quoted from the folder `reports`."""
    rows = [(host, row) for host in report.hosts for row in by_fault(host)]
    rows.sort(key=lambda pair: STATES.index(_state(pair[1][0])))
    return [
        _line(host, row, label(report), reports)
        for host, row in rows
        if not _is_the_sites(row[0].finding)
    ]


def by_fault(host: HostReport) -> list[list[Defect]]:
    """Each cause, followed by its symptoms. What is closed never leads what is still open."""
    problems = [(_as_problem(host, defect), defect) for defect in host.defects]
    problems.sort(key=lambda pair: (STATES.index(_state(pair[1])), troubles.depth(pair[0])))
    defect_of = {id(problem): defect for problem, defect in problems}
    return [
        [defect_of[id(problem)] for problem in (trouble.lead, *trouble.others)]
        for trouble in troubles.grouped(host, (problem for problem, _ in problems))
    ]


def site_problems(report: FleetReport) -> list[SiteLine]:
    hosts_with: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    ids = {defect.id for host in report.hosts for defect in host.defects}
    for owner, found, hosts in _site_findings(report):
        said = words(found)
        key = (
            say(f"sheet.{owner}"),
            found.code,
            pieces.subject(found.subject),
            said.message,
            said.action,
        )
        hosts_with[key] |= {host: found.defect_id(host) for host in hosts}
    return [
        SiteLine(
            *(owner, ", ".join(hosts), code, subject, message, action, label(report)),
            ids=" ".join(own for own in hosts.values() if own in ids),
        )
        for (owner, code, subject, message, action), hosts in hosts_with.items()
    ]


def sheets(report: FleetReport, reports: Path | None = None) -> tuple[Sheet, Sheet]:
    return (
        Sheet("defects", Line._fields, defects(report, reports)),
        Sheet("site_problems", SiteLine._fields, site_problems(report)),
    )


def label(report: FleetReport) -> str:
    """On every row, because rows get copied out of a file."""
    return say("report.simulated") if report.simulated else ""


def chassis_serial(host: HostReport) -> str:
    parts = (part for check in host.checks for part in check.parts)
    return next((part.serial for part in parts if part.kind == "chassis" and part.serial), "")


def position(host: HostReport) -> str:
    named = " ".join(filter(None, (host.rack, host.position)))
    return joined("comma", (named, where(host.tray.location if host.tray else None)))


def _is_the_sites(finding: Finding) -> bool:
    return catalogue.advice(finding.code).site or _is_own_test(finding)


def _is_own_test(finding: Finding) -> bool:
    """What the kernel logs during a smoke test has another code, and is the vendor's."""
    of_site = str(finding.params.get("metric", "")).startswith("site_")
    return of_site or finding.code.startswith(("smoke.", "own."))


def _state(defect: Defect) -> str:
    return "fixed" if defect.fixed_in else "waived" if defect.finding.waiver else "open"


def _closure(defect: Defect) -> str:
    if defect.fixed_in:
        return say("sheet.fixed_in", run=defect.fixed_in)
    waiver = defect.finding.waiver
    return say("sheet.waived_by", **dict(waiver)) if waiver else ""


def _as_problem(host: HostReport, defect: Defect) -> Problem:
    serial = defect.part.serial if defect.part else ""
    return Problem(host.name, defect.stages, defect.finding, serial, None, defect.evidence)


def _line(host: HostReport, row: Sequence[Defect], note: str, reports: Path | None) -> Line:
    cause, *symptoms = row
    found, place = cause.finding, places.of(cause.finding, host)
    if any(change.run > cause.last_run for change in host.changes):
        # The place may hold another part by now, whose serial must not stand for the faulty one's.
        place = place._replace(serial="", cable_serial="")
    part = places.part(found, [cause.part]) if cause.part else None
    model, serial = (part.model, part.serial) if part else (place.model, place.serial)
    shown = excerpts.showing(found, reports, cause.evidence) if reports else []
    files = [line.path for line in shown]
    files += (path for own in row for path in excerpts.telling_first(own.finding, own.evidence))
    return Line(
        id=cause.id,
        state=say(f"sheet.{_state(cause)}"),
        host=host.name,
        chassis_serial=chassis_serial(host),
        position=position(host),
        slot=place.slot,
        model=pieces.detail(model),
        part_serial=serial,
        code=found.code,
        finding=words(found).message,
        action=words(found).action,
        stages=", ".join(dict.fromkeys(stage for own in row for stage in own.stages)),
        first_seen=min(own.first_run for own in row),
        last_seen=max(own.last_run for own in row),
        closure=_closure(cause),
        evidence=" ".join(dict.fromkeys(files)),
        note=note,
        switch_port=place.switch_port,
        cable_serial=place.cable_serial,
        symptoms=[_symptom(own, cause) for own in symptoms],
        lines=list(excerpts.numbered(shown)),
    )


def _symptom(symptom: Defect, cause: Defect) -> str:
    found = symptom.finding
    subject = "" if found.subject == cause.finding.subject else pieces.subject(found.subject)
    said = labelled(f"{symptom.id} {found.code}", subject, words(found).message)
    return aside(said, "" if _closure(symptom) == _closure(cause) else _closure(symptom))


def _site_findings(report: FleetReport) -> Iterator[tuple[str, Finding, list[str]]]:
    yield from (("site", f, f.hosts) for f in report.findings if not _is_the_sites(f))
    for rack in report.racks:
        for found in (found for found in rack.findings if found.status is not Status.SKIP):
            owner = "site" if found.status is Status.FAIL else "setup"
            yield owner, found.model_copy(update={"subject": rack.name}), found.hosts or rack.hosts
    for host in report.hosts:
        unfixed = (defect.finding for defect in host.defects if not defect.fixed_in)
        for found in [*(f for check in host.checks for f in check.findings), *unfixed]:
            if found.status is Status.FAIL and _is_own_test(found):
                yield "own_test", found, [host.name]
            elif catalogue.advice(found.code).site:
                yield "site", found, [host.name]
            elif found.status is Status.ERROR:
                yield "setup", found, [host.name]
    told = {f.code for host in report.hosts for check in host.checks for f in check.findings}
    untold = (f for f in report.findings if _is_the_sites(f) and f.code not in told)
    yield from (("site", found, found.hosts) for found in untold)
