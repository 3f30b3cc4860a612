"""Where each host stands with validation, and what about that people should know."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from acceptance.config.inventory import Inventory
from acceptance.model import Finding, FleetReport, HostReport, Verdict
from acceptance.scheduling import outcomes
from acceptance.store.run import began
from acceptance.store.validation import Concern, HostNote, ValidationState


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
        if note.trouble:
            yield Concern(host=name, kind="command", identity=note.trouble, text=note.trouble)
        if self.overdue:
            since = time.strftime("%Y-%m-%d", time.gmtime(self.validated or note.since))
            why = f"; passed over: {note.passed_over}" if note.passed_over else ""
            yield Concern(host=name, kind="overdue", text=f"not validated since {since}{why}")


def of_fleet(hosts: Sequence[HostState], trouble: str, told: Sequence[Concern]) -> list[Concern]:
    """With no `hosts`, their results could not be read, and what was `told` of them stands."""
    own = [c for host in hosts for c in host.concerns()] if hosts else [c for c in told if c.host]
    failed = Concern(host="", kind="validation", text=f"validation failed: {trouble}")
    return [*own, failed] if trouble else own


def states(
    inventory: Inventory, book: ValidationState, standing: FleetReport | None
) -> list[HostState]:
    reports = {host.name: host for host in standing.hosts} if standing else {}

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
        )

    return [state(name, own.accept_overdue) for name, own in inventory.everyone.items()]
