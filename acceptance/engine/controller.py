"""Takes a run from wherever it stands to its end. Starting and resuming are the same thing."""

import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from acceptance.checks.facts import facts_of
from acceptance.config import comparison
from acceptance.config.credentials import Credentials
from acceptance.config.inventory import Inventory
from acceptance.config.stages import STAGES
from acceptance.engine import reruns, retests, soak
from acceptance.engine.dispatch import Dispatch
from acceptance.engine.host_jobs import HostJobs
from acceptance.engine.rounds import Rounds
from acceptance.model import CheckResult, Finding, Status
from acceptance.store import peers
from acceptance.store.records import Job, RunResults, Search
from acceptance.store.run import HostFolder, RunFolder
from acceptance.transport.connections import Connection, Connections
from acceptance.transport.protocol import HostError
from acceptance.verdict import giving_way, hosts, losses, recording, slow_rails
from acceptance.verdict.fleet import Rack
from acceptance.verdict.peers import borrowing, norms


class Controller:
    def __init__(self, run: RunFolder, connections: Connections) -> None:
        self._run, self._connections = run, connections
        self._closed: set[str] = set()
        """The hosts that have been judged since their last job."""

    def drive(self) -> None:
        self._run.save_results(RunResults())
        recording.catch_up(self._run.reports, starting=self._run)
        try:
            self._run_stages()
        finally:
            self._connections.hang_up()
            recording.enter(self._run)

    def _run_stages(self) -> None:
        borrowing.borrow(self._run)
        for host in self._run.hosts:
            _ask_again(host)
            self._judge(host, "preflight")
        asked = {stage for host in self._run.hosts for stage in host.spec.stages}
        for stages in filter(asked.intersection, _stage_groups()):
            if STAGES[stages[0]].multi_node:
                self._run_multi_node(stages[0])
            else:
                self._run_per_host(stages)
                self._compare(stages)
            self._judge_losses(stages)
            self._run.write_commands_log()
            if any(host.has_failed for host in self._run.hosts):
                recording.enter(self._run)
            if stages == ["preflight"] and self._run.spec.only_failed:
                self._narrow()
        for host in self._run.hosts:
            if host.name not in self._closed:
                self._judge(host, "postflight")
        self._run.save_results(RunResults(finished=True))

    def _narrow(self) -> None:
        """Only once: on a resume the standing has this run's own results in it."""
        if not self._run.has_mark("narrowed"):
            rack = Rack(self._run.reports, until=self._run.id)
            specs = reruns.narrow(rack, [host.spec for host in self._run.hosts])
            for host, spec in zip(self._run.hosts, specs, strict=True):
                host.save_spec(spec)
                self._judge(host, "preflight")
            self._run.mark("narrowed")

    def _run_per_host(self, stages: Sequence[str]) -> None:
        jobs = {host.name: job for host in self._run.hosts if (job := self._job(host, stages))}
        self._dispatch(stages, jobs := soak.with_rotation(self._run, jobs))
        if "burn" in stages:
            slow_rails.judge(self._run)
            busy = giving_way.among(self._run, jobs, STAGES["burn"].wave)
            for name in {name for host in busy for name in jobs[host].soak.get("group", ())}:
                self._judge(self._run.host(name), "burn")

    def _job(self, host: HostFolder, stages: Sequence[str]) -> Job | None:
        wave, own = STAGES[stages[0]].wave, [s for s in stages if s in host.spec.stages]
        due = own and (host.job(wave) or self._may_enter(host, own[0]))
        return Job(name=wave, wave=wave, stages=own) if due else None

    def _dispatch(self, stages: Sequence[str], jobs: Mapping[str, Job]) -> None:
        self._judge_losses(stages)
        Dispatch(self._run, self._connections, jobs, self._on_over).run()

    def _on_over(self, host: HostFolder, job: Job) -> Job | None:
        groups = list(_stage_groups())
        at = next(n for n, stages in enumerate(groups) if job.stages[0] in stages)
        self._judge(host, groups[at][0])
        if job.wave == "closing":
            self._closed.add(host.name)
        if job.cut_short:
            # Not only at the wave's end, or a power cut would stand as FAILs for hours.
            self._judge_losses(groups[at])
            return None
        # Until it is loaded or compared, a host need not wait for the others.
        ahead = [stages for stages in groups[at + 1 :] if set(stages) & set(host.spec.stages)]
        waits = job.loads or any(map(comparison.of, job.stages)) or self._run.spec.only_failed
        if waits or not ahead or STAGES[ahead[0][0]].loads or self._run.stop_requested:
            return None
        return self._job(host, ahead[0])

    def _compare(self, stages: Sequence[str]) -> None:
        """Hold these stages' speeds against their peers, and measure the doubtful ones again."""
        jobs = {}
        for host, own in norms.of_run(self._run, stages):
            stored, results = peers.norms(host), host.results()
            if stored != stored | own:
                peers.save_norms(host, stored | own)
                known = [check for check in _before(host, stages[0]) if not check.is_whole_stage]
                # On a resume they may be settled already, by norms that no longer hold.
                raw = [c for c in results.checks if c.stage in {*stages} - stored.stages.keys()]
                results = hosts.HostJudge(self._run, host).results(known, raw)
                host.save_results(results)
            if job := retests.job_for(self._run, host, stages, results.checks):
                jobs[host.name] = job
        if jobs:
            self._dispatch(stages, jobs)

    def _run_multi_node(self, stage: str) -> None:
        asked = [host for host in self._run.hosts if stage in host.spec.stages]
        entrants = [host for host in asked if self._may_enter(host, stage)]
        if entrants or self._run.search(stage):
            failed = [h for h in entrants if Status.FAIL in (c.status for c in _before(h, stage))]
            search = Search(
                stage=stage, entrants=[h.name for h in entrants], failed=[h.name for h in failed]
            )
            Rounds(self._run, self._connections, search).drive()
            for host in asked:
                self._judge(host, stage)

    def _may_enter(self, host: HostFolder, stage: str) -> bool:
        return not hosts.gate(self._run, stage, _before(host, stage))

    def _judge(self, host: HostFolder, first: str, site: Finding | None = None) -> None:
        """Judge a host from the stage `first` on."""
        if first == "preflight" and (survey := host.job("survey")) and survey.state == "done":
            host.save_facts(facts_of(host, [survey]))
        known = [check for check in _before(host, first) if not check.is_whole_stage]
        host.save_results(hosts.HostJudge(self._run, host, site).results(known))

    def _judge_losses(self, stages: Sequence[str]) -> None:
        jobs = {
            host.name: job
            for host in self._run.hosts
            for job in reversed(host.jobs())
            if job.stages[0] in stages and job.cut_short
        }
        for name, finding in losses.lost_together(jobs).items():
            self._judge(self._run.host(name), stages[0], finding)


