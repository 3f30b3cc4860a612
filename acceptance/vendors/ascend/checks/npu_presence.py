"""The NPUs that the driver lists, with their serials and versions."""

import re
from collections.abc import Sequence

from acceptance.checks.host import Host
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.checks.vendor import Listing
from acceptance.model import Part
from acceptance.parsers import ParseError, sysfs
from acceptance.phrases import phrase
from acceptance.vendors.ascend.checks import answers, survey
from acceptance.vendors.ascend.parsers import npu_smi_detail
from acceptance.vendors.ascend.parsers.npu_smi import Chip, Table

FIRST_DRIVER_WITH_PROCESSES = 23


@check("preflight.npus", vendor="ascend")
@watches("preflight.npus", vendor="ascend")
def npus_are_on_record(host: Host, result: Result) -> None:
    result.versions["Ascend driver"] = survey.table(host).version
    _record_cards(host, result)
    _record_cann(host, result)


def whole_table(host: Host) -> Table:
    table = survey.table(host)
    major = re.match(r"\d+", table.version)
    old = major and int(major[0]) < FIRST_DRIVER_WITH_PROCESSES
    if not old and (silent := {chip.card for chip in table.chips} - table.covered):
        raise ParseError(phrase("npu-smi's list of processes ends before card {}", min(silent)))
    return table


def label(chip: Chip, host: Host | None = None) -> str:
    devices = host.facts.devices if host else []
    known = (npu.label for npu in devices if (npu.card, npu.chip) == (chip.card, chip.chip))
    return next(known, f"NPU card {chip.card} chip {chip.chip} ({chip.address or 'no address'})")


def _record_cards(host: Host, result: Result) -> None:
    boards = answers.of_cards(host, "npu-boards", npu_smi_detail.board)
    if firmware := sorted({board.firmware for board in boards.values()} - {""}):
        result.versions["NPU firmware"] = ", ".join(firmware)
    result.parts += [
        Part(kind="accelerator", slot=n.label, model=n.name, serial=b.serial, firmware=b.firmware)
        for n, b in boards.items()
    ]


def _record_cann(host: Host, result: Result) -> None:
    """Of two installations the later is the one that steps get."""
    installed = "\n".join(sysfs.parse(host.step("cann").text).values())
    if versions := re.findall(r"^version=(\S+)", installed, re.MULTILINE | re.IGNORECASE):
        result.versions["CANN"] = versions[-1]
    else:
        result.warn("npu.no_cann")


def listing_of(chips: Sequence[Chip]) -> Listing:
    names = [f"card {chip.card} chip {chip.chip}" for chip in chips]
    return Listing(len(chips), {chip.address for chip in chips}, names)
