"""The GPUs that the driver lists, and those of them that do not answer."""

from collections.abc import Sequence

from acceptance.checks.host import ANY_EXIT, Host, last_words
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.checks.vendor import Listing
from acceptance.model import Part
from acceptance.phrases import phrase
from acceptance.store.output import Output
from acceptance.vendors.nvidia.checks import tray
from acceptance.vendors.nvidia.parsers import nvidia_smi_xml
from acceptance.vendors.nvidia.parsers.nvidia_smi_xml import Gpu, SmiReport

HARDWARE_EXITS = {
    8: "a GPU's power cables are not attached",
    10: "the kernel found a fault in a GPU's interrupts",
    14: "a GPU's infoROM is corrupt",
    15: "a GPU has fallen off the bus",
}


@check("preflight.gpus", vendor="nvidia")
@watches("preflight.gpus", vendor="nvidia")
def gpus_are_on_record(host: Host, result: Result) -> None:
    describe(nvidia_smi_xml.parse(host.step("gpus", exits=ANY_EXIT).both), result)


def describe(log: SmiReport, result: Result) -> None:
    vbios = ", ".join(sorted({gpu.vbios for gpu in log.gpus} - {""}))
    versions = {"NVIDIA driver": log.driver, "CUDA (driver)": log.cuda, "GPU VBIOS": vbios}
    result.versions |= {name: version for name, version in versions.items() if version}
    result.tray = tray.described_by(log.gpus)
    if result.accelerator and result.accelerator.on_board:  # Every card calls itself module 1.
        result.seats |= {g.address: f"module {g.module}" for g in log.gpus if g.module is not None}
    result.parts += [
        Part(
            kind="accelerator",
            slot=g.label,
            model=g.name,
            serial=g.serial,
            uuid=g.uuid,
            firmware=g.vbios,
        )
        for g in log.gpus
    ]


def listing(host: Host) -> Listing:
    return listing_of(query(host, "preflight", host.result), host.accelerator.count)


def listing_of(log: SmiReport, expected: int) -> Listing:
    empty = _empty_sockets(log.gpus, expected) if len(log.gpus) == len(log.addresses) else ""
    return Listing(max(log.attached, len(log.addresses)), log.addresses, empty=empty)


def query(host: Host, stage: str, result: Result) -> SmiReport:
    """That stage's `nvidia-smi -q -x`, with a finding for each GPU that did not answer."""
    step = host.step("gpus", stage, exits=ANY_EXIT)
    named = nvidia_smi_xml.lost_gpus(step.both) or nvidia_smi_xml.corrupt_inforoms(step.both)
    if step.record.outcome == "exited" and step.exit and not named:
        if step.exit in HARDWARE_EXITS:
            result.fail("gpu.faulted", exit=step.exit, meaning=HARDWARE_EXITS[step.exit])
        else:
            result.error("tool.failed", tool="nvidia-smi", exit=step.exit, said=last_words(step))
    return answers(step, result, host)


def answers(output: Output, result: Result, host: Host | None = None) -> SmiReport:
    def label(address: str) -> str:
        return host.label(address) if host else address

    for address, said in nvidia_smi_xml.lost_gpus(output.both).items():
        result.fail("gpu.lost", label(address), said=said)
    for address in nvidia_smi_xml.corrupt_inforoms(output.both):
        result.fail("gpu.inforom", label(address))
    log = nvidia_smi_xml.parse(output.both)
    for gpu in log.gpus:
        if gpu.failed_queries:
            _report_failed_queries(gpu, label(gpu.address) if host else gpu.label, result)
    if (listed := len(log.addresses)) < log.attached:
        said = phrase("nvidia-smi counts {} GPUs, but describes only {}", log.attached, listed)
        result.error("output.unreadable", said=said)
    return log


def _report_failed_queries(gpu: Gpu, subject: str, result: Result) -> None:
    errors = " and ".join(f"'{said}'" for said in sorted(set(gpu.failed_queries.values())))
    said = phrase("nvidia-smi prints {} for {}", errors, ", ".join(gpu.failed_queries))
    if gpu.dead:
        result.fail("gpu.lost", subject, said=said)
    else:
        result.warn("gpu.query_failed", subject, said=said)


def _empty_sockets(gpus: Sequence[Gpu], expected: int) -> str:
    """An absent GPU has no address to name, but the others tell which sockets they fill."""
    sockets, filled = set(range(1, expected + 1)), {gpu.module for gpu in gpus}
    if len(gpus) < 2 or len(filled) < len(gpus) or not filled <= sockets:
        return ""
    return "GPU module " + ", ".join(
        str(socket) for socket in sorted(sockets) if socket not in filled
    )
