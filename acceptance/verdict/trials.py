"""Reads a multi-node stage's evidence: who can take part, and how each trial went."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial

from acceptance import pairing
from acceptance.checks import multi_node
from acceptance.checks.host import ANY_EXIT, Host, last_words
from acceptance.checks.judge import contained
from acceptance.checks.multi_node import MultiNode, Place, Trial
from acceptance.checks.result import Result, Unchecked
from acceptance.config.stages import STAGES
from acceptance.model import CheckResult, Status
from acceptance.pairing import terms
from acceptance.parsers import survey
from acceptance.store import trials
from acceptance.store.records import Facts, Job, Search, TrialOrder
from acceptance.store.run import RunFolder
from acceptance.verdict import giving_way


@dataclass(frozen=True)
class Entry:
    lanes: Mapping[str, Place]
    ready: CheckResult


@dataclass(frozen=True)
class Tried:
    round: int
    order: TrialOrder
    reading: terms.Reading
    result: CheckResult


@dataclass(frozen=True)
class Lane:
    """One search: like hosts on one rail."""

    name: str
    field: terms.Field
    rounds: list[list[Tried]]
    metric: str = ""
    """Of its speeds, where that is not the stage's."""

    @property
    def history(self) -> terms.History:
        return [[tried.reading for tried in round_] for round_ in self.rounds]


