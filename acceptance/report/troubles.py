"""A host's findings by faulty part, the cause first. Every format shows this one grouping."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from acceptance import catalogue
from acceptance.model import Finding, HostReport, Status
from acceptance.report import places
from acceptance.report.causes import Sign
from acceptance.report.excerpts import telling_first
from acceptance.report.places import Place
from acceptance.report.places import parts_of as parts_of
from acceptance.report.states import OBSTACLES, URGENCY, State, state_of
from acceptance.report.wording import joined, where, words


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

    @cached_property
    def sign(self) -> Sign:
        return Sign.of(self.finding)

    @property
    def id(self) -> str:
        return self.finding.defect_id(self.host) if self.finding.status is Status.FAIL else ""


@dataclass(frozen=True)
class Trouble:
    """One fault of one part. A part with two unrelated faults has two, each with its action."""

    lead: Problem
    """The cause."""
    others: list[Problem]
    """Its symptoms."""
    result: HostReport

    @property
    def id(self) -> str:
        """What `accept repair` takes for the cause and all its symptoms. Only a FAIL has one."""
        return self.lead.id

    @cached_property
    def place(self) -> Place:
        return places.of(self.lead.finding, self.result)

    @property
    def part(self) -> str:
        """The part and where it sits. Empty for a fault of the whole host."""
        location = self.lead.finding.location
        tray = location and location.model_copy(update={"module": None})
        return joined("comma", (where(tray), self.place.slot))

    @property
    def serial(self) -> str:
        return self.lead.serial or self.place.serial

    @property
    def action(self) -> str:
        """The one thing to do about the part."""
        return words(self.lead.finding).action

    @property
    def actions(self) -> tuple[str, ...]:
        """`action`, and then what clears a FAIL of an earlier run."""
        stands = self.lead.stands
        return (self.action, words(stands).action) if stands else (self.action,)


def problems_of(host: HostReport) -> list[Problem]:
    """Obstacles, then waived FAILs, then warnings."""
    then = {defect.id: defect.part for defect in host.defects}
    parts = parts_of(host)
    seen: dict[tuple[str, ...], Problem] = {}
    for check in host.checks:
        stands = next((f for f in check.findings if f.code.startswith("standing.")), None)
        for found in check.findings:
            if found is stands or state_of(found) not in (*OBSTACLES, State.WAIVED, State.WARN):
                continue
            held = then.get(found.defect_id(host.name))
            part = places.part(found, [held] if held else parts)
            serial, why = part.serial if part else "", None if found.waiver else stands
            key = found.status, found.code, found.subject, found.message
            problem = seen.setdefault(key, Problem(host.name, [], found, serial, why, []))
            if check.stage not in problem.stages:
                problem.stages.append(check.stage)
                problem.evidence.extend(telling_first(found, check.evidence))
    return sorted(seen.values(), key=lambda problem: URGENCY.index(problem.state))


def by_part(host: HostReport, problems: Iterable[Problem]) -> list[Trouble]:
    """Most urgent first, and wrong data before other faults."""
    ordered = sorted(problems, key=lambda own: (URGENCY.index(own.state), depth(own)))
    return sorted(
        grouped(host, ordered),
        key=lambda own: (URGENCY.index(own.lead.state), not _has(own, "lasting")),
    )


def depth(problem: Problem) -> tuple[bool, tuple[int, int], bool, str]:
    """Causes sort before what they explain, and in the same way in every format."""
    sign = problem.sign
    return bool(sign.ends), sign.rank, not sign.part, problem.finding.subject + problem.id


def grouped(host: HostReport, problems: Iterable[Problem]) -> list[Trouble]:
    """Each problem goes under an earlier one that accounts for it, or else leads."""
    troubles: list[Trouble] = []
    for problem in problems:
        if cause := next(_accounting_for(problem, troubles), None):
            cause.others.append(problem)
        else:
            troubles.append(Trouble(problem, [], host))
    return troubles


def _accounting_for(problem: Problem, troubles: Sequence[Trouble]) -> Iterator[Trouble]:
    """The likeliest first."""
    if problem.finding.code == "skip.blocked":
        yield from (own for own in troubles if _has(own, "blocks_load"))
        yield from troubles
    # A part that was replaced is another part.
    same = [own for own in troubles if not _is_another_part(own.lead, problem)]
    yield from (own for own in same if own.lead.sign.repeats(problem.sign))
    explaining = [own for own in same if own.lead.sign.explains(problem.sign)]
    # A count that is short follows from a missing part sooner than from one that is dead.
    explaining.sort(key=lambda own: not own.lead.sign.is_a_count)
    counted = problem.sign.is_a_count or not problem.sign.part
    if not counted or _shortfall(problem) <= sum(_shortfall(own.lead) for own in explaining):
        yield from explaining


def _is_another_part(one: Problem, other: Problem) -> bool:
    return one.sign.part == other.sign.part and len({one.serial, other.serial} - {""}) > 1


def _shortfall(problem: Problem) -> int:
    """How many parts it says are missing. One dead GPU does not explain the loss of two."""
    params = problem.finding.params
    found, expected = params.get("found", params.get("count")), params.get("expected")
    if problem.finding.code.endswith(".unattached"):
        return 1
    return max(1, expected - found) if isinstance(found, int) and isinstance(expected, int) else 1


def _has(trouble: Trouble, flag: Literal["lasting", "blocks_load"]) -> bool:
    known = catalogue.load().findings
    codes = (problem.finding.code for problem in (trouble.lead, *trouble.others))
    return any(getattr(known[code], flag) for code in codes if code in known)
