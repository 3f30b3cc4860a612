"""Somebody's job on a simulated host: a real process, which the host runner has to notice."""

import os
import subprocess
import sys
from contextlib import suppress

_PROGRAM = """
import os, resource, sys, time
resource.setrlimit(10, (resource.getrlimit(10)[1],) * 2)  # RLIMIT_LOCKS, which marks our processes
parent, (pid_file, device, seconds) = os.getpid(), sys.argv[1:]
if os.fork():
    os._exit(0)
while os.getppid() == parent:
    time.sleep(0.001)
held = open(device, "w")
with open(pid_file, "w") as stream:
    stream.write(str(os.getpid()))
os.close(1)
time.sleep(float(seconds))
"""


def start(folder: str, vendor: str, seconds: float) -> None:
    """Once in a run. It has none of our marks, and no parent of ours."""
    with suppress(FileExistsError):
        os.mkdir(devices := os.path.join(folder, "dev"))
        device = os.path.join(devices, "nvidiactl" if vendor == "nvidia" else "davinci_manager")
        argv = [sys.executable, "-IS", "-c", _PROGRAM, _pid_file(folder), device, str(seconds)]
        subprocess.check_output(argv, env={}, stderr=subprocess.DEVNULL, start_new_session=True)


def pid(folder: str) -> int | None:
    """While it runs."""
    with suppress(OSError, ValueError), open(_pid_file(folder)) as stream:
        os.kill(number := int(stream.read()), 0)
        return number
    return None


def _pid_file(folder: str) -> str:
    return os.path.join(folder, "job.pid")
