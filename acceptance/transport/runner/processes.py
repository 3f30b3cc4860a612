"""Finding and ending our own processes, by session and by a tag in their environment."""

import os
import signal
import time
from contextlib import suppress
from typing import Callable, Dict, Iterator, List, Optional, Set

TAG = "ACCEPT_JOB"
RANK_TAG = "ACCEPT_RANK_OF"
"""In its place, on a rank that Slurm started: it is ours, but its session is slurmstepd's."""
TERM_SECONDS = 5.0
KILL_SECONDS = 20.0


def boot_id() -> str:
    with open("/proc/sys/kernel/random/boot_id") as stream:
        return stream.read().strip()


def read(pid: int, name: str) -> bytes:
    try:
        with open("/proc/%d/%s" % (pid, name), "rb") as stream:
            return stream.read()
    except OSError:
        return b""


def _status(pid: int) -> List[bytes]:
    """The fields of /proc/PID/stat from the state on, or nothing once the process has ended."""
    fields = read(pid, "stat").rpartition(b")")[2].split()
    return fields if fields and fields[0] != b"Z" else []


def start_ticks(pid: int) -> Optional[int]:
    """With the pid and the boot id, this names one process for ever."""
    fields = _status(pid)
    return int(fields[19]) if fields else None


def pids() -> List[int]:
    return [int(entry) for entry in os.listdir("/proc") if entry.isdigit()]


def name(pid: int) -> str:
    return read(pid, "comm").decode(errors="replace").strip()


def lineage(pid: int) -> Iterator[int]:
    """The process, its parent, and so on."""
    fields = _status(pid)
    while fields:
        yield pid
        pid = int(fields[1])
        fields = _status(pid)


def is_marked(pid: int, prefix: str) -> bool:
    """Whether it has a tag of either kind that starts so."""
    environ = b"\0" + read(pid, "environ")
    return any(("\0%s=%s" % (tag, prefix)).encode() in environ for tag in (TAG, RANK_TAG))


def _sessions() -> Dict[int, int]:
    statuses = ((pid, _status(pid)) for pid in pids())
    return {pid: int(fields[3]) for pid, fields in statuses if fields}


def tagged(prefix: str, variable: str = TAG) -> Dict[int, str]:
    """The processes whose tag starts so, with the tag."""
    marker, found = ("\0%s=%s" % (variable, prefix)).encode(), {}
    for pid in pids():
        _, seen, rest = (b"\0" + read(pid, "environ")).partition(marker)
        if seen:
            found[pid] = prefix + rest.partition(b"\0")[0].decode(errors="replace")
    return found


def end_session(session: int) -> List[int]:
    """Returns the processes that survived."""
    return _end(lambda: [pid for pid, own in _sessions().items() if own == session])


def end_tagged(tag: str) -> List[int]:
    """Ends a job's processes, also those that left its sessions or wiped their environment."""
    ours: Set[int] = set()

    def find() -> List[int]:
        statuses = (_status(pid) for pid, own in tagged(tag).items() if own == tag)
        ours.update(int(fields[3]) for fields in statuses if fields)
        ours.discard(os.getsid(0))  # The caller may be one of the job's steps.
        return [pid for pid, session in _sessions().items() if session in ours] if ours else []

    return _end(find)


def end_ranks(tag: str) -> List[int]:
    """Those that Slurm started here for a trial. It then ends the rest of their step."""
    return _end(lambda: [pid for pid, own in tagged(tag, RANK_TAG).items() if own == tag])


def _end(find: Callable[[], List[int]]) -> List[int]:
    began = time.monotonic()
    warned: Set[int] = set()
    while True:
        left, waited = find(), time.monotonic() - began
        # A process that is blocked in a driver outlives SIGKILL.
        if not left or waited > TERM_SECONDS + KILL_SECONDS:
            return left
        for pid in left:
            if pid not in warned or waited > TERM_SECONDS:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL if waited > TERM_SECONDS else signal.SIGTERM)
        warned.update(left)
        time.sleep(0.05)
