"""ACCEPTED is earned, never the default."""

from collections.abc import Iterable, Sequence

from acceptance import catalogue
from acceptance.model import CheckResult, Finding, FleetReport, HostReport, Status, Verdict

BUSY = (".busy", ".held", "host.locked")
"""The endings of the codes that say that a host, or a device of any vendor, is in use."""
_UNPROVEN = (
    "skip.alone",
    "skip.deleted",
    "skip.idle_rails",
    "skip.left_out",
    "skip.no_acceptance",
    "skip.other_host",
    "skip.other_profile",
    "skip.unjudged",
    "skip.void",
    "skip.weaker",
)
"""Nothing went wrong, but the stage remains to be done."""
_HARMLESS_SKIPS = (
    "skip.not_applicable",
    "skip.excluded",
    "skip.unconfigured",
    "skip.by_suite",
    *_UNPROVEN,
)


def codes(checks: Iterable[CheckResult]) -> set[str]:
    return {finding.code for check in checks for finding in check.findings}


def is_settled(check: CheckResult) -> bool:
    """Whether the check leaves nothing open."""
    if not check.findings:
        return check.status not in (Status.SKIP, Status.ERROR)
    return all(
        finding.status not in (Status.SKIP, Status.ERROR) or finding.code in _HARMLESS_SKIPS
        for finding in check.findings
    )


def rejects(check: CheckResult) -> bool:
    failures = [finding for finding in check.findings if finding.status is Status.FAIL]
    return check.status is Status.FAIL and not (failures and all(f.waiver for f in failures))


def verdict(checks: Sequence[CheckResult], stages: Iterable[str]) -> Verdict:
    """`stages` are all those of the plan."""
    if any(map(rejects, checks)):
        return Verdict.REJECTED
    if not checks or not all(map(is_settled, checks)):
        return Verdict.INCOMPLETE
    if codes(checks).intersection(_UNPROVEN) or set(stages) - {check.stage for check in checks}:
        return Verdict.PARTIAL
    return Verdict.ACCEPTED


def blocker(checks: Iterable[CheckResult], *, loads: bool, fail_fast: bool) -> Finding | None:
    """The finding that keeps a host out of a later stage."""
    for finding in (finding for check in checks for finding in check.findings):
        if fail_fast and finding.status is Status.FAIL:
            return finding
        serious = finding.status in (Status.FAIL, Status.ERROR)
        if loads and serious and catalogue.advice(finding.code).blocks_load:
            return finding
    return None


def is_unfinished(host: HostReport, run: str) -> bool:
    """Whether that run left something on the host without a result."""
    return not all(is_settled(check) for check in host.checks if check.run == run)


def exit_status(report: FleetReport) -> int:
    """A run answers for the stages that it ran, and a standing for all."""
    if report.scope == "run":
        failed = any(_has_defect_in_run(host, report.run) for host in report.hosts)
        unfinished = any(is_unfinished(host, report.run) for host in report.hosts)
        # For a rack's own findings, only a run of all its trays answers.
        names = {host.name for host in report.hosts}
        own = {f.status for r in report.racks if names.issuperset(r.hosts) for f in r.findings}
        failed, unfinished = failed or Status.FAIL in own, unfinished or Status.ERROR in own
    else:
        verdicts = {host.verdict for host in report.hosts} | {r.verdict for r in report.racks}
        failed, unfinished = Verdict.REJECTED in verdicts, Verdict.INCOMPLETE in verdicts
    if failed or any(finding.status is Status.FAIL for finding in report.findings):
        return 1
    return 3 if unfinished else 0


def _has_defect_in_run(host: HostReport, run: str) -> bool:
    ran = {check.stage for check in host.checks if check.run == run and not check.is_stage_note}
    return any(rejects(check) for check in host.checks if check.stage in ran)
