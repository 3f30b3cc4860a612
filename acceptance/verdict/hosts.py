"""Judges one host of a run, stage by stage, from what is stored."""

from collections.abc import Sequence

from acceptance import catalogue
from acceptance.checks.judge import judge_stage
from acceptance.checks.platform.burn_ports import RAILS
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.model import CheckResult, Finding, Status
from acceptance.phrases import phrase
from acceptance.store import peers
from acceptance.store.records import RETEST_PREFIX, Facts, HostResults, Job
from acceptance.store.run import HostFolder, RunFolder
from acceptance.verdict import giving_way, losses, rules, versions
from acceptance.verdict.peers import drift
from acceptance.verdict.peers.settle import AWAITING, outvoted, settle, without_awaiting

_OUT_OF_REACH = ("host.unreachable", "host.lost", "host.rebooted", "host.restarted", "site.lost")


def gate(run: RunFolder, stage: str, earlier: Sequence[CheckResult]) -> Finding | None:
    """Why a host with those results may not enter a stage, as the stage's SKIP."""
    findings = [finding for check in earlier for finding in check.findings]
    cause = next((f for f in findings if f.code.startswith(_OUT_OF_REACH)), None)
    if not cause and stage not in ALWAYS:
        if not (settings := run.spec.settings["run"]).get("heed_preflight", True):
            heeded = rules.BUSY if settings.get("heed_busy") else ()
            earlier = [_only_with(heeded, c) if c.stage == "preflight" else c for c in earlier]
        cause = rules.blocker(earlier, loads=STAGES[stage].loads, fail_fast=run.spec.fail_fast)
    if cause:
        said = f"{cause.code} ({cause.told})"
        return catalogue.finding(Status.SKIP, "skip.blocked", cause=said).quoting(cause)
    if run.stop_requested and stage not in ALWAYS:
        return catalogue.finding(Status.SKIP, "skip.stopped")
    return None


def _only_with(endings: tuple[str, ...], check: CheckResult) -> CheckResult:
    findings = [finding for finding in check.findings if finding.code.endswith(endings)]
    return check.model_copy(update={"findings": findings})


