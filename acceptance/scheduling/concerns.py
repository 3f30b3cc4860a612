"""Where each host stands with validation, and what about that people should know."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from acceptance.config.inventory import Inventory
from acceptance.model import Finding, FleetReport, HostReport, Verdict
from acceptance.scheduling import outcomes
from acceptance.store.run import began
from acceptance.store.validation import Concern, HostNote, Kind, ValidationState
from acceptance.store.watch import Watched, WatchStore


@dataclass(frozen=True)
class HostState:
    name: str
    verdict: Verdict
    failures: list[Finding]
    validated: float | None
    overdue: bool
    note: HostNote
    report: HostReport | None = None
    """Its standing, if any run has reached it."""
    watch: Watched = field(default_factory=Watched)

    @property
    def watched(self) -> float | None:
        """When a watch last read all of it."""
        return self.watch.read

    def concerns(self) -> Iterator[Concern]:
        name, note = self.name, self.note
        if self.failures:
            ids = " ".join(sorted({finding.defect_id(name) for finding in self.failures}))
            more = f" (and {len(self.failures) - 1} more)" * (len(self.failures) > 1)
            text = f"REJECTED: {outcomes.told(self.failures[0])}{more}"
            yield Concern(host=name, kind="rejected", identity=ids, text=text)
        if note.out:
            yield Concern(host=name, kind="out", text="taken out of service")
        if note.spared and self.failures:
            text = "STILL IN SERVICE, because accept_drain_limit is reached"
            yield Concern(host=name, kind="spared", text=text)
        if note.unclear:
            codes, text = " ".join(sorted(note.unclear)), next(iter(note.unclear.values()))
            yield Concern(host=name, kind="incomplete", identity=codes, text=f"INCOMPLETE: {text}")
        elif (unread := self.watch.unread) and not self.failures:
            codes, text = " ".join(sorted(unread)), next(iter(unread.values()))
            yield Concern(host=name, kind="unread", identity=codes, text=f"not fully read: {text}")
        if note.trouble:
            yield Concern(host=name, kind="command", identity=note.trouble, text=note.trouble)
        if self.overdue:
            since = time.strftime("%Y-%m-%d", time.gmtime(self.validated or note.since))
            why = f"; passed over: {note.passed_over}" if note.passed_over else ""
            yield Concern(host=name, kind="overdue", text=f"not validated since {since}{why}")


def of_fleet(
    hosts: Sequence[HostState], trouble: str, told: Sequence[Concern], kind: Kind = "validation"
) -> list[Concern]:
    """With no `hosts`, their results could not be read, and what was `told` of them stands.

    `kind` says who has the `trouble`. A watch that works says nothing of the validation.
    """
    own = [c for host in hosts for c in host.concerns()] if hosts else [c for c in told if c.host]
    own += [concern for concern in told if not concern.host and concern.kind != kind]
    failed = Concern(host="", kind=kind, text=f"{kind} failed: {trouble}")
    return [*own, failed] if trouble else own


def states(
    inventory: Inventory, book: ValidationState, standing: FleetReport | None
) -> list[HostState]:
    reports = {host.name: host for host in standing.hosts} if standing else {}
    watched = WatchStore(book.reports).load().hosts

    def state(name: str, limit: int) -> HostState:
        note, report = book.note(name), reports.get(name)
        failures = outcomes.failures(report) if report else []
        validated = began(report.validated.run).timestamp() if report and report.validated else None
        return HostState(
            name=name,
            verdict=report.verdict if report else Verdict.UNTESTED,
            failures=failures,
            validated=validated,
            # Of a rejected host, people know already.
            overdue=not failures and 0 < limit < time.time() - (validated or note.since),
            note=note,
            report=report,
            watch=watched.get(name, Watched()),
        )

    return [state(name, own.accept_overdue) for name, own in inventory.everyone.items()]
