"""What a reader wants to know first, worked out once for every format."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal

from acceptance.model import (
    CheckResult,
    Finding,
    FleetReport,
    HostReport,
    Part,
    RackReport,
    Record,
    Status,
    Verdict,
)
from acceptance.report import defect_list, signing
from acceptance.report.figures import moment, some
from acceptance.report.history import Event, Granted, events, waivers
from acceptance.report.states import OBSTACLES as OBSTACLES
from acceptance.report.states import SKIPPED as SKIPPED
from acceptance.report.states import URGENCY as URGENCY
from acceptance.report.states import State as State
from acceptance.report.states import state_of as state_of
from acceptance.report.states import state_of_check as state_of_check
from acceptance.report.troubles import Problem as Problem
from acceptance.report.troubles import Trouble as Trouble
from acceptance.report.troubles import by_part, parts_of, problems_of
from acceptance.report.wording import aside, joined, metric, say, sentence, words

OWN_CHECKS = "site"
"""The stage for checks that a site adds. Where it has none, no test is missing: it is not shown."""
VERDICT_ORDER = (
    Verdict.REJECTED,
    Verdict.INCOMPLETE,
    Verdict.UNTESTED,
    Verdict.PARTIAL,
    Verdict.ACCEPTED,
)


@dataclass(frozen=True)
class Stage:
    name: str
    checks: list[CheckResult]
    excluded: bool
    took: float | None

    @property
    def seconds(self) -> float | None:
        """The time of a run whose result is void does not count."""
        return None if self.state is State.VOID else self.took

    @cached_property
    def state(self) -> State:
        absent = State.EXCLUDED if self.excluded else State.NOT_ASKED
        return min(map(state_of_check, self.checks), key=URGENCY.index, default=absent)

    @property
    def run(self) -> str:
        """The run that gave its result, if it has one."""
        return next(iter(self.runs), "")

    @cached_property
    def runs(self) -> list[str]:
        """That one, and those whose FAILs stand beside it, as a later watch's do."""
        return list(dict.fromkeys(check.run for check in self.checks if not check.is_stage_note))

    @property
    def reason(self) -> str:
        """Why the stage has no result that counts, if it has none."""
        found = (f for c in self.checks for f in c.findings if state_of(f) is self.state)
        return next((words(f).message for f in found), "") if self.state in SKIPPED else ""

    @property
    def coverage(self) -> list[str]:
        """What its checks say that they covered."""
        return [
            words(f).message for c in self.checks for f in c.findings if f.status is Status.PASS
        ]

    @property
    def tools(self) -> list[str]:
        return list(dict.fromkeys(check.tool for check in self.checks if check.tool))

    @property
    def faults(self) -> list[tuple[Finding, CheckResult]]:
        """Its FAILs, ERRORs and warnings, the most urgent first, each with its check."""
        told = (State.FAIL, State.ERROR, State.WAIVED, State.WARN)
        found = [(f, c) for c in self.checks for f in c.findings if state_of(f) in told]
        return sorted(found, key=lambda pair: URGENCY.index(state_of(pair[0])))

    def all(self, field: Literal["measurements", "series", "matrices", "findings"]) -> list[Record]:
        return [item for check in self.checks for item in getattr(check, field)]


@dataclass(frozen=True)
class Cause:
    """The problems, on any host, that have the same code and the same remedy."""

    problems: list[Problem]

    @property
    def finding(self) -> Finding:
        return self.problems[0].finding

    @property
    def state(self) -> State:
        return self.problems[0].state

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(problem.host for problem in self.problems))


@dataclass(frozen=True)
class Unjudged:
    """Every `limit.none` warning, as one note."""

    titles: list[str]
    action: str


