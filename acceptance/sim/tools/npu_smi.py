"""`npu-smi info`, of driver 25.2."""

import getopt
from collections.abc import Iterator, Sequence

from acceptance.sim import ascend
from acceptance.sim.ascend import Npu
from acceptance.sim.machine import Machine
from acceptance.sim.tools.npu_smi_table import table

NAMES = ("npu-smi",)
FAULTS = {
    "npu_health": "`npu` is in `health` (Warning, Alarm or Critical), at once or `after` a load",
    "npu_lost": "`npu` is on the bus and unknown to the driver, at once or `after` a load",
    "npu_driver_down": "npu-smi cannot start the driver's management library",
    "npu_firmware": "the firmware of `npu` is older, and does not suit the driver",
    "npu_ecc": "`npu` has `count` single or double `bits` errors, at once or `after` a load",
    "npu_isolated_pages": "`npu` has isolated `count` pages after double-bit errors",
    "hccs_narrow": "HCCS `link` of `npu` runs on half its lanes, at once or `after` a load",
    "hccs_down": "HCCS `link` of `npu` is down, at once or `after` a load",
    "hccs_errors": "HCCS `link` of `npu` has `count` errors, at once or `after` a load",
    "npu_pcie_errors": "`npu` has `count` PCIe LCRC errors, at once or `after` a load",
    "npu_port_down": "the RoCE port of `npu` has no link, at once or `after` a load",
}
BAD_PARAMETER, NO_LIBRARY, UNSUPPORTED = 215, 187, 1
USAGE = "Usage: npu-smi info <watch|proc|-h|-m|-l|-t type> [Options...]"


class Refusal(Exception):
    def __init__(self, text: str, status: int = BAD_PARAMETER) -> None:
        super().__init__(f"{text}\n{USAGE}" if status == BAD_PARAMETER else text)
        self.status = status


def main(machine: Machine, name: str, args: list[str]) -> int:
    try:
        print(*_answer(machine, args), sep="\n")
    except Refusal as refusal:
        print(refusal)
        return refusal.status
    return 0


def _answer(machine: Machine, args: list[str]) -> Iterator[str]:
    if machine.fault("npu_driver_down") or not ascend.npus(machine):
        raise Refusal("dcmi module initialize failed. ret is -8005", NO_LIBRARY)
    try:
        pairs, rest = getopt.getopt(args[1:], "mt:i:c:")
    except getopt.GetoptError as error:
        raise Refusal(f"Error parameter of -{error.opt}") from None
    options = dict(pairs)
    if rest or args[:1] != ["info"]:
        raise Refusal("This command is invalid.")
    if not options:
        return table(machine)
    if "-m" in options:
        return _mapping(machine)
    if options.get("-t") == "topo":
        return _topology(machine)
    return _detail(machine, options)


def _detail(machine: Machine, options: dict[str, str]) -> Iterator[str]:
    card = [npu for npu in ascend.npus(machine) if str(npu.card) == options.get("-i")]
    chips = [npu for npu in card if options.get("-c") in (None, str(npu.chip))]
    if not chips:
        what, flag = ("chip", "c") if card else ("card", "i")
        raise Refusal(f"Invalid {what} id.\nError parameter of -{flag}")
    match options.get("-t"), "-c" in options:
        case "health", True:
            fields = _health(machine, chips[0])
        case "hccs", True:
            fields = _hccs(machine, chips[0])
        case "board", False:
            fields = _board(machine, card)
        case "ecc" | "pcie-err" as kind, _:
            fields = [("NPU ID", card[0].card), ("Chip Count", len(card))]
            for npu in chips:
                counts = _ecc(machine, npu) if kind == "ecc" else _pcie_errors(machine, npu)
                fields += [*counts, ("Chip ID", npu.chip)]
        case _:
            raise Refusal("Error parameter of -t")
    return (f"\t{key:30} : {value}" for key, value in fields)


Fields = list[tuple[str, object]]


def _mapping(machine: Machine) -> Iterator[str]:
    rows: list[list[object]] = [["NPU ID", "Chip ID", "Chip Logic ID", "Chip Phy-ID", "Chip Name"]]
    name = machine.hardware.device_name
    for npu in ascend.npus(machine):
        rows.append([npu.card, npu.chip, npu.logical, npu.physical, f"Ascend {name}"])
        if npu.chip == ascend.chips_per_card(machine) - 1:
            rows.append([npu.card, npu.chip + 1, "-", "-", "Mcu"])
    for row in rows:
        if machine.hardware.pci_id != ascend.A3:
            del row[3]
        yield "\t" + "".join(f"{cell!s:31}" for cell in row).rstrip()


