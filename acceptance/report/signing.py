"""Who signed a record, and for which hosts, in words."""

from datetime import UTC

from acceptance.model import FleetReport, Signature
from acceptance.report.wording import joined, say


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


def _who(signer: Signature) -> str:
    if not signer.role:
        return signer.name
    return say("signing.role", name=signer.name, role=say(f"signing.{signer.role}"))
