"""The report of a rack across all its runs, and of one run, from the history and the evidence."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache as remembered
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from acceptance import catalogue
from acceptance.config import settings
from acceptance.config.profile import Profile
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.model import (
    CheckResult,
    Fabric,
    Finding,
    FleetReport,
    HostReport,
    Repair,
    Tally,
    TrialReport,
    UsageError,
    Validation,
    Verdict,
    Waiver,
)
from acceptance.store import checksums, decisions, history, run_summaries
from acceptance.store.history import Started
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.records import HostSpec
from acceptance.store.run import RunFolder
from acceptance.store.run_summaries import RunSummary
from acceptance.verdict import absent, past, racks, recording, rules, sameness
from acceptance.verdict.defects import Defects
from acceptance.verdict.history import PRESENT, History, HistoryLog, HostRun, Machine
from acceptance.verdict.standing import Evidence, Standing


class Required(NamedTuple):
    """The inventory as it is now."""

    path: Path
    simulated: bool
    hosts: Mapping[str, HostSpec]


def report(run: RunFolder, cache: MeasurementCache | None = None) -> FleetReport:
    """One run, with the verdicts as they stood after it. A `cache` takes the hosts' figures."""
    rack = Rack(run.reports, until=run.id)
    return rack.of_run(run, rack.report(MeasurementCache()), cache)


