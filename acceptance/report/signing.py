"""Who signed a record, and for which hosts, in words."""

from collections.abc import Sequence
from datetime import UTC
from typing import NamedTuple

from acceptance.model import FleetReport, Role, Signature
from acceptance.report import paper
from acceptance.report.figures import moment
from acceptance.report.paper import Cell, Items, Section, Table
from acceptance.report.wording import joined, say


class Seal(NamedTuple):
    """Which record a document was made from. A page within the record cannot know that."""

    record: str
    checksum: str


def scope(report: FleetReport) -> str:
    return say(f"scope.{report.scope}", run=report.run, when=moment(report.run))


def signed(report: FleetReport) -> list[str]:
    """A line for each signer."""
    return [
        say("document.signed", name=_who(signer), time=signer.time.astimezone(UTC))
        for signer in report.signers
    ]


def sentence(report: FleetReport) -> str:
    """Empty unless the report is a record."""
    lines = signed(report)
    return say("signing.final", signed=joined("stop", lines)) if lines else ""


def subset(report: FleetReport) -> list[tuple[str, str]]:
    """The term without which no verdict on only some of the hosts may appear."""
    if not report.subset_of:
        return []
    which = say("signing.subset", count=len(report.hosts), total=report.subset_of)
    return [(say("signing.subset_term"), which)]


def section(report: FleetReport, seal: Seal | None, digests: Sequence[Cell] = ()) -> list[Section]:
    """A row for each signer, and an empty one for each party that has yet to sign."""
    facts = list(digests)
    if seal:
        facts.append(Cell(say("signing.record", id=seal.record), seal.checksum))
    has_keys = any(signer.key for signer in report.signers)
    facts.append(Cell(note=say("signing.check" if has_keys else "signing.draft")))
    rows = [
        [
            Cell(say(f"certificate.{signer.role or 'signer'}"), tone="strong"),
            Cell(signer.name, tone="strong"),
            Cell(f"{signer.time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"),
            Cell(note=signer.key and say("document.key", key=signer.key)),
        ]
        for signer in report.signers
    ]
    absent = [role for role in Role if role not in {signer.role for signer in report.signers}]
    rows += [[Cell(say(f"certificate.{role}"), tone="strong"), *[Cell()] * 3] for role in absent]
    head = ["", say("signing.name"), say("column.date"), say("signing.signature")]
    table = Table((16, 20, 18, 46), rows, head, roomy=True)
    return paper.section("signatures", say("heading.signatures"), Items(facts), table, whole=True)


def _who(signer: Signature) -> str:
    if not signer.role:
        return signer.name
    return say("signing.role", name=signer.name, role=say(f"signing.{signer.role}"))
