"""Reads what each host wrote to its partners in the burn, and joins the two ends of a turn."""

import math
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from acceptance.checks.host import Host
from acceptance.checks.judge import contained
from acceptance.checks.platform.burn_ports import RAILS
from acceptance.checks.platform.far_ends import far_ends
from acceptance.checks.result import Result
from acceptance.model import FarEnd
from acceptance.parsers import soak
from acceptance.store.records import Facts, SoakHost
from acceptance.store.run import HostFolder


@dataclass
class RailLog:
    """One host's. The lists and arrays are by its turns."""

    end: SoakHost
    speeds: "dict[str, array[float]]"
    """Gb/s, by rail. NaN where nothing was tried."""
    places: dict[int, int] = field(default_factory=dict)
    """By the number of a turn."""
    seconds: "array[float]" = field(default_factory=lambda: array("f"))
    partners: list[str | None] = field(default_factory=list)
    turn_seconds: float = 60
    missed: dict[int, str] = field(default_factory=dict)
    """Why the partner of a turn was not met."""
    failures: dict[str, soak.Call] = field(default_factory=dict)
    """Each rail's first."""
    far_ends: Mapping[str, FarEnd] = field(default_factory=dict)
    evidence: list[str] = field(default_factory=list)

    def cable(self, rail: str) -> str:
        """Its port, and the switch's where that is known."""
        return end.cable if (end := self.far_ends.get(rail)) else self.end.rails[rail].label

    def add(self, entry: soak.Entry) -> None:
        written = {rail: call.gbps for rail, call in entry.writes.items()}
        self.places[entry.number] = len(self.partners)
        self.seconds.append(entry.seconds)
        self.partners.append(entry.partner)
        if entry.trouble:
            self.missed[entry.number] = entry.trouble
        for rail, speeds in self.speeds.items():
            speeds.append(math.nan if (gbps := written.get(rail)) is None else gbps)
            if rail in written and not gbps:
                self.failures.setdefault(rail, entry.writes[rail])


Group = Sequence[RailLog]
"""The logs of hosts that take turns with each other."""


class Turn(NamedTuple):
    number: int
    one: str
    other: str
    gbps: float
    """Of the slower direction."""
    one_sided: bool
    """One host's log lacks it. That host may have been lost in the middle of it."""


@contextmanager
def unreported(folder: HostFolder) -> Iterator[Host]:
    """A view of the host for its burn. An error only ends the block: its own checks report it."""
    result = Result(folder.spec.profile, in_run=True)
    host = Host(folder, folder.jobs(), folder.facts() or Facts(), "burn", result)
    with contained(result):
        yield host


def read(folder: HostFolder, end: SoakHost) -> RailLog:
    """As much as is readable."""
    log = RailLog(end, {rail: array("f") for rail in end.rails})
    with unreported(folder) as host:
        step = host.peek(RAILS)
        log.evidence, log.far_ends = list(host.result.evidence), far_ends(host)
        for entry in soak.entries(step.lines() if step else ()):
            if entry.event == "start":
                log.turn_seconds = entry.turn_seconds
            elif entry.event == "turn":
                log.add(entry)
    return log


def turns(group: Group, rail: str) -> Iterator[Turn]:
    logs = {log.end.name: log for log in group if rail in log.speeds}
    for name, log in logs.items():
        for number, place in log.places.items():
            own, other = log.speeds[rail][place], logs.get(log.partners[place] or "")
            if not other:
                continue
            if (there := other.places.get(number)) is None:
                if own > 0:
                    yield Turn(number, *_pair(name, other.end.name), own, one_sided=True)
            elif name < other.end.name:
                both = (own, other.speeds[rail][there])
                if 0 in both or not math.isnan(sum(both)):
                    gbps = 0 if 0 in both else min(both)
                    yield Turn(number, name, other.end.name, gbps, one_sided=False)


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)
