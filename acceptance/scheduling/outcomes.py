"""What a run means for one host's place in service."""

from collections.abc import Iterable
from dataclasses import dataclass

from acceptance import catalogue
from acceptance.model import Finding, FleetReport, HostReport, Status, Verdict
from acceptance.verdict import rules


@dataclass(frozen=True)
class Outcome:
    run: str
    verdict: Verdict
    finished: bool
    """The run left nothing without a result."""
    failures: list[Finding]
    """Those that stand, gravest first."""
    unclear: dict[str, str]
    passed_over: str

    @property
    def cleared(self) -> bool:
        return self.finished and self.verdict is not Verdict.REJECTED


def of_run(run: FleetReport) -> dict[str, Outcome]:
    return {host.name: _outcome(run, host) for host in run.hosts}


def of_standing(host: HostReport) -> Outcome:
    """For a host that was only read."""
    run = max(check.run for check in host.checks)
    return Outcome(run, host.verdict, False, failures(host), {}, "")


def _outcome(run: FleetReport, host: HostReport) -> Outcome:
    findings = [f for check in host.checks if check.run == run.run for f in check.findings]
    finished = not rules.is_unfinished(host, run.run)
    passed_over = busy_with(findings)
    if any(finding.code == "skip.stopped" for finding in findings):
        passed_over = "the run was stopped, or its time was up"
    unclear = {}
    if not finished and host.verdict is not Verdict.REJECTED:
        shared = [finding for finding in run.findings if host.name in finding.hosts]
        errors = [finding for finding in findings if finding.status is Status.ERROR]
        skips = [f for f in findings if f.code in ("skip.no_partner", "skip.dropped_out")]
        unclear = {finding.code: told(finding) for finding in [*shared, *errors] or skips}
    return Outcome(run.run, host.verdict, finished, failures(host), unclear, passed_over)


def busy_with(findings: Iterable[Finding]) -> str:
    return next(
        (f"busy: {told(finding)}" for finding in findings if finding.code.endswith(rules.BUSY)), ""
    )


def failures(host: HostReport) -> list[Finding]:
    findings = (finding for check in host.checks for finding in check.findings)
    standing = (f for f in findings if f.status is Status.FAIL and not f.waiver)
    return sorted(standing, key=gravity)


def gravity(finding: Finding) -> tuple[bool, bool]:
    """A sort key: wrong data comes first, then what makes load unsafe, then the rest."""
    advice = catalogue.advice(str(finding.params.get("cause", finding.code)))
    return not advice.lasting, not advice.blocks_load


def told(finding: Finding) -> str:
    """On one line, with nothing that a terminal or Slurm would act on."""
    said = finding.told.replace('"', "'")
    return " ".join("".join(c if c.isprintable() else " " for c in said).split())
