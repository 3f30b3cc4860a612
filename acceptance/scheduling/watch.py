"""Reads every host, busy or not, and keeps a run only of the hosts where something has changed.

It loads nothing and opens no device, so it can show a defect, and never a pass.
"""

import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from acceptance.checks.facts import facts_of
from acceptance.checks.judge import judge_watch
from acceptance.config import settings
from acceptance.config.credentials import Credentials
from acceptance.config.settings import Settings
from acceptance.config.stages import WATCH, WATCHED
from acceptance.engine import controller, discovery, prepare
from acceptance.engine.dispatch import Dispatch
from acceptance.model import CheckResult, Defect, Finding, Part, Status, UsageError
from acceptance.parsers import ParseError, sysfs
from acceptance.scheduling import outcomes
from acceptance.scheduling.outcomes import Outcome
from acceptance.store.records import HostResults, HostSpec, Job, RunResults
from acceptance.store.run import HostFolder, RunFolder, began
from acceptance.store.watch import Watched, WatchMemory, WatchStore
from acceptance.verdict import losses, rates, recording
from acceptance.verdict.fleet import Rack
from acceptance.verdict.rates import DAY
from acceptance.verdict.standing import Standing

BOOT_SECONDS = 600
"""Until then, drivers may still be loading and links training."""
FORGET_SECONDS = 30 * DAY


@dataclass
class Look:
    """What one watch saw."""

    read: list[str] = field(default_factory=list)
    rejected: dict[str, Outcome] = field(default_factory=dict)
    """The hosts in which this watch or an earlier one saw a fault that still stands."""
    unread: list[str] = field(default_factory=list)
    kept: RunFolder | None = None
    changed: bool = False
    """People may have to be told."""

    @property
    def exit_status(self) -> int:
        return 1 if self.rejected else 3 if self.unread else 0


@dataclass(frozen=True)
class Watch:
    """The caller holds the lock on `store`."""

    request: prepare.Request
    credentials: Credentials
    store: WatchStore
    say: Callable[[str], None]
    equip: discovery.Equip

    def look(self) -> Look:
        memory, look = self.store.load(), Look()
        going = (run for run in RunFolder.all(self.store.reports) if run.is_going)
        under_test = {name for run in going for name in run.spec.hosts}
        if not (names := [name for name in self.request.inventory.hosts if name not in under_test]):
            return look
        with tempfile.TemporaryDirectory(prefix="accept-") as folder:
            scratch, changed = RunFolder.create(Path(folder)), dict[str, list[CheckResult]]()

            def judge(host: HostFolder, job: Job) -> None:
                if checks := self._judge(host, job, memory, look):
                    changed[host.name] = checks

            self._read(scratch, self.request.only(names), memory, judge)
            if changed:
                look.kept, look.changed = self._keep(scratch, changed), True
                vars(self).pop("_rack", None)
        for name in (name for name in names if memory.hosts.get(name, Watched()).rejected):
            if (standing := self._standing(name)) and outcomes.failures(standing.report):
                look.rejected[name] = outcomes.of_standing(standing.report)
            else:
                memory.hosts[name] = memory.hosts[name].model_copy(update={"rejected": False})
        self.store.save(_without_the_long_gone(memory, self.request))
        return look

    def _read(
        self,
        scratch: RunFolder,
        request: prepare.Request,
        memory: WatchMemory,
        judge: Callable[[HostFolder, Job], None],
    ) -> None:
        with controller.connections_to(request.inventory, request.forks, self.credentials) as own:
            own.prepare(request.inventory.hosts)
            spec, hosts = prepare.resolve(discovery.by_playbook(request, own, self.equip))
            hosts = [_narrowed(host, memory.hosts.get(host.name, Watched())) for host in hosts]
            prepare.store(
                scratch, spec.model_copy(update={"watch": True}), self.equip(scratch, hosts)
            )
            Dispatch(scratch, own, {host.name: _job(host) for host in hosts}, judge).run()

    def _judge(
        self, host: HostFolder, job: Job, memory: WatchMemory, look: Look
    ) -> list[CheckResult]:
        """Returns the host's results if they are to be kept."""
        name, now = host.name, time.time()
        if _is_booting(host, job):
            self.say(f"{name} has only just booted, and is read next time")
            return []
        checks = rates.judged(
            name, _checks(host, job), host.spec.settings["run"], memory.parts, now
        )
        before = memory.hosts.get(name, Watched())
        after = memory.hosts[name] = _remembered(before, name, checks, job, now)
        (look.unread if after.unread else look.read).append(name)
        look.changed |= after.unread.keys() != before.unread.keys()
        for finding in _having(checks, Status.WARN, Status.ERROR):
            if finding.code not in before.unread and finding.defect_id(name) not in before.warnings:
                self.say(f"{name}: {finding.status}: {outcomes.told(finding)}")
        failures, other_parts = _having(checks, Status.FAIL), before.parts not in ("", after.parts)
        if not (failures or other_parts):
            return []
        standing = self._standing(name)
        known = {d.id: d for d in standing.ledger.defects() if not d.fixed_in} if standing else {}
        new = any(_is_new(own, known.get(own.defect_id(name)), standing, now) for own in failures)
        return checks if new or (other_parts and standing) else []

    def _standing(self, name: str) -> Standing | None:
        return self._rack.standing(name) if self._rack else None

    @cached_property
    def _rack(self) -> Rack | None:
        """None until the inventory has been in a run."""
        required = prepare.required(self.request.name, self.request.inventory)
        try:
            return Rack(self.store.reports, required)
        except UsageError:
            return None

    def _keep(self, scratch: RunFolder, changed: dict[str, list[CheckResult]]) -> RunFolder:
        run = RunFolder.create(self.store.reports)
        for name, checks in changed.items():
            shutil.move(scratch.host(name).path, run.host(name).path)
            run.host(name).save_results(HostResults(checks=[_moved(c, run) for c in checks]))
        run.save_results(RunResults(finished=True))
        hosts = [name for name in scratch.spec.hosts if name in changed]
        run.save_spec(scratch.spec.model_copy(update={"id": run.id, "hosts": hosts}))
        run.write_commands_log()
        recording.catch_up(run.reports)
        return run