def _stage_groups() -> Iterator[list[str]]:
    """The stages between two gates: one multi-node stage, or the other stages of a wave."""
    for _, group in groupby(
        STAGES.values(), lambda stage: (stage.wave, stage.multi_node and stage.name)
    ):
        yield [stage.name for stage in group]


def _before(host: HostFolder, stage: str) -> list[CheckResult]:
    earlier = list(STAGES)[: list(STAGES).index(stage)]
    return [check for check in host.results().checks if check.stage in earlier]


def _ask_again(host: HostFolder) -> None:
    """A host that was given up may be back, with its evidence. A round that it missed is over."""
    for job in host.jobs():
        missed = job.phase == "trials" and job.state == "unreachable" and not job.began
        if job.state in ("unreachable", "ordered") and not missed:
            state = {"state": "running"} if job.began else {"state": "ordered", "seen": time.time()}
            host.save_job(job.model_copy(update=state))


def connections_to(inventory: Inventory, forks: int, credentials: Credentials) -> Connections:
    nodes = {name: own.accept_execution_node for name, own in inventory.everyone.items()}
    return Connections(inventory.path, nodes, forks, credentials)


def connections_of(run: RunFolder, credentials: Credentials) -> Connections:
    nodes = {host.name: host.spec.execution_node for host in run.hosts}
    return Connections(Path(run.spec.inventory_path), nodes, run.spec.forks, credentials)


def out_of_reach(run: RunFolder) -> dict[str, str]:
    """The hosts that may still be under load, each with the reason why it cannot be asked."""
    jobs = ((host.name, job) for host in run.hosts for job in host.jobs())
    return {name: j.error for name, j in jobs if j.state == "unreachable" and j.began and j.loads}


def signal_stop(run: RunFolder, connections: Connections) -> dict[str, str]:
    """End the running jobs. Returns the hosts that could not be told, each with the reason."""
    run.request_stop()
    jobs = ((host.name, job) for host in run.hosts for job in host.jobs())
    running = {name: job for name, job in jobs if job.state == "running" and not job.always}
    trouble: dict[str, str] = {}

    def tell(connection: Connection) -> None:
        name = connection.host
        try:
            HostJobs(run, run.host(name), connection).signal_stop(running[name])
        except HostError as error:
            trouble[name] = str(error)

    return connections.visit(running, tell) | trouble
