"""Follows a machine's parts through time."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from acceptance.config.stages import OF_ACCELERATORS, STAGES
from acceptance.model import Change, Part, PartKind
from acceptance.parsers.serials import is_real

Order = tuple[int, int]
"""The counter's value when the evidence was taken, and when it was first judged."""

_CARRIES: dict[PartKind, Iterable[str]] = {
    "chassis": STAGES,
    "board": STAGES,
    "cpu": STAGES,
    "accelerator": (*OF_ACCELERATORS, "pcie", "rdma", "training", "smoke", "model"),
    "nic": ("pcie", "links", "network", "cluster", "rdma"),
    "cable": ("links", "cluster", "rdma"),
    "dimm": ("memory", "bandwidth"),
    "disk": ("pcie", "disk"),
    "bmc": ("bmc",),
    "psu": ("bmc", "burn"),
}


def rests_on(stage: str, change: Change) -> bool:
    """Whether the stage's result says nothing of the host once that has changed."""
    part = change.after or change.before
    return part is not None and stage in _CARRIES[part.kind]


def is_replacement(change: Change) -> bool:
    before, after = change.before, change.after
    return bool(before and after and ids(before) and ids(after) and not ids(before) & ids(after))


def ids(part: Part | None) -> set[str]:
    """What a part is known by wherever it goes. One that has none is known only by its place."""
    names = (part.serial, part.uuid) if part else ()
    return {f"{part.kind} {name}" for name in names if part and is_real(name)}


def addresses(text: str) -> list[str]:
    """The PCI addresses in a part's name."""
    return re.findall(r"\b[0-9a-f]{4,}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]\b", text)


def named_by(subject: str, present: Iterable[Part]) -> Part | None:
    """A finding names a part by its place, its PCI address or its serial."""
    words = set(subject.replace("(", " ").replace(")", " ").replace(",", " ").split())
    for part in present:
        address = part.slot.rpartition("(")[2].rpartition(" ")[2].removesuffix(")")
        if subject == part.slot or (":" in address and address in words):
            return part
        if is_real(part.serial) and {"serial", part.serial} <= words:
            return part
    return None


class Sighting(NamedTuple):
    order: Order
    run: str
    check: str
    parts: Sequence[Part]


class PartsHistory:
    def __init__(self, sightings: Iterable[Sighting]) -> None:
        """Tools name a part differently, so each kind is followed in the first check to list it."""
        self.changes: list[tuple[Order, Change]] = []
        self._orders, self._states = list[Order](), [list[Part]()]
        self._known: dict[PartKind, dict[str, Part]] = {}
        self._sources: dict[PartKind, str] = {}
        last: dict[str, Sequence[Part]] = {}
        for sighting in sorted(sightings, key=lambda own: own.order):
            if last.get(sighting.check) is not sighting.parts:
                last[sighting.check] = sighting.parts
                self._update(sighting)

    @property
    def now(self) -> list[Part]:
        return self._states[-1]

    def at(self, order: Order) -> list[Part]:
        return self._states[bisect_right(self._orders, order)]

    @property
    def ever(self) -> set[str]:
        """The ids of all that the machine has held."""
        return {name for state in self._states for part in state for name in ids(part)}

    def _update(self, sighting: Sighting) -> None:
        seen: dict[PartKind, dict[str, Part]] = defaultdict(dict)
        for part in sighting.parts:
            if self._sources.setdefault(part.kind, sighting.check) == sighting.check:
                seen[part.kind][part.slot] = part
        for kind, now in seen.items():
            before = self._known.get(kind, now)
            for old, new in _changed(before, now):
                self.changes.append(
                    (sighting.order, Change(run=sighting.run, before=old, after=new))
                )
            self._known[kind] = {slot: _filled(own, before.get(slot)) for slot, own in now.items()}
        state = [part for own in self._known.values() for part in own.values()]
        if state != self.now:
            self._orders.append(sighting.order)
            self._states.append(state)


def _changed(
    before: dict[str, Part], now: dict[str, Part]
) -> Iterator[tuple[Part | None, Part | None]]:
    if _disks(before) == _disks(now) != []:
        return  # The kernel numbers disks anew at each boot.
    for slot in before | now:
        old, new = before.get(slot), now.get(slot)
        if not old or not new or _differ(old, new):
            yield old, new


def _disks(parts: dict[str, Part]) -> list[tuple[str, ...]]:
    return sorted(_identity(part) for part in parts.values() if part.kind == "disk")


def _identity(part: Part) -> tuple[str, ...]:
    return part.model, part.serial, part.uuid, part.firmware


def _differ(old: Part, new: Part) -> bool:
    """A run without root reads no serials, which changes nothing."""
    return any(a and b and a != b for a, b in zip(_identity(old), _identity(new), strict=True))


def _filled(part: Part, earlier: Part | None) -> Part:
    if not earlier or earlier == part or is_replacement(Change(run="", before=earlier, after=part)):
        return part
    return earlier.model_copy(update=part.model_dump(exclude_defaults=True))
