"""What has to run again to repeat one check."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from acceptance.checks.judge import judge_stage
from acceptance.checks.platform.burn_ports import RAILS
from acceptance.config.documents import suggest
from acceptance.config.stages import STAGES
from acceptance.model import CheckResult, Finding, HostReport, Status, TrialReport, UsageError
from acceptance.store import trials
from acceptance.store.records import Facts, Job, StepRecord
from acceptance.store.run import HostFolder, RunFolder
from acceptance.store.steps import StepSpec

_FAULTS = (Status.FAIL, Status.ERROR, Status.WARN)
_REMARKS = ("standing.", "limit.none")
"""They speak of the results, and not of the host."""


@dataclass(frozen=True)
class Command:
    spec: StepSpec
    record: StepRecord | None
    work: dict[str, Any]
    """The job that it was part of."""
    beside: "Sequence[Command]" = ()
    """The loads that ran with it. Without it they would neither start nor end."""

    @property
    def environment(self) -> dict[str, str]:
        return dict(self.work["env"])


@dataclass(frozen=True)
class Trial:
    """Hosts that ran their commands at the same time."""

    lane: str
    commands: dict[str, list[Command]]
    """By host, in the order of their ranks."""


@dataclass(frozen=True)
class Recipe:
    run: RunFolder
    host: HostFolder
    check: CheckResult

    @property
    def faults(self) -> list[Finding]:
        return faults_of(self.check)

    @cached_property
    def jobs(self) -> list[Job]:
        return self.host.jobs()

    @cached_property
    def commands(self) -> list[Command]:
        """Those whose output the check read, or that left none, and what they need before them."""
        every = list(_commands_of(self.host, [job for job in self.jobs if not job.retests]))
        wanted = {(c.spec.stage, c.spec.name) for c in every if self._is_behind(c)}
        for spec in (command.spec for command in reversed(every)):
            if (spec.stage, spec.name) in wanted:
                wanted |= {(spec.stage, name) for name in spec.after}
        chosen = [c for c in every if (c.spec.stage, c.spec.name) in wanted]
        return chosen or [c for c in every if c.spec.stage == self.check.stage]

    @cached_property
    def trials(self) -> list[Trial]:
        """Of those whose output the check read, the smallest on each lane."""
        if not STAGES[self.check.stage].multi_node:
            return []
        read, smallest = set(self.check.evidence), dict[str, TrialReport]()
        tried = (t for f in self.run.fabric() if f.stage == self.check.stage for t in f.trials)
        for trial in sorted(tried, key=lambda trial: len(trial.hosts)):
            if self.host.name in trial.hosts and read.intersection(trial.evidence):
                smallest.setdefault(trial.lane, trial)
        return [
            Trial(lane, {name: self._part_of(self.run.host(name), trial) for name in trial.hosts})
            for lane, trial in sorted(smallest.items())
        ]

    def _part_of(self, host: HostFolder, trial: TrialReport) -> list[Command]:
        """Less the steps that only wait for the other hosts' runners."""
        job = host.job(f"{self.check.stage}-{trial.round}")
        prefix = trials.prefix(trial.round, trial.lane)
        own = (
            c for c in _commands_of(host, [job] if job else []) if c.spec.name.startswith(prefix)
        )
        return [command for command in own if command.spec.argv[0] != "accept-meet"]

    @property
    def alone(self) -> list[Command]:
        """Of its commands, those that `trials` does not stand for."""
        jobs = (job for job in self.jobs if self.trials and job.phase == "trials")
        together = {(c.spec.stage, c.spec.name) for c in _commands_of(self.host, list(jobs))}
        return [c for c in self.commands if (c.spec.stage, c.spec.name) not in together]

    @property
    def partners(self) -> list[str]:
        names = (PurePosixPath(path).parts[2] for path in self.check.evidence)
        return [name for name in dict.fromkeys(names) if name != self.host.name]

    @cached_property
    def obstacle(self) -> str:
        """Why running the commands on this host alone would not tell, if it would not."""
        if STAGES[self.check.stage].multi_node or self.check.check == RAILS:
            return "multi_node"
        if self.check.stage == "postflight":
            return "growth"
        if not self.commands:
            return "never_ran"
        again = judged(self.host, self.jobs, self.check)
        if not again or not set(map(self.key, self.faults)) <= set(map(self.key, again.findings)):
            return "compared"
        return ""

    @property
    def run_again(self) -> list[str]:
        """The `accept run` that repeats it."""
        spec, stage = self.run.spec, self.check.stage
        stages, hosts = [stage], [self.host.name, *self.partners]
        if stage == "postflight":
            stages = [s for s in self.host.results().durations if STAGES[s].loads] or stages
        together = self.obstacle in ("compared", "multi_node") or any(
            STAGES[s].multi_node for s in stages
        )
        # A culprit is known by its partners doing well with others.
        limit = [] if together else ["--limit", ",".join(hosts)]
        seed = next((f.params["seed"] for f in self.faults if "seed" in f.params), None)
        changed = (spec.overrides | ({"integrity.seed": seed} if seed else {})).items()
        sections = {"run", *stages, *["integrity"] * bool(seed)}
        return [
            *("accept", "run", spec.inventory, "--plan", spec.plan),
            *("--stage", ",".join(stages), *limit),
            *(f"--set={k}={v}" for k, v in changed if k.split(".")[0] in sections),
        ]

    def key(self, finding: Finding) -> str:
        return finding.defect_id(self.host.name)

    @cached_property
    def _read(self) -> set[tuple[str, str]]:
        paths = map(PurePosixPath, self.check.evidence)
        own = (path for path in paths if path.parts[2] == self.host.name)
        return {(path.parent.name, path.name.rsplit(".", 2)[0]) for path in own}

    def _is_behind(self, command: Command) -> bool:
        spec, record = command.spec, command.record
        if any((spec.stage, own.name) in self._read for own in (spec, *spec.samplers)):
            return True
        if any(map(self._is_behind, command.beside)):
            return True
        if spec.stage != self.check.stage or STAGES[spec.stage].multi_node or not record:
            return False
        step = self.host.step(record)
        return not (step.out_path or step.err_path)


