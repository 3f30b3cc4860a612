"""Answers the controller's requests. Each can be repeated without harm."""

import base64
import fcntl
import glob
import gzip
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from contextlib import suppress
from typing import Dict, List

from . import processes
from .folder import JobFolder, Json
from .tail import tail

REPLY_MARK = "@accept-reply "
FETCH_BYTES = 8 << 20


def serve(request: Json, sources: Dict[str, str]) -> None:
    try:
        folder = JobFolder(os.path.join(_private_workdir(request["workdir"]), request["tag"]))
        if request["do"] == "start":
            reply = start(folder, request, sources)
        else:
            answers = {"poll": poll, "fetch": fetch, "forget": forget, "tail": tail}
            reply = answers[request["do"]](folder, request)
    except OSError as error:
        reply = {"error": "cannot use the work folder: %s" % error}
    reply.update(boot_id=processes.boot_id(), now=time.time(), uptime=time.monotonic())
    print("\n" + REPLY_MARK + json.dumps(reply))


def _private_workdir(given: str) -> str:
    """We run what is in this folder, perhaps as root, so nobody else may own or enter it."""
    parent = os.path.expanduser(given or "/var/tmp")
    path = os.path.join(parent, "accept-%d" % os.geteuid())
    os.makedirs(path, mode=0o700, exist_ok=True)
    status = os.lstat(path)
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.geteuid() or status.st_mode & 0o077:
        raise OSError("%s must be a folder of this user's, with mode 700" % path)
    return path


def start(folder: JobFolder, request: Json, sources: Dict[str, str]) -> Json:
    workdir, job = os.path.dirname(folder.path), request["job"]
    for earlier in (JobFolder(os.path.join(workdir, tag)) for tag in request["stored"]):
        _inherit_runner(earlier, folder)
        forget(earlier, request)
    with open(os.path.join(workdir, "lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.has("owner"):
            rivals = _loading_runs(workdir, job["run"]) if job["loads"] else []
            rebooted = request["boot_id"] not in ("", processes.boot_id())
            if rebooted or rivals:
                forget(folder, request)
                return {"state": "rebooted"} if rebooted else {"state": "locked", "why": rivals[0]}
            _launch(folder, job, request["secrets"], sources)
    if request["wait"]:
        return poll(folder, dict(request, stop=False, boot_id=processes.boot_id()))
    return {"state": "running"}


def _inherit_runner(earlier: JobFolder, folder: JobFolder) -> None:
    """With its bytecode, so that a run compiles each module once."""
    if earlier.has("runner") and earlier.state() != "running":
        with suppress(OSError):
            os.renames(earlier.file("runner"), folder.file("runner"))


def _install(folder: JobFolder, sources: Dict[str, str]) -> None:
    os.makedirs(folder.file("runner", "accept_runner"), exist_ok=True)
    for name, text in sources.items():
        path = folder.file("runner", "" if name == "__main__" else "accept_runner", name + ".py")
        with open(path, "a+", encoding="utf-8") as stream:
            stream.seek(0)
            if stream.read() != text:
                stream.truncate(0)
                stream.write(text)


def _loading_runs(workdir: str, ours: str) -> List[str]:
    folders = [JobFolder(os.path.dirname(p)) for p in glob.glob(glob.escape(workdir) + "/*/owner")]
    jobs = [folder.read("job") for folder in folders if folder.state() == "running"]
    return [job["title"] for job in jobs if job["loads"] and job["run"] != ours]


def _launch(folder: JobFolder, job: Json, secrets: Json, sources: Dict[str, str]) -> None:
    os.makedirs(folder.path, exist_ok=True)
    folder.write("job", job)
    _install(folder, sources)
    # The worker inherits this, so that a stop before it is ready cannot kill it.
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    with open(folder.file("runner.log"), "wb") as log:
        worker = subprocess.Popen(
            [sys.executable, "-IS", folder.file("runner"), "worker", folder.path],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd="/",
            start_new_session=True,
        )
    ticks = processes.start_ticks(worker.pid)
    folder.write("owner", {"pid": worker.pid, "ticks": ticks, "boot_id": processes.boot_id()})
    assert worker.stdin
    with worker.stdin as pipe:
        pipe.write(json.dumps(secrets).encode())


def poll(folder: JobFolder, request: Json) -> Json:
    until = time.monotonic() + request["wait"]
    while folder.state() == "running":
        if request["stop"]:
            with suppress(ProcessLookupError):
                os.kill(folder.read("owner")["pid"], signal.SIGUSR1)
        if time.monotonic() >= until:
            return {"state": "running", "progress": folder.read("progress")}
        time.sleep(0.02)
    state = folder.state()
    if not folder.has("owner") and request["boot_id"] != processes.boot_id():
        state = "rebooted"  # and the work folder did not survive it
    if state in ("died", "rebooted"):
        from .worker import clean_up

        clean_up(folder)
    reply: Json = {"state": state, "progress": folder.read("progress"), "steps": folder.steps()}
    reply.update(fetch(folder, {"cursor": [0, 0]}), why=_last_words(folder))
    if request.get("once") and not reply["cursor"]:
        forget(folder, request)
    return reply


def _last_words(folder: JobFolder) -> str:
    with suppress(OSError), open(folder.file("runner.log"), errors="replace") as log:
        return "".join(log.readlines()[-1:]).strip()
    return ""


def fetch(folder: JobFolder, request: Json) -> Json:
    """The evidence from a cursor on. A file's pieces, put end to end, are one gzip file."""
    root = folder.file("evidence")
    paths = sorted(glob.glob(glob.escape(root) + "/*/*"))
    (index, offset), room, pieces = request["cursor"], FETCH_BYTES, []
    while index < len(paths) and room:
        with open(paths[index], "rb") as stream:
            stream.seek(offset)
            data = stream.read(room)
        if data:
            packed = base64.b64encode(gzip.compress(data, 6)).decode()
            pieces.append([os.path.relpath(paths[index], root), packed])
        room -= len(data)
        index, offset = (index + 1, 0) if room else (index, offset + len(data))
    return {"pieces": pieces, "cursor": [index, offset] if index < len(paths) else None}


def forget(folder: JobFolder, request: Json) -> Json:
    if folder.state() != "running":
        shutil.rmtree(folder.path, ignore_errors=True)
    return {}
