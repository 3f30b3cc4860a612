"""`nvidia-smi`: its command line, `-L` and `--query-gpu`."""

from acceptance.sim.machine import Machine
from acceptance.sim.tools import nvidia_smi_links, nvidia_smi_xml
from acceptance.sim.tools.nvidia_smi_state import REASONS, State

NAMES = ("nvidia-smi",)
FAULTS = {
    "driver_not_loaded": "the NVIDIA kernel module is not loaded",
    "gpu_unattached": "`gpu` is on the bus, but the driver could not start it",
    "gpu_busy": "someone else's job is on `gpu`",
    "job_arrives": "someone else's job takes a GPU or NPU for `seconds`, `after` a load begins",
    "gpu_display": "an X server holds a little of `gpu`, which is harmless",
    "gpu_hot": "`gpu` reaches `celsius` in the burn",
    "gpu_throttled": "`gpu` is slowed for `reason` in the burn, or always with `idle: true`",
    "gpu_lost": "`gpu` stops answering once the load named by `after` has begun",
    "gpu_power_capped": "the power limit of `gpu` was lowered to `watts`",
    "gpu_vbios": "`gpu` has another VBIOS than its peers",
    "mig_on": "MIG was left on for `gpu`",
    "ecc_off": "ECC is disabled on `gpu`",
    "ecc_correctable": "`gpu` has `count` corrected errors, from the start or `after` a load",
    "ecc_uncorrectable": "`gpu` has `count` uncorrectable errors, from the start or `after` a load",
    "ecc_history": "`gpu` had an uncorrectable error long ago, and the row was replaced",
    "remap_pending": "a row of `gpu` waits for a reset, from the start or `after` a load",
    "remap_failure": "`gpu` could not replace a row, from the start or `after` a load",
    "pcie_replays": "the link of `gpu` replays `count` packets `after` a load",
    "nvlink_down": "`links` NVLinks of `gpu` are down, from the start or `after` a load",
    "nvlink_errors": "a link of `gpu` counts `count` of `counter` (Replay, Recovery, CRC) errors",
    "fabric_down": "the fabric manager is not running",
    "fabric_unhealthy": "`gpu` could not register with the fabric",
    "fabric_degraded": "the fabric of `gpu` has less bandwidth, from the start or `after` a load",
    "other_clique": "`gpu`, or the tray, is in another clique, from the start or `after` a load",
    "c2c_off": "the C2C link of `gpu` is off, so it copies to the host over PCIe",
}


def main(machine: Machine, name: str, args: list[str]) -> int:
    if machine.fault("driver_not_loaded") or machine.hardware.vendor != "nvidia":
        print(
            "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver. "
            "Make sure that the latest NVIDIA driver is installed and running.\n"
        )
        return 9
    chosen, args = _selection(args)
    attached = [gpu for gpu in machine.gpus if not machine.fault("gpu_unattached", gpu=gpu.slot)]
    states = [State(machine, gpu._replace(number=at)) for at, gpu in enumerate(attached)]
    states = [state for state in states if not chosen or str(state.gpu.number) in chosen]
    if not states:
        print("No devices were found")
        return 6
    lost = [state for state in states if state.fault("gpu_lost")]
    for state in lost:
        gpu = state.gpu
        print(
            f"Unable to determine the device handle for GPU{gpu.number}: "
            f"{gpu.address.upper()}: Unknown Error"
        )
    status = _answer(machine, [state for state in states if state not in lost], args)
    return status or (15 if lost else 0)


def _selection(args: list[str]) -> tuple[list[str], list[str]]:
    """The GPUs that `-i` or `--id=` names, and the other arguments."""
    for at, word in enumerate(args):
        if word == "-i" and args[at + 1 :]:
            return args[at + 1].split(","), args[:at] + args[at + 2 :]
        if word.startswith("--id="):
            return word.removeprefix("--id=").split(","), args[:at] + args[at + 1 :]
    return [], args


def _answer(machine: Machine, states: list[State], args: list[str]) -> int:
    options = dict(word.partition("=")[::2] for word in args)
    match args:
        case ["-L" | "--list-gpus"]:
            print(*(state.title for state in states), sep="\n")
        case ["-q", "-x"] | ["-x", "-q"]:
            print(nvidia_smi_xml.document(machine, states))
        case ["topo", "-m"]:
            nvidia_smi_links.print_topology(states)
        case ["nvlink", "-s" | "--status"]:
            nvidia_smi_links.print_status(states)
        case ["nvlink", "-e" | "--errorcounters"]:
            nvidia_smi_links.print_errors(states)
        case ["--query-compute-apps=pid", "--format=csv,noheader"]:
            pids = [machine.arrived_job, *(41877 for state in states if state.fault("gpu_busy"))]
            print("".join(f"{pid}\n" for pid in pids if pid), end="")
        case _ if options.keys() == {"--query-gpu", "--format"}:
            return _query(states, options["--query-gpu"].split(","), options["--format"].split(","))
        case _:
            print("Invalid combination of input arguments. Please run 'nvidia-smi -h' for help.\n")
            return 2
    return 0


def _query(states: list[State], names: list[str], form: list[str]) -> int:
    if "csv" not in form or set(form) - {"csv", "noheader", "nounits"}:
        print("\"--format=\" switch is missing or invalid. Please run 'nvidia-smi -h' for help.\n")
        return 2
    for state in states:
        fields = _fields(state)
        if unknown := [name for name in names if name not in fields]:
            print(f'Field "{unknown[0]}" is not a valid field to query.\n')
            return 2
        cells = [fields[name] for name in names]
        if state is states[0] and "noheader" not in form:
            units = (f" [{unit}]" if unit else "" for _, unit in cells)
            print(", ".join(name + unit for name, unit in zip(names, units, strict=True)))
        bare = "nounits" in form
        print(", ".join(f"{value}" if bare else f"{value} {unit}".strip() for value, unit in cells))
    return 0


def _fields(state: State) -> dict[str, tuple[object, str]]:
    """Each field's value and unit."""
    gpu, hardware = state.gpu, state.hardware
    fields: dict[str, tuple[object, str]] = {
        "index": (gpu.number, ""),
        "name": (hardware.device_name, ""),
        "serial": (state.serial, ""),
        "uuid": (gpu.uuid, ""),
        "pci.bus_id": (state.bus_id, ""),
        "driver_version": (hardware.driver, ""),
        "pstate": (state.pstate, ""),
        "temperature.gpu": (state.celsius, ""),
        "temperature.gpu.tlimit": (state.headroom, ""),
        "temperature.memory": (state.memory_celsius or "N/A", ""),
        "power.draw": (f"{state.watts:.2f}", "W"),
        "power.limit": (f"{state.power_limit:.2f}", "W"),
        "clocks.sm": (state.sm_mhz, "MHz"),
        "clocks.max.sm": (state.MAX_MHZ, "MHz"),
        "clocks.mem": (hardware.hbm_mhz, "MHz"),
        "utilization.gpu": (state.utilisation, "%"),
        "memory.used": (state.used_mib, "MiB"),
        "memory.total": (hardware.memory_mib, "MiB"),
        "pcie.link.gen.current": (state.generation, ""),
        "pcie.link.gen.max": (hardware.pcie_generation, ""),
        "pcie.link.width.current": (state.width, ""),
        "pcie.link.width.max": (16, ""),
    }
    for family in ("clocks_throttle_reasons", "clocks_event_reasons"):
        fields[f"{family}.active"] = (f"0x{sum(REASONS[r] for r in state.reasons):016X}", "")
        for reason in REASONS:
            fields[f"{family}.{reason}"] = (state.flag(reason), "")
    return fields
