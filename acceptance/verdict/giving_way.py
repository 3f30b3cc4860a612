"""What is left of a stage in which somebody's job came to a host, for it and for its partners."""

from collections.abc import Iterable, Iterator

from acceptance import catalogue
from acceptance.model import CheckResult, Finding, Status
from acceptance.store.records import Job, StepRecord
from acceptance.store.run import RunFolder
from acceptance.verdict.peers.settle import with_findings

STEP = "give-way"
"""The host runner's record of that job."""


def record(job: Job | None) -> StepRecord | None:
    return next((s for s in job.steps if s.name == STEP and s.sampler), None) if job else None


def note(run: str, stage: str, jobs: Iterable[Job]) -> CheckResult | None:
    """If one of these jobs gave way: what the stage has in place of a result."""
    if not (seen := next(filter(None, map(record, jobs)), None)):
        return None
    finding = catalogue.finding(Status.ERROR, "host.busy", processes=seen.note)
    return CheckResult.of(f"{stage}.host", run, finding)


def faults_only(checks: Iterable[CheckResult]) -> Iterator[CheckResult]:
    """No pass and no figure, but the faults that another job cannot cause on sound hardware."""
    for check in checks:
        if kept := list(filter(_holds_anyway, check.findings)):
            yield with_findings(check, kept, measurements=[], matrices=[], answers=[])


def _holds_anyway(finding: Finding) -> bool:
    """Wrong data and uncorrectable errors, and what makes load unsafe: heat or a lost device."""
    if finding.status is Status.FAIL and catalogue.is_lasting(finding):
        return True
    serious = finding.status in (Status.FAIL, Status.ERROR)
    return serious and catalogue.advice(finding.code).blocks_load


def among(run: RunFolder, hosts: Iterable[str], job: str) -> list[str]:
    """Those whose job of that name gave way."""
    return [host for host in hosts if record(run.host(host).job(job))]


def left_by(partners: Iterable[str]) -> Finding:
    return catalogue.finding(Status.SKIP, "partner.busy", partner=min(partners))


def rails_left_idle(run: RunFolder, job: Job | None, rails: CheckResult) -> CheckResult:
    """A burn whose rails lacked a partner for that reason takes nothing away."""
    unproven = any(finding.status in (Status.ERROR, Status.SKIP) for finding in rails.findings)
    if job and unproven and (partners := among(run, job.soak.get("group", ()), job.name)):
        return with_findings(rails, [*rails.findings, left_by(partners)])
    return rails