class HostJudge:
    """`site` is the site's finding that takes the place of this host's loss."""

    def __init__(self, run: RunFolder, host: HostFolder, site: Finding | None = None) -> None:
        self._run, self._host, self._site = run, host, site
        jobs = host.jobs()
        self._jobs = [job for job in jobs if not job.retests]
        self._retests = {stage: job for job in jobs for stage in job.retests}
        self._norms, self._history = peers.norms(host), peers.history(host)
        self._facts = host.facts() or Facts()

    def results(
        self, known: Sequence[CheckResult] = (), measured: Sequence[CheckResult] = ()
    ) -> HostResults:
        """A stage with `known` results keeps them. One with `measured` ones is only settled."""
        checks: list[CheckResult] = []
        for stage in self._run.spec.stages:
            first = [c for c in measured if c.stage == stage and not c.is_whole_stage]
            checks += [c for c in known if c.stage == stage] or self._settled(
                stage, first or self._stage(stage, checks), checks
            )
            checks = versions.held_to(self._host.spec.profile, checks)
        durations: dict[str, float] = {}
        steps = (step for job in self._jobs for step in job.steps)
        for step in (step for step in steps if not (step.sampler or step.background)):
            durations[step.stage] = round(durations.get(step.stage, 0) + step.end - step.start, 1)
        return HostResults(checks=checks, durations=durations)

    def _settled(
        self, stage: str, checks: list[CheckResult], earlier: list[CheckResult]
    ) -> list[CheckResult]:
        if not checks or stage not in self._norms.stages:
            return checks
        job = self._retests.get(stage)
        second = self._from_job(job, stage) if job and job.over else []
        checks = [outvoted(check, self._norms.tallies.get(stage)) for check in checks]
        checks = settle(checks, self._norms.stages[stage], second)
        if job and not job.over:
            return [*without_awaiting(checks), self._skip(stage, "skip.pending")]
        if rules.codes(checks).intersection(AWAITING) and "host.busy" not in rules.codes(checks):
            # Somebody's job kept it from being measured again.
            wave = (own for own in self._host.jobs() if own.wave == STAGES[stage].wave)
            checks += filter(None, [giving_way.note(self._run.id, stage, wave)])
        return drift.noted(checks, earlier, self._host.spec.settings, self._history)

    def _judged(self, job: Job, stage: str) -> list[CheckResult]:
        if not job.retests:
            return judge_stage(self._host, self._jobs, self._facts, stage)
        host, jobs = self._host.as_in(job), [*self._jobs, job]
        checks = judge_stage(host, jobs, self._facts, stage, RETEST_PREFIX)
        # The steps of the other checks were not repeated.
        return [c for c in checks if any(f"/{stage}/{RETEST_PREFIX}" in e for e in c.evidence)]

    def _stage(self, stage: str, earlier: list[CheckResult]) -> list[CheckResult]:
        spec = self._host.spec
        if spec.profile.auto and stage in spec.asked and stage not in ALWAYS:
            return [self._skip(stage, "skip.undiscovered")]
        if not STAGES[stage].applies_to(spec.profile):
            reason = phrase(
                "the profile {} has no {}", spec.profile.name, STAGES[stage].needed_part
            )
            return [self._skip(stage, "skip.not_applicable", reason=reason)]
        if stage in self._run.spec.excluded:
            return [self._skip(stage, "skip.excluded")]
        if stage not in spec.asked:
            return []
        if STAGES[stage].multi_node:
            return self._multi_node(stage, earlier)
        job = next((job for job in self._jobs if stage in job.stages), None)
        if job and job.over and (checks := self._from_job(job, stage)):
            return checks
        closed = None if job and not job.over else gate(self._run, stage, earlier)
        return [self._only(stage, closed) if closed else self._skip(stage, "skip.pending")]

    def _multi_node(self, stage: str, earlier: list[CheckResult]) -> list[CheckResult]:
        spec = self._host.spec
        if spec.alone and not STAGES[stage].also_alone:
            return [self._only(stage, self._no_partner())]
        jobs = [job for job in self._jobs if stage in job.stages]
        if (searched := self._host.multi_node_results(stage)) is None:
            closed = None if jobs else gate(self._run, stage, earlier)
            search = self._run.search(stage)
            missed = "skip.no_partner" if search and search.over and not jobs else "skip.pending"
            return [self._only(stage, closed) if closed else self._skip(stage, missed)]
        lost = next(filter(None, map(losses.loss, jobs)), None)
        checks = [self._only(stage, self._site or lost, ".host")] if lost else []
        busy = giving_way.note(self._run.id, stage, jobs)
        if any(job.steps for job in jobs):
            own = judge_stage(self._host, self._undisturbed(stage), self._facts, stage)
            checks += giving_way.faults_only(own) if busy else own
        if busy:
            return [busy, *checks, *giving_way.faults_only(searched)]
        if spec.alone:
            return [*checks, self._only(stage, self._no_partner(), ".pairs")]
        return checks + searched

    def _undisturbed(self, stage: str) -> list[Job]:
        """Less the rounds in which a partner gave way: ranks that are cut off may log an Xid.

        Postflight still reads the kernel's log of that time.
        """
        search, name = self._run.search(stage), self._host.name
        if not (search and search.gone):
            return self._jobs
        broken = set()
        for number, orders in enumerate(search.rounds, 1):
            partners = {host for order in orders if name in order.hosts for host in order.hosts}
            gone = partners.intersection(search.gone) - {name}
            if giving_way.among(self._run, gone, search.job_name(number)):
                broken.add(search.job_name(number))
        return [job for job in self._jobs if job.name not in broken]

    def _no_partner(self) -> Finding:
        alone, profile = self._host.spec.alone or "", self._host.spec.profile
        if alone == "in the inventory" and not profile.accelerator:
            reason = "it needs two like hosts"
            return catalogue.finding(Status.SKIP, "skip.not_applicable", reason=reason)
        return catalogue.finding(Status.SKIP, "skip.alone", where=alone, profile=profile.name)

    def _from_job(self, job: Job, stage: str) -> list[CheckResult]:
        """Nothing, for a stage that the job did not reach."""
        ran = {step.stage for step in job.steps}
        last = next((s for s in reversed(job.stages) if s in ran), None)
        last = last or (job.progress.stage if job.progress.stage in job.stages else job.stages[0])
        if job.cut_short and job.stages.index(stage) > job.stages.index(last):
            return []
        checks = []
        if stage in ran or not job.cut_short:
            checks = self._judged(job, stage)
        if stage == "burn" and job.soak and any(step.name == RAILS for step in job.steps):
            pending = self._only(stage, catalogue.finding(Status.SKIP, "skip.pending"), ".rails")
            rails = self._host.multi_node_results(stage) or []
            checks += [giving_way.rails_left_idle(self._run, job, own) for own in rails] or [
                pending
            ]
        if stage == last and (busy := giving_way.note(self._run.id, stage, [job])):
            checks = [busy, *giving_way.faults_only(checks)]
        if stage == last and (loss := losses.loss(job)):
            site = self._site if job.state in ("rebooted", "unreachable") else None
            checks.insert(0, self._only(stage, site or loss, ".host"))
        elif stage == last and job.state == "stopped":
            stopped = catalogue.finding(Status.SKIP, "skip.stopped")
            checks.insert(0, self._only(stage, stopped, ".host"))
        return checks

    def _skip(self, stage: str, code: str, **params: str) -> CheckResult:
        return self._only(stage, catalogue.finding(Status.SKIP, code, **params))

    def _only(self, stage: str, finding: Finding, topic: str = "") -> CheckResult:
        return CheckResult.of(stage + topic, self._run.id, finding)