@dataclass(frozen=True)
class Host:
    result: HostReport
    report: FleetReport
    stage_names: list[str]

    @cached_property
    def stages(self) -> list[Stage]:
        checks = defaultdict(list)
        for check in self.result.checks:
            checks[check.stage].append(check)
        return [
            Stage(name, checks[name], name in self.report.excluded, self.result.durations.get(name))
            for name in self.stage_names
        ]

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.result)

    @property
    def like_parts(self) -> list[list[Part]]:
        alike = defaultdict(list)
        for part in self.parts:
            alike[part.kind, part.model, part.firmware].append(part)
        return list(alike.values())

    @property
    def place(self) -> str:
        return defect_list.position(self.result)

    @property
    def chassis(self) -> str:
        return next((p.serial for p in self.parts if p.kind == "chassis" and p.serial), "")

    @property
    def versions(self) -> dict[str, str]:
        return {name: text for c in self.result.checks for name, text in c.versions.items()}

    @cached_property
    def problems(self) -> list[Problem]:
        """Obstacles, then waived FAILs, then warnings."""
        return problems_of(self.result)

    @property
    def causes(self) -> list[Cause]:
        return _by_cause(self.problems)

    @cached_property
    def troubles(self) -> list[Trouble]:
        """The obstacles by part. The stages that a fault blocked are among that fault's others."""
        return by_part(self.result, [p for p in self.problems if p.state in OBSTACLES])

    @cached_property
    def faulty(self) -> dict[str, State]:
        """The subjects that a FAIL names, waived or not."""
        failed = (p for p in reversed(self.problems) if p.finding.status is Status.FAIL)
        return {p.finding.subject: p.state for p in failed if p.finding.subject}

    @cached_property
    def history(self) -> list[Event]:
        return events(self.result, {problem.id for problem in self.problems})

    @cached_property
    def waivers(self) -> list[Granted]:
        signed = self.report.signature
        now = signed.time if signed else datetime.now(UTC)
        return list(waivers(self.result, now.astimezone(UTC).date()))

    @property
    def seconds(self) -> float:
        return sum(stage.seconds or 0 for stage in self.stages)

    @property
    def validated(self) -> str:
        last = self.result.validated
        return aside(moment(last.run), last.plan) if last else say("trend.never")

    @property
    def untested(self) -> bool:
        return self.result.verdict is Verdict.UNTESTED

    @property
    def waived(self) -> bool:
        return any(problem.state is State.WAIVED for problem in self.problems)

    @property
    def meaning(self) -> str:
        excused = self.waived and self.result.verdict in (Verdict.ACCEPTED, Verdict.PARTIAL)
        return say(f"verdict_meaning.{self.result.verdict}{'_waived' if excused else ''}")

    @cached_property
    def runs(self) -> dict[str, tuple[str, ...]]:
        """The stages whose results come from each run, oldest first."""
        runs = sorted({run for stage in self.stages for run in stage.runs} - {""})
        return {run: tuple(s.name for s in self.stages if run in s.runs) for run in runs}

    @property
    def shared_findings(self) -> list[Finding]:
        return [finding for finding in self.report.findings if self.result.name in finding.hosts]

    @property
    def rack(self) -> RackReport | None:
        return next((rack for rack in self.report.racks if self.result.name in rack.hosts), None)

    @property
    def not_asked(self) -> list[str]:
        return [stage.name for stage in self.stages if stage.state is State.NOT_ASKED]

    @property
    def unjudged(self) -> Unjudged | None:
        return _unjudged(self.result.checks)

    @property
    def terms(self) -> list[tuple[str, str]]:
        left_out = (stage.name for stage in self.stages if stage.state is State.EXCLUDED)
        unset = _unconfigured([self.result])
        excluded = [name for name in left_out if name not in unset]
        own = {"profile": self.result.profile, "chassis": self.chassis, "rack": self.place}
        own["rack_verdict"] = say(f"verdict.{self.rack.verdict}") if self.rack else ""
        own["validated"] = self.validated if self.report.scope == "standing" else ""
        return [
            *_terms(
                self.report, [self.result], excluded, self.report.overrides | self.result.overrides
            ),
            *((say(f"terms.{name}"), value) for name, value in own.items() if value),
        ]


