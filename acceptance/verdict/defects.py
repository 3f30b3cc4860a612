"""A defect is one fault of one part. This module says whom it follows, and what closes it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from acceptance import catalogue
from acceptance.checks.platform.burn_ports import CHECKS, RAIL_SPEED
from acceptance.model import Finding, Part, Repair
from acceptance.store.history import Failed
from acceptance.verdict import parts
from acceptance.verdict.history import History, HostRun, Machine
from acceptance.verdict.parts import Order


@dataclass(frozen=True, eq=False)
class Failure:
    """One FAIL of one stage in one run."""

    machine: Machine
    run: HostRun
    failed: Failed
    logged: int
    """The counter's value when it became known."""

    @property
    def finding(self) -> Finding:
        return self.failed.finding

    @cached_property
    def id(self) -> str:
        return self.finding.defect_id(self.run.name)

    @cached_property
    def order(self) -> Order:
        return self.run.order(self.failed.stage)

    @cached_property
    def part(self) -> Part | None:
        return parts.named_by(self.finding.subject, self.machine.parts.at(self.order))

    @cached_property
    def part_ids(self) -> set[str]:
        return parts.ids(self.part)

    @property
    def lasting(self) -> bool:
        return catalogue.is_lasting(self.finding)

    @property
    def tests(self) -> list[str]:
        """The stages that brought it out. Postflight tells what all of its run's loads did."""
        stage = self.failed.stage
        return [*self.run.loads, stage] if stage == "postflight" else [stage]

    def is_among(self, present: Sequence[Part]) -> bool:
        """A part with no id of its own is its place, and never leaves its machine."""
        return not self.part_ids or any(self.part_ids & parts.ids(part) for part in present)


class Defects:
    def __init__(self, history: History) -> None:
        self._machines = history.machines
        self._found_on: dict[Machine, list[Failure]] = defaultdict(list)
        self._of_part: dict[str, list[Failure]] = defaultdict(list)
        for failure in self._failures():
            self._found_on[failure.machine].append(failure)
            for name in failure.part_ids:
                self._of_part[name].append(failure)

    def of(self, machine: Machine) -> dict[Failure, HostRun | None]:
        """Those found on it, and those of the parts that it holds. Each with what closed it."""
        held = (name for part in machine.parts.now for name in parts.ids(part))
        carried = [failure for name in held for failure in self._of_part.get(name, ())]
        failures = sorted(
            dict.fromkeys([*self._found_on[machine], *carried]), key=lambda f: f.order
        )
        return {failure: self._closing(failure, machine) for failure in failures}

    def outlived(self, failure: Failure, machine: Machine) -> bool:
        """Whether it has been retested there, so that only its part or a repair is wanting."""
        return all(next(_retests(failure, test, machine), None) for test in failure.tests)

    def _closing(self, failure: Failure, machine: Machine) -> HostRun | None:
        """The fault may lie with the slot or with the part, so each has to be cleared."""
        if rejudged := _rejudged(failure):
            return rejudged
        repaired = self._repaired(failure)
        clearings = []
        if machine is failure.machine:
            clearings.append(_cleared(failure, [machine], repaired, or_replaced=True))
        if failure.part_ids and failure.is_among(machine.parts.now):
            clearings.append(_cleared(failure, self._holders(failure), repaired, or_replaced=False))
        return clearings[-1] if all(clearings) else None

    def _repaired(self, failure: Failure) -> float | None:
        """The counter's value at the first repair that names it, on a machine that had its part."""
        numbers = (
            number
            for machine in self._holders(failure)
            for number, terms in machine.decisions
            if isinstance(terms, Repair) and failure.id in terms.defects and failure.logged < number
            if not _was_gone(failure, machine, number)
        )
        return min(numbers, default=None)

    def _holders(self, failure: Failure) -> list[Machine]:
        others = (machine for name in failure.part_ids for machine in self._held_by[name])
        return list(dict.fromkeys([failure.machine, *others]))

    @cached_property
    def _held_by(self) -> dict[str, list[Machine]]:
        holders = defaultdict(list)
        for machine in self._machines:
            for name in machine.parts.ever & self._of_part.keys():
                holders[name].append(machine)
        return holders

    def _failures(self) -> Iterator[Failure]:
        for machine in self._machines:
            for run in machine.runs:
                yield from (Failure(machine, run, *failed) for failed in run.failures)


def _was_gone(failure: Failure, machine: Machine, number: float) -> bool:
    """A repair cannot touch a part that is elsewhere, though it may explain an empty slot."""
    present = machine.parts.at((ceil(number), 0))
    if failure.is_among(present):
        return False
    return machine is not failure.machine or _is_replaced(failure, present)


def _cleared(
    failure: Failure, machines: Sequence[Machine], repaired: float | None, *, or_replaced: bool
) -> HostRun | None:
    """The run with which each of its tests had been passed again."""

    def counts(run: HostRun, machine: Machine, test: str) -> bool:
        order = run.order(test)
        present, after_repair = (
            machine.parts.at(order),
            repaired is not None and repaired < order[0],
        )
        if not failure.is_among(present):
            return or_replaced and (after_repair or _is_replaced(failure, present))
        return after_repair or (not failure.lasting and _had_peers(failure, run))

    passes = []
    for test in failure.tests:
        found = [
            next((run for run in _retests(failure, test, own) if counts(run, own, test)), None)
            for own in machines
        ]
        if not (runs := list(filter(None, found))):
            return None
        passes.append(min((run.order(test), place, run) for place, run in enumerate(runs)))
    return max(passes, key=lambda entry: entry[0])[-1]


def _retests(failure: Failure, test: str, machine: Machine) -> Iterator[HostRun]:
    """Later, complete and at least as hard. If the fault showed again, that FAIL takes over."""
    then = failure.run.outcome
    for run in machine.runs_of(test):
        watched = test == failure.failed.stage or run.result(failure.failed.stage) == "complete"
        if (
            run.order(test)[0] > failure.order[0]
            and run.result(test) == "complete"
            and watched
            and not run.weaker(test, then.settings)
            and set(then.stages[test].tests) <= set(run.outcome.stages[test].tests)
        ):
            yield run


def _rejudged(failure: Failure) -> HostRun | None:
    """Its evidence was judged anew. No profile makes wrong data right, though."""
    if failure.run.run.speaks or failure.lasting:
        return None
    newest = failure.run.run.source.latest_view
    views = (run for run in failure.machine.runs if run.run is newest)
    return next((run for run in views if _had_peers(failure, run)), None)


def _is_replaced(failure: Failure, present: Sequence[Part]) -> bool:
    """Taking a part out replaces nothing."""
    kind = failure.part and failure.part.kind
    before, now = (
        sum(part.kind == kind for part in listed)
        for listed in (failure.machine.parts.at(failure.order), present)
    )
    return now >= before


def _had_peers(failure: Failure, run: HostRun) -> bool:
    """Neither an outlier nor a fault of a loaded rail clears where the host is tested alone."""
    stage = failure.failed.stage
    if failure.finding.code == "peers.outlier":
        metric = failure.finding.params.get("metric")
    elif failure.failed.check in CHECKS and not failure.run.outcome.stages[stage].alone:
        metric = RAIL_SPEED
    else:
        return True
    return stage in run.outcome.stages and metric in run.outcome.stages[stage].compared
