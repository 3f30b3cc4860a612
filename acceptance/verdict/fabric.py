"""Turns a multi-node stage's search into results: for each host, and for what is no one host's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from acceptance import catalogue, pairing
from acceptance.checks.host import Host
from acceptance.checks.platform.far_ends import far_ends
from acceptance.checks.result import Result
from acceptance.model import (
    CheckResult,
    Fabric,
    FarEnd,
    Finding,
    Limit,
    Measurement,
    Reasoning,
    Status,
    TrialReport,
    worst,
)
from acceptance.pairing.terms import Blame, Reading
from acceptance.phrases import phrase
from acceptance.store.records import Facts, Search
from acceptance.verdict import giving_way
from acceptance.verdict.trials import Evidence, Lane, Tried

NAMED_HOSTS = 8


@dataclass
class _Account:
    """What the lanes have to say of one host."""

    findings: list[Finding] = field(default_factory=list)
    measurements: list[Measurement] = field(default_factory=list)
    evidence: list[str] = field(default_factory=list)
    against: list[str] = field(default_factory=list)
    """The evidence of its bad trials, which is cited first."""
    tool: str = ""

    def add(self, *findings: Finding) -> None:
        for finding in findings:
            if finding not in self.findings:
                self.findings.append(finding)


@dataclass
class _Ledger:
    """What the lanes of a stage add up to."""

    accounts: dict[str, _Account] = field(default_factory=lambda: defaultdict(_Account))
    trials: list[TrialReport] = field(default_factory=list)
    reasonings: list[Reasoning] = field(default_factory=list)
    shared: list[Finding] = field(default_factory=list)


class FabricJudge:
    def __init__(self, evidence: Evidence, search: Search) -> None:
        self._evidence, self._search, self._ledger = evidence, search, _Ledger()
        for lane in evidence.lanes(search):
            _LaneJudge(evidence, lane, self._ledger).write()

    def fabric(self) -> Fabric:
        metric = self._evidence.multi_node(self._search.entrants[0]).metric
        return Fabric(
            stage=self._search.stage,
            metric=metric,
            unit=catalogue.metric(metric).unit,
            trials=self._ledger.trials,
            reasonings=self._ledger.reasonings,
            findings=self._ledger.shared,
        )

    def checks(self, host: str) -> list[CheckResult]:
        stage, run, account = self._search.stage, self._evidence.run, self._ledger.accounts[host]
        ready = self._evidence.entry(host).ready
        if any(finding.code == "skip.not_applicable" for finding in ready.findings):
            return [ready]
        if not account.findings and not account.measurements:
            account.add(_skip("skip.stopped" if run.stop_requested else "skip.not_tried"))
        searched = CheckResult(
            stage=stage,
            check=f"{stage}.pairs",
            status=worst([finding.status for finding in account.findings] or [Status.PASS]),
            run=run.id,
            findings=account.findings,
            measurements=account.measurements,
            evidence=[*account.against, *account.evidence],
            tool=account.tool,
        )
        return [ready, searched]


class _LaneJudge:
    def __init__(self, evidence: Evidence, lane: Lane, ledger: _Ledger) -> None:
        self._evidence, self._lane, self._ledger = evidence, lane, ledger
        self._metric = lane.metric or evidence.multi_node(lane.field.hosts[0]).metric
        self._conclusion = pairing.conclude(lane.field, lane.history)
        tried = [tried for round_ in lane.rounds for tried in round_]
        # Two readings can be equal, so they are told apart by identity.
        self._tried = {id(t.reading): t for t in tried}
        self._numbers = {key: n for n, key in enumerate(self._tried, len(ledger.trials))}

    def write(self) -> None:
        lane, conclusion = self._lane, self._conclusion
        self._ledger.trials += map(self._report, self._tried.values())
        unfinished = bool(pairing.next_round(lane.field, lane.history))
        blames = self._merged([blame for blame in conclusion.blames if blame.against])
        for blame in blames:
            if blame.kind == "host" or not unfinished:
                self._blame(blame)
        for host, reading in conclusion.cleared.items():
            self._clear(host, self._tried[id(reading)])
        accounted = {*conclusion.cleared, *(host for blame in blames for host in blame.hosts)}
        for host in lane.field.hosts:
            if unfinished:
                self._ledger.accounts[host].add(_skip("skip.stopped"))
            elif host not in accounted:
                self._ledger.accounts[host].add(self._why_left_out(host))

    def _why_left_out(self, host: str) -> Finding:
        if host in self._lane.field.gone:
            return _skip("skip.dropped_out")
        if self._evidence.run.stop_requested:
            return _skip("skip.stopped")
        if busy := self._evidence.gave_way(self._evidence.run.host(host).spec.profile.name):
            return giving_way.left_by(busy)
        return _skip("skip.no_partner", self._label(host))

    def _merged(self, blames: Sequence[Blame]) -> list[Blame]:
        """A fault that a whole rack shares is one finding, not one a host."""
        alike: dict[str, list[Blame]] = defaultdict(list)
        for blame in blames:
            if blame.kind == "undecided":
                alike[self._telling(blame).code].append(blame)
        return [blame for blame in blames if blame.kind != "undecided"] + [
            Blame(
                "undecided",
                tuple(dict.fromkeys(host for blame in group for host in blame.hosts)),
                _distinct(reading for blame in group for reading in blame.against),
                _distinct(reading for blame in group for reading in blame.vouching),
            )
            for group in alike.values()
        ]

    def _clear(self, host: str, tried: Tried) -> None:
        account, bound = self._ledger.accounts[host], self._bound_of_others(host)
        self._show(host, tried, bound)
        account.add(*tried.result.findings)
        floored = any(m.name == self._metric and m.limit for m in tried.result.measurements)
        if not (floored or bound):
            account.add(catalogue.finding(Status.WARN, "limit.none", names=self._metric))

    def _bound_of_others(self, host: str) -> Limit | None:
        """What the search held pairs to, if some healthy pair was without this host."""
        conclusion, tolerance = self._conclusion, self._lane.field.tolerance
        witnessed = any(host not in good.trial.hosts for good in conclusion.cleared.values())
        if not (witnessed and conclusion.compared and conclusion.reference and tolerance):
            return None
        source = phrase("the healthy pairs, whose median is {:.4g}", conclusion.reference)
        return Limit(min=round(conclusion.reference * (1 - tolerance), 4), source=source)

    def _blame(self, blame: Blame) -> None:
        told = self._finding(blame)
        finding = told.model_copy(update={"hosts": list(blame.hosts)})
        self._ledger.reasonings.append(
            Reasoning(
                finding=finding,
                lane=self._lane.name,
                against=[self._numbers[id(reading)] for reading in blame.against],
                vouching=[self._numbers[id(reading)] for reading in blame.vouching],
            )
        )
        if blame.kind not in ("host", "transient"):
            self._ledger.shared.append(finding)
            told = catalogue.finding(Status.ERROR, "fabric.involved", self._lane.name)
        for host in blame.hosts:
            self._ledger.accounts[host].add(told)
        for reading in () if blame.kind == "transient" else blame.against:
            for host in set(reading.trial.hosts).intersection(blame.hosts):
                self._show(host, self._tried[id(reading)], blamed=True)

    def _finding(self, blame: Blame) -> Finding:
        telling, own = self._telling(blame), blame.kind == "host"
        ends = {host: self._far_end(host, telling) for host in sorted(blame.hosts)[:NAMED_HOSTS]}
        subject = self._lane.name
        if own:
            subject = end.cable if (end := ends[blame.hosts[0]]) else self._label(blame.hosts[0])
        where = f" ({telling.subject})" if telling.subject not in subject else ""
        others = (h for r in blame.against for h in r.trial.hosts if h not in blame.hosts)
        finding = catalogue.finding(
            Status.WARN if blame.kind == "transient" else telling.status,
            f"fabric.{blame.kind}",
            subject,
            stage=self._evidence.stage,
            hosts=named_hosts(blame.hosts, {host: end.place for host, end in ends.items() if end}),
            partners=named_hosts(others),
            switch=blame.switch,
            lane=self._lane.name,
            cause=telling.code,
            said=telling.message + where,
        ).quoting(telling)
        if own or telling.status is Status.ERROR:
            return finding.model_copy(update={"causes": telling.causes, "action": telling.action})
        return finding

    def _far_end(self, host: str, telling: Finding) -> FarEnd | None:
        """Of this rail or, in a stage that uses them all at once, of the one that a tool names."""
        folder = self._evidence.run.host(host)
        unheard = Result(folder.spec.profile, in_run=False)
        ends = far_ends(Host(folder, [], folder.facts() or Facts(), "links", unheard))
        if self._lane.name in ends:
            return ends[self._lane.name]
        words = set(re.findall(r"\w+", telling.message))
        return next((end for end in ends.values() if words.intersection(end.names)), None)

    def _telling(self, blame: Blame) -> Finding:
        """The first defect that its trials show, or else the first error."""
        faults = (fault for r in blame.against for fault in self._faults(self._tried[id(r)]))
        return max(faults, key=lambda fault: fault.status is Status.FAIL)

    def _faults(self, tried: Tried) -> list[Finding]:
        """What made a trial bad."""
        speed, reference = tried.reading.speed, self._conclusion.reference
        if own := [f for f in tried.result.findings if f.status in (Status.FAIL, Status.ERROR)]:
            return own
        if speed is None or reference is None:
            return [catalogue.finding(Status.ERROR, "check.empty")]
        figures = {"value": float(f"{speed:.3g}"), "reference": float(f"{reference:.3g}")}
        return [catalogue.finding(Status.FAIL, "trial.slow", metric=self._metric, **figures)]

    def _show(
        self, host: str, tried: Tried, bound: Limit | None = None, *, blamed: bool = False
    ) -> None:
        """Put a trial's figures on a host's page. `bound` is for a speed that has no limit."""
        partners = named_hosts(other for other in tried.order.hosts if other != host)
        label, account = f"{self._label(host)} with {partners}".strip(), self._ledger.accounts[host]
        (account.against if blamed else account.evidence).extend(tried.result.evidence)
        account.tool = tried.result.tool
        for figure in tried.result.measurements:
            subject = ", ".join(filter(None, (label, figure.subject)))
            limit = figure.limit or (bound if figure.name == self._metric else None)
            account.measurements += [figure.model_copy(update={"subject": subject, "limit": limit})]

    def _label(self, host: str) -> str:
        return str(self._evidence.entry(host).lanes[self._lane.name].get("label", self._lane.name))

    def _report(self, tried: Tried) -> TrialReport:
        return TrialReport(
            round=tried.round,
            kind=tried.order.kind,
            lane=tried.order.lane,
            metric=self._lane.metric,
            hosts=list(tried.order.hosts),
            speed=tried.reading.speed,
            good=pairing.is_good(self._lane.field, self._conclusion, tried.reading),
            findings=tried.result.findings,
            series=tried.result.series,
            evidence=tried.result.evidence,
        )


def _skip(code: str, subject: str = "") -> Finding:
    return catalogue.finding(Status.SKIP, code, subject)


def _distinct(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    return tuple({id(reading): reading for reading in readings}.values())


def named_hosts(hosts: Iterable[str], places: Mapping[str, str] = {}) -> str:
    """`a, b and c`, or with their places `a (leaf3 port 1) and b (leaf3 port 2)`."""
    names = [f"{host} ({places[host]})" if host in places else host for host in sorted(set(hosts))]
    if len(names) > NAMED_HOSTS:
        names[NAMED_HOSTS:] = [f"{len(names) - NAMED_HOSTS} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
