"""The one verdict of a host: a pure function of what is required now and of its history.

A host is ACCEPTED only if
1. each required stage has a complete pass, on today's parts, at least as hard as the plan asks;
2. each accelerator and network speed in those passes met a limit from outside the host; and
3. no defect is open on it or on any of its parts, unless that is waived.
"""

from collections.abc import Callable, Iterator
from datetime import date
from functools import cached_property
from typing import NamedTuple

from acceptance import catalogue
from acceptance.catalogue import Param
from acceptance.checks.platform import burn_ports
from acceptance.config import settings
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.model import (
    Change,
    CheckResult,
    Finding,
    HostReport,
    Repair,
    Status,
    Verdict,
    Waiver,
)
from acceptance.phrases import phrase
from acceptance.store.records import HostResults, HostSpec
from acceptance.verdict import parts, profile_changes, rules, versions
from acceptance.verdict.defects import Defects
from acceptance.verdict.history import HostRun, Machine
from acceptance.verdict.ledger import Ledger
from acceptance.verdict.peers.unjudged import unjudged_speeds

_PLAN_CHECK = "postflight.plan"


class Evidence(NamedTuple):
    """What a run's folder holds of one host."""

    spec: HostSpec
    results: HostResults

    def checks(self, stage: str) -> list[CheckResult]:
        return [check for check in self.results.checks if check.stage == stage]


