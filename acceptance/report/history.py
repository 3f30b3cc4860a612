"""A host's past in sentences: earlier FAILs and how they ended, changed parts, repairs, waivers."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from acceptance.model import Change, Defect, HostReport, Part, Repair, Waiver
from acceptance.report.figures import moment, some
from acceptance.report.wording import joined, pieces, say, sentence, words


@dataclass(frozen=True)
class Event:
    run: str
    kind: Literal["fail", "change", "repair"]
    facts: list[str]
    """One part's FAILs that ended alike are one event."""
    ending: str = ""


@dataclass(frozen=True)
class Granted:
    waiver: Waiver
    state: Literal["in_force", "expired", "unused"]

    @property
    def covers(self) -> str:
        waiver = self.waiver
        place = pieces.subject(waiver.subject or "")
        return joined("comma", (waiver.finding, place, waiver.metric or ""))

    @property
    def terms(self) -> str:
        waiver = self.waiver
        return say(
            f"waiver.{self.state}", name=waiver.name, expires=waiver.expires, reason=waiver.reason
        )


def events(host: HostReport, current: Container[str]) -> list[Event]:
    """Oldest first. The defects whose ids are `current` are findings, and not yet history."""
    alike = defaultdict(list)
    for defect in host.defects:
        if defect.fixed_in or defect.id not in current:
            alike[defect.first_run, defect.finding.subject, _ending(defect, host)].append(defect)
    told = [
        *(
            Event(run, "fail", list(_failures(defects)), ending)
            for (run, _, ending), defects in alike.items()
        ),
        *(Event(change.run, "change", [_change(change)]) for change in host.changes),
        *(Event(repair.at, "repair", [_repair(repair)]) for repair in host.repairs),
    ]
    return sorted(told, key=lambda event: event.run)


def waivers(host: HostReport, today: date) -> Iterator[Granted]:
    used = {f.waiver for check in host.checks for f in check.findings if f.waiver}
    for waiver in dict.fromkeys([*host.waivers, *sorted(used, key=str)]):
        if waiver in used:
            yield Granted(waiver, "in_force")
        else:
            yield Granted(waiver, "expired" if waiver.expires < today else "unused")


def _repair(repair: Repair) -> str:
    key = "history.by_later" if repair.recorded else "history.by"
    return say(key, note=repair.note, name=repair.name, when=moment(repair.recorded))


def _failures(defects: list[Defect]) -> Iterator[str]:
    """The first names the part for them all."""
    for place, defect in enumerate(defects):
        found, serial = defect.finding, defect.part.serial if defect.part else ""
        said = words(found).message if place else sentence(found, serial)
        yield say("history.failure", stages=some(defect.stages, 3), said=said, id=defect.id)


def _ending(defect: Defect, host: HostReport) -> str:
    if not defect.fixed_in:
        return say("history.open")
    when = moment(defect.fixed_in)
    serial = defect.part.serial if defect.part else ""
    changes = [c for c in host.changes if defect.last_run < c.run <= defect.fixed_in]
    if serial and any(_took_out(change, serial) for change in changes):
        return say("history.replaced", when=when)
    for repair in host.repairs:
        if defect.id in repair.defects and defect.last_run < repair.at <= defect.fixed_in:
            return say("history.repaired", when=when)
    return say("history.changed" if changes else "history.passed", when=when)


def _took_out(change: Change, serial: str) -> bool:
    before, after = change.before, change.after
    return bool(before and after and before.serial == serial != after.serial)


def _change(change: Change) -> str:
    before, after = change.before, change.after
    part = after or before
    assert part
    place = {"kind": say(f"part.{part.kind}"), "slot": pieces.subject(part.slot)}
    if not (before and after):
        return say("history.added" if after else "history.removed", part=_named(part), **place)
    fields = [f for f in ("model", "serial", "firmware") if getattr(before, f) != getattr(after, f)]
    differences = (
        say(f"history.{f}", before=getattr(before, f) or "?", after=getattr(after, f) or "?")
        for f in fields
    )
    return say("history.differs", differences=joined("semicolon", differences), **place)


def _named(part: Part) -> str:
    serial = say("finding.serial", serial=part.serial) if part.serial else ""
    return joined("comma", (pieces.detail(part.model), serial)) or "?"
