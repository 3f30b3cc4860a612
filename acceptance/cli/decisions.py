"""`accept waive` and `accept repair`."""

import shlex
from datetime import UTC, datetime
from typing import Annotated

from typer import Argument, Option

from acceptance import catalogue
from acceptance.cli import standing
from acceptance.cli.options import Host, Name, reports_of
from acceptance.config import documents
from acceptance.config.documents import suggest
from acceptance.model import Defect, Repair, UsageError, Waiver
from acceptance.report.figures import printable
from acceptance.store import decisions
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.run import ID_FORMAT
from acceptance.verdict import recording
from acceptance.verdict.fleet import Rack

Signer = Annotated[str, Option("--name", metavar="PERSON", help="Who answers for it.")]


def waive(
    name: Name,
    host: Host,
    finding: Annotated[str, Argument(metavar="FINDING", help="An open defect's code or id.")],
    reason: Annotated[str, Option(help="Why the host can be accepted with it.")],
    signer: Signer,
    expires: Annotated[datetime, Option(formats=["%Y-%m-%d"], help="Its last day, in UTC.")],
) -> None:
    """Let a host pass in spite of a FAIL. The waiver is printed on its page."""
    if expires.date() < datetime.now(UTC).date():
        raise UsageError(f"--expires {expires:%Y-%m-%d} is over already. Give a later day.")
    reports = reports_of(name)
    for defect in _open_defects(standing.rack(name), host, [finding]):
        found = defect.finding
        terms = {"reason": reason.strip(), "name": signer.strip(), "expires": expires.date()}
        what = {
            "finding": found.code,
            "subject": found.subject,
            "metric": found.params.get("metric"),
            "kind": found.kind or None,
        }
        waiver = documents.validate(Waiver, {"host": host} | what | terms, "waiver")
        path = decisions.save(reports, waiver)
        print(f"Waived {defect.id} {found.code}. To withdraw the waiver, delete {path}")
    recording.catch_up(reports)


def repair(
    name: Name,
    host: Host,
    note: Annotated[str, Option(help="What was done.")],
    signer: Signer,
    finding: Annotated[
        list[str] | None, Option(help="The code or id of a defect that it fixes.")
    ] = None,
) -> None:
    """Record work that changed no serial, so that a passing run can clear a lasting FAIL."""
    reports = reports_of(name)
    defects = _open_defects(standing.rack(name), host, finding)
    lasting = [own for own in defects if catalogue.is_lasting(own.finding)]
    mended = [defect.id for defect in defects] if finding else []
    done = {"note": note.strip(), "name": signer.strip(), "defects": mended}
    at = datetime.now(UTC).strftime(ID_FORMAT)
    path = decisions.save(
        reports, documents.validate(Repair, {"host": host, "at": at} | done, "repair")
    )
    recording.catch_up(reports)
    for defect in defects if finding else lasting:
        said = f"Repairs {defect.id}" if finding else f"Not repaired without --finding {defect.id}"
        print(printable(f"{said}: {defect.finding.code}, {defect.finding.told}"))
    print(f"Recorded in {path}. Next: accept run {shlex.quote(name)} --failed")


def _open_defects(rack: Rack, host: str, wanted: list[str] | None) -> list[Defect]:
    if not (
        shown := {own.name: own for own in rack.report(MeasurementCache()).hosts if own.checks}.get(
            host
        )
    ):
        raise UsageError(f"No run has the host '{host}'. {suggest(host, rack.everyone)}")
    defects = [defect for defect in shown.defects if not defect.fixed_in]
    if not defects:
        raise UsageError(
            f"{host} has no open FAIL. An ERROR has to be fixed, or its stage excluded in the plan."
        )
    known = {defect.id: {defect.id.lower(), defect.finding.code} for defect in defects}
    words = {word.strip().lower() for word in wanted or ()}
    for word in words.difference(*known.values()):
        raise UsageError(
            f"{host} has no open FAIL '{word}'. {suggest(word, set().union(*known.values()))}"
        )
    return [defect for defect in defects if not words or words & known[defect.id]]
