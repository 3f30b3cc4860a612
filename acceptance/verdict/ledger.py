"""One host's defects, open, waived and closed, as its report shows them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from acceptance import catalogue
from acceptance.model import CheckResult, Defect, Finding, Status
from acceptance.verdict import waivers
from acceptance.verdict.defects import Defects, Failure
from acceptance.verdict.history import HostRun, Machine


class Ledger:
    def __init__(self, name: str, machine: Machine, defects: Defects, today: date) -> None:
        self._name, self._machine, self._defects = name, machine, defects
        self._closed_by = defects.of(machine)
        self._waived = waivers.covering(list(self._closed_by), machine.decisions, today)
        self._open = [failure for failure, closing in self._closed_by.items() if not closing]

    @property
    def tests_to_repeat(self) -> set[str]:
        return {test for own in self._open if own not in self._waived for test in own.tests}

    @property
    def failed_runs(self) -> set[HostRun]:
        """Those with a FAIL that is not waived."""
        return {failure.run for failure in self._closed_by if failure not in self._waived}

    def still_open(self, stage: str, shown: Sequence[CheckResult]) -> Iterator[CheckResult]:
        """The stage's open FAILs that `shown` does not tell of."""
        failed = (f for check in shown for f in check.findings if f.status is Status.FAIL)
        told = {(finding.defect_id(self._name), finding.waiver) for finding in failed}
        earlier = {(f.id, self._waived.get(f)): f for f in self._open if f.failed.stage == stage}
        return (self._as_check(failure) for key, failure in earlier.items() if key not in told)

    def with_waivers(self, check: CheckResult, run: HostRun) -> CheckResult:
        if check.status is not Status.FAIL:
            return check
        own = [f for f in self._closed_by if f.run is run and f.failed.check == check.check]
        findings = [
            next((self._shown(failure) for failure in own if failure.finding == finding), finding)
            for finding in check.findings
        ]
        return check.model_copy(update={"findings": findings})

    def _shown(self, failure: Failure) -> Finding:
        found_on = "" if failure.run.name == self._name else failure.run.name
        changes = {"waiver": self._waived.get(failure), "found_on": found_on}
        return failure.finding.model_copy(update=changes)

    def _as_check(self, failure: Failure) -> CheckResult:
        """An open FAIL of an earlier run, with the reason why it still counts."""
        failed, run = failure.failed, failure.run.run
        outlived = failure.lasting and self._defects.outlived(failure, self._machine)
        watched = failure.run.result(failed.stage) == "watched"
        code = f"standing.{'lasting' if outlived else 'watched' if watched else 'unrepeated'}"
        params = {"run": run.id, "id": failure.id}
        if failure.machine is not self._machine:
            code = "standing.moved_in"
            params |= {"host": failure.run.name}
        why = catalogue.finding(Status.WARN, code, failed.finding.subject, **params)
        return CheckResult(
            stage=failed.stage,
            check=failed.check,
            status=Status.FAIL,
            run=run.id,
            evidence=failed.evidence if run.stored else [],
            findings=[self._shown(failure), why],
        )

    def defects(self) -> list[Defect]:
        by_id: dict[str, list[Failure]] = defaultdict(list)
        for failure in self._closed_by:
            by_id[failure.id].append(failure)
        return list(map(self._defect, by_id.values()))

    def _defect(self, failures: list[Failure]) -> Defect:
        last = failures[-1].run
        latest = [failure for failure in failures if failure.run is last]
        unwaived = [f for f in failures if not self._closed_by[f] and f not in self._waived]
        lead = latest[0] if not unwaived or latest[0] in unwaived else unwaived[-1]
        closings = [self._closed_by[failure] for failure in failures]
        evidence = (path for failure in latest for path in failure.failed.evidence)
        return Defect(
            id=lead.id,
            stages=list(dict.fromkeys(failure.failed.stage for failure in failures)),
            check=lead.failed.check,
            finding=self._shown(lead),
            part=lead.part,
            evidence=list(dict.fromkeys(evidence)) if last.run.stored else [],
            first_run=failures[0].run.run.id,
            last_run=last.run.id,
            fixed_in=_newest(closings),
        )


def _newest(closings: list[HostRun | None]) -> str:
    runs = [own.run for own in closings if own]
    return max(runs, key=lambda run: run.number).id if len(runs) == len(closings) else ""