class Standing:
    def __init__(
        self,
        required: HostSpec,
        machine: Machine,
        defects: Defects,
        evidence: Callable[[HostRun], Evidence],
        today: date,
    ) -> None:
        self.required, self.machine, self.evidence = required, machine, evidence
        self._required_plan = required.standard
        self._wanted = settings.overlay(required.settings, required.standard.settings)
        self.ledger = Ledger(required.name, machine, defects, today)
        self._counting = {stage: run for stage in STAGES if (run := self._run_that_counts(stage))}
        self.shown = {stage: run for stage, run in self._counting.items() if run.run.stored}
        """The run that speaks for each stage."""

    @cached_property
    def report(self) -> HostReport:
        required, decided = self.required, [terms for _, terms in self.machine.decisions]
        checks = [check for stage in STAGES for check in self._checks(stage)]
        # An earlier run may have had a profile that asked for less.
        checks = versions.held_to(required.profile, checks)
        if rules.verdict(checks, STAGES) is Verdict.ACCEPTED:
            checks += versions.unseen(required.profile, checks) + self._plan_is_no_acceptance()
        took = {s: self.evidence(run).results.durations.get(s) for s, run in self.shown.items()}
        used = {stage: run.outcome.settings.get(stage, {}) for stage, run in self.shown.items()}
        return HostReport(
            name=required.name,
            verdict=rules.verdict(checks, STAGES),
            profile=required.profile.name,
            rack=required.rack,
            position=required.position,
            overrides=self._required_plan.overrides | settings.differences(self._wanted, used),
            durations={stage: seconds for stage, seconds in took.items() if seconds is not None},
            checks=checks,
            defects=self.ledger.defects(),
            changes=[change for _, change in self.machine.parts.changes],
            repairs=[terms for terms in decided if isinstance(terms, Repair)],
            waivers=[terms for terms in decided if isinstance(terms, Waiver)],
        )

    def to_repeat(self) -> set[str]:
        """The stages that stand between the host and ACCEPTED."""
        repeat = set()
        for stage in STAGES:
            own = [c for c in self.report.checks if c.stage == stage and c.check != _PLAN_CHECK]
            if rules.verdict(own, [stage]) is not Verdict.ACCEPTED:
                repeat.add(stage)
        for run in self._unwatched():
            repeat |= {stage for stage, shown in self.shown.items() if shown is run}
        return repeat | self.ledger.tests_to_repeat

    def full_runs(self, stage: str) -> list[HostRun]:
        """Oldest first: those that ran it as hard as the plan asks, since its newest part came."""
        changes = self.machine.parts.changes
        new = [
            at for at, own in changes if parts.is_replacement(own) and parts.rests_on(stage, own)
        ]
        runs = (run for run in self._runs(stage) if run.order(stage) >= max(new, default=(0, 0)))
        return [run for run in runs if run.run.stored and not self._weaker(stage, run)]

    def _runs(self, stage: str) -> list[HostRun]:
        """A run that could not begin the stage takes nothing away from an earlier pass."""
        return [run for run in self.machine.runs_of(stage) if run.ran(stage) and run.run.speaks]

    def _run_that_counts(self, stage: str) -> HostRun | None:
        """The newest that was as hard as the plan asks, or else the newest of all."""
        runs = self._runs(stage)
        lacking: HostRun | None = None
        for run in reversed(runs):
            if self._voiding(stage, run):
                break
            if self._weaker(stage, run):
                continue
            if lacking and not (lacking.passed(stage) and run.passed(stage)):
                break
            if run.run.stored and not self._idle_rails(stage, run):
                return run
            lacking = lacking or run  # An older pass may stand in for it, if it was a pass too.
        return lacking or (runs[-1] if runs else None)

    def _idle_rails(self, stage: str, run: HostRun) -> Finding | None:
        """Why a burn lacks the load on its rails that the plan asks for."""
        if stage != "burn":
            return None
        asked = burn_ports.loads_rails(self.required.model_copy(update={"settings": self._wanted}))
        return burn_ports.idle_rails(self.evidence(run).checks(stage)) if asked else None

    def _weaker(self, stage: str, run: HostRun) -> dict[str, str]:
        found = run.weaker(stage, self._wanted)
        if stage == "smoke" and (suite := self.required.smoke):
            done = run.outcome.stages[stage].tests
            if any(test.id not in done for test in suite.runnable):
                found["smoke.tests"] = ",".join(done)
        return found

    def _voiding(self, stage: str, run: HostRun) -> Change | None:
        later = (own for at, own in self.machine.parts.changes if at[0] > run.order(stage)[0])
        return next((own for own in later if stage in ALWAYS or parts.rests_on(stage, own)), None)

    def _checks(self, stage: str) -> Iterator[CheckResult]:
        own = self._result(stage)
        if (excuse := self._excuse(stage)) and rules.verdict(own, [stage]) is not Verdict.ACCEPTED:
            own = [excuse]
        yield from own
        if stage == "postflight":
            for run in self._unwatched():
                unsettled = (c for c in self._stored_checks(stage, run) if not rules.is_settled(c))
                yield from (check for check in unsettled if check not in own)
        yield from self.ledger.still_open(stage, own)

    def _excuse(self, name: str) -> CheckResult | None:
        """Only the profile and the plan say that a stage is not required. No flag does."""
        stage, profile = STAGES[name], self.required.profile
        if not stage.applies_to(profile):
            reason = phrase("the profile {} has no {}", profile.name, stage.needed_part)
            return self._note(name, "skip.not_applicable", reason=reason)
        if name in self._required_plan.excluded:
            return self._note(name, "skip.excluded")
        if settings.unconfigured(name, self._wanted.get(name, {})):
            return self._note(name, "skip.unconfigured")
        only_host = self.required.alone == "in the inventory" and not profile.accelerator
        if only_host and stage.multi_node and not stage.also_alone:
            return self._note(name, "skip.not_applicable", reason="it needs two like hosts")
        return None

    def _result(self, stage: str) -> list[CheckResult]:
        if not (run := self._counting.get(stage)):
            return self._why_not_run(stage)
        if change := self._voiding(stage, run):
            part = change.after or change.before
            assert part
            return [self._note(stage, "skip.void", kind=part.kind, slot=part.slot, run=change.run)]
        if not run.run.stored:
            return [self._note(stage, "skip.deleted", run=run.run.id)]
        checks = self._stored_checks(stage, run)
        return [*checks, *filter(None, [self._shortfall(stage, run, checks)])]

    def _shortfall(self, stage: str, run: HostRun, checks: list[CheckResult]) -> CheckResult | None:
        """Why a result proves less than is required now."""
        required, then = self.required, self.evidence(run).spec
        if weaker := self._weaker(stage, run):
            said = ", ".join(f"{key}={value}" for key, value in weaker.items())
            return self._note(stage, "skip.weaker", settings=said, plan=self._required_plan.plan)
        if stage == "preflight" and (
            moved := profile_changes.other_host(self.machine, then, required)
        ):
            return self._note(stage, "skip.other_host", key=moved)
        if keys := profile_changes.unproven(stage, checks, then.profile, required.profile):
            told = {"run": run.run.id, "keys": ", ".join(keys), "profile": required.profile.name}
            return self._note(stage, "skip.other_profile", **told)
        if idle := self._idle_rails(stage, run):
            told = {"plan": self._required_plan.plan, "said": idle.told}
            note = catalogue.finding(Status.SKIP, "skip.idle_rails", **told).quoting(idle)
            return CheckResult.of(stage, self.machine.runs[-1].run.id, note)
        if names := unjudged_speeds(checks):
            return self._note(stage, "skip.unjudged", names=", ".join(names))
        return None

    def _why_not_run(self, stage: str) -> list[CheckResult]:
        asked = [run for run in self.machine.runs_of(stage) if run.run.stored and run.run.speaks]
        asked = [run for run in asked if run.result(stage) != "watched"]
        if hindered := [run for run in asked if run.result(stage) == "not begun"]:
            return self._stored_checks(stage, hindered[-1])
        return [self._note(stage, "skip.left_out", plan=self._required_plan.plan)] if asked else []

    def _plan_is_no_acceptance(self) -> list[CheckResult]:
        if self._required_plan.acceptance and self.shown.keys() - set(ALWAYS):
            return []
        return [self._note(_PLAN_CHECK, "skip.no_acceptance", plan=self._required_plan.plan)]

    def _unwatched(self) -> list[HostRun]:
        """Runs that speak for a load, but whose postflight could not tell what the load did."""
        loads = (
            run
            for stage, run in self.shown.items()
            if STAGES[stage].loads and not self._voiding(stage, run) and not self._excuse(stage)
        )
        return [run for run in dict.fromkeys(loads) if run.result("postflight") != "complete"]

    def _stored_checks(self, stage: str, run: HostRun) -> list[CheckResult]:
        return [self.ledger.with_waivers(check, run) for check in self.evidence(run).checks(stage)]

    def _note(self, name: str, code: str, /, **params: Param) -> CheckResult:
        finding = catalogue.finding(Status.SKIP, code, **params)
        return CheckResult.of(name, self.machine.runs[-1].run.id, finding)