def _narrowed(host: HostSpec, last: Watched) -> HostSpec:
    """A stage that the host's own plan leaves out may not work there, as `pcie` in a guest."""
    left_out = set(host.standard.excluded) - {"devices"}
    if time.time() - last.bmc_refused < DAY:  # A try every few minutes would lock the account.
        left_out.add("bmc")
    stages = [stage for stage in host.stages if stage not in left_out]
    bmc = host.bmc | {"enabled": "bmc" in stages}
    return host.model_copy(update={"stages": stages, "bmc": bmc, "settings": _settings(host)})


def _settings(host: HostSpec) -> Settings:
    """What the watch's plan leaves at its default is as in the host's own plan.

    Otherwise a watch would fail what that plan forgives, such as the BMC's log of a repaired fault.
    """
    usual, own = settings.defaults(), host.standard.settings
    inherited = {
        stage: {k: v for k, v in own[stage].items() if host.settings[stage][k] == usual[stage][k]}
        for stage in own.keys() & set(WATCHED)
    }
    return settings.overlay(host.settings, inherited)


def _job(host: HostSpec) -> Job:
    return Job(name=WATCH, wave="survey", stages=["preflight", *{"pcie"} & {*host.stages}])


def _is_booting(host: HostFolder, job: Job) -> bool:
    identity = next((step for step in job.steps if step.name == "identity" and not step.exit), None)
    try:
        uptime = sysfs.parse(host.step(identity).text).get("/proc/uptime", "") if identity else ""
    except ParseError:  # The host's own checks report that.
        return False
    return bool(uptime) and float(uptime.split()[0]) < BOOT_SECONDS


def _checks(host: HostFolder, job: Job) -> list[CheckResult]:
    if loss := losses.loss(job):
        return [CheckResult.of("preflight.host", host.path.parent.name, loss)]
    return judge_watch(host, job, facts_of(host, [job]))


def _having(checks: Sequence[CheckResult], *statuses: Status) -> list[Finding]:
    return [finding for check in checks for finding in check.findings if finding.status in statuses]


def _remembered(
    before: Watched, name: str, checks: Sequence[CheckResult], job: Job, now: float
) -> Watched:
    unread = {finding.code: outcomes.told(finding) for finding in _having(checks, Status.ERROR)}
    refused = now if any(step.bmc_login == "refused" for step in job.steps) else before.bmc_refused
    if refused != now and now - refused < DAY:
        unread = before.unread | unread
    parts = sha256(repr([p for c in checks for p in _fixed(c.parts)]).encode()).hexdigest()[:16]
    return Watched(
        read=before.read if unread else now,
        unread=unread,
        parts=before.parts if unread else parts,
        warnings=sorted({finding.defect_id(name) for finding in _having(checks, Status.WARN)}),
        rejected=before.rejected or bool(_having(checks, Status.FAIL)),
        bmc_refused=refused,
    )


def _is_new(finding: Finding, known: Defect | None, standing: Standing | None, now: float) -> bool:
    """A known defect that reads otherwise is kept once a day, and at once after a repair."""
    if not (known and standing):
        return True
    repairs = (
        r for r in standing.report.repairs if known.id in r.defects and r.at >= known.last_run
    )
    due = any(repairs) or now - began(known.last_run).timestamp() > DAY
    return due and finding.params != known.finding.params


def _moved(check: CheckResult, run: RunFolder) -> CheckResult:
    evidence = [f"runs/{run.id}/{path.split('/', 2)[2]}" for path in check.evidence]
    changes = {"run": run.id, "evidence": evidence, "parts": _fixed(check.parts)}
    return check.model_copy(update=changes)


def _fixed(parts: Sequence[Part]) -> list[Part]:
    """An adapter or a drive that a job has taken for its own has not left the host."""
    return [part for part in parts if part.kind not in ("nic", "disk")]


def _without_the_long_gone(memory: WatchMemory, request: prepare.Request) -> WatchMemory:
    since = time.time() - FORGET_SECONDS
    return WatchMemory(
        rests_until=memory.rests_until,
        hosts={
            name: own for name, own in memory.hosts.items() if name in request.inventory.everyone
        },
        parts={key: own for key, own in memory.parts.items() if own.read > since},
    )
