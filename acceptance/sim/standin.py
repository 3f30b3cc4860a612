"""What every stand-in program runs."""

import gc
import importlib
import os
import signal
import sys
import time

from acceptance.sim.machine import Machine


def main() -> None:
    """It starts hundreds of times a run, so it spends nothing on Python's own tidying up."""
    gc.disable()
    folder, module, name, *args = sys.argv[1:]
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    machine = Machine(folder)
    if machine.fault("tool_hangs", tool=name):
        time.sleep(24 * 3600)
    status = importlib.import_module(module).main(machine, name, args)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
