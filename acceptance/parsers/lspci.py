"""`lspci -vv` and `-vvv`, with or without `-D` and `-nn`, whole or filtered through grep."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from acceptance.parsers import ParseError, pci_address, shared

_ADDRESS = r"(?:[0-9a-f]{4,8}:)?[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]"
_TITLE = re.compile(rf"^[ \t]*({_ADDRESS}) ([^:\n]+): (.*)", re.MULTILINE)
_SELECTED = re.compile(rf"lspci\b.* -\w*s ?({_ADDRESS})")
_CLASSES = {
    "RAID bus controller": "0104",
    "Serial Attached SCSI controller": "0107",
    "Non-Volatile memory controller": "0108",
    "Ethernet controller": "0200",
    "Infiniband controller": "0207",
    "VGA compatible controller": "0300",
    "3D controller": "0302",
    "Display controller": "0380",
    "PCI bridge": "0604",
    "Bridge": "0680",
    "Processing accelerators": "1200",
}
_OTHER_CLASS = "ffff"
_VENDORS = {
    "NVIDIA": "10de",
    "Advanced Micro Devices": "1002",
    "Red Hat": "1b36",
    "VMware": "15ad",
}


@dataclass(frozen=True)
class Rate:
    speed: float | None
    """In GT/s. None where lspci is older than the link's generation."""
    width: int


@dataclass(frozen=True)
class Function:
    address: str
    class_code: str
    """Empty in an excerpt that has lost the device's first line, as the address may be."""
    vendor: str
    pci_id: str
    """`vendor:device`. Only `-n` and `-nn` print it."""
    capable: Rate | None
    trained: Rate | None
    secondary_bus: str | None
    faces_down: bool
    """A root port or a switch's downstream port: the upper end of a link."""
    redirects: bool
    """ACS sends peer traffic up to the CPU."""
    errors: tuple[str, ...]
    """The uncorrectable errors that are latched and not masked."""
    asleep: bool
    dead: bool
    denied: bool
    slot: str = ""
    """The number that the firmware gives its physical slot. It gives 0 to those that have none."""

    @property
    def bus(self) -> str:
        return self.address.rpartition(":")[0]


@dataclass(frozen=True)
class Link:
    lower: Function
    """The first function of a card or a switch. The others share its link."""
    upper: Function | None
    """None where the listing does not show the port."""
    served: tuple[Function, ...]
    """The functions whose traffic it carries."""


@dataclass(frozen=True)
class Tree:
    functions: tuple[Function, ...]

    @cached_property
    def _bridges(self) -> dict[str, Function]:
        return {f.secondary_bus: f for f in self.functions if f.secondary_bus}

    def above(self, function: Function) -> list[Function]:
        """The bridges from a function up to its root port."""
        chain = [function]
        while (bridge := self._bridges.get(chain[-1].bus)) and bridge not in chain:
            chain.append(bridge)
        return chain[1:]

    @cached_property
    def links(self) -> list[Link]:
        """One for each card and each switch. Inside a switch there is no link."""
        behind = defaultdict(list)
        for function in self.functions:
            for bridge in self.above(function):
                behind[bridge].append(function)
        cards: dict[tuple[Function | None, object], list[Function]] = defaultdict(list)
        for number, function in enumerate(self.functions):
            if not function.faces_down:
                port = self._bridges.get(function.bus)
                port = port if port and port.faces_down else None
                # Under a port there is one card, whose functions may fill several device numbers.
                slot = None if port else function.address.partition(".")[0] or number
                cards[port, slot].append(function)
        return [
            Link(card[0], port, (*card, *(f for own in card for f in behind[own])))
            for (port, _), card in cards.items()
        ]


@shared
def parse(text: str) -> Tree:
    titles = list(_TITLE.finditer(text))
    ends = [title.start() for title in titles] + [len(text)]
    selected = _SELECTED.search(text, 0, ends[0])
    functions = list(_untitled(text[: ends[0]], selected[1] if selected else ""))
    for title, end in zip(titles, ends[1:], strict=True):
        own, *others = _at_each_link(text[title.end() : end])
        functions.append(_function(title[1], title[2], title[3], own))
        functions += _untitled("".join(others), "")
    if not functions:
        raise ParseError("the output lists no PCI device")
    return Tree(tuple(functions))


def _at_each_link(text: str) -> list[str]:
    """A function has one LnkCap, so a second belongs to one whose title grep has dropped."""
    head, *links = re.split(r"(?=LnkCap:)", text)
    return [head + "".join(links[:1]), *links[1:]]


def _untitled(text: str, address: str) -> Iterator[Function]:
    return (_function(address, "", "", part) for part in _at_each_link(text) if "LnkCap:" in part)


def _function(address: str, kind: str, name: str, body: str) -> Function:
    address = address and pci_address(address)
    class_code = re.search(r"\b[0-9a-f]{4}(?=\]?$)", kind)
    pci_id = re.search(r"(?:^|\[)(([0-9a-f]{4}):[0-9a-f]{4})\b", name)
    named_vendor = next((code for maker, code in _VENDORS.items() if name.startswith(maker)), "")
    secondary = re.search(r"Bus: primary=\w+, secondary=(?!00)([0-9a-f]{2})", body)
    slot = re.search(r"Physical Slot: ([1-9][\w-]{0,15})$", body, re.MULTILINE)
    return Function(
        address=address,
        class_code=class_code[0] if class_code else _CLASSES.get(kind, kind and _OTHER_CLASS),
        vendor=pci_id[2] if pci_id else named_vendor,
        pci_id=pci_id[1] if pci_id else "",
        capable=_rate("LnkCap", body),
        trained=_rate("LnkSta", body),
        secondary_bus=f"{address.partition(':')[0]}:{secondary[1]}" if secondary else None,
        faces_down=bool(re.search(r"Express (\(v\d\) )?(Root|Downstream) Port", body)),
        redirects=bool(re.search(r"ACSCtl:.*(ReqRedir|CmpltRedir)\+", body)),
        errors=tuple(sorted(_set_flags("UESta", body) - _set_flags("UEMsk", body))),
        asleep="Status: D3" in body,
        dead="Unknown header type 7f" in body or "(rev ff) (prog-if ff)" in name,
        denied="<access denied>" in body,
        slot=slot[1] if slot else "",
    )


def _set_flags(register: str, body: str) -> set[str]:
    """Newer versions wrap the flags onto further lines, which have no colon."""
    match = re.search(rf"{register}:((?:\s+\w+[+-](?!\S))+)", body)
    return set(re.findall(r"(\w+)\+", match[1])) if match else set()


def _rate(register: str, body: str) -> Rate | None:
    """The numbers alone: `(downgraded)` comes and goes between versions, and is often by design."""
    speed = r"Speed (?:(\d{1,3}(?:\.\d)?) ?GT/s|unknown)"
    match = re.search(rf"{register}:.*?{speed}.*?Width x(\d{{1,2}})\b", body)
    return Rate(float(match[1]) if match[1] else None, int(match[2])) if match else None
