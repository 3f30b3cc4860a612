"""The list of defects and a record's summary, as plain text."""

from collections.abc import Iterator
from pathlib import Path

from acceptance.model import FleetReport, Verdict
from acceptance.report import defect_list, signing
from acceptance.report.digest import Fleet
from acceptance.report.figures import printable, some
from acceptance.report.text import cells, sentences
from acceptance.report.wording import joined, labelled, say

MOST_FILES = 2
WIDTH = 100
_LABELS = ("part", "switch_port", "cable_serial", "cause", "symptoms", "lines", "action", "closure")


def defects(report: FleetReport, reports: Path | None = None) -> str:
    lines, site = defect_list.defects(report, reports), defect_list.site_problems(report)
    has_defects = any(host.defects for host in report.hosts)
    blocks = [
        sentences.simulated(report),
        *(
            map(_defect, lines)
            if lines
            else [say("document.none_for_vendor" if has_defects else "document.no_defect")]
        ),
    ]
    if site:
        blocks += [
            say("sheet.site_problems") + say("mark.colon").rstrip(),
            "\n".join(map(_site_problem, site)),
        ]
    return "\n\n".join(filter(None, blocks))


def _defect(line: defect_list.Line) -> str:
    chassis = line.chassis_serial and say("sheet.chassis", serial=line.chassis_serial)
    serial = line.part_serial and say("finding.serial", serial=line.part_serial)
    column = max(cells.width(say(f"sheet.{name}")) for name in _LABELS) + 4

    def wrapped(*texts: str, indent: str = "") -> list[str]:
        return [
            own for text in texts for own in cells.wrap(printable(text), WIDTH - column, "", indent)
        ]

    fields = {
        "part": wrapped(joined("comma", (line.slot, line.model, serial))),
        "switch_port": wrapped(line.switch_port),
        "cable_serial": wrapped(line.cable_serial),
        "cause": wrapped(labelled(line.code, line.finding)),
        "symptoms": wrapped(*line.symptoms, indent="  "),
        "lines": line.lines,
        "evidence": [] if line.lines else _files(line.evidence.split()),
        "action": wrapped(line.action),
        "closure": wrapped(line.closure),
    }
    rows = [f"{line.id}  {line.state}  {joined('comma', (line.host, line.position, chassis))}"]
    for name, texts in fields.items():
        title = f"  {say(f'sheet.{name}')}"
        for text in texts:
            rows.append(title + " " * (column - cells.width(title)) + text)
            title = ""
    return _stack(*rows)


def _files(paths: list[str]) -> list[str]:
    more = [say("report.more", count=len(paths) - MOST_FILES)] if paths[MOST_FILES:] else []
    return paths[:MOST_FILES] + more


def _stack(*texts: str) -> str:
    return "\n".join(printable(text) for text in texts if text)


def _site_problem(line: defect_list.SiteLine) -> str:
    whose = joined(
        "comma", (line.owner, some(line.hosts.split(", ")), line.ids and some(line.ids.split()))
    )
    return _stack(f"- {labelled(whose, line.code, line.subject, line.finding)}", f"  {line.action}")


def signed(report: FleetReport) -> str:
    return _stack(*_signed(report))


def _signed(report: FleetReport) -> Iterator[str]:
    fleet = Fleet(report)
    yield sentences.simulated(report)
    yield from signing.signed(report)
    yield labelled(report.inventory, sentences.tally(fleet))
    yield from map(sentences.rack, fleet.racks)
    yield sentences.terms(fleet.terms)
    for verdict, hosts in fleet.by_verdict.items():
        if hosts and verdict is not Verdict.ACCEPTED:
            state = say(f"verdict.{verdict}")
            yield say("document.not_accepted", verdict=state, hosts=joined("item", hosts))
    waived = (
        h.name for h in report.hosts if any(d.finding.waiver and not d.fixed_in for d in h.defects)
    )
    if names := joined("item", waived):
        yield say("document.with_waiver", hosts=names)
