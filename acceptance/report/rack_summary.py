"""The sheet that goes on top of the certificates: every host's verdict, and who signed."""

from acceptance.model import Status, Verdict
from acceptance.report import certificate, signing
from acceptance.report.digest import VERDICT_ORDER, Fleet, Host
from acceptance.report.paper import Cell, Paper, Table, section
from acceptance.report.text import sentences
from acceptance.report.wording import joined, say

DIGEST_DIGITS = 12


def of(fleet: Fleet, seal: signing.Seal | None = None) -> Paper:
    report = fleet.report
    racks = [
        [_verdict(rack.result.verdict), Cell(rack.name, joined("semicolon", reasons))]
        for rack in fleet.racks
        for reasons in [(rack.facts, *rack.reasons)]
    ]
    shared = list(map(certificate.shared, report.findings))
    head = ("column.host", "column.verdict", "terms.chassis", "column.why", "sheet.digest")
    hosts = Table((17, 12, 16, 42, 13), list(map(_host, fleet.worst_first)), list(map(say, head)))
    subset = joined("comma", (term for term, _ in signing.subset(report)))
    return Paper(
        title=say("certificate.summary"),
        subject=report.inventory,
        verdict=Cell(fleet.headline, subset, _tone(fleet)),
        warning=sentences.simulated(report),
        footer=", ".join([report.inventory, report.plan, report.run]),
        sections=[
            *certificate.opening(sentences.tally(fleet), signing.scope(report), fleet.terms),
            *section("racks", say("heading.racks"), Table(certificate.LABELLED, racks)),
            *section("site", say("heading.site"), Table(certificate.LABELLED, shared)),
            *section("hosts", say("sheet.hosts"), hosts),
            *certificate.waivers(fleet.hosts),
            *signing.section(report, seal),
        ],
    )


def _tone(fleet: Fleet) -> Verdict:
    """Green only where nothing at all stands in the way."""
    report = fleet.report
    verdicts = [host.verdict for host in report.hosts] + [rack.verdict for rack in report.racks]
    if any(found.status in (Status.FAIL, Status.ERROR) for found in report.findings):
        verdicts.append(Verdict.INCOMPLETE)
    return min(verdicts, key=VERDICT_ORDER.index, default=Verdict.UNTESTED)


def _verdict(verdict: Verdict) -> Cell:
    return Cell(say(f"verdict.{verdict}"), tone=verdict)


def _host(host: Host) -> list[Cell]:
    return [
        Cell(host.result.name, host.place),
        _verdict(host.result.verdict),
        Cell(host.chassis),
        Cell(joined("semicolon", sentences.reasons(host))),
        Cell(note=host.result.digest[:DIGEST_DIGITS]),
    ]
