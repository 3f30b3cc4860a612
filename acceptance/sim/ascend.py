"""The NPUs of a simulated host. A fault's `npu` is the chip's place on the board, from 0."""

from typing import NamedTuple

from acceptance.sim.machine import Machine
from acceptance.sim.pcie import GPU_LOADS

A2, A3, DUO = "19e5:d802", "19e5:d803", "19e5:d500"
FIRMWARE = "7.7.0.9.220"


class Npu(NamedTuple):
    physical: int
    """Its place on the board, and hccn_tool's id."""
    logical: int
    """Less than `physical` when a chip before it is missing."""
    card: int
    chip: int
    address: str
    numa: int


def chips_per_card(machine: Machine) -> int:
    return len(machine.hardware.buses) // len(machine.hardware.cards)


def npus(machine: Machine) -> list[Npu]:
    """Those that the driver lists."""
    if not (cards := machine.hardware.cards):
        return []
    chips = chips_per_card(machine)
    listed = [seen for seen in machine.gpus if not machine.fault("npu_lost", npu=seen.slot)]
    return [
        Npu(
            seen.slot,
            logical,
            cards[seen.slot // chips],
            seen.slot % chips,
            seen.address,
            seen.numa,
        )
        for logical, seen in enumerate(listed)
    ]


def has_been_loaded(machine: Machine) -> bool:
    return any(map(machine.has_run, (*GPU_LOADS, "cluster", "rdma")))


def health(machine: Machine, npu: Npu) -> str:
    fault = machine.fault("npu_health", npu=npu.physical)
    return str(fault.get("health", "Alarm")) if fault else "OK"


def under_load(machine: Machine) -> bool:
    return any(machine.loaded_for(load) is not None for load in GPU_LOADS)


def temperature(machine: Machine, npu: Npu) -> int:
    if not under_load(machine):
        return round(machine.noisy(40, 0.1, "idle", npu.physical))
    if hot := machine.fault("npu_hot", npu=npu.physical):
        return int(hot.get("celsius", 102))
    return round(machine.noisy(68, 0.06, "loaded", npu.physical))


def power(machine: Machine, npu: Npu) -> float:
    """In watts, of the chip alone."""
    share = 0.9 if under_load(machine) else 0.23
    return machine.noisy(share * machine.hardware.power_w, 0.04, "power", npu.physical)


def port_is_up(machine: Machine, npu: Npu) -> bool:
    return bool(machine.hardware.rail_gbps) and not machine.fault("npu_port_down", npu=npu.physical)