class Evidence:
    """Ask only about jobs that are over: what is read once is remembered."""

    def __init__(self, run: RunFolder, stage: str) -> None:
        self.run, self.stage = run, stage
        self._hosts = {host.name: host for host in run.hosts}
        self._job = cache(lambda host, name: self._hosts[host].job(name))
        self._facts = cache(lambda host: self._hosts[host].facts() or Facts())
        self.entry, self.gave_way = cache(self._entry), cache(self._who_gave_way)
        self._tried, self._agreed = cache(self._judge), cache(self._agreement)

    def multi_node(self, host: str) -> MultiNode:
        return multi_node.of(self.stage, self._hosts[host].spec.profile.vendor)

    def places(self, order: TrialOrder) -> list[Place]:
        agreed = self._agreed(self._hosts[order.hosts[0]].spec.profile.name, order.lane)
        return [{**self.entry(host).lanes[order.lane], **agreed} for host in order.hosts]

    def _agreement(self, profile: str, lane: str) -> Place:
        search = self.run.search(self.stage)
        assert search, "a search is stored before its first trial"
        alike = [host for host in search.entrants if self._hosts[host].spec.profile.name == profile]
        places = (self.entry(host).lanes.get(lane) for host in alike)
        return self.multi_node(alike[0]).agree(list(filter(None, places)))

    def lanes(self, search: Search) -> Iterator[Lane]:
        within: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        across: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        taken = Counter[tuple[str, str, str]]()
        for host in search.entrants:
            profile = self._hosts[host].spec.profile.name
            for name, place in self.entry(host).lanes.items():
                key = profile, name, place.get("domain", "")
                if "across" in place:  # The first host of each domain together, then the second.
                    across[profile, name, taken[key]].append(host)
                    taken[key] += 1
                else:
                    within[key].append(host)
        lanes = [self._lane(name, hosts, search) for (_, name, _), hosts in sorted(within.items())]
        yield from lanes
        passed = cache(lambda name: _passed([lane for lane in lanes if lane.name == name]))
        for (_, name, _), hosts in sorted(across.items()):
            sound = [h for h in hosts if h in passed(self.entry(h).lanes[name]["across"])]
            if len(sound) > 1:
                yield self._lane(name, sound, search)

    def _lane(self, name: str, hosts: list[str], search: Search) -> Lane:
        alike, place = set(hosts), self.entry(hosts[0]).lanes[name]
        rounds = [
            [self._tried(number, o) for o in orders if o.lane == name and set(o.hosts) <= alike]
            for number, orders in enumerate(search.rounds, 1)
        ]
        rounds = [[one for one in tried if self._counts(one, search)] for tried in rounds]
        field = self._field(hosts, search)
        if place.get("nvlink"):
            field = replace(field, switches={})
        return Lane(name, field, [tried for tried in rounds if tried], place.get("metric", ""))

    def _counts(self, tried: Tried, search: Search) -> bool:
        """A trial in which a host gave way says nothing of any host, unless it had wrong data."""
        jobs = (self._job(host, search.job_name(tried.round)) for host in tried.order.hosts)
        return tried.reading.corrupt or not any(map(giving_way.record, jobs))

    def _who_gave_way(self, profile: str) -> list[str]:
        """In this stage or before it, so that they were missed as partners."""
        so_far = list(STAGES)[: list(STAGES).index(self.stage) + 1]
        alike = (host for host in self._hosts.values() if host.spec.profile.name == profile)
        records = ((host.name, giving_way.record(job)) for host in alike for job in host.jobs())
        return [name for name, record in records if record and record.stage in so_far]

    def _field(self, hosts: list[str], search: Search) -> terms.Field:
        specs = [self._hosts[host].spec for host in hosts]
        own, run = specs[0].settings[self.stage], specs[0].settings["run"]
        unfit = [host for host in hosts if self.entry(host).ready.status is Status.FAIL]
        return terms.Field(
            hosts=tuple(hosts),
            switches={spec.name: spec.switch for spec in specs if spec.switch},
            failed=frozenset([*search.failed, *unfit]),
            gone=frozenset(search.gone),
            tolerance=own["tolerance_percent"] / 100 or None,
            together=own.get("together_percent", 0) / 100 or None,
            all_pairs=run["all_pairs"],
            max_rounds=run["max_rounds"],
        )

    def _view(self, host: str, part: str, result: Result, prefix: str = "") -> Host:
        jobs: list[Job | None] = [self._job(host, name) for name in ("survey", part)]
        folder = self._hosts[host]
        return Host(folder, list(filter(None, jobs)), self._facts(host), self.stage, result, prefix)

    def _entry(self, name: str) -> Entry:
        spec = self._hosts[name].spec
        result, lanes = Result(spec.profile, in_run=True), dict[str, Place]()
        host = self._view(name, f"{self.stage}-opening", result)
        with contained(result):
            _require_tools(host)
            own = {"name": name, "address": spec.address}
            lanes = {
                lane: {**own, **p}
                for lane, p in self.multi_node(name).discover_endpoints(host, result).items()
            }
        return Entry(lanes, result.close(self.stage, f"{self.stage}.ready", self.run.id))

    def _judge(self, number: int, order: TrialOrder) -> Tried:
        rules, speed = self.multi_node(order.hosts[0]), None
        devices = [device for host in order.hosts for device in self._facts(host).devices]
        result = Result(self._hosts[order.hosts[0]].spec.profile, in_run=False, devices=devices)
        view = partial(self._view, part=f"{self.stage}-{number}", result=result)
        hosts = [view(host, prefix=trials.prefix(number, order.lane)) for host in order.hosts]
        with contained(result):
            for host in hosts:
                _require_meeting(host)
            result.evidence.clear()
            speed = rules.rule(Trial(order.kind, hosts, self.places(order)), result)
        closed = result.close(self.stage, self.stage, self.run.id)
        reading = terms.Reading(
            terms.Trial(order.kind, order.hosts),
            speed,
            sound=speed is not None and closed.status in (Status.PASS, Status.WARN),
            corrupt=any(finding.code in rules.corrupting for finding in closed.findings),
        )
        return Tried(number, order, reading, closed)


def _passed(lanes: list[Lane]) -> set[str]:
    """Nobody, until all of these searches are over."""
    if any(pairing.next_round(lane.field, lane.history) for lane in lanes):
        return set()
    blames = (b for lane in lanes for b in pairing.conclude(lane.field, lane.history).blames)
    blamed = {host for b in blames if b.against and b.kind != "transient" for host in b.hosts}
    return {host for lane in lanes for host in lane.field.hosts} - blamed


def _require_tools(host: Host) -> None:
    """A host without them would only waste its partners' rounds."""
    found = survey.tools(host.step("tools", "preflight").text)
    needs = (n for n in host.folder.preview().needs if n.stage == host.stage and not n.optional)
    absent = [need.names for need in needs if not any(map(found.get, need.names))]
    for names in absent:
        host.result.error("tool.missing", tool=" or ".join(names))
    if absent:
        raise Unchecked


def _require_meeting(host: Host) -> None:
    if (step := host.step(trials.MEETING, exits=ANY_EXIT)).exit != 0:
        host.result.error("trial.no_meeting", said=last_words(step))
        raise Unchecked
