"""Each NPU is the model that was ordered, calls itself healthy, and has sound memory."""

from collections import Counter

from acceptance.checks import registry, vendor
from acceptance.checks.accelerator import presence
from acceptance.checks.accelerator.presence import any_found
from acceptance.checks.host import Host
from acceptance.checks.registry import check, saved_output, watches
from acceptance.checks.result import Result
from acceptance.config.documents import as_typed
from acceptance.model import Limit
from acceptance.parsers import ParseError
from acceptance.phrases import phrase
from acceptance.store.output import Output
from acceptance.store.records import Device
from acceptance.vendors.ascend.checks import answers, npu_presence, survey
from acceptance.vendors.ascend.parsers import npu_smi, npu_smi_detail
from acceptance.vendors.ascend.parsers.npu_smi import Chip
from acceptance.vendors.ascend.parsers.npu_smi_detail import Board, Ecc

STATES = ("OK", "Warning", "Alarm", "Critical", "UNKNOWN")
"""From best to worst."""
DEAD = ("Critical", "UNKNOWN")
MEMORY_SHARE = 0.97
"""Drivers differ in how much they keep for themselves."""
PAGES_TO_WATCH, PAGES_TO_REPLACE = 16, 64
"""Isolated after double-bit errors. These are ascend-dmi's own marks."""
_SIGNATURE = r"^\s*\| npu-smi \d|^\s*\| NPU +Name +\| Health|dcmi module initialize failed"


@check("devices.health", vendor="ascend", when=any_found)
@watches("devices.health", vendor="ascend", when=any_found)
def npus_are_healthy(host: Host, result: Result) -> None:
    for subject, (state, codes) in states(host, "preflight").items():
        judge_state(state, codes, subject, result)


def states(host: Host, stage: str) -> dict[str, tuple[str, str]]:
    """By label: the worse of the table's state and the chip's own answer, and its codes."""
    chips = survey.table(host, stage).chips
    found = {npu_presence.label(chip, host): (chip.health, "") for chip in chips}
    with host.result.attempt():
        asked = answers.of_chips(host, "npu-health", npu_smi_detail.health, stage)
        for npu, [own, *_] in asked.items():
            if npu.label in found:
                found[npu.label] = max(found[npu.label][0], own.state, key=severity), own.codes
    return found


def severity(state: str) -> int:
    return STATES.index(state) if state in STATES else len(STATES)


def judge_state(state: str, codes: str, subject: str, result: Result) -> None:
    said = f"{state} ({codes})" if codes else state
    if state == "Warning":
        result.warn("npu.unhealthy", subject, said=said)
    elif state == "Alarm":
        result.fail("npu.unhealthy", subject, said=said)
    elif state in DEAD:
        result.fail("npu.dead", subject, said=said)
    elif state != "OK":
        result.error(
            "output.unreadable", subject, said=phrase("npu-smi gives its health as '{}'", state)
        )


@check("devices.identity", vendor="ascend", when=any_found)
def npus_are_as_ordered(host: Host, result: Result) -> None:
    for chip in survey.table(host, "preflight").chips:
        _judge_chip(chip, npu_presence.label(chip, host), result)
    boards = answers.of_cards(host, "npu-boards", npu_smi_detail.board, "preflight")
    firmwares = Counter(board.firmware for board in boards.values())
    for npu, board in boards.items():
        judge_board(board, npu.label, result)
        if board.firmware != (usual := firmwares.most_common(1)[0][0]):
            result.warn("npu.firmware", npu.label, found=board.firmware, usual=usual)


@saved_output(
    "npu-smi-info", "devices.health", signature=_SIGNATURE, begins=(r"\| npu-smi \S+ +Version",)
)
def saved_table(output: Output, result: Result) -> None:
    table = npu_smi.parse(output.text)
    listing = npu_presence.listing_of(table.chips)
    presence.judge_count(registry.vendors()["ascend"], listing, (), result)
    for chip in table.chips:
        judge_state(chip.health, "", npu_presence.label(chip), result)
        _judge_chip(chip, npu_presence.label(chip), result)


def _judge_chip(chip: Chip, subject: str, result: Result) -> None:
    wanted = result.accelerator
    if wanted and wanted.models and as_typed(chip.name) not in map(as_typed, wanted.models):
        result.fail("npu.model", subject, found=chip.name, expected=" or ".join(wanted.models))
    if chip.celsius is not None:
        result.measure("npu_idle_temperature", chip.celsius, subject)
    if chip.power_w is not None:
        result.measure("npu_idle_power", chip.power_w, subject)
    with result.attempt(subject):
        judge_size(chip.total_mib, subject, result)


def judge_size(mib: int | None, subject: str, result: Result) -> None:
    if not mib:
        raise ParseError("npu-smi gives no size of its memory")
    ordered = result.accelerator
    least = round(MEMORY_SHARE * ordered.memory_mib) if ordered and ordered.memory_mib else None
    limit = Limit(min=least, source="accelerator.memory_mib") if least else None
    result.measure("npu_memory_total", mib, subject, limit=limit)


def judge_board(board: Board, subject: str, result: Result) -> None:
    versions = {"firmware": board.firmware, "driver": board.driver}
    if board.compatibility == "NOK":
        result.error("npu.incompatible", subject, **versions)
    elif board.compatibility not in ("OK", ""):
        result.warn("npu.compatibility_unknown", subject, **versions)


@check("devices.memory", vendor="ascend", when=any_found)
@watches("devices.memory", vendor="ascend", when=any_found)
def few_pages_are_isolated(host: Host, result: Result) -> None:
    for npu, counts in ecc_counts(host, "preflight").items():
        judge_pages(counts, npu.label, result)


def ecc_counts(host: Host, stage: str) -> dict[Device, Ecc]:
    required = bool(host.accelerator.ecc)
    return answers.of_blocks(host, "npu-ecc", npu_smi_detail.ecc, stage, required=required)


def neutral(ecc: Ecc) -> vendor.Ecc:
    lifetime = ecc.lifetime_single, ecc.lifetime_double
    return vendor.Ecc(ecc.single, ecc.double, *lifetime, lost_pages=ecc.isolated_double)


def judge_pages(ecc: Ecc, subject: str, result: Result) -> None:
    result.measure("npu_isolated_pages", ecc.isolated_single + ecc.isolated_double, subject)
    if ecc.isolated_double >= PAGES_TO_WATCH:
        note = result.fail if ecc.isolated_double >= PAGES_TO_REPLACE else result.warn
        note("npu.isolated_pages", subject, count=ecc.isolated_double, limit=PAGES_TO_REPLACE)
