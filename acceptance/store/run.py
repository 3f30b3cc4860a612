"""The layout of `reports/NAME/runs/ID/`."""

import hashlib
import os
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

from acceptance.config.documents import suggest
from acceptance.config.settings import Settings, overlay
from acceptance.config.suite import Selection
from acceptance.model import CheckResult, Fabric, UsageError
from acceptance.store import checksums, files
from acceptance.store.output import Step
from acceptance.store.records import (
    Facts,
    HostResults,
    HostSpec,
    Job,
    JobSpec,
    Pruned,
    Rotation,
    RunPreview,
    RunResults,
    RunSpec,
    Search,
    StepRecord,
)

ID_FORMAT = "%Y%m%dT%H%M%SZ"


class StillGoing(UsageError):
    """Another run is in the way."""


def report_folder(inventory: str) -> Path:
    return Path(os.environ.get("ACCEPT_REPORTS") or "reports").absolute() / inventory


def began(run_id: str) -> datetime:
    return datetime.strptime(run_id, ID_FORMAT).replace(tzinfo=UTC)


@dataclass(frozen=True)
class HostFolder:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def spec(self) -> HostSpec:
        return files.load(self.path / "host.json", HostSpec)

    def save_spec(self, spec: HostSpec) -> None:
        checksums.keep(self.path, "host.json", spec)
        vars(self).pop("spec", None)

    def as_in(self, job: Job) -> "HostFolder":
        """The same folder, with the settings that the job ran with."""
        return self.with_settings({stage: own.settings for stage, own in job.retests.items()})

    def with_settings(self, changes: Settings) -> "HostFolder":
        view, used = HostFolder(self.path), overlay(self.spec.settings, changes)
        vars(view)["spec"] = self.spec.model_copy(update={"settings": used})
        return view

    def facts(self) -> Facts | None:
        return files.load_if_there(self.path / "facts.json", Facts)

    def save_facts(self, facts: Facts) -> None:
        checksums.keep(self.path, "facts.json", facts)

    def preview(self) -> RunPreview:
        return files.load_if_there(self.path / "outline.json", RunPreview) or RunPreview()

    def save_preview(self, preview: RunPreview) -> None:
        files.save(self.path / "outline.json", preview)

    def job(self, name: str) -> Job | None:
        return files.load_if_there(self.path / "jobs" / f"{name}.json", Job)

    def jobs(self) -> list[Job]:
        found = (files.load(path, Job) for path in self.path.glob("jobs/[!.]*.json"))
        return sorted(found, key=lambda job: job.seen)

    @property
    def begun(self) -> list[str]:
        """The stages that the host has started, or will start with no further order."""
        return sorted({stage for job in self.jobs() if job.began for stage in job.stages})

    def save_job(self, job: Job) -> None:
        checksums.keep(self.path, f"jobs/{job.name}.json", job)

    def order(self, job: str) -> JobSpec | None:
        return files.load_if_there(self.path / "orders" / f"{job}.json", JobSpec)

    def save_order(self, job: str, order: JobSpec) -> None:
        checksums.keep(self.path, f"orders/{job}.json", order)

    def results(self) -> HostResults:
        return files.load_if_there(self.path / "results.json", HostResults) or HostResults()

    @property
    def has_failed(self) -> bool:
        """A quick look, which parses nothing."""
        return (path := self.path / "results.json").exists() and b'"FAIL"' in path.read_bytes()

    def save_results(self, results: HostResults) -> None:
        checksums.keep(self.path, "results.json", results)

    def multi_node_results(self, stage: str) -> list[CheckResult] | None:
        """What a multi-node stage's search made of this host, once that is over."""
        stored = files.load_if_there(self.path / stage / "search.json", HostResults)
        return stored.checks if stored else None

    def save_multi_node_results(self, stage: str, checks: list[CheckResult]) -> None:
        checksums.keep(self.path, f"{stage}/search.json", HostResults(checks=checks))

    def pruned(self) -> list[str]:
        stored = files.load_if_there(self.path / "pruned.json", Pruned)
        return stored.files if stored else []

    def prune(self, names: Iterable[str]) -> None:
        """They are listed before they go, so that an interruption leaves none missing."""
        listed = sorted({*self.pruned(), *names})
        checksums.keep(self.path, "pruned.json", Pruned(files=listed))
        for name in listed:
            (self.path / name).unlink(missing_ok=True)

    def step(self, record: StepRecord) -> Step:
        names = (f"{record.stage}/{record.name}.{end}.gz" for end in ("out", "err"))
        out, err = (
            self.path / n if os.access(f"{self.path}/{n}", os.F_OK) else None for n in names
        )
        return Step(out, err, record.exit, record)


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    def create(cls, reports: Path, moment: datetime | None = None) -> "RunFolder":
        """An empty folder named after the time, or after the next second that is free."""
        (reports / "runs").mkdir(parents=True, exist_ok=True)
        moment = moment or datetime.now(UTC)
        while True:
            try:
                (path := reports / "runs" / moment.strftime(ID_FORMAT)).mkdir()
                return cls(path)
            except FileExistsError:
                moment += timedelta(seconds=1)

    @classmethod
    def all(cls, reports: Path) -> list["RunFolder"]:
        """Oldest first."""
        return [cls(path.parent) for path in sorted(reports.glob("runs/*/run.json"))]

    @classmethod
    def find(cls, reports: Path, run_id: str | None = None) -> "RunFolder":
        """The run with that id, or the newest that tested something."""
        runs = {run.id: run for run in cls.all(reports)}
        if not runs:
            raise UsageError(
                f"There is no run in {reports}. Start one with `accept run {reports.name}`, "
                "or point ACCEPT_REPORTS at the folder that holds it."
            )
        if run_id and run_id not in runs:
            raise UsageError(f"There is no run '{run_id}' in {reports}. {suggest(run_id, runs)}")
        if run_id:
            return runs[run_id]
        return next((run for run in reversed(runs.values()) if not run.spec.watch), runs[max(runs)])

    @property
    def id(self) -> str:
        return self.path.name

    @property
    def began(self) -> datetime:
        return began(self.id)

    @property
    def reports(self) -> Path:
        return self.path.parents[1]

    @cached_property
    def spec(self) -> RunSpec:
        return files.load(self.path / "run.json", RunSpec)

    def save_spec(self, spec: RunSpec) -> None:
        checksums.keep(self.path, "run.json", spec)

    def host(self, name: str) -> HostFolder:
        return HostFolder(self.path / name)

    @cached_property
    def hosts(self) -> list[HostFolder]:
        return [self.host(name) for name in self.spec.hosts]

    def results(self) -> RunResults:
        return files.load_if_there(self.path / "results.json", RunResults) or RunResults()

    def save_results(self, results: RunResults) -> None:
        checksums.keep(self.path, "results.json", results)

    def suite_files(self, selection: Selection) -> Path:
        """The files that a suite carries, as they were when the run began."""
        return self.path / ".suites" / hashlib.sha256(selection.path.encode()).hexdigest()[:12]

    def search(self, stage: str) -> Search | None:
        return files.load_if_there(self.path / f"{stage}.rounds.json", Search)

    def save_search(self, search: Search) -> None:
        files.save(self.path / f"{search.stage}.rounds.json", search)

    def rotation(self) -> Rotation | None:
        return files.load_if_there(self.path / "burn.rotation.json", Rotation)

    def save_rotation(self, rotation: Rotation) -> None:
        checksums.keep(self.path, "burn.rotation.json", rotation)

    def fabric(self) -> list[Fabric]:
        paths = (self.path / f"{stage}.fabric.json" for stage in self.spec.stages)
        stored = (files.load(path, Fabric) for path in paths if path.exists())
        return [fabric.model_copy(update={"run": self.id}) for fabric in stored]

    def save_fabric(self, fabric: Fabric) -> None:
        checksums.keep(self.path, f"{fabric.stage}.fabric.json", fabric)

    @property
    def may_be_running(self) -> bool:
        """Whether some host has, or may have, a job whose end is not on record."""
        jobs = (job for host in self.hosts for job in host.jobs())
        return any(not job.over or (job.began and job.state == "unreachable") for job in jobs)

    def has_mark(self, name: str) -> bool:
        return (self.path / f".{name}").exists()

    def mark(self, name: str) -> None:
        (self.path / f".{name}").touch()

    @property
    def stop_requested(self) -> bool:
        return self.has_mark("stop")

    def request_stop(self) -> None:
        self.mark("stop")

    @contextmanager
    def controlled(self) -> Iterator[None]:
        """Be the run's only controller."""
        with files.locked(self.path / ".lock", wait=False) as held:
            if not held:
                raise StillGoing(
                    f"Run {self.id} already has a controller. Follow it with `accept status`."
                )
            yield

    @property
    def has_controller(self) -> bool:
        return files.is_locked(self.path / ".lock")

    @property
    def is_going(self) -> bool:
        return self.has_controller or (not self.results().finished and self.may_be_running)

    def write_commands_log(self) -> None:
        """Every command of every host, by start time."""
        steps = [(s, host.name) for host in self.hosts for job in host.jobs() for s in job.steps]
        lines = (
            f"{datetime.fromtimestamp(step.start, UTC):%Y-%m-%dT%H:%M:%SZ} {host} "
            f"{step.stage}/{step.name} {step.end - step.start:.1f}s "
            f"exit={step.exit if step.outcome == 'exited' else step.outcome} "
            f"{shlex.join(step.argv)}\n"
            for step, host in sorted(steps, key=lambda entry: entry[0].start)
        )
        files.write_text(self.path / "commands.log", "".join(lines))


def require_no_run(reports: Path, host: str | None = None) -> None:
    """Between two jobs a run holds no lock on its hosts, so ask the run itself."""
    for run in RunFolder.all(reports):
        if host is not None and host not in run.spec.hosts:
            continue
        if run.is_going:
            raise StillGoing(
                f"Run {run.id} is still going. See it through with `accept resume {reports.name}`, "
                f"or end it with `accept stop {reports.name}`."
            )


def require_free(reports: Path, hosts: Iterable[str], besides: RunFolder | None = None) -> None:
    """Two controllers would take turns on a host, and spoil each other's run."""
    for run in RunFolder.all(reports):
        if run != besides and run.has_controller and (shared := set(run.spec.hosts) & set(hosts)):
            raise StillGoing(
                f"Run {run.id} is still testing {min(shared)}. Follow it with `accept status "
                f"{reports.name}`, or end it with `accept stop {reports.name}`."
            )
