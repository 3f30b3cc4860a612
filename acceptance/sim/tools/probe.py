"""`accept-probe`. A test holds its output against that of the real one, run on the CPU."""

import argparse
import os
import time

from acceptance.sim.machine import Machine
from acceptance.sim.tools import probe_burn, probe_copies, probe_nccl
from acceptance.sim.tools.probe_state import UNITS, Probe, say

NAMES = ("accept-probe", "libnccl.so.2", "libcublas.so.12")
"""The libraries only have to be found."""
FAULTS = {
    "sm_miscomputes": "`sm` of `gpu` gets a result of `unit` wrong; with `hot`, only when hot",
    "gpu_miscomputes": "all SMs of `gpu` get `unit` wrong; with `alike`, as other such GPUs do",
    "gpu_memory_corrupts": "a bit of the memory of `gpu` is stuck, and ECC does not notice",
    "probe_broken": "the probe's test of `unit` does not get its known answer on `gpu`",
    "driver_old": "the driver offers only `cuda` (11.8)",
    "mps_on": "an MPS server is running",
    "compute_exclusive": "`gpu` is in the exclusive compute mode",
}
READ_SHARE = 0.9
ROUND_SECONDS = 0.015


def main(machine: Machine, name: str, args: list[str]) -> int:
    options, began = _options(name, args), time.monotonic()
    work = {key: getattr(options, key) for key in ("command", "seed", "rounds", "passes", "skip")}
    say("start", probe="1", **work)
    probe = Probe(machine, options, os.environ.get("CUDA_VISIBLE_DEVICES"))
    if probe.open():
        COMMANDS[options.command](probe)
    say("end", seconds=round(time.monotonic() - began, 1))
    return 0


def _options(name: str, args: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(name, allow_abbrev=False)
    parser.add_argument("command", choices=COMMANDS)
    numbers = {"seed": 1, "rounds": 256, "passes": 4096, "sweeps": 32, "heat": 0, "mib": 512}
    numbers |= {"samples": 3, "seconds": 60, "max-bytes": 2**33, "iterations": 20, "wait": 120}
    for option, default in (numbers | {"count": 20, "hosts": 1, "host": 0, "port": 0}).items():
        parser.add_argument(f"--{option}", type=int, default=default)
    for option in ("cublas", "nccl", "leader", "token"):
        parser.add_argument(f"--{option}", default="")
    parser.add_argument("--skip", action="append", default=[], choices=UNITS)
    parser.add_argument("--tests", nargs="+", default=["all_reduce"])
    parser.add_argument("--members", nargs="*", default=[])
    return parser.parse_args(args)


def _devices(probe: Probe) -> None:
    for index in probe.gpus:
        probe.self_test(index, "memory")


def _integrity(probe: Probe) -> None:
    options, hot = probe.options, probe.options.heat > 0 or probe.machine.has_run("burn")
    for index in probe.gpus:
        for unit in (u for u in probe.units if u not in options.skip and probe.self_test(index, u)):
            wrong = probe.miscomputes(index, unit, hot=hot)
            told = {"rounds": options.rounds, "seconds": round(options.rounds * ROUND_SECONDS, 3)}
            told |= {"sms": probe.sms(index), "wrong_results": wrong}
            say("unit", gpu=index, unit=unit, **told, digest=_digest(probe, index, unit))
        if probe.self_test(index, "memory"):
            probe.sweep(index)
            _report_sweep(probe, index)
    with probe.machine.load("integrity"):
        probe_copies.integrity(probe)


def _digest(probe: Probe, index: int, unit: str) -> str:
    gpu, work = probe.gpus[index], (unit, probe.options.seed, probe.options.rounds)
    fault = probe.machine.fault("gpu_miscomputes", gpu=gpu.slot, unit=unit)
    return probe.signature(work, fault and (fault.get("alike") or gpu.uuid), digits=16)


def _report_sweep(probe: Probe, index: int) -> None:
    gpu, passes = probe.gpus[index], probe.options.sweeps
    mib, speed = probe.hardware.memory_mib - 1200, probe.cuda.local_rate(gpu) * 2 / READ_SHARE
    speed = round(probe.machine.noisy(speed, 0.003, "read", gpu.slot), 3)
    seconds = round(2 * passes * mib / 2**10 / speed, 3)
    say("sweep", gpu=index, mib=mib, passes=passes, seconds=seconds, read_gb_per_s=speed)


COMMANDS = {
    "devices": _devices,
    "integrity": _integrity,
    "bandwidth": probe_copies.bandwidth,
    "p2p": probe_copies.p2p,
    "burn": probe_burn.burn,
    "steps": probe_burn.steps,
    "links": probe_copies.links,
    "collective": probe_nccl.collective,
}
