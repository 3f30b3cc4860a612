"""A site's history logs, as machines and the runs that each has been in.

A machine is its chassis. Only where that has no serial is it known by its name.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from acceptance.config import settings
from acceptance.config.settings import Settings
from acceptance.config.stages import STAGES
from acceptance.model import PartKind, Repair, Waiver
from acceptance.parsers.serials import is_real
from acceptance.store.history import Decided, Event, Failed, HostOutcome, Judged, Started
from acceptance.verdict import parts
from acceptance.verdict.parts import Order, PartsHistory

PRESENT = ""
"""Stands for the inventory whose hosts are being judged."""

InventoryOf = Callable[[int, Started], str | None]
"""Given a log's place and a run in it: the run's inventory, or None if the run does not count."""


class HistoryLog(NamedTuple):
    """One report folder's."""

    events: Sequence[Event]
    decisions: Sequence[Repair | Waiver] = ()
    stored: Mapping[str, str] = {}
    """The key of each run whose folder is at hand, by its id."""


@dataclass(eq=False)
class Run:
    starts: list[Started]
    stored: bool
    origin: "Run | None" = None
    """The run whose evidence it judges anew."""
    latest_view: "Run | None" = None
    """The newest run that judges its evidence anew."""

    @property
    def id(self) -> str:
        return self.starts[0].run

    @property
    def number(self) -> int:
        return self.starts[0].number

    @property
    def source(self) -> "Run":
        return self.origin or self

    @property
    def speaks(self) -> bool:
        """One that was judged anew no longer does, though its FAILs stay on record."""
        return (self.source.latest_view or self) is self


@dataclass(eq=False, slots=True)
class HostRun:
    """One host in one run."""

    run: Run
    name: str
    outcome: HostOutcome
    failures: list[tuple[Failed, int]]
    """Each with the counter's value when it was first logged."""

    def order(self, stage: str) -> Order:
        """When the stage began: a resumed run's later stages come after the runs in between."""
        starts = reversed(self.run.source.starts)
        began = next(start for start in starts if stage not in start.begun.get(self.name, ()))
        return began.number, self.run.number

    def result(self, stage: str) -> str:
        return own.result if (own := self.outcome.stages.get(stage)) else "not asked"

    def ran(self, stage: str) -> bool:
        return self.result(stage) in ("complete", "incomplete")

    def passed(self, stage: str) -> bool:
        return self.result(stage) == "complete" and all(f.stage != stage for f, _ in self.failures)

    @property
    def loads(self) -> list[str]:
        return [stage for stage, own in self.outcome.stages.items() if own.loaded]

    def weaker(self, stage: str, wanted: Settings) -> dict[str, str]:
        """The settings with which the stage proved less here than `wanted` would have."""
        used, found = self.outcome.settings, dict[str, str]()
        for section in (stage, *STAGES[stage].repeats):
            found |= settings.weaker(section, used, wanted)
        if self.outcome.stages[stage].tool_absent:
            optional = {"run": {"optional_tools": wanted["run"]["optional_tools"]}}
            found |= settings.weaker("run", used, optional)
        return found

    def serial(self, kind: PartKind) -> str:
        listed = (part for own in self.outcome.parts.values() for part in own if part.kind == kind)
        return next((part.serial for part in listed if is_real(part.serial)), "")


class Decision(NamedTuple):
    number: float
    """Its place by the counter. A repair that was recorded late lies between two numbers."""
    terms: Repair | Waiver


@dataclass(eq=False)
class Machine:
    runs: list[HostRun] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    chassis: str = ""
    board: str = ""

    def runs_of(self, stage: str) -> list[HostRun]:
        """Those that were asked for the stage, oldest first."""
        asked = (run for run in self.runs if stage in run.outcome.stages)
        return sorted(asked, key=lambda run: run.order(stage))

    @cached_property
    def parts(self) -> PartsHistory:
        return PartsHistory(
            parts.Sighting(run.order(check.partition(".")[0]), run.run.id, check, listed)
            for run in self.runs
            for check, listed in run.outcome.parts.items()
        )


