"""`accept waive` and `accept repair`."""

import shlex
import sys
from datetime import UTC, datetime
from typing import Annotated

from typer import Argument, Option, prompt

from acceptance import catalogue
from acceptance.cli import repair_date, standing
from acceptance.cli.options import Host, Name, reports_of
from acceptance.config import documents
from acceptance.config.documents import suggest
from acceptance.model import Defect, Repair, UsageError, Waiver
from acceptance.report import defect_list
from acceptance.report.figures import moment, printable
from acceptance.report.text import ending
from acceptance.store import decisions
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.run import ID_FORMAT
from acceptance.verdict import recording
from acceptance.verdict.fleet import Rack

Signer = Annotated[str, Option("--name", metavar="PERSON", help="Who answers for it.")]


def waive(
    name: Name,
    host: Host,
    finding: Annotated[
        str, Argument(metavar="FINDING", help="An open defect's code or id, or several: A,B.")
    ],
    reason: Annotated[str, Option(help="Why the host can be accepted with it.")],
    signer: Signer,
    expires: Annotated[datetime, Option(formats=["%Y-%m-%d"], help="Its last day, in UTC.")],
) -> None:
    """Let a host pass in spite of a FAIL. The waiver is printed on its page."""
    if expires.date() < datetime.now(UTC).date():
        raise UsageError(f"--expires {expires:%Y-%m-%d} is over already. Give a later day.")
    reports = reports_of(name)
    faults = _open_faults(standing.rack(name), host)
    waived = _named(faults, host, [finding])
    for defect in waived:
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
    # A waiver accepts a fault for good, so it covers nothing that its signer did not name.
    beside = (own for fault in faults if any(own in waived for own in fault) for own in fault)
    if left := [own for own in beside if own not in waived and not own.finding.waiver]:
        for defect in left:
            print(_told("Still open", defect))
        given = [f"--reason={reason}", f"--name={signer}", f"--expires={expires:%Y-%m-%d}"]
        again = ["accept", "waive", name, host, ",".join(own.id for own in left), *given]
        print(printable(f"To waive these too: {shlex.join(again)}"))


def repair(
    name: Name,
    host: Host,
    note: Annotated[str, Option(help="What was done. A terminal asks for it.")] = "",
    signer: Signer = "",
    finding: Annotated[
        list[str] | None,
        Option(help="The code or id of a defect that it fixes. A cause covers its symptoms."),
    ] = None,
    date: Annotated[
        str | None,
        Option(
            metavar="'YYYY-MM-DD [HH:MM]'",
            help="When it was done, in local time. Runs begun since then count as retests.",
            show_default="now",
        ),
    ] = None,
) -> None:
    """Record work that changed no serial, so that a passing run can clear a lasting FAIL."""
    reports = reports_of(name)
    faults = _open_faults(standing.rack(name), host)
    named = _named(faults, host, finding or [])
    mended = [own for fault in faults for own in fault if own in named or fault[0] in named]
    span = None if date is None else repair_date.parse(date, datetime.now(UTC))
    if span:
        repair_date.require_after(span, mended, reports, host)
    done = {
        "host": host,
        "note": _given(note, "--note", "What was done"),
        "name": _given(signer, "--name", "Who answers for it"),
        "defects": [own.id for own in mended],
    }
    now = datetime.now(UTC).strftime(ID_FORMAT)
    done |= {"at": span.latest.strftime(ID_FORMAT), "recorded": now} if span else {"at": now}
    path = decisions.save(reports, documents.validate(Repair, done, "repair"))
    recording.catch_up(reports)
    for defect in mended:
        print(_told("Repairs", defect))
    for fault in faults:
        if any(catalogue.is_lasting(own.finding) and own not in mended for own in fault):
            print(_told("Not repaired without --finding", fault[0]))
    if not span:
        print(f"Recorded in {path}. Next: accept run {shlex.quote(name)} --failed")
        return
    print(f"Recorded in {path}, as done by {moment(span.latest.strftime(ID_FORMAT))}.")
    _say_what_closed(name, host, {own.id for own in mended})


def _given(text: str, option: str, question: str) -> str:
    if not text.strip() and sys.stdin.isatty():
        text = prompt(question, err=True)
    if not text.strip():
        raise UsageError(f"{question}? Say so with {option}.")
    return text.strip()


def _say_what_closed(name: str, host: str, mended: set[str]) -> None:
    whole = standing.rack(name).report(MeasurementCache())
    [own] = (report for report in whole.hosts if report.name == host)
    by_run: dict[str, list[str]] = {}
    for defect in (defect for defect in own.defects if defect.id in mended):
        by_run.setdefault(defect.fixed_in, []).append(defect.id)
    for run, ids in by_run.items():
        state = f"Closed by run {run}" if run else "Open until a run begun after that passes"
        print(f"{state}: {', '.join(ids)}")
    print(printable(f"{host} is {own.verdict}."), ending.next_steps(whole, name, ""), sep="\n\n")


def _told(what: str, defect: Defect) -> str:
    return printable(f"{what} {defect.id}: {defect.finding.code}, {defect.finding.told}")


def _open_faults(rack: Rack, host: str) -> list[list[Defect]]:
    """The rows of `accept defects`: each cause, and then its symptoms."""
    if not (
        shown := {own.name: own for own in rack.report(MeasurementCache()).hosts if own.checks}.get(
            host
        )
    ):
        raise UsageError(f"No run has the host '{host}'. {suggest(host, rack.everyone)}")
    rows = ([own for own in row if not own.fixed_in] for row in defect_list.by_fault(shown))
    if not (faults := list(filter(None, rows))):
        raise UsageError(
            f"{host} has no open FAIL. An ERROR has to be fixed, or its stage excluded in the plan."
        )
    return faults


def _named(faults: list[list[Defect]], host: str, wanted: list[str]) -> list[Defect]:
    defects = [defect for fault in faults for defect in fault]
    known = {defect.id: {defect.id.lower(), defect.finding.code} for defect in defects}
    words = {word.strip().lower() for given in wanted for word in given.split(",")}
    for word in words.difference(*known.values()):
        raise UsageError(
            f"{host} has no open FAIL '{word}'. {suggest(word, set().union(*known.values()))}"
        )
    return [defect for defect in defects if words & known[defect.id]]
