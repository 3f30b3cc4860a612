"""Judges a finished run's evidence by other profiles. No host is touched.

The outcome is a run folder of its own that shares the evidence, so the earlier results stay as
they were. Its id follows the original's, because that is when the evidence was taken.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from acceptance import catalogue, cores
from acceptance.config.profile import Profile
from acceptance.config.stages import STAGES
from acceptance.model import CheckResult, Status, UsageError, worst
from acceptance.store import peers
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.records import HostResults, HostSpec, RunResults
from acceptance.store.run import HostFolder, RunFolder
from acceptance.verdict import losses, slow_rails
from acceptance.verdict.fabric import FabricJudge
from acceptance.verdict.fleet import Rack
from acceptance.verdict.hosts import HostJudge
from acceptance.verdict.peers import norms
from acceptance.verdict.peers.settle import with_findings
from acceptance.verdict.trials import Evidence

_NOT_EVIDENCE = ("run.json", "results.json", "norms.json", "vars.json", ".*lock", ".simulated")


def original(run: RunFolder) -> RunFolder:
    return RunFolder.find(run.reports, run.spec.rejudges) if run.spec.rejudges else run


def behind(rack: Rack) -> list[RunFolder]:
    """The runs on which the standing rests, oldest first."""
    ids = {check.run for host in rack.report(MeasurementCache()).hosts for check in host.checks}
    runs = (original(run) for run in RunFolder.all(rack.newest.reports) if run.id in ids)
    return sorted({run for run in runs if not run.spec.watch}, key=lambda run: run.id)


def require_fit(run: RunFolder, profiles: Mapping[str, Profile]) -> None:
    if run.spec.watch:
        raise UsageError(f"Run {run.id} is a watch, which passes no stage. That takes a new run.")
    if not run.results().finished:
        name = run.spec.inventory
        raise UsageError(
            f"Run {run.id} has not ended. First `accept resume {name} --run {run.id}`."
        )
    for host in run.hosts:
        if host.pruned():
            raise UsageError(f"The evidence of run {run.id} was pruned. That takes a new run.")
        old, new = host.spec.profile, profiles.get(host.name, host.spec.profile)
        if old.vendor != new.vendor:
            raise UsageError(
                f"{host.name} was tested as {old.name}, and the profile {new.name} is for other "
                "accelerators. That takes a new run."
            )


def rejudge(old: RunFolder, profiles: Mapping[str, Profile]) -> RunFolder:
    """A host that is not in `profiles` keeps the one that it had."""
    run = RunFolder.create(old.reports, old.began)
    try:
        ignored = shutil.ignore_patterns(*_NOT_EVIDENCE)
        shutil.copytree(old.path, run.path, True, ignored, _share, dirs_exist_ok=True)
        everyone = {
            h: profiles[h].name if h in profiles else p for h, p in old.spec.everyone.items()
        }
        changes = {"id": run.id, "rejudges": old.id, "everyone": everyone}
        # Until its spec is saved the folder is no run, so a half-judged one is never read.
        vars(run)["spec"] = old.spec.model_copy(update=changes)
        for host in run.hosts:
            host.save_spec(_under(host.spec, profiles.get(host.name, host.spec.profile)))
        _judge(run, old)
        run.save_results(RunResults(finished=True))
        run.save_spec(run.spec)
    except BaseException:
        shutil.rmtree(run.path)
        raise
    return run


def _share(source: str, target: str) -> None:
    """Files of a run are replaced and never rewritten, so two runs can hold the same one."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def _under(spec: HostSpec, profile: Profile) -> HostSpec:
    stages = [stage for stage in spec.stages if STAGES[stage].applies_to(profile)]
    return spec.model_copy(update={"profile": profile, "stages": stages})


def _judge(run: RunFolder, old: RunFolder) -> None:
    for stage in run.spec.stages:
        _judge_search(run, stage)
    slow_rails.judge(run)
    lost = {host.name: job for host in run.hosts for job in reversed(host.jobs()) if job.cut_short}
    site = losses.lost_together(lost)

    def measure(host: HostFolder) -> None:
        host.save_results(HostJudge(run, host, site.get(host.name)).results())

    def settle(host: HostFolder) -> None:
        results = HostJudge(run, host, site.get(host.name)).results(measured=host.results().checks)
        host.save_results(_annotated(results, host, old.host(host.name)))

    cores.each(measure, run.hosts)
    for host, own in norms.of_run(run, run.spec.stages):
        peers.save_norms(host, own)
    cores.each(settle, run.hosts)


def _judge_search(run: RunFolder, stage: str) -> None:
    search = run.search(stage)
    if not search or not any(stage in host.spec.stages for host in run.hosts):
        return
    judge = FabricJudge(Evidence(run, stage), search)
    run.save_fabric(judge.fabric())
    for name in search.entrants:
        checks = judge.checks(name)
        run.host(name).save_multi_node_results(
            stage, checks if run.stop_requested else list(map(_if_undecided, checks))
        )


def _if_undecided(check: CheckResult) -> CheckResult:
    """A search that wants more rounds than it had looks like one that was stopped."""
    findings = [finding for finding in check.findings if finding.code != "skip.stopped"]
    if len(findings) == len(check.findings):
        return check
    return with_findings(check, [*findings, catalogue.finding(Status.ERROR, "history.undecided")])


def _annotated(results: HostResults, host: HostFolder, old: HostFolder) -> HostResults:
    """Whoever signs must see that a stage's FAIL went with a change of profile."""
    before, checks = old.results().checks, list[CheckResult]()
    for stage in dict.fromkeys(check.stage for check in results.checks):
        own = [check for check in results.checks if check.stage == stage]
        was = _status(stage, before)
        checks += own
        if was in (Status.FAIL, Status.ERROR) and _status(stage, own) is not was:
            note = catalogue.finding(
                Status.WARN,
                "history.rejudged",
                date=f"{datetime.now(UTC):%Y-%m-%d}",
                profile=host.spec.profile.name,
                run=old.path.parent.name,
                was=was.value,
            )
            checks.append(CheckResult.of(f"{stage}.rejudged", host.path.parent.name, note))
    return results.model_copy(update={"checks": checks})


def _status(stage: str, checks: Sequence[CheckResult]) -> Status:
    return worst(check.status for check in checks if check.stage == stage)
