"""What the machine is: its system, maker, CPUs and memory."""

from acceptance.sim.hardware import Hardware
from acceptance.sim.machine import Machine

FAULTS = {
    "memory_retired": "the kernel has retired `pages` (1) for their errors",
    "container": "the login is to a container, which was given the first `gpus` GPUs",
}
VISIBLE_SHARE = 0.984
SWAP_KIB = 8 << 20


def files(machine: Machine) -> dict[str, object]:
    hardware = machine.hardware
    total = int(hardware.ram_gib * 2**20 * VISIBLE_SHARE)
    sockets = hardware.numa_nodes
    dmi = {
        "sys_vendor": "Simulated",
        "product_name": hardware.product,
        "product_serial": machine.chassis,
        "board_name": "SIM-MB-2S",
        "board_serial": f"B{machine.serial('board')}",
        "bios_version": "2.4",
    }
    found: dict[str, object] = {
        "/etc/os-release": 'PRETTY_NAME="Ubuntu 22.04.5 LTS"',
        "/proc/1/comm": "sleep" if machine.fault("container") else "systemd",
        "/proc/meminfo": _meminfo(machine, total),
        "/proc/cpuinfo": "\n\n".join(_processor(hardware, cpu) for cpu in range(hardware.cpus)),
        **{f"/sys/class/dmi/id/{name}": value for name, value in dmi.items()},
    }
    for node in range(sockets):
        folder = f"/sys/devices/system/node/node{node}"
        found[f"{folder}/cpulist"] = machine.cpus_of(node)
        found[f"{folder}/meminfo"] = f"Node {node} MemTotal: {total // sockets} kB"
    return found


def _meminfo(machine: Machine, total: int) -> str:
    retired = sum(4 * fault.get("pages", 1) for fault in machine.faults("memory_retired"))
    loaded = machine.loaded_for("memory") is not None
    swapped = 3_600_000 if loaded and machine.fault("memory_pressure") else 0
    fields = {
        "MemTotal": total,
        "MemAvailable": total * (19 if loaded else 99) // 100,
        "SwapTotal": SWAP_KIB,
        "SwapFree": SWAP_KIB - swapped,
        "HardwareCorrupted": retired,
    }
    return "\n".join(f"{name}: {kib} kB" for name, kib in fields.items())


def _processor(hardware: Hardware, cpu: int) -> str:
    if hardware.architecture == "aarch64":
        return (
            f"processor\t: {cpu}\nBogoMIPS\t: 200.00\nFeatures\t: fp asimd aes atomics\n"
            "CPU implementer\t: 0x48\nCPU architecture: 8\nCPU part\t: 0xd01"
        )
    return (
        f"processor\t: {cpu}\nmodel name\t: {hardware.cpu_model}\n"
        f"physical id\t: {cpu * hardware.numa_nodes // hardware.cpus}\n"
        f"flags\t\t: fpu sse2 avx512f{' hypervisor' * hardware.virtual}"
    )
