"""The table that `npu-smi info` prints."""

from collections.abc import Iterator

from acceptance.sim import ascend
from acceptance.sim.ascend import Npu
from acceptance.sim.machine import Machine

FAULTS = {
    "npu_busy": "somebody's process holds `npu`",
    "npu_hot": "`npu` reaches `celsius` under load",
    "npu_stalls": "`npu` stops working two seconds into the burn",
    "npu_small": "`npu` has half its memory",
}
WIDTHS = (27, 15, 52)


def table(machine: Machine) -> Iterator[str]:
    model, driver, npus = machine.hardware.pci_id, machine.hardware.driver, ascend.npus(machine)
    second = {ascend.A3: "Chip  Phy-ID", ascend.DUO: "Chip  Device"}.get(model, "Chip")
    memories = "Memory-Usage(MB)" + "  HBM-Usage(MB)" * (model != ascend.DUO)
    yield f"+{'-' * 96}+"
    yield f"| {f'npu-smi {driver:24} Version: {driver}':95}|"
    yield _rule("-")
    yield _row("NPU   Name", "Health", "Power(W)    Temp(C)           Hugepages-Usage(page)")
    yield _row(second, "Bus-Id", f"AICore(%)   {memories}")
    for npu in npus:
        yield _rule("-" if npu.chip else "=")
        yield from _chip(machine, npu)
    yield _rule("=")
    yield _rule("-")
    yield _row("NPU     Chip", "Process id", f"{'Process name':25}| Process memory(MB)")
    yield _rule("=")
    for card in dict.fromkeys(npu.card for npu in npus):
        busy = [n for n in npus if n.card == card and machine.fault("npu_busy", npu=n.physical)]
        for npu in busy:
            yield _row(f"{card:<8}{npu.chip}", "48213", f"{'python3':25}| 17400")
        if pid := card == npus[0].card and machine.arrived_job:
            yield _row(f"{card:<8}0", str(pid), f"{'python3':25}| 17400")
        elif not busy:
            yield f"| {f'No running processes found in NPU {card}':95}|"
        yield _rule("=")


def _chip(machine: Machine, npu: Npu) -> Iterator[str]:
    hardware = machine.hardware
    total = hardware.memory_mib // (2 if machine.fault("npu_small", npu=npu.physical) else 1)
    used = 20701 if machine.fault("npu_busy", npu=npu.physical) else 3200 + npu.physical
    power = f"{ascend.power(machine, npu) * ascend.chips_per_card(machine):.1f}"
    memory = f"0    / 0          {used:<5}/ {total}"
    if hardware.pci_id == ascend.DUO:
        power, memory = "NA", f"{used:<5}/ {total - 587 * npu.chip}"
    elif npu.chip:
        power = "-"
    yield _row(
        f"{npu.card:<6}{hardware.device_name}",
        ascend.health(machine, npu),
        f"{power:12}{ascend.temperature(machine, npu):<18}0    / 0",
    )
    yield _row(
        f"{npu.chip:<6}{'' if hardware.pci_id == ascend.A2 else npu.physical}",
        npu.address.upper(),
        f"{100 * _works(machine, npu):<12}{memory}",
    )


def _works(machine: Machine, npu: Npu) -> bool:
    stalled = machine.fault("npu_stalls", npu=npu.physical) and machine.loaded_for("burn")
    return ascend.under_load(machine) and (stalled or 0) < 2


def _rule(mark: str) -> str:
    return f"+{'+'.join(mark * width for width in WIDTHS)}+"


def _row(*cells: str) -> str:
    padded = (f" {cell}".ljust(width) for cell, width in zip(cells, WIDTHS, strict=True))
    return f"|{'|'.join(padded)}|"
