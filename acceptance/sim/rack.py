"""Turns a host's `accept_simulate` description into a folder of stand-in programs."""

import difflib
import importlib
import json
import pkgutil
import re
import shlex
import sys
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from acceptance.sim import sysfs, tools
from acceptance.sim.hardware import HARDWARE

_COMMON_FAULTS = {
    "gpu_missing": "`gpu` is not on the bus",
    "replaced": "the `part` (gpu, dimm, disk, nic, cable) in `slot` is new, with another serial",
    "tool_missing": "`tool` is not installed",
    "uplink_slow": "traffic that leaves this host's switch gets only `percent` of its speed",
    "tool_hangs": "`tool` never returns",
}
_NOT_INSTALLED = {
    "everything": (),
    # The driver, DCGM, the site's own software, and what `accept provision` brings.
    "driver": (
        *("deviceQuery", "bandwidthTest", "p2pBandwidthLatencyTest", "nvbandwidth"),
        *("gpu_burn", "*_perf", "mpirun"),
    ),
}
"""The programs that a host lacks, by its `installed`."""


@cache
def _modules(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(module.name) for module in found]


def known_faults() -> dict[str, str]:
    modules = _modules(tools) + _modules(sysfs)
    return _COMMON_FAULTS | {k: v for m in modules for k, v in getattr(m, "FAULTS", {}).items()}


def validate(description: dict[str, Any]) -> None:
    """Raises ValueError, with the remedy."""
    for key in description:
        _require_one_of(key, ("hardware", "installed", "serial", "faults"), "key")
    _require_one_of(description.get("installed", "everything"), _NOT_INSTALLED, "`installed`")
    _require_one_of(description.get("hardware"), HARDWARE, "hardware")
    faults = description.get("faults") or []
    if not isinstance(faults, list) or not all(isinstance(fault, dict) for fault in faults):
        raise ValueError("write `faults` as a list such as [{kind: gpu_missing, gpu: 3}]")
    for fault in faults:
        _require_one_of(fault.get("kind"), known_faults(), "fault")
        for key in fault:
            _require_one_of(key, _keys_of(fault["kind"]), f"key of the fault {fault['kind']}")
        _require_one_of(fault.get("only", "burn"), ["burn"], "`only`")


def _keys_of(kind: str) -> set[str]:
    """Its description names them."""
    always = {"kind"} if kind in ("replaced", "tool_missing") else {"kind", "only", "after"}
    return always.union(re.findall(r"`(\w+)", known_faults()[kind]))


def _require_one_of(word: object, known: Iterable[str], what: str) -> None:
    if str(word) not in known:
        options = difflib.get_close_matches(str(word), known) or sorted(known)
        raise ValueError(f"unknown {what} '{word}'. Try: {', '.join(options)}.")


def install(folder: Path, name: str, description: dict[str, Any], switch: str = "") -> Path:
    """Returns the folder that holds the programs."""
    faults = description.get("faults") or []
    absent = [str(fault.get("tool")) for fault in faults if fault["kind"] == "tool_missing"]
    absent += _NOT_INSTALLED[description.get("installed", "everything")]
    (programs := folder / "bin").mkdir(parents=True)
    machine = {"name": name, "hardware": description["hardware"], "faults": faults}
    machine |= {"switch": switch, "absent": absent, "serial": str(description.get("serial") or "")}
    (folder / "machine.json").write_text(json.dumps(machine))
    start = (
        f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); "
        "from acceptance.sim.standin import main; main()"
    )
    for module in _modules(tools):
        for command in getattr(module, "NAMES", ()):
            if any(fnmatchcase(command, pattern) for pattern in absent):
                continue
            argv = [sys.executable, "-IS", "-c", start, str(folder), module.__name__, command]
            (programs / command).write_text(f'#!/bin/sh\nexec {shlex.join(argv)} "$@"\n')
            (programs / command).chmod(0o755)
    return programs
