"""The detached process that runs a job's steps in order."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Callable, List, NamedTuple, Optional, Set

from . import containers, processes
from .command import Command, Context
from .folder import JobFolder, Json
from .lookout import Lookout
from .sampler import Sampler

BEAT_SECONDS = 2.0
RETRY_SECONDS = 20.0
ORPHAN_SECONDS = 5.0
"""How long a client may outlive its server, to print what it saw."""
BESIDE_SECONDS = 120.0
"""How long a step waits for a load beside it to be ready, and afterwards to end."""
_ENDS_THE_JOB = ("stopped", "guarded", "stuck")


class Background(NamedTuple):
    command: Command
    process: "subprocess.Popen[bytes]"
    samplers: List[Sampler]


class Worker:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._folder = context.folder
        self._stopping = bool(context.job.get("stopped"))
        self._succeeded: Set[str] = set()
        self._background: List[Background] = []
        self._last_beat = float("-inf")
        self._waiting = list(context.job["steps"])
        self._lookout = Lookout(context)

    def run(self) -> None:
        signal.signal(signal.SIGUSR1, self._on_stop)
        self._stagger(self._context.job["delay"])
        if self._waiting and not self._stopping:
            self._lookout.look(self._waiting[0]["stage"])
        while self._waiting and not self._ending:
            step = self._waiting.pop(0)
            if self._succeeded.issuperset(step["after"]) and self._run_step(step) in _ENDS_THE_JOB:
                break
            if "stuck" in self._tend_background(self._waiting):
                break
            ends_stage = not self._waiting or self._waiting[0]["stage"] != step["stage"]
            if ends_stage and self._lookout.watches(step["stage"]):
                self._lookout.look(step["stage"])
        self._tend_background([])
        for tag in self._context.job.get("adopts", []) if self._lookout.found else ():
            processes.end_ranks(tag)
        clean_up(self._folder)
        self._folder.write("end", {"state": "stopped" if self._stopping else "done"})

    @property
    def _ending(self) -> bool:
        return self._stopping or bool(self._lookout.found)

    def _on_stop(self, *_: object) -> None:
        self._stopping = True

    def _stagger(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until and not self._stopping:
            self._beat(None, until - time.monotonic(), [])
            time.sleep(0.1)

    def _run_step(self, step: Json) -> str:
        command = self._command(step)
        if command.runnable:
            for load in step.get("beside", []):
                self._start_beside(step, self._command(load))
            if step["load"]:
                self._last_beat = float("-inf")
            self._beat(step, step["seconds"], [])
            samplers = [Sampler(self._context, step, spec) for spec in step["samplers"]]
            if step["background"]:
                return self._start_background(command, samplers)
            patience = time.monotonic() + RETRY_SECONDS
            self._attempt(command, samplers)
            while command.came_too_early and time.monotonic() < patience and not self._ending:
                time.sleep(0.25)
                self._attempt(command, samplers)
            for sampler in samplers:
                sampler.finish()
            _remove(step["remove"])
            if _lasted(command):
                self._wait_beside(step, 0, lambda running: True)
        else:
            command.log()
        if command.record.get("exit") == 0:
            self._succeeded.add(step["name"])
        return str(command.record["outcome"])

    def _command(self, step: Json) -> Command:
        kept = {key: step[key] for key in ("item", "load", "deadline", "max_mb", "background")}
        return Command(self._context, step["stage"], step, **kept)

    def _start_beside(self, step: Json, load: Command) -> None:
        if not load.runnable:
            load.log()
            return
        self._start_background(load, [])
        self._wait_beside(step, step["seconds"], lambda own: not own.has_said(own.spec["ready"]))

    def _wait_beside(self, step: Json, left: float, awaited: Callable[[Command], bool]) -> None:
        until, loads = time.monotonic() + BESIDE_SECONDS, step.get("beside", [])
        while time.monotonic() < until and any(
            running.command.spec in loads and awaited(running.command)
            for running in self._background
        ):
            time.sleep(0.05)
            self._beat(step, left, [])
            if "stuck" in self._tend_background([step, *self._waiting]):
                self._waiting = []

    def _start_background(self, command: Command, samplers: List[Sampler]) -> str:
        process = command.start()
        if process:
            self._background.append(Background(command, process, samplers))
            self._succeeded.add(command.spec["name"])
        else:
            for sampler in samplers:
                sampler.finish()
        return str(command.record["outcome"])

    def _tend_background(self, steps: List[Json]) -> List[str]:
        """Ends those that none of `steps` needs, or that cannot go on. Returns their outcomes."""
        outcomes = []
        for running in list(self._background):
            command, process, samplers = running
            for sampler in samplers:
                sampler.tick()
            needed = any(
                command.spec["name"] in step["after"] or command.spec in step.get("beside", [])
                for step in steps
            )
            outcome = "exited" if process.poll() is not None else None
            outcome = outcome or self._reason_to_end(command, float("-inf"), samplers)
            if outcome or not needed:
                self._background.remove(running)
                self._succeeded.discard(command.spec["name"])
                self._conclude(command, process, samplers, outcome or "time-boxed")
                for sampler in samplers:
                    sampler.finish()
                outcomes.append(command.record["outcome"])
        return outcomes

    def _attempt(self, command: Command, samplers: List[Sampler]) -> None:
        process = command.start()
        if process:
            self._see_through(command, process, samplers)

    def _see_through(
        self, command: Command, process: "subprocess.Popen[bytes]", samplers: List[Sampler]
    ) -> None:
        began, outcome, served = time.monotonic(), None, 0.0
        while not outcome:
            for sampler in samplers:
                sampler.tick()
            elapsed = time.monotonic() - began
            self._beat(command.spec, command.spec["seconds"] - elapsed, samplers)
            time.sleep(min(0.05, 0.001 + elapsed / 10))
            exited = process.poll() is not None
            outcome = "exited" if exited else self._reason_to_end(command, elapsed, samplers)
            if "stuck" in self._tend_background([command.spec, *self._waiting]):
                self._waiting = []
            if self._succeeded.issuperset(command.spec["after"]):
                served = elapsed
            elif elapsed - served > ORPHAN_SECONDS:
                outcome = outcome or "orphaned"
        self._conclude(command, process, samplers, outcome)

    def _conclude(
        self,
        command: Command,
        process: "subprocess.Popen[bytes]",
        samplers: List[Sampler],
        outcome: str,
    ) -> None:
        exited = outcome == "exited"
        if not exited or command.spec["load"] or command.spec["background"]:
            outcome = "stuck" if processes.end_session(process.pid) else outcome
        if not self._context.remove_container(command.spec):
            outcome = "stuck"
        command.close_output()
        if outcome == "flooded":
            for path in map(command.path, ("out", "err")):
                os.truncate(path, min(os.path.getsize(path), command.spec["max_mb"] << 20))
        note = "".join(sampler.alarm for sampler in samplers)
        if command.spec.get("container") and process.poll() == containers.ENGINE_FAILED and exited:
            outcome, note = "unstartable", containers.complaint(command.path("err"))
        with open(command.path("err"), "rb") as stderr:
            command.note_login(process.poll(), stderr.read(1 << 16))
        command.log(outcome=outcome, exit=process.poll() if exited else None, note=note)

    def _reason_to_end(
        self, command: Command, elapsed: float, samplers: List[Sampler]
    ) -> Optional[str]:
        step = command.spec
        command.copy_output()
        if self._lookout.watches(step["stage"]):
            self._lookout.tick(step["stage"])
        reasons = (
            ("stopped", self._ending),
            ("guarded", any(sampler.alarm for sampler in samplers)),
            ("flooded", command.size() > step["max_mb"] << 20),
            ("time-boxed", step["time_box"] and elapsed >= step["seconds"]),
            ("hung", elapsed >= step["deadline"]),
        )
        return next((reason for reason, holds in reasons if holds), None)

    def _beat(self, step: Optional[Json], left: float, samplers: List[Sampler]) -> None:
        if time.monotonic() - self._last_beat < BEAT_SECONDS:
            return
        self._last_beat = time.monotonic()
        progress = {
            "stage": step["stage"] if step else "",
            "step": step["name"] if step else "",
            "loaded": bool(step and self._context.job["loads"]),
            "remaining": max(left, 0) + sum(waiting["seconds"] for waiting in self._waiting),
            "gauges": {s.gauge["name"]: s.reading for s in samplers if s.reading is not None},
            "beat": time.time(),
        }
        self._folder.write("progress", progress)


def _lasted(command: Command) -> bool:
    record, planned = command.record, command.spec["seconds"]
    ran_out = record["outcome"] in ("exited", "time-boxed")
    return bool(ran_out and record["end"] - record["start"] >= 0.9 * planned)


def _remove(paths: List[str]) -> None:
    for path in paths:
        if os.path.isfile(path):
            with suppress(OSError):
                os.remove(path)


def clean_up(folder: JobFolder) -> None:
    """Leave no process and no scratch file behind."""
    job = folder.read("job")
    for tag in [folder.tag, *job.get("adopts", [])]:
        processes.end_tagged(tag)
    unfinished = {(s["stage"], s["name"]) for s in folder.steps() if s["outcome"] == "running"}
    for step in job.get("steps", []):
        if (step["stage"], step["name"]) in unfinished:
            Context(folder, {}).remove_container(step)
        _remove(step["remove"])
    shutil.rmtree(folder.file("scratch"), ignore_errors=True)


def main(args: List[str]) -> int:
    # The secrets come only once the job has an owner on record, so no job can run twice.
    secrets = json.loads(sys.stdin.buffer.read().decode())
    Worker(Context(JobFolder(args[0]), secrets)).run()
    return 0
