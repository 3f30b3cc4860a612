"""One simulated host: its hardware, its faults, and the little that its tools share."""

import json
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from acceptance.sim.hardware import HARDWARE

Fault = dict[str, Any]
"""A `kind`, and whatever places and sizes it, such as `gpu: 3`."""


class Gpu(NamedTuple):
    slot: int
    """Its place on the board, which is what a fault's `gpu` means."""
    number: int
    """The driver's index: less than `slot` when a GPU before it is missing."""
    bus: int
    numa: int
    serial: str
    uuid: str

    @property
    def address(self) -> str:
        return f"0000:{self.bus:02x}:00.0"


class Machine:
    def __init__(self, folder: str, burning: bool | None = None) -> None:
        """With `burning`, it is seen as it is in or before its burn, whatever runs on it now."""
        self.folder, self._burning = folder, burning
        with open(os.path.join(folder, "machine.json")) as stream:
            description = json.load(stream)
        self.name: str = description["name"]
        self.hardware = HARDWARE[description["hardware"]]
        self._faults: list[Fault] = description["faults"]
        self.switch: str = description.get("switch", "")
        self.chassis: str = description.get("serial") or f"S{self.serial('chassis')}"
        self._absent: list[str] = description.get("absent", [])

    def lacks(self, program: str) -> bool:
        return any(fnmatchcase(program, pattern) for pattern in self._absent)

    def peer(self, address: str) -> "Machine":
        """Another host of the run. A simulated host's address is its name."""
        return Machine(os.path.join(os.path.dirname(self.folder), address), self._burning)

    def uplink_share(self, peer: "Machine") -> float:
        """How much of their speed the switches between two hosts let through."""
        faults = self.faults("uplink_slow") + peer.faults("uplink_slow")
        crossing = faults if self.switch != peer.switch else []
        return min((float(fault.get("percent", 50)) / 100 for fault in crossing), default=1)

    def faults(self, kind: str, **where: object) -> list[Fault]:
        """The faults of a kind. One that leaves out a key of `where` applies everywhere."""
        return [
            fault
            for fault in self._faults
            if fault["kind"] == kind and all(fault.get(k, v) == v for k, v in where.items())
            if "only" not in fault or self._shows_in_burn(kind)
            if fault.get("after", "boot") == "boot" or self.has_run(fault["after"])
        ]

    def _shows_in_burn(self, kind: str) -> bool:
        """Errors that were counted under load stay counted."""
        if self._burning is not None:
            return self._burning
        return self.has_run("burn") if kind.endswith("_errors") else bool(self.loaded_for("burn"))

    def fault(self, kind: str, **where: object) -> Fault | None:
        return next(iter(self.faults(kind, **where)), None)

    def random(self, *key: object) -> random.Random:
        """The same numbers whenever this host is asked with this key."""
        return random.Random(repr((self.name, key)))

    def noisy(self, value: float, spread: float, *key: object) -> float:
        """`value`, off by at most the fraction `spread`."""
        return value * (1 + self.random(*key).triangular(-spread, spread))

    def serial(self, *key: object) -> str:
        if any((fault.get("part"), fault.get("slot")) == key for fault in self.faults("replaced")):
            key = (*key, "replaced")
        return str(self.random("serial", *key).randrange(10**12, 2 * 10**12))

    @property
    def gpus(self) -> list[Gpu]:
        """Those that programs can see."""
        container = self.fault("container") or {}
        return self.gpus_on_bus[: container.get("gpus")]

    @property
    def gpus_on_bus(self) -> list[Gpu]:
        buses = self.hardware.buses
        slots = [slot for slot in range(len(buses)) if not self.fault("gpu_missing", gpu=slot)]
        return [
            Gpu(
                slot,
                number,
                buses[slot],
                slot * self.hardware.numa_nodes // len(buses),
                self.serial("gpu", slot),
                self._uuid(slot),
            )
            for number, slot in enumerate(slots)
        ]

    def cpus_of(self, node: int) -> str:
        share = self.hardware.cpus // self.hardware.numa_nodes
        return f"{node * share}-{(node + 1) * share - 1}"

    @contextmanager
    def load(self, name: str) -> Iterator[None]:
        """Let the other stand-ins see that a load is on, and later that it has run."""
        path = os.path.join(self.folder, f"load-{name}")
        with open(f"{path}.new", "w") as stream:
            json.dump([os.getpid(), time.time()], stream)
        os.replace(f"{path}.new", path)
        if fault := self.fault("job_arrives"):
            from acceptance.sim import user_job  # Each call of a stand-in pays for its imports.

            user_job.start(self.folder, self.hardware.vendor, fault.get("seconds", 60))
        yield

    @property
    def arrived_job(self) -> int | None:
        """Its pid, while it runs."""
        if not self.fault("job_arrives"):
            return None
        from acceptance.sim import user_job

        return user_job.pid(self.folder)

    def has_run(self, name: str) -> bool:
        """Whether that load has begun, at any time in this run."""
        if name == "burn" and self._burning is not None:
            return self._burning
        return os.path.exists(os.path.join(self.folder, f"load-{name}"))

    def loaded_for(self, name: str) -> float | None:
        """The seconds since that load began, or None unless it is on now."""
        try:
            with open(os.path.join(self.folder, f"load-{name}")) as stream:
                pid, began = json.load(stream)
            os.kill(pid, 0)
        except OSError:
            return None
        return time.time() - float(began)

    def _uuid(self, slot: int) -> str:
        renewed = ["replaced"] if self.fault("replaced", part="gpu", slot=slot) else []
        digits = self.random("uuid", slot, *renewed).randbytes(16).hex()
        return f"GPU-{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"
