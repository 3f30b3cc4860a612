"""How many slow devices the peer rule finds, and how many healthy hosts it rejects.

Each host has eight devices with a bandwidth and a compute rate. The product's own code takes the
readings from the check's result to the stage's status, retest included. See docs/coverage.md.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import fmean, stdev

from tabulate import tabulate

from acceptance.checks.result import Result
from acceptance.config import settings
from acceptance.config.profile import Profile
from acceptance.model import CheckResult, Limit, Status
from acceptance.verdict.peers import figures
from acceptance.verdict.peers.rule import Fleet
from acceptance.verdict.peers.settle import AWAITING, settle

DEVICES = 8
NOISE = 0.005
SETTINGS = settings.defaults()


@dataclass(frozen=True)
class Speed:
    stage: str
    metric: str
    usual: float
    sigma: float
    slow_by: float
    floor: float


# The shipped H100 floor is 48 GB/s. No compute floor is shipped, so it gets the same 87%.
SPEEDS = (
    Speed("bandwidth", "h2d_bandwidth", 55.4, 0.01, 0.08, 48),
    Speed("burn", "burn_fp32_tensor_rate", 373_000, 0.015, 0.12, 323_000),
)
PROFILE = Profile(
    name="benchmark", limits={s.metric: Limit(min=s.floor, source="benchmark") for s in SPEEDS}
)

Device = tuple[int, int]
"""Its host, and its place there."""


class Rack:
    """The devices' true speeds, and a first reading of each."""

    def __init__(self, speed: Speed, hosts: int, slow: set[Device], dice: random.Random) -> None:
        self.speed, self._dice = speed, dice
        self._truth = [
            [
                speed.usual * dice.gauss(1, speed.sigma) * (1 - speed.slow_by * ((h, d) in slow))
                for d in range(DEVICES)
            ]
            for h in range(hosts)
        ]
        self.first = [self.read(host) for host in range(hosts)]
        self.retests = 0

    def read(self, host: int) -> list[float]:
        return [true * self._dice.gauss(1, NOISE) for true in self._truth[host]]

    def below(self, bound: float) -> Iterator[Device]:
        return ((h, d) for h, own in enumerate(self.first) for d, v in enumerate(own) if v < bound)


def checked(speed: Speed, readings: list[float]) -> list[CheckResult]:
    result = Result(PROFILE, in_run=True)
    for device, value in enumerate(readings):
        result.measure(speed.metric, value, str(device))
    return [result.close(speed.stage, f"{speed.stage}.speed")]


def peers(rack: Rack) -> Iterator[Device]:
    speed = rack.speed
    first = [checked(speed, readings) for readings in rack.first]
    measured = [next(figures.of_stage(speed.stage, SETTINGS, checks)) for checks in first]
    fleet = Fleet(measured)
    for host, (checks, own) in enumerate(zip(first, measured, strict=True)):
        norms = {speed.metric: fleet.norms(own)}
        [check] = settle(checks, norms)
        if any(finding.code in AWAITING for finding in check.findings):
            rack.retests += 1
            [check] = settle(checks, norms, checked(speed, rack.read(host)))
        yield from ((host, int(f.subject)) for f in check.findings if f.status is Status.FAIL)


def floors(rack: Rack) -> Iterator[Device]:
    return rack.below(rack.speed.floor)


def z_score(rack: Rack) -> Iterator[Device]:
    values = [value for own in rack.first for value in own]
    return rack.below(fmean(values) - 3 * stdev(values))


METHODS: dict[str, Callable[[Rack], Iterator[Device]]] = {
    "peers, with retest": peers,
    "fixed floors alone": floors,
    "z-score below -3": z_score,
}


def trial(seed: int, hosts: int, faulty: float, tallies: dict[str, Counter[str]]) -> None:
    """`faulty` is the share of hosts with one slow device, for each of the two speeds."""
    dice, spoilt = random.Random(seed), set[int]()
    rejected: dict[str, set[int]] = {name: set() for name in METHODS}
    for speed in SPEEDS:
        slow = {
            (h, dice.randrange(DEVICES)) for h in dice.sample(range(hosts), round(faulty * hosts))
        }
        spoilt |= {host for host, _ in slow}
        rack = Rack(speed, hosts, slow, dice)
        for name, method in METHODS.items():
            named = set(method(rack))
            tallies[name].update(
                {speed.stage: len(slow), f"found {speed.stage}": len(named & slow)}
            )
            rejected[name] |= {host for host, _ in named}
        tallies["peers, with retest"]["retests"] += rack.retests
    for name, tally in tallies.items():
        tally.update(healthy=hosts - len(spoilt), rejected=len(rejected[name] - spoilt))


def share(part: int, whole: int) -> str:
    return f"{part / whole:.2%} ({part:,} of {whole:,})" if whole else "-"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hosts", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--faulty", type=float, default=0.05, help="share of hosts, for each speed")
    options = parser.parse_args()
    tallies = {name: Counter[str]() for name in METHODS}
    began = time.process_time()
    for seed in range(options.seeds):
        trial(seed, options.hosts, options.faulty, tallies)
    rows = [
        [
            name,
            *(share(tally[f"found {speed.stage}"], tally[speed.stage]) for speed in SPEEDS),
            share(tally["rejected"], tally["healthy"]),
        ]
        for name, tally in tallies.items()
    ]
    titles = [
        "Method",
        "Found, bandwidth 8% slow",
        "Found, compute 12% slow",
        "Healthy hosts rejected",
    ]
    own = tallies["peers, with retest"]
    print(tabulate(rows, titles, tablefmt="github"))
    print(f"\n{own['retests']:,} retests. {time.process_time() - began:.1f} s of CPU.")
    found = all(own[f"found {speed.stage}"] >= 0.99 * own[speed.stage] for speed in SPEEDS)
    return 0 if found and own["rejected"] < 0.001 * own["healthy"] else 1


if __name__ == "__main__":
    sys.exit(main())
