"""Where the part that a finding names is to be found, and what is on its label."""

import re
from collections.abc import Sequence
from typing import NamedTuple, get_args

from acceptance.model import Absent, Finding, HostReport, Location, Part, PartKind
from acceptance.report.wording import joined, pieces, say, where
from acceptance.verdict import absent
from acceptance.verdict.parts import addresses, named_by


class Place(NamedTuple):
    slot: str
    """`module 4, GPU 3 (0000:5d:00.0)`."""
    model: str = ""
    serial: str = ""
    switch_port: str = ""
    cable_serial: str = ""


def parts_of(host: HostReport) -> list[Part]:
    """Two tools may each know a part's model, serial or firmware. The first to say counts."""
    known: dict[tuple[str, str], Part] = {}
    for part in (part for check in host.checks for part in check.parts):
        if first := known.get(key := (part.kind, part.slot)):
            part = part.model_copy(update=first.model_dump(exclude_defaults=True))
        known[key] = part
    return sorted(known.values(), key=lambda part: get_args(PartKind).index(part.kind))


def part(finding: Finding, parts: Sequence[Part]) -> Part | None:
    return named_by(finding.subject, parts) if _names_its_part(finding) else None


def of(finding: Finding, host: HostReport) -> Place:
    if finding.code in absent.CODES:
        return _of_missing(finding, host)
    subject, parts = finding.subject, parts_of(host)
    # The kernel knows a GPU that the driver has lost by its address alone.
    if gone := [own for own in host.absent if [subject] == addresses(own.part.slot)]:
        return _of_absent(gone)
    ends = (end for check in host.checks for end in check.far_ends if end.switch)
    end = next((end for end in ends if subject.startswith(end.label)), None)
    port = subject.partition(" to ")[0]
    cables = (own for own in parts if own.kind == "cable" and own.slot.partition(" to ")[0] == port)
    cable = next(cables, None) if end is None or subject in (end.label, end.cable) else None
    # The subject says where the cable ended when the fault showed.
    then = subject.removeprefix(f"{end.label} to ") if end and " to " in subject else ""
    own = part(finding, parts)
    return Place(
        slot=joined("comma", (_seat(finding, host), pieces.subject(subject))),
        model=own.model if own else "",
        serial=own.serial if own else "",
        switch_port=pieces.subject(then or end.place) if end else "",
        cable_serial=cable.serial if cable else "",
    )


def _names_its_part(finding: Finding) -> bool:
    """A switch, a missing adapter and a path are named after GPUs, whose serials are not theirs."""
    subject = finding.subject
    return len(addresses(subject)) < 2 and not re.search(r"^$| above |^the card beside ", subject)


def _seat(finding: Finding, host: HostReport) -> str:
    if finding.location and finding.location.module is not None:
        return where(Location(module=finding.location.module))
    named = addresses(finding.subject) if _names_its_part(finding) else []
    return pieces.subject(host.seats.get(named[0], "")) if len(named) == 1 else ""


def _of_missing(finding: Finding, host: HostReport) -> Place:
    """`host.absent` is what is missing now, so it says nothing of a loss that was made good."""
    fixed = {defect.id for defect in host.defects if defect.fixed_in}
    gone = [] if finding.defect_id(host.name) in fixed else host.absent
    modules = pieces.subject(finding.subject)
    if not gone:
        present = finding.params.get("present", "")
        return Place(modules or (say("sheet.not_among", present=present) if present else ""))
    return _of_absent(gone, "" if all(own.seat for own in gone) else modules)


def _of_absent(gone: Sequence[Absent], modules: str = "") -> Place:
    names = (joined("comma", map(pieces.subject, (own.seat, own.part.slot))) for own in gone)
    return Place(
        slot=joined("comma", (modules, joined("semicolon", names))),
        model=gone[0].part.model,
        serial=joined("item", (own.part.serial for own in gone)),
    )
