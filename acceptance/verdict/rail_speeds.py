"""What is usual for a rail in a burn, which of its turns were slow, and whom those follow."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import median

from acceptance.pairing import spells
from acceptance.pairing.spells import Reading
from acceptance.store.records import HostSpec
from acceptance.verdict import rail_logs
from acceptance.verdict.rail_logs import Group, RailLog

OF_OTHER_RAILS, OF_ITS_RATE = 0.75, 0.4
"""The least that is expected. All rails at once share a host's memory and PCIe, maybe unevenly."""
NOISY = 0.15
"""Beyond this share of slow turns, a spell of ten minutes cannot be told from chance."""


def usual_speeds(logs: Collection[RailLog]) -> dict[str, float]:
    """By rail, in Gb/s."""
    of_hosts, rates = defaultdict(list), defaultdict(list)
    for log in logs:
        for rail, speeds in log.speeds.items():
            rates[rail].append(log.end.rails[rail].gbps)
            if speed := spells.usual(s for s in speeds if not math.isnan(s)):
                of_hosts[rail].append(speed)
    own = {rail: spells.usual(of_hosts[rail]) for rail in rates}
    shares = [own[rail] / (median(rates[rail]) or math.inf) for rail in own]
    least, found = max(OF_OTHER_RAILS * spells.usual(shares), OF_ITS_RATE), {}
    for rail, speed in own.items():
        # In a lone pair either end slows every turn, so only the other rails show what is usual.
        share = least if len(of_hosts[rail]) > 2 else max(least, _of_most_rails(shares))
        found[rail] = max(speed, share * median(rates[rail]))
    return found


def _of_most_rails(shares: Sequence[float]) -> float:
    return median(shares) if len(shares) > 2 else max(shares)


class Rail:
    """One rail, on all the hosts of one profile."""

    def __init__(
        self, name: str, usual: float, groups: Sequence[Group], specs: Mapping[str, HostSpec]
    ) -> None:
        self.name, self.usual, self._specs = name, usual, specs
        self._logs = {log.end.name: log for group in groups for log in group}
        self.speeds: dict[Reading, float] = {}
        self.noisy: list[str] = []
        """The hosts of the groups in which a short spell would not show."""
        found = list[spells.Spell]()
        for group in groups:
            self.speeds |= (own := self._readings(group))
            found += (readings := spells.Group(own)).spells()
            if readings.noise > NOISY:
                self.noisy += (log.end.name for log in group)
        ends = ((host, log.far_ends.get(name)) for host, log in self._logs.items())
        switches = {host: end.switch if end else specs[host].switch for host, end in ends}
        self.blames = spells.blame(found, {host: own for host, own in switches.items() if own})

    def floor(self, host: str) -> float:
        tolerance: int = self._specs[host].settings["burn"]["rail_tolerance_percent"]
        return self.usual * (1 - tolerance / 100)

    def speeds_by_host(self) -> dict[str, dict[int, float]]:
        """By turn, less the turns in which the host's partner was at fault."""
        culprit = {
            r: own.hosts[0] for own in self.blames if own.kind == "host" for r in own.readings
        }
        found = defaultdict[str, dict[int, float]](dict)
        for reading, speed in self.speeds.items():
            for host in (reading.one, reading.other):
                if culprit.get(reading, host) == host and reading.turn in self._logs[host].places:
                    found[host][reading.turn] = speed
        return found

    def _readings(self, group: Group) -> dict[Reading, float]:
        floor = min(self.floor(log.end.name) for log in group)
        return {
            Reading(turn.number, turn.one, turn.other, turn.gbps < floor): turn.gbps
            for turn in rail_logs.turns(group, self.name)
            if turn.gbps >= floor or not turn.one_sided
        }
