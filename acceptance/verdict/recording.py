"""Enters runs, waivers and repairs in the history log.

Whatever a report folder holds and its log lacks is entered, oldest first. So a folder of format 1,
which has no log, gets one when it is first opened.
"""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from acceptance.checks.platform import burn_ports
from acceptance.config.stages import STAGES
from acceptance.model import CheckResult, Repair, Status, Waiver
from acceptance.store import decisions, history
from acceptance.store.history import (
    Decided,
    Ended,
    Event,
    Failed,
    HostOutcome,
    Judged,
    StageOutcome,
    Started,
)
from acceptance.store.records import HostResults, HostSpec
from acceptance.store.run import RunFolder
from acceptance.verdict import rules

_NOT_BEGUN = ("host.unreachable", "skip.stopped", *rules.BUSY)


def catch_up(reports: Path, starting: RunFolder | None = None) -> list[Event]:
    """Returns every event. With `starting`, whatever that run does next comes after all else."""
    with history.appending(reports) as events:
        log, passing = _Log(reports, events), list[Event]()
        for entry in _oldest_first(reports):
            if not isinstance(entry, RunFolder):
                log.decided(entry)
            elif entry != starting or log.knows(entry):
                passing += log.results(entry)
        if starting:
            log.started(starting)
    return [*events, *passing]


def enter(run: RunFolder) -> None:
    """For its controller, between two waves. A mistake in another file must not end the run."""
    with history.appending(run.reports) as events:
        _Log(run.reports, events).results(run)


def judged(run: str, spec: HostSpec, results: HostResults, *, watch: bool = False) -> Judged:
    by_stage: dict[str, list[CheckResult]] = {}
    for check in results.checks:
        by_stage.setdefault(check.stage, []).append(check)
    tests = [test.id for test in spec.smoke.runnable] if spec.smoke else []
    sections = {"run", *(own for stage in by_stage for own in (stage, *STAGES[stage].repeats))}
    outcome = HostOutcome(
        endpoint=spec.endpoint,
        settings={name: values for name, values in spec.settings.items() if name in sections},
        stages={
            stage: StageOutcome(
                result="watched" if watch else _result(checks),
                loaded=STAGES[stage].loads and stage in results.durations,
                tool_absent="tool.absent" in rules.codes(checks),
                alone=burn_ports.ALONE in rules.codes(checks),
                compared=sorted(
                    {m.name for c in checks for m in c.measurements if m.usual is not None}
                ),
                tests=tests if stage == "smoke" else [],
            )
            for stage, checks in by_stage.items()
            if not (_is_skipped(checks) and "skip.not_applicable" in rules.codes(checks))
        },
        parts={check.check: check.parts for check in results.checks if check.parts},
    )
    failures = [
        Failed(stage=check.stage, check=check.check, finding=finding, evidence=check.evidence)
        for check in results.checks
        for finding in check.findings
        if finding.status is Status.FAIL
    ]
    return Judged(
        run=run, host=spec.name, digest=outcome.digest, outcome=outcome, failures=failures
    )


def _result(checks: Sequence[CheckResult]) -> history.Result:
    codes = rules.codes(checks)
    if _is_skipped(checks):
        return "left out" if "skip.excluded" in codes else "not begun"
    if all(map(rules.is_settled, checks)):
        return "complete"
    return "not begun" if any(code.endswith(_NOT_BEGUN) for code in codes) else "incomplete"


def _is_skipped(checks: Sequence[CheckResult]) -> bool:
    return all(check.is_stage_note for check in checks)


def _oldest_first(reports: Path) -> list[RunFolder | Repair | Waiver]:
    """By the clock, since nothing better is known of what the log lacks."""
    dated: list[RunFolder | Repair] = [*decisions.load(reports, Repair), *RunFolder.all(reports)]
    dated.sort(key=lambda entry: entry.at if isinstance(entry, Repair) else entry.id)
    return [*dated, *decisions.load(reports, Waiver)]


class _Log:
    """Adds to `events` what they do not tell yet."""

    def __init__(self, reports: Path, events: list[Event]) -> None:
        self._reports, self._events = reports, events
        self._keys: dict[str, str] = {}
        self._going: dict[str, dict[str, Judged]] = {}
        self._digests: set[str] = set()
        for event in events:
            self._note(event)

    def knows(self, run: RunFolder) -> bool:
        return self._keys.get(run.id) == run.spec.key

    def started(self, run: RunFolder) -> None:
        spec = run.spec
        begun = {host.name: host.begun for host in run.hosts} if self.knows(run) else {}
        self._add(
            Started(
                number=next(self._numbers),
                run=run.id,
                key=spec.key,
                inventory_path=spec.inventory_path,
                relative_path=os.path.relpath(spec.inventory_path, self._reports),
                simulated=spec.simulated,
                rejudges=spec.rejudges,
                begun=begun,
            )
        )

    def results(self, run: RunFolder) -> list[Judged]:
        """Of a run that is still going, only FAILs are stored. The rest is returned."""
        if not self.knows(run):
            self.started(run)
        if run.id not in self._going:
            return []
        ended, passing = run.results().finished, []
        for host in run.hosts:
            now, before = (
                judged(run.id, host.spec, host.results(), watch=run.spec.watch),
                self._going[run.id].get(host.name),
            )
            if not ended and now.failures == (before.failures if before else []):
                passing.append(now)
            else:
                known = now.digest in self._digests
                self._add(now.model_copy(update={"outcome": None}) if known else now)
        if ended:
            self._add(Ended(run=run.id))
        return passing

    def decided(self, decision: Repair | Waiver) -> None:
        if decision.digest not in self._digests:
            self._add(Decided(number=next(self._numbers), digest=decision.digest))

    @cached_property
    def _numbers(self) -> Iterator[int]:
        logs = [self._events, *map(history.read, history.neighbours(self._reports))]
        used = (e.number for log in logs for e in log if isinstance(e, Started | Decided))
        return count(max(used, default=0) + 1)

    def _add(self, event: Event) -> None:
        self._events.append(event)
        self._note(event)

    def _note(self, event: Event) -> None:
        match event:
            case Started():
                self._keys[event.run], self._going[event.run] = event.key, {}
            case Judged():
                self._going[event.run][event.host] = event
                self._digests.add(event.digest)
            case Ended():
                del self._going[event.run]
            case Decided():
                self._digests.add(event.digest)