class Rack:
    def __init__(
        self, reports: Path, required: Required | None = None, until: str | None = None
    ) -> None:
        """Without `required`, the inventory counts as it was at the newest run, or at `until`."""
        last = RunFolder.find(reports, until)
        self._folders = {run.id: run for run in RunFolder.all(reports)}
        events = recording.catch_up(reports)
        starts = [e for e in events if isinstance(e, Started) and self._has_folder(e)]
        if not until:
            last = self._folders[starts[-1].run]
        horizon = max(e.number for e in starts if e.run == last.id) if until else None
        self._reports, self._required = reports, required
        self._path = required.path if required else Path(last.spec.inventory_path)
        self._simulated = required.simulated if required else last.spec.simulated
        stored = {run.id: run.spec.key for run in self._folders.values()}
        repairs, waivers = decisions.load(reports, Repair), decisions.load(reports, Waiver)
        logs = [HistoryLog(events, [*repairs, *waivers], stored)]
        # A part may come from another inventory, with its defects and their repairs.
        logs += (
            HistoryLog(history.read(n), decisions.load(n, Repair))
            for n in history.neighbours(reports)
        )
        self._history = History(
            logs,
            lambda place, run: (
                None if horizon and run.number > horizon else self._inventory_of(place, run)
            ),
        )
        if not (runs := [run for run in self._history.runs if run.stored]):
            raise UsageError(
                f"{reports} has no run of {self._path} as it is now, only runs of "
                f"{last.spec.inventory_path}{' with simulated hosts' * last.spec.simulated}. "
                "Start one with `accept run`."
            )
        self.newest = self._folders[max(runs, key=lambda run: run.starts[-1].number).id]
        self._defects = Defects(self._history)
        # One host's runs are read at a time.
        self._evidence = lru_cache(maxsize=len(STAGES))(self._read_evidence)

    @property
    def everyone(self) -> dict[str, str]:
        """The profile of each host."""
        if not self._required:
            return self.newest.spec.everyone
        return {name: host.profile.name for name, host in self._required.hosts.items()}

    def standing(self, name: str) -> Standing | None:
        """None for a host that has been in no run."""
        if not (machine := self._history.machine(name)):
            return None
        required = self._required and self._required.hosts.get(name)
        required = required or self._last_required(name, machine)
        return Standing(required, machine, self._defects, self._evidence, datetime.now(UTC).date())

    def report(self, cache: MeasurementCache | None = None) -> FleetReport:
        hosts, plans, census = [], dict[str, None](), sameness.Census()
        speaks_for: dict[tuple[str, str], set[str]] = defaultdict(set)
        tallies: dict[str, Counter[str]] = defaultdict(Counter)
        trays: list[racks.Member] = []
        for name, profile in self.everyone.items():
            standing = self.standing(name)
            trays += self._as_tray(name, standing)
            if not standing:
                hosts.append(
                    HostReport(name=name, verdict=Verdict.UNTESTED, profile=profile, checks=[])
                )
                continue
            host, required = racks.located(self._with_past(standing, tallies)), standing.required
            hosts.append(cache.put(host) if cache else host)
            plans[required.standard.plan] = None
            census.count(host, required)
            for stage, own in standing.shown.items():
                speaks_for[own.run.id, stage].add(own.name)
        fabric = [
            _only_for(stage, speaks_for[run, stage.stage])
            for run in sorted({run for run, _ in speaks_for})
            for stage in self._folders[run].fabric()
            if speaks_for[run, stage.stage]
        ]
        whole_racks = racks.sort(trays)
        cut_off = {
            h: found for rack in whole_racks for h, found in rack.findings_of_trays().items()
        }
        compared = [_compared(host, census, cut_off.get(host.name), cache) for host in hosts]
        compared = absent.named(compared)
        whole = _report(self.newest, compared, fabric)
        verdicts, trials = {h.name: h.verdict for h in compared}, remembered(self._nvlink_trials)
        judged = [rack.report(verdicts, whole.findings, trials) for rack in whole_racks]
        shared = {
            k: v
            for k, v in hosts[0].overrides.items()
            if all(h.overrides.get(k) == v for h in hosts)
        }
        timeline = [Tally.model_validate({"run": run, **tallies[run]}) for run in sorted(tallies)]
        changes = {"plan": ", ".join(plans), "overrides": shared, "timeline": timeline}
        return whole.model_copy(update={"scope": "standing", "racks": judged, **changes})

    def _as_tray(self, name: str, standing: Standing | None) -> list[racks.Member]:
        spec = standing.required if standing else self._never_run(name)
        if not (spec and spec.profile.rack and spec.profile.accelerator):
            return []
        member = racks.Member(name, spec.rack, spec.profile.rack.trays, spec.standard.acceptance)
        wanted = settings.overlay(spec.settings, spec.standard.settings).get(racks.STAGE, {})
        if wanted.get("together_percent") and racks.STAGE not in spec.standard.excluded:
            runs = standing.full_runs(racks.STAGE) if standing else []
            member = replace(member, full_runs={own.run.id: own.name for own in runs})
        surveyed = (check for check in (standing.report.checks if standing else ()) if check.tray)
        if check := next(surveyed, None):
            member = replace(member, tray=check.tray, read_in=check.run)
        return [member]

    def _never_run(self, name: str) -> HostSpec | None:
        """Without the inventory, such a host is known only by the name of its profile."""
        if self._required:
            return self._required.hosts.get(name)
        alike = self._newest_of_profile.get(self.everyone[name])
        return alike and alike.model_copy(update={"name": name, "rack": ""})

    @cached_property
    def _newest_of_profile(self) -> dict[str, HostSpec]:
        names = {self.everyone.get(name, ""): name for name in self.newest.spec.hosts}
        return {profile: self.newest.host(name).spec for profile, name in names.items()}

    def _nvlink_trials(self, run: str) -> list[TrialReport]:
        stages = (own for own in self._folders[run].fabric() if own.stage == racks.STAGE)
        return [trial for own in stages for trial in own.trials if trial.lane == racks.LANE]

    @cached_property
    def to_repeat(self) -> dict[str, set[str]]:
        """For each host that has been in a run: the stages between it and ACCEPTED."""
        stages, whole = {}, self.report(MeasurementCache())
        for host in whole.hosts:
            if standing := self.standing(host.name):
                stages[host.name] = standing.to_repeat()
                for check in host.checks:
                    if rules.rejects(check) or not rules.is_settled(check):
                        stages[host.name].update(sameness.REPEATS.get(check.check, ()))
        for rack in whole.racks:
            # Its other trays join the run, which may find a new part and so need them all.
            codes = {finding.code for finding in rack.findings}
            needed = {racks.STAGE} if racks.NOT_TOGETHER in codes else set()
            if any(f.hosts for f in rack.findings) or any(map(stages.get, rack.hosts)):
                needed.add("preflight")
            for name in stages.keys() & rack.hosts:
                stages[name] |= needed
        return stages

    def of_run(
        self, run: RunFolder, whole: FleetReport, cache: MeasurementCache | None = None
    ) -> FleetReport:
        """The run's own results, under the verdicts of `whole` and with the reasons for them."""
        standings, hosts = {host.name: host for host in whole.hosts}, []
        for folder in run.hosts:
            if not (standing := self.standing(folder.name)):
                continue
            host, results = standings.get(folder.name, standing.report), folder.results()
            own = results.checks
            for logged in (one for one in standing.machine.runs if one.run.id == run.id):
                own = [standing.ledger.with_waivers(check, logged) for check in own]
            changes = {
                "checks": _with_reasons(racks.located_checks(own, host.tray), host.checks),
                "durations": results.durations,
                "overrides": folder.spec.overrides,
                "validated": None,
                "trends": [],
            }
            host = host.model_copy(update=changes)
            hosts.append(cache.put(host) if cache else host)
        names = {host.name for host in hosts}
        touched = [rack for rack in whole.racks if names.intersection(rack.hosts)]
        return _report(run, hosts, run.fabric()).model_copy(
            update={"overrides": run.spec.overrides, "racks": touched}
        )

    def _has_folder(self, run: Started) -> bool:
        return run.run in self._folders and self._folders[run.run].spec.key == run.key

    def _inventory_of(self, place: int, run: Started) -> str | None:
        """Two files may share a report folder, and one file may have been moved or renamed."""
        if run.simulated != self._simulated:
            return None
        gone = not os.path.exists(run.inventory_path)
        same = self._path.resolve() in (
            Path(run.inventory_path).resolve(),
            (self._reports / run.relative_path).resolve(),
        )
        if place == 0 and (same or gone):
            return PRESENT
        # A simulated host exists only in its own inventory.
        return None if run.simulated and not gone else run.inventory_path

    def _last_required(self, name: str, machine: Machine) -> HostSpec:
        if stored := [own for own in machine.runs if own.run.stored and own.name == name]:
            return self._evidence(max(stored, key=lambda own: own.run.number)).spec
        profile = Profile(name=self.everyone.get(name, ""))
        return HostSpec(name=name, profile=profile, settings=settings.defaults(), stages=[])

    def _with_past(self, standing: Standing, tallies: Mapping[str, Counter[str]]) -> HostReport:
        """It also counts the host in the tally of each of its runs."""
        runs = [own for own in standing.machine.runs if own.run.stored and own.run.speaks]
        failed, last = standing.ledger.failed_runs, None
        for own in runs:
            if own in failed:
                tallies[own.run.id]["failed"] += 1
            elif _is_finished(own):
                tallies[own.run.id]["passed"] += 1
                if not _leaves_a_defect(own, standing.report):
                    last = Validation(run=own.run.id, plan=self._folders[own.run.id].spec.plan)
            elif own.result("preflight") != "watched":
                tallies[own.run.id]["unfinished"] += 1
        trends = list(past.trends(self._summaries(standing.required.name, runs)))
        return standing.report.model_copy(update={"validated": last, "trends": trends})

    def _read_evidence(self, own: HostRun) -> Evidence:
        host = self._folders[own.run.id].host(own.name)
        return Evidence(host.spec, host.results())

    def _summaries(self, name: str, runs: Sequence[HostRun]) -> dict[str, RunSummary]:
        stored, fresh = run_summaries.load(self._reports, name), False
        for own in runs:
            stamp = run_summaries.stamp(self._folders[own.run.id].path, own.name)
            if own.run.id not in stored or stored[own.run.id].stamp != stamp:
                stored[own.run.id], fresh = past.summary(self._evidence(own), stamp), True
        if fresh and len(runs) > 1:
            run_summaries.save(self._reports, name, stored)
        return {own.run.id: stored[own.run.id] for own in runs}