class History:
    def __init__(self, logs: Iterable[HistoryLog], inventory_of: InventoryOf) -> None:
        """The first log is that of the present inventory."""
        self.machines: list[Machine] = []
        self.runs: list[Run] = []
        """Those of the present inventory, oldest first."""
        self._named: dict[tuple[str, str], Machine] = {}
        self._reached: dict[tuple[str, str], Machine] = {}
        self._in_chassis: dict[str, list[Machine]] = defaultdict(list)
        logs, seen = list(logs), list[tuple[HostRun, int, str]]()
        for place, log in enumerate(logs):
            for run, hosts in _runs(log):
                if (inventory := inventory_of(place, run.starts[0])) is None:
                    continue
                run.source.latest_view = run
                self.runs += [run] if place == 0 and inventory == PRESENT else []
                seen += ((host, place, inventory) for host in hosts)
        seen.sort(key=lambda entry: entry[0].order("preflight"))
        bearers: dict[tuple[int, str], list[tuple[int, Machine]]] = defaultdict(list)
        for host, place, inventory in seen:
            bearers[place, host.name].append((host.run.number, self._enter(host, inventory)))
        for place, log in enumerate(logs):
            for decision in _decisions(log):
                if named := bearers[place, decision.terms.host]:
                    then = [machine for number, machine in named if number < decision.number]
                    (then[-1] if then else named[0][1]).decisions.append(decision)

    def machine(self, name: str) -> Machine | None:
        """The one that last answered to that name of the present inventory."""
        return self._named.get((PRESENT, name))

    def _enter(self, host: HostRun, inventory: str) -> Machine:
        if not (machine := self._recognised(host, inventory)):
            self.machines.append(machine := Machine())
        machine.runs.append(host)
        machine.board = host.serial("board") or machine.board
        if (chassis := host.serial("chassis")) and not machine.chassis:
            machine.chassis = chassis
            self._in_chassis[chassis].append(machine)
        self._named[inventory, host.name] = machine
        if host.outcome.endpoint:
            self._reached[host.name, host.outcome.endpoint] = machine
        return machine

    def _recognised(self, host: HostRun, inventory: str) -> Machine | None:
        """Nodes of one enclosure may share its serial, and differ only in their boards."""
        chassis, board = host.serial("chassis"), host.serial("board")
        named = self._named.get((inventory, host.name))
        named = named or self._reached.get((host.name, host.outcome.endpoint))
        nodes = sorted(self._in_chassis[chassis], key=lambda node: node is not named)
        candidates = [node for node in nodes if node.board == board]
        if named and (named in nodes or not chassis or not named.chassis):
            candidates.append(named)
        candidates += [node for node in nodes if not board or not node.board]
        # Two hosts of one run never share their results, whatever their serials say.
        return next((own for own in candidates if own.runs[-1].run is not host.run), None)


def _runs(log: HistoryLog) -> Iterator[tuple[Run, list[HostRun]]]:
    runs: dict[tuple[str, str], Run] = {}
    by_id: dict[str, Run] = {}
    hosts: dict[Run, dict[str, HostRun]] = {}
    outcomes: dict[str, HostOutcome] = {}
    counter = 0
    for event in log.events:
        if isinstance(event, Started | Decided):
            counter = event.number
        if isinstance(event, Started):
            stored = log.stored.get(event.run) == event.key
            fresh = Run([], stored, runs.get((event.rejudges, event.key)))
            by_id[event.run] = run = runs.setdefault((event.run, event.key), fresh)
            run.starts.append(event)
            hosts.setdefault(run, {})
        elif isinstance(event, Judged):
            run, outcome = by_id[event.run], event.outcome or outcomes[event.digest]
            earlier = hosts[run][event.host].failures if event.host in hosts[run] else []
            failures = [
                (failed, next((first for same, first in earlier if same == failed), counter))
                for failed in event.failures
            ]
            outcome = outcomes.setdefault(event.digest, outcome)
            hosts[run][event.host] = HostRun(run, event.host, outcome, failures)
    return ((run, list(own.values())) for run, own in hosts.items())


def _decisions(log: HistoryLog) -> list[Decision]:
    kept = {decision.digest: decision for decision in log.decisions}
    starts, found = list[Started](), []
    for event in log.events:
        if isinstance(event, Started):
            starts.append(event)
        elif isinstance(event, Decided) and (terms := kept.get(event.digest)):
            found.append(Decision(_place(terms, event.number, starts), terms))
    return found


def _place(terms: Repair | Waiver, number: int, earlier: Sequence[Started]) -> float:
    """A back-dated repair moves up past the newest runs, as far as each began after it.

    It covers no FAIL of those runs. The clock never takes it past a run that began before it.
    """
    if not (isinstance(terms, Repair) and terms.recorded):
        return number
    since = list(takewhile(lambda start: start.run > terms.at, reversed(earlier)))
    return since[-1].number - 0.5 if since else number