@dataclass(frozen=True)
class Rack:
    result: RackReport
    shown: Mapping[str, HostReport]
    """The report's hosts, by name. That of one run may lack some trays."""

    @property
    def name(self) -> str:
        return self.result.name or say("rack.unnamed")

    @property
    def trays(self) -> list[HostReport]:
        return [self.shown[name] for name in self.result.hosts if name in self.shown]

    @property
    def facts(self) -> str:
        own = self.result
        serial = own.serial not in ("", own.name) and say("finding.serial", serial=own.serial)
        return joined("comma", (serial or "", own.domain and say("rack.domain", domain=own.domain)))

    @property
    def tally(self) -> list[str]:
        """How its trays stand."""
        names = {v: [tray.name for tray in self.trays if tray.verdict is v] for v in VERDICT_ORDER}
        accepted = len(names.pop(Verdict.ACCEPTED))
        lines = [
            say("rack.with_verdict", verdict=say(f"verdict.{verdict}"), hosts=some(hosts, 4))
            for verdict, hosts in names.items()
            if hosts
        ]
        if absent := [name for name in self.result.hosts if name not in self.shown]:
            return [*lines, say("rack.elsewhere", hosts=some(absent, 4))]
        return [say("rack.trays", accepted=accepted, trays=self.result.trays), *lines]

    @property
    def reasons(self) -> list[str]:
        own = (aside(sentence(found), some(found.hosts, 4)) for found in self.result.findings)
        return [*self.tally, *own]


class Fleet:
    def __init__(self, report: FleetReport) -> None:
        self.report = report
        checks = [check for host in report.hosts for check in host.checks]
        named = dict.fromkeys([*report.stages, *(check.stage for check in checks)])
        in_use = any(c.stage == OWN_CHECKS and not _is_unconfigured(c) for c in checks)
        self.stages = [name for name in named if name != OWN_CHECKS or in_use]
        self.hosts = [Host(result, report, self.stages) for result in report.hosts]
        causes = _by_cause(problem for host in self.hosts for problem in host.problems)
        self.obstacles = [cause for cause in causes if cause.state in OBSTACLES]
        self.warnings = [cause for cause in causes if cause.state is State.WARN]
        self.waived = [cause for cause in causes if cause.state is State.WAIVED]
        by_name = {host.name: host for host in report.hosts}
        self.racks = [Rack(rack, by_name) for rack in report.racks]
        self.unjudged = _unjudged(checks)
        self.untested = [host.result.name for host in self.hosts if host.untested]
        self.by_verdict = {
            verdict: [host.name for host in report.hosts if host.verdict is verdict]
            for verdict in Verdict
        }

    @property
    def headline(self) -> str:
        accepted = len(self.by_verdict[Verdict.ACCEPTED])
        tally = say("report.accepted", accepted=accepted, count=len(self.hosts))
        if racks := self.report.racks:
            accepted = sum(rack.verdict is Verdict.ACCEPTED for rack in racks)
            of_racks = say("report.racks_accepted", accepted=accepted, count=len(racks))
            tally = joined("comma", (of_racks, tally))
        wrong = self.by_verdict[Verdict.REJECTED] or self.by_verdict[Verdict.INCOMPLETE]
        site = any(finding.status is not Status.WARN for finding in self.report.findings)
        site |= any(f.status is not Status.SKIP for rack in racks for f in rack.findings)
        if wrong or site or not self.by_verdict[Verdict.PARTIAL]:
            return tally
        return say("report.only_waived" if self.waived else "report.so_far", tally=tally)

    @property
    def scope(self) -> str:
        """Whether this is one run, the standing or a signed record."""
        report = self.report
        scope = say(f"scope.{report.scope}", run=report.run, when=moment(report.run))
        return " ".join(filter(None, (scope, signing.sentence(report))))

    @property
    def worst_first(self) -> list[Host]:
        return sorted(self.hosts, key=lambda host: VERDICT_ORDER.index(host.result.verdict))

    @cached_property
    def remedies(self) -> list[list[Trouble]]:
        """The troubles, on any host, that call for the same work."""
        alike = defaultdict(list)
        for trouble in (trouble for host in self.hosts for trouble in host.troubles):
            alike[trouble.actions].append(trouble)
        return sorted(alike.values(), key=lambda t: (URGENCY.index(t[0].lead.state), -len(t)))

    @property
    def runs(self) -> list[str]:
        """Which results come from which run. Nothing where all are from the newest."""
        hosts_with = defaultdict(list)
        for host in self.hosts:
            for source in host.runs.items():
                hosts_with[source].append(host.result.name)
        if {run for run, _ in hosts_with} <= {self.report.run}:
            return []
        return [
            say(
                "scope.source",
                run=run,
                when=moment(run),
                stages=joined("item", stages),
                hosts=some(on),
            )
            for (run, stages), on in sorted(hosts_with.items())
        ]

    @property
    def has_past(self) -> bool:
        """After one run, when a host was last validated says no more than its verdict."""
        return len(self.report.timeline) > 1

    @property
    def legend(self) -> list[State]:
        used = {stage.state for host in self.hosts for stage in host.stages}
        return [state for state in State if state in used]

    @property
    def terms(self) -> list[tuple[str, str]]:
        """What no verdict may appear without: the plan, and every departure from it."""
        report, hosts_with = self.report, defaultdict(list)
        for host in report.hosts:
            if own := {k: v for k, v in host.overrides.items() if report.overrides.get(k) != v}:
                hosts_with[_settings(own)].append(host.name)
        return _terms(
            report, report.hosts, report.excluded, report.overrides, more_follow=bool(hosts_with)
        ) + [
            (say("terms.host_overrides", hosts=some(names)), settings)
            for settings, names in hosts_with.items()
        ]