def _is_finished(own: HostRun) -> bool:
    """It tested more than preflight does, and left nothing without a result."""
    results = {stage: own.result(stage) for stage in own.outcome.stages}
    tested = any(result == "complete" for stage, result in results.items() if stage not in ALWAYS)
    return tested and not {"incomplete", "not begun"}.intersection(results.values())


def _leaves_a_defect(own: HostRun, host: HostReport) -> bool:
    """It passed a stage in which an earlier FAIL still stands."""
    return any(
        defect.first_run < own.run.id and own.result(stage) == "complete"
        for defect in host.defects
        if not (defect.fixed_in or defect.finding.waiver)
        for stage in defect.stages
    )


def _with_reasons(own: Sequence[CheckResult], whole: Sequence[CheckResult]) -> list[CheckResult]:
    """A run's checks, and those of the standing that bear on the verdict."""

    def gist(check: CheckResult) -> object:
        return check.check, check.run, check.findings

    def bears_on_verdict(check: CheckResult) -> bool:
        explains = check.check in sameness.REPEATS or "skip.unconfigured" in rules.codes([check])
        return explains or rules.verdict([check], []) is not Verdict.ACCEPTED

    shown = list(map(gist, own))
    reasons = [check for check in whole if bears_on_verdict(check) and gist(check) not in shown]
    return sorted([*own, *reasons], key=lambda check: list(STAGES).index(check.stage))


