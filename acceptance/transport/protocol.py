"""The controller's side of a conversation with the host runner."""

import base64
import json
import re
import shlex
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from acceptance.config.stages import DISCOVERY, WATCH
from acceptance.store import checksums, files
from acceptance.store.records import Job, JobSpec, Progress, StepRecord
from acceptance.store.run import HostFolder
from acceptance.store.steps import NAME
from acceptance.transport.runner.control import REPLY_MARK

Reply = dict[str, Any]
Execute = Callable[[str, bytes], tuple[str, str]]
"""Runs a shell command on the host with that stdin, and returns stdout and stderr."""

MAX_EVIDENCE_BYTES = 2 << 30
_PYTHONS = ("python3", "/usr/libexec/platform-python", "python3.12", "python3.11", "python3.9")
_STEPS = TypeAdapter(list[StepRecord])


class HostError(Exception):
    """The host was reached, but the runner could not work there."""


@cache
def sources() -> dict[str, str]:
    return {path.stem: path.read_text() for path in Path(__file__).parent.glob("runner/*.py")}


def builtins() -> dict[str, str]:
    """The module of each built-in tool."""
    return {n.replace("builtin_", "accept-"): n for n in sources() if n.startswith("builtin_")}


def tag_of(key: str, host: str, job: str) -> str:
    """Names a job's folder on its host, and marks its processes."""
    return f"{key}@{host}@{job}"


def is_last(job: Job) -> bool:
    """No job will follow, whose start would clear the earlier ones away."""
    return job.name in ("closing", DISCOVERY)


class RunnerClient:
    """About one job. Each method stores what it learns, and returns the job as it then stands."""

    def __init__(self, execute: Execute, host: HostFolder, tag: str, python: str) -> None:
        """`python` is as in `ansible_python_interpreter`: `auto`, or the start of a command."""
        self._execute = execute
        self._host = host
        self._address: Reply = {"workdir": host.spec.workdir, "tag": tag}
        # A watch's answer need not be safe before the host forgets it, which saves a request.
        self._address["once"] = tag.endswith(f"@{WATCH}")
        options = f"-IS -c {shlex.quote(sources()['bootstrap'])}"
        attempt = f"command -v {python.split()[0]} >/dev/null && exec {python} {options}"
        if re.fullmatch(r"auto(_\w+)?", python):
            attempt = (
                f'for p in {shlex.join(_PYTHONS)}; do command -v "$p" >/dev/null && '
                f'exec "$p" {options}; done'
            )
        self._command = (
            f"{attempt}; echo 'Python 3 was not found: set ansible_python_interpreter' >&2"
        )

    def start(
        self,
        job: Job,
        work: Reply,
        secrets: Mapping[str, str],
        boot_id: str,
        *,
        wait: float = 0,
        stored: Sequence[str] = (),
    ) -> Job:
        """Start the job, or attach to it, unless the host has rebooted since `boot_id`.

        Each request starts a Python on the host, so this one can do the work of three: `wait` for
        a short job's end, and forget the earlier jobs whose tags are in `stored`.
        """
        self._host.save_order(job.name, JobSpec(work=work | {"uploads": {}}))
        reply = self._ask(
            "start", job=work, secrets=secrets, boot_id=boot_id, wait=wait, stored=stored
        )
        if "progress" in reply:
            return self._learn(job.model_copy(update={"boot_id": reply["boot_id"]}), reply)
        if reply["state"] != "running":
            return self._save(job, reply)
        remaining = job.delay + sum(step["seconds"] for step in work["steps"])
        progress = Progress(remaining=remaining, beat=time.time())
        return self._save(job, reply, boot_id=reply["boot_id"], progress=progress)

    def poll(self, job: Job, wait: float, *, stop: bool, keep: bool = False) -> Job:
        """Wait up to `wait` seconds for the job's end. Once it is over, store its evidence."""
        job = self._learn(job, self._ask("poll", wait=wait, stop=stop, boot_id=job.boot_id))
        if job.over and not keep:
            self.forget()
        return job

    def _learn(self, job: Job, reply: Reply) -> Job:
        progress = job.progress
        if reported := reply["progress"]:
            beat = reported["beat"] - (reply["now"] - reply["received"])
            progress = Progress.model_validate(reported | {"beat": beat})
        elif reply["state"] == "rebooted" and _outlasted(job, reply):
            progress = progress.model_copy(update={"loaded": False})
        if reply["state"] == "running":
            return self._save(job, reply, progress=progress)
        steps = _STEPS.validate_python(reply["steps"])
        for step in steps:
            _require_own(job, f"{step.stage}/{step.name}.out")
        self._store_evidence(job, reply)
        return self._save(job, reply, progress=progress, steps=steps)

    def forget(self) -> None:
        """Delete the job from the host, once its evidence is safe."""
        self._ask("forget")

    def tail(self, offsets: Mapping[str, int]) -> Reply:
        """The job's output so far. Nothing is stored, so anyone may ask at any time."""
        return self._ask("tail", offsets=offsets)

    def signal_stop(self, job: Job) -> None:
        self._ask("poll", wait=0.5, stop=True, boot_id=job.boot_id)

    def _store_evidence(self, job: Job, reply: Reply) -> None:
        staging, size = self._host.path / f".{job.name}.incoming", 0
        shutil.rmtree(staging, ignore_errors=True)
        while True:
            for name, packed in reply["pieces"]:
                _require_own(job, name)
                (path := staging / f"{name}.gz").parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as stream:
                    size += stream.write(base64.b64decode(packed))
            if size > MAX_EVIDENCE_BYTES:
                raise HostError(f"the host sent more than {MAX_EVIDENCE_BYTES >> 30} GB")
            if not reply["cursor"]:
                break
            reply = self._ask("fetch", cursor=reply["cursor"])
        places = {path: self._host.path / path.relative_to(staging) for path in staging.glob("*/*")}
        for path, place in places.items():
            files.move(path, place)
        checksums.note(self._host.path, places.values())
        shutil.rmtree(staging, ignore_errors=True)

    def _save(self, job: Job, reply: Reply, **learnt: object) -> Job:
        heard = {
            "state": reply["state"],
            "error": reply.get("why", ""),
            "seen": reply["received"],
            "clock_offset": reply["now"] - reply["received"],
        }
        job = Job.model_validate(dict(job) | heard | learnt)
        self._host.save_job(job)
        return job

    def _ask(self, do: str, **details: object) -> Reply:
        message = {"sources": sources(), "request": {"do": do} | self._address | details}
        out, err = self._execute(self._command, json.dumps(message).encode())
        # A login banner or a shell's start-up file may print around the reply.
        _, marked, rest = out.rpartition(REPLY_MARK)
        if not marked:
            said = " ".join((err or out).strip().splitlines()[-2:])
            raise HostError(f"the runner did not answer: {said}")
        reply: Reply = json.loads(rest.partition("\n")[0])
        if "error" in reply:
            raise HostError(reply["error"])
        return reply | {"received": time.time()}


def _outlasted(job: Job, reply: Reply) -> bool:
    """The host was never found silent, and booted after the job should have ended.

    This is all there is to go by where the work folder is lost in a reboot.
    """
    booted: float = reply["received"] - reply["uptime"]
    return not job.error and booted > job.seen + job.progress.remaining


def _require_own(job: Job, name: str) -> None:
    """Hosts are not trusted: what they send may land in this job's stages and nowhere else."""
    match = re.fullmatch(rf"(\w+)/{NAME}\.(out|err)", name)
    if not match or match[1] not in job.stages:
        raise HostError(f"the host sent a file that is not this job's: {name!r}")
