"""Notices somebody else's job on the accelerators, so that ours can give way to it.

A false alarm costs hours of testing. So a job is a process of which all this is true: the driver
lists it, it has a device open, and it is neither ours nor one of the host's services.
"""

import os
import re
import resource
import subprocess
import time
import zlib
from contextlib import suppress
from typing import Iterator, List, Optional

from . import processes
from .command import Command, Context

STEP = "give-way"
"""The name of the record that says to whom a job gave way."""
PAUSE_SECONDS = 1.0
IDLE_SHARE = 20
"""On a host with very many open files, the pause is this many times as long as a look."""
ANSWER_SECONDS = 20.0
NAMED = 4
_NAME_LENGTH = 15
"""The kernel keeps no more of a process's name."""
_RLIMIT_LOCKS = 10
"""Linux ignores this limit, and hands it down. So it marks even a daemon with no environment."""
_HOSTS_OWN_PIDS = "pid:[4026531836]"


class Lookout:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._spec = context.job.get("lookout") or {}
        self._mark = context.folder.tag.partition("@")[0] + "@"
        self._services = {name[:_NAME_LENGTH] for name in self._spec.get("services", [])}
        self._asking: "Optional[subprocess.Popen[bytes]]" = None
        self._due = float("-inf")
        self.found = ""
        self._inherited = 1 << 40 | zlib.crc32(self._mark.encode())
        if self._spec:
            with suppress(OSError, ValueError):
                resource.setrlimit(_RLIMIT_LOCKS, (self._inherited, resource.RLIM_INFINITY))

    def watches(self, stage: str) -> bool:
        return stage not in self._spec.get("unwatched", [])

    def tick(self, stage: str) -> None:
        """Never waits for the driver."""
        if self.found or not self._spec:
            return
        if self._asking:
            self._hear(stage)
        elif time.monotonic() >= self._due:
            self._ask(stage)

    def look(self, stage: str) -> None:
        """Now. Between two stages, this settles which of them had the host to itself."""
        self._wait(stage)
        self._due = float("-inf")
        self.tick(stage)
        self._wait(stage)

    def _wait(self, stage: str) -> None:
        while self._asking and time.monotonic() < self._due:
            time.sleep(0.01)
            self._hear(stage)

    def _ask(self, stage: str) -> None:
        """The vendor's tool may disturb a measurement, so it is called only on a suspicion."""
        began = time.monotonic()
        suspicious = any(map(self._is_stranger, processes.pids()))
        self._due = began + max(PAUSE_SECONDS, IDLE_SHARE * (time.monotonic() - began))
        if not suspicious:
            return
        spec = {"name": STEP, "env": {}, "secret_env": {}, "optional": True, **self._spec}
        self._command = Command(self._context, stage, spec, sampler=True)
        if self._command.runnable:
            with open(self._context.folder.file("listing"), "wb") as listing:
                self._asking = self._command.spawn(listing, listing)
        if self._asking:
            self._due = time.monotonic() + ANSWER_SECONDS

    def _hear(self, stage: str) -> None:
        assert self._asking
        if self._asking.poll() is None:
            if time.monotonic() >= self._due:
                self._asking.kill()  # While it is blocked in the driver, no other is started.
            return
        self._asking, self._due = None, time.monotonic() + 2 * PAUSE_SECONDS
        # With one device lost, the tool fails and still lists the processes of the others.
        with open(self._context.folder.file("listing"), errors="replace") as listing:
            listed = set(map(int, re.findall(self._spec["pattern"], listing.read(), re.MULTILINE)))
        if self._command.record["stage"] == stage:
            self._raise_alarm([pid for pid in sorted(listed) if self._is_stranger(pid)])

    def _raise_alarm(self, strangers: List[int]) -> None:
        if strangers:
            names = ("%s (pid %d)" % (processes.name(pid), pid) for pid in strangers[:NAMED])
            self.found = ", ".join(names) + ", ..." * (len(strangers) > NAMED)
            os.replace(self._context.folder.file("listing"), self._command.path("out"))
            self._command.log(outcome="guarded", note=self.found)

    def _is_stranger(self, pid: int) -> bool:
        # One that is ending has lost its marks. Its command line goes with them, so ask that last.
        return (
            self._has_device_open(pid)
            and not self._is_ours(pid)
            and self._services.isdisjoint(map(processes.name, processes.lineage(pid)))
            and bool(processes.read(pid, "cmdline"))
        )

    def _has_device_open(self, pid: int) -> bool:
        """In a container, the driver may give the host's pids, which are other processes here."""
        try:
            return any(re.search(self._spec["devices"], path) for path in _open_files(pid))
        except PermissionError:  # Without root, any process of another user may have.
            return os.geteuid() != 0 and os.readlink("/proc/self/ns/pid") == _HOSTS_OWN_PIDS
        except OSError:
            return False

    def _is_ours(self, pid: int) -> bool:
        """By a mark that it inherited, a tag that a launcher gave it, or our container's mount.

        Only the tags need root to be read.
        """
        return (
            b" %d " % self._inherited in processes.read(pid, "limits")
            or any(processes.is_marked(own, self._mark) for own in processes.lineage(pid))
            or ("/" + self._mark).encode() in processes.read(pid, "mountinfo")
        )


def _open_files(pid: int) -> Iterator[str]:
    folder = "/proc/%d/fd/" % pid
    for number in os.listdir(folder):
        with suppress(FileNotFoundError):
            yield os.readlink(folder + number)