def _commands_of(host: HostFolder, jobs: Sequence[Job]) -> Iterator[Command]:
    for job in jobs:
        records = {(record.stage, record.name): record for record in job.steps}
        work = order.work if (order := host.order(job.name)) else {"steps": []}
        for spec in map(StepSpec.stored, work["steps"]):
            record = records.get((spec.stage, spec.name))
            if record or not spec.instead_of:
                loads = [
                    Command(own, records.get((own.stage, own.name)), work) for own in spec.beside
                ]
                yield Command(spec, record, work, loads)


def faults_of(check: CheckResult) -> list[Finding]:
    return [f for f in check.findings if f.status in _FAULTS and not f.code.startswith(_REMARKS)]


def judged(host: HostFolder, jobs: Sequence[Job], check: CheckResult) -> CheckResult | None:
    results = judge_stage(host, jobs, host.facts() or Facts(), check.stage)
    return next((result for result in results if result.check == check.check), None)


def of_check(reports: Path, host: str, check: CheckResult) -> Recipe:
    run = RunFolder(reports / "runs" / check.run)
    if STAGES[check.stage].multi_node and faults_of(check):
        # Of all its trials, only the bad ones show the fault.
        trials = (t for f in run.fabric() if f.stage == check.stage for t in f.trials if not t.good)
        bad = {path for trial in trials for path in trial.evidence}
        if shown := [path for path in check.evidence if path in bad]:
            check = check.model_copy(update={"evidence": shown})
    return Recipe(run, run.host(host), check)


def find(reports: Path, host: HostReport, wanted: str) -> Recipe:
    """By the name of a check or a stage, the code of a finding, or the id of a defect."""
    fixed = [
        CheckResult(
            stage=d.check.partition(".")[0],
            check=d.check,
            status=Status.FAIL,
            run=d.last_run,
            findings=[d.finding],
            evidence=d.evidence,
        )
        for d in host.defects
        if d.fixed_in
    ]
    word, known = wanted.strip().lower(), set[str]()
    matches = []
    for check in [*host.checks, *fixed]:
        names = {f.code for f in check.findings} | {check.check, check.stage}
        known |= names
        named = [f for f in check.findings if word in (f.code, f.defect_id(host.name).lower())]
        if word in (check.check, check.stage):
            matches.append(check)
        elif named:
            matches.append(check.model_copy(update={"findings": named}))
    if not matches:
        raise UsageError(f"{host.name} has no check '{wanted}'. {suggest(word, known)}")
    order = (*_FAULTS, Status.PASS, Status.SKIP)
    return of_check(reports, host.name, min(matches, key=lambda c: order.index(c.status)))
