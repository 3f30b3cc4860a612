"""Runs one check's commands again, apart from every run, and has the same check judge them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from acceptance.checks.facts import facts_of
from acceptance.checks.judge import judge_stage
from acceptance.config.stages import STAGES
from acceptance.engine.ad_hoc import AdHocJobs, survey_of
from acceptance.model import CheckResult, Finding, Status
from acceptance.store.records import Job
from acceptance.store.steps import StepSpec
from acceptance.transport.protocol import HostError
from acceptance.verdict import giving_way, recipes, rules
from acceptance.verdict.recipes import Recipe

Answer = Literal["came_back", "other_fault", "gone", "still_sound", "cannot_tell"]


@dataclass(frozen=True)
class Repetition:
    answer: Answer
    check: CheckResult

    @property
    def exit_status(self) -> int:
        return {"came_back": 1, "other_fault": 1, "cannot_tell": 3}.get(self.answer, 0)


def repeat(recipe: Recipe, ad_hoc_jobs: AdHocJobs, standing: Sequence[CheckResult]) -> Repetition:
    """A new preflight comes first: it tells whether the host is free, and the check may read it."""
    steps = [command.spec for command in recipe.commands if command.spec.stage != "preflight"]
    loads = any(STAGES[step.stage].loads for step in steps)
    if loads:
        inspected = (check for check in standing if STAGES[check.stage].wave == "inspect")
        _refuse(rules.blocker(inspected, loads=True, fail_fast=False))
    survey, folder = survey_of(recipe.host), ad_hoc_jobs.folder
    jobs = [ad_hoc_jobs.run("survey", survey, list(map(StepSpec.stored, survey["steps"])))]
    folder.save_facts(facts := facts_of(folder, jobs))
    if steps:
        _require_free(jobs[0], judge_stage(folder, jobs, facts, "preflight"), loads=loads)
        jobs.append(ad_hoc_jobs.run("repro", recipe.commands[-1].work, steps))
        if seen := giving_way.record(jobs[-1]):
            raise HostError(f"the commands gave way to somebody's job: {seen.note}")
    if not (check := recipes.judged(folder, jobs, recipe.check)):
        raise HostError(f"{recipe.check.check} does not apply to it any more")
    return Repetition(_answer(recipe, check, jobs), check)


def _require_free(survey: Job, checks: Sequence[CheckResult], *, loads: bool) -> None:
    findings = [finding for check in checks for finding in check.findings]
    _refuse(next((f for f in findings if f.code.endswith(".busy")), None))
    if survey.cut_short:
        raise HostError(f"preflight did not come to its end (it is {survey.state})")
    if loads:
        _refuse(rules.blocker(checks, loads=True, fail_fast=False))


def _refuse(cause: Finding | None) -> None:
    if cause:
        raise HostError(f"the commands were not run: {cause.code}: {cause.told}")


def _answer(recipe: Recipe, check: CheckResult, jobs: Sequence[Job]) -> Answer:
    if set(map(recipe.key, recipe.faults)) & set(map(recipe.key, recipes.faults_of(check))):
        return "came_back"
    if check.status is Status.FAIL:
        return "other_fault"
    if any(job.cut_short for job in jobs) or check.status is Status.SKIP:
        return "cannot_tell"
    if not rules.is_settled(check) or any(f.code == "tool.absent" for f in check.findings):
        return "cannot_tell"
    return "gone" if recipe.faults else "still_sound"