def _compared(
    host: HostReport,
    census: sameness.Census,
    in_its_rack: Finding | None,
    cache: MeasurementCache | None,
) -> HostReport:
    if not (findings := [*filter(None, [in_its_rack]), *census.findings(host)]):
        return host
    noted = sameness.noted(
        cache.get(host) if cache else host,
        findings,
        datetime.now(UTC).date(),
    )
    noted = racks.located(noted)
    return cache.put(noted) if cache else noted


def _only_for(fabric: Fabric, hosts: set[str]) -> Fabric:
    """Less the shared findings whose hosts have all been tried again since."""
    findings = [finding for finding in fabric.findings if hosts.intersection(finding.hosts)]
    return fabric.model_copy(update={"findings": findings})


def _report(run: RunFolder, hosts: list[HostReport], fabric: list[Fabric]) -> FleetReport:
    spec, recorded = run.spec, checksums.Recorded(run.reports)
    notes = [check for host in hosts for check in host.checks if check.is_stage_note]
    excluded = {note.stage for note in notes if "skip.excluded" in rules.codes([note])}
    return FleetReport(
        inventory=spec.inventory,
        plan=spec.plan,
        simulated=spec.simulated,
        run=run.id,
        stages=list(STAGES),
        excluded=[stage for stage in STAGES if stage in excluded],
        findings=[*(f for stage in fabric for f in stage.findings), *_site_findings(hosts)],
        hosts=[_with_digest(host, recorded) for host in hosts],
        fabric=fabric,
    )


def _with_digest(host: HostReport, recorded: checksums.Recorded) -> HostReport:
    sums = recorded.of(host.evidence)
    return host.model_copy(update={"digest": checksums.digest(sums) if sums else ""})


def _site_findings(hosts: Sequence[HostReport]) -> list[Finding]:
    """One entry for each kind of trouble in the machine room, with the hosts that showed it."""
    by_code: dict[str, dict[str, Finding]] = defaultdict(dict)
    for host in hosts:
        for finding in (finding for check in host.checks for finding in check.findings):
            if catalogue.advice(finding.code).site:
                by_code[finding.code].setdefault(host.name, finding)
    return [
        next(iter(found.values())).model_copy(update={"hosts": list(found)})
        for found in by_code.values()
    ]