def _is_unconfigured(check: CheckResult) -> bool:
    return check.is_whole_stage and any(f.code == "skip.unconfigured" for f in check.findings)


def _unconfigured(hosts: Sequence[HostReport]) -> list[str]:
    return sorted({c.stage for host in hosts for c in host.checks if _is_unconfigured(c)})


def _terms(
    report: FleetReport,
    hosts: Sequence[HostReport],
    excluded: list[str],
    overrides: Mapping[str, str],
    more_follow: bool = False,
) -> list[tuple[str, str]]:
    terms = [
        *signing.subset(report),
        (say("terms.plan"), report.plan),
        (say("terms.excluded"), joined("item", excluded) or say("terms.nothing")),
    ]
    if unset := [name for name in _unconfigured(hosts) if name != OWN_CHECKS]:
        terms.append((say("terms.unconfigured"), joined("item", unset)))
    if overrides or not more_follow:
        terms.append((say("terms.overrides"), _settings(overrides) or say("terms.nothing")))
    return terms


def _settings(overrides: Mapping[str, str]) -> str:
    return ", ".join(f"{key}={value}" for key, value in overrides.items())


def _by_cause(problems: Iterable[Problem]) -> list[Cause]:
    groups = defaultdict(list)
    for problem in problems:
        found = problem.finding
        groups[problem.state, found.code, found.causes, found.action].append(problem)
    causes = map(Cause, groups.values())
    return sorted(causes, key=lambda cause: (URGENCY.index(cause.state), -len(cause.hosts)))


def _unjudged(checks: Iterable[CheckResult]) -> Unjudged | None:
    findings = [f for check in checks for f in check.findings if state_of(f) is State.UNJUDGED]
    if not findings:
        return None
    names = dict.fromkeys(name for f in findings for name in str(f.params["names"]).split(", "))
    return Unjudged([metric(name).title for name in names], words(findings[0]).action)
