"""A host's findings by faulty part, the cause first. Every format shows this one grouping."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from acceptance import catalogue
from acceptance.model import Finding, HostReport, Part, PartKind, Status
from acceptance.report import wording
from acceptance.report.states import OBSTACLES, URGENCY, State, state_of
from acceptance.report.wording import words


@dataclass(frozen=True)
class Problem:
    """One finding on one host, however many stages reported it."""

    host: str
    stages: list[str]
    finding: Finding
    serial: str
    stands: Finding | None
    """Why a FAIL of an earlier run still counts."""
    evidence: list[str]
    """Of the checks that reported it."""

    @cached_property
    def state(self) -> State:
        return state_of(self.finding)

    @property
    def id(self) -> str:
        return self.finding.defect_id(self.host) if self.finding.status is Status.FAIL else ""


@dataclass(frozen=True)
class Trouble:
    """All that is wrong with one part of one host."""

    lead: Problem
    """The cause."""
    others: list[Problem]
    """Its symptoms."""

    @property
    def id(self) -> str:
        """What `accept repair` and `accept waive` take. Only a FAIL has one."""
        return self.lead.id

    @property
    def part(self) -> str:
        """The part and where it sits. Empty for a fault of the whole host."""
        return wording.part(self.lead.finding)

    @property
    def serial(self) -> str:
        return self.lead.serial

    @property
    def action(self) -> str:
        """The one thing to do about the part."""
        return words(self.lead.finding).action

    @property
    def actions(self) -> tuple[str, ...]:
        """`action`, and then what clears a FAIL of an earlier run."""
        stands = self.lead.stands
        return (self.action, words(stands).action) if stands else (self.action,)


def parts_of(host: HostReport) -> list[Part]:
    """Two tools may each know a part's model, serial or firmware. The first to say counts."""
    known: dict[tuple[str, str], Part] = {}
    for part in (part for check in host.checks for part in check.parts):
        if first := known.get(key := (part.kind, part.slot)):
            part = part.model_copy(update=first.model_dump(exclude_defaults=True))
        known[key] = part
    return sorted(known.values(), key=lambda part: get_args(PartKind).index(part.kind))


def problems_of(host: HostReport) -> list[Problem]:
    """Obstacles, then waived FAILs, then warnings."""
    serials = {part.slot: part.serial for part in parts_of(host) if part.slot}
    seen: dict[tuple[str, ...], Problem] = {}
    for check in host.checks:
        stands = next((f for f in check.findings if f.code.startswith("standing.")), None)
        for found in check.findings:
            if found is stands or state_of(found) not in (*OBSTACLES, State.WAIVED, State.WARN):
                continue
            serial, why = serials.get(found.subject, ""), None if found.waiver else stands
            key = found.status, found.code, found.subject, found.message
            problem = seen.setdefault(key, Problem(host.name, [], found, serial, why, []))
            if check.stage not in problem.stages:
                problem.stages.append(check.stage)
                problem.evidence.extend(check.evidence)
    return sorted(seen.values(), key=lambda problem: URGENCY.index(problem.state))


def by_part(host: HostReport, problems: Iterable[Problem]) -> list[Trouble]:
    """Most urgent first. The stages that a fault blocked are among that fault's symptoms."""
    groups: dict[tuple[str, str], list[Problem]] = defaultdict(list)
    for problem in sorted(problems, key=_telling):
        found = problem.finding
        own = (found.subject, "" if found.subject else found.code)
        groups[next(iter(groups), own) if found.code == "skip.blocked" else own].append(problem)
    return [Trouble(lead, others) for lead, *others in groups.values()]


def _telling(problem: Problem) -> tuple[int, bool, bool]:
    """Wrong data says more than another fault, and any fault more than the slowness it brings."""
    found = problem.finding
    advice = catalogue.load().findings.get(found.code)
    return URGENCY.index(problem.state), not (advice and advice.lasting), "metric" in found.params