def _topology(machine: Machine) -> Iterator[str]:
    npus, model = ascend.npus(machine), machine.hardware.pci_id

    def path(one: Npu, other: Npu) -> str:
        if model == ascend.A3:
            return "SIO" if one.card == other.card else "HCCS_SW"
        return "HCCS" if model == ascend.A2 else "PHB" if one.numa == other.numa else "SYS"

    labels = [f"{'Phy-ID' if model == ascend.A3 else 'NPU'}{npu.physical}" for npu in npus]
    yield "".join(f"{cell:11}" for cell in ("", *labels))
    for label, one in zip(labels, npus, strict=True):
        cells = ("X" if one == other else path(one, other) for other in npus)
        yield "".join(f"{cell:11}" for cell in (label, *cells))
    yield "\nLegend:\n\n  X    = Self\n  HCCS = Connection traversing HCCS."


def _health(machine: Machine, npu: Npu) -> Fields:
    health = ascend.health(machine, npu)
    code, text = "80E01801", "node type=HBM, sensor type=Memory, event state=multi-bit ECC error"
    return [
        ("Health Status", health),
        ("Error Code", "NA" if health == "OK" else code),
        ("Error Information", "NA" if health == "OK" else text),
    ]


def _board(machine: Machine, card: list[Npu]) -> Fields:
    npu, (vendor, device) = card[0], machine.hardware.pci_id.upper().split(":")
    old = machine.fault("npu_firmware", npu=npu.physical)
    return [
        ("NPU ID", npu.card),
        ("Manufacturer", "Huawei"),
        ("Serial Number", machine.serial("card", npu.card)),
        ("Software Version", machine.hardware.driver),
        ("Firmware Version", "7.1.0.5.220" if old else ascend.FIRMWARE),
        ("Compatibility", "NOK" if old else "OK"),
        ("PCIe Bus Info", npu.address.upper()),
        ("PCI Vendor ID", f"0x{vendor}"),
        ("PCI Device ID", f"0x{device}"),
        ("Chip Count", len(card)),
    ]


def _count(machine: Machine, kind: str, npu: Npu, usual: int) -> int:
    fault = machine.fault(kind, npu=npu.physical)
    return int(fault.get("count", usual)) if fault else 0


def _ecc(machine: Machine, npu: Npu) -> Fields:
    memory = "DDR" if machine.hardware.pci_id == ascend.DUO else "HBM"
    bits = (machine.fault("npu_ecc", npu=npu.physical) or {}).get("bits", "double").title()
    errors = {bits: _count(machine, "npu_ecc", npu, 1)}
    pages = {"Double": _count(machine, "npu_isolated_pages", npu, 64)}
    kinds = {
        "Error Count": errors,
        "Aggregate Total Err Cnt": errors,
        "Isolated Pages Count": pages,
    }
    return [
        (f"{memory} {width} Bit {kind}", counts.get(width, 0))
        for kind, counts in kinds.items()
        for width in ("Single", "Double")
    ]


def _pcie_errors(machine: Machine, npu: Npu) -> Fields:
    if machine.hardware.pci_id == ascend.A3:
        raise Refusal("This device does not support querying pcie-err.", UNSUPPORTED)
    errors = _count(machine, "npu_pcie_errors", npu, 500)
    counts = {"TX Error": 0, "RX Error": 0, "Lcrc Error": errors, "Ecrc Error": 0, "Retry": 0}
    return [(f"{name} Count", count) for name, count in counts.items()]


def _hccs(machine: Machine, npu: Npu) -> Fields:
    if not machine.hardware.links:
        raise Refusal("This device does not support querying hccs.", UNSUPPORTED)
    lanes, errors = [4] * machine.hardware.links, [0] * machine.hardware.links
    for kind, left in (("hccs_narrow", 2), ("hccs_down", 0)):
        if fault := machine.fault(kind, npu=npu.physical):
            lanes[fault.get("link", 0)] = left
    if fault := machine.fault("hccs_errors", npu=npu.physical):
        errors[fault.get("link", 0)] = fault.get("count", 500)
    arrays: dict[str, Sequence[object]] = {
        "lane mode": lanes,
        "link lane list": [("1" * count).zfill(4) for count in lanes],
        "link speed": [56 * count for count in lanes],
        "retry count": errors,
        "error count": errors,
    }
    return [
        ("hccs health status", "OK" if all(lanes) else "NOK"),
        *((f"hccs {k}", f"[{''.join(f'{n!s:13}' for n in row)}]") for k, row in arrays.items()),
        ("hccs first error lane", "NA"),
    ]
