"""Names the accelerators that a host is missing, by its own past or by a like host."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from acceptance.model import Absent, Finding, HostReport, Part
from acceptance.verdict.parts import addresses

CODES = ("gpu.missing", "npu.missing", "device.missing", "pcie.missing")
Layout = dict[str, Part]
"""A host's accelerators, by a name that does not change when another one is gone."""


def named(hosts: Sequence[HostReport]) -> list[HostReport]:
    if not any(map(_missing, hosts)):
        return list(hosts)
    whole: dict[tuple[str, str], dict[frozenset[str], HostReport]] = defaultdict(dict)
    for host in (host for host in hosts if not _missing(host)):
        whole[_model(host)].setdefault(frozenset(_layout(host)), host)
    return [
        host.model_copy(update={"absent": _absent(host, found, list(whole[_model(host)].values()))})
        if (found := _missing(host))
        else host
        for host in hosts
    ]


def _absent(host: HostReport, found: Finding, like: Sequence[HostReport]) -> list[Absent]:
    """Nothing unless the gap has just the size of the loss: a wrong name sends for a wrong part."""
    now = _layout(host)
    on_bus = {*addresses(str(found.params.get("present", ""))), *addresses(" ".join(now))}
    lost = int(found.params["expected"]) - int(found.params["found"])

    def gap(layout: Mapping[str, Part]) -> Layout:
        return {name: part for name, part in layout.items() if not on_bus & {*addresses(name)}}

    fitting = [other for other in like if on_bus <= {*addresses(" ".join(_layout(other)))}]
    seats = fitting[0].seats if len(fitting) == 1 else {}
    theirs = gap(_layout(fitting[0])) if len(fitting) == 1 else {}
    unnumbered = {
        name: Part(kind=part.kind, slot=name, model=part.model) for name, part in theirs.items()
    }
    # The numbers of the other modules may show the empty socket.
    empty = found.subject.removeprefix("GPU ") if lost == 1 else ""
    own = gap(dict(_taken_out(host)))
    for parts in (unnumbered | own, own):
        if len(parts) == lost:
            return [
                Absent(
                    part=part.model_copy(update={"slot": name}),
                    seat=next((seats[at] for at in addresses(name) if at in seats), empty),
                )
                for name, part in parts.items()
            ]
    return []


def _missing(host: HostReport) -> Finding | None:
    still_open = (defect.finding for defect in host.defects if not defect.fixed_in)
    found = (finding for finding in still_open if finding.code in CODES)
    return min(found, key=lambda finding: CODES.index(finding.code), default=None)


def _parts(host: HostReport) -> Iterator[Part]:
    return chain.from_iterable(check.parts for check in host.checks)


def _model(host: HostReport) -> tuple[str, str]:
    return host.profile, next((part.model for part in _parts(host) if part.kind == "chassis"), "")


def _layout(host: HostReport) -> Layout:
    return {_name(part): part for part in _parts(host) if part.kind == "accelerator"}


def _taken_out(host: HostReport) -> Iterator[tuple[str, Part]]:
    """Oldest first."""
    before = (change.before for change in host.changes)
    return ((_name(part), part) for part in before if part and part.kind == "accelerator")


def _name(part: Part) -> str:
    """`GPU 0000:ba:00.0`. The driver gives the index of a lost GPU to the next one."""
    return re.sub(r"^(\w+) \d+ \((.*)\)$", r"\1 \2", part.slot)
