"""At rest, each GPU is the one that was ordered, is set up as it should be, and is sound."""

from collections import Counter
from collections.abc import Sequence

from acceptance.checks import registry
from acceptance.checks.accelerator import ecc, presence
from acceptance.checks.accelerator.presence import any_found
from acceptance.checks.host import Host
from acceptance.checks.registry import check, saved_output, watches
from acceptance.checks.result import Result
from acceptance.checks.vendor import Ecc
from acceptance.config.documents import as_typed
from acceptance.config.profile import Accelerator
from acceptance.model import Limit, Status
from acceptance.store.output import Output
from acceptance.vendors.nvidia.checks import fabric, gpu_presence, survey, tray
from acceptance.vendors.nvidia.parsers.nvidia_smi_xml import Gpu

MEMORY_TOLERANCE = 0.02
"""Drivers differ in how much of the memory they leave out of the total."""
HARDWARE_SLOWDOWNS = ("hw_slowdown", "hw_thermal_slowdown", "hw_power_brake_slowdown")
_SIGNATURE = (
    r"<nvidia_smi_log|=NVSMI LOG="
    r"|\A(?:.*\n){0,3}(?:NVIDIA-SMI has failed|Failed to initialize NVML"
    r"|Unable to determine the device handle).*(?:\n.*){0,8}\Z"
)


@check("devices.model", vendor="nvidia", when=any_found)
def gpus_are_as_ordered(host: Host, result: Result) -> None:
    _judge_models(survey.answering(host), result)


@check("devices.memory", vendor="nvidia", when=any_found)
@watches("devices.memory", vendor="nvidia", when=any_found)
def memory_is_sound(host: Host, result: Result) -> None:
    for gpu in survey.answering(host):
        _judge_memory(gpu, result)


@check("devices.state", vendor="nvidia", when=any_found)
def nothing_holds_a_gpu_back(host: Host, result: Result) -> None:
    for gpu in survey.answering(host):
        _judge_state(gpu, result)


@watches("devices.state", vendor="nvidia", when=any_found)
def nothing_holds_a_working_gpu_back(host: Host, result: Result) -> None:
    """A power cap, the heat of a job and MIG are the site's own affair."""
    for gpu in survey.answering(host):
        slowdowns = [reason for reason in HARDWARE_SLOWDOWNS if reason in gpu.clock_reasons]
        result.record("gpu_slowed", int(bool(slowdowns)), gpu.label)
        if slowdowns or "sw_thermal_slowdown" in gpu.clock_reasons:
            result.warn(
                "watch.slowed", gpu.label, reason=(slowdowns or ["sw_thermal_slowdown"])[-1]
            )
        if gpu.recovery_action:
            result.fail("gpu.needs_recovery", gpu.label, action=gpu.recovery_action)


@saved_output(
    "nvidia-smi-xml", "devices.gpus", signature=_SIGNATURE, begins=("<nvidia_smi_log|=NVSMI LOG=",)
)
def saved_query(output: Output, result: Result) -> None:
    log = gpu_presence.answers(output, result)
    gpu_presence.describe(log, result)
    listing = gpu_presence.listing_of(log, result.accelerator.count if result.accelerator else 0)
    presence.judge_count(registry.vendors()["nvidia"], listing, (), result)
    gpus = [gpu for gpu in log.gpus if not gpu.dead]
    _judge_models(gpus, result)
    fabric.judge_registration(gpus, result)
    tray.judge_domain(gpus, result)
    tray.judge_c2c(gpus, result)
    for gpu in gpus:
        _judge_memory(gpu, result)
        _judge_state(gpu, result)
        _judge_width(gpu, result)


def _judge_models(gpus: Sequence[Gpu], result: Result) -> None:
    wanted = result.accelerator
    mib = wanted.memory_mib if wanted else None
    floor = mib and round(mib * (1 - MEMORY_TOLERANCE))
    for gpu in gpus:
        if wanted:
            _compare_identity(gpu, wanted, result)
        _measure("gpu_memory_total", gpu.memory.total_mib, floor, gpu, result)
        peers = Counter(peer.vbios for peer in gpus if peer.name == gpu.name)
        if gpu.vbios != (usual := peers.most_common(1)[0][0]):
            result.warn("gpu.vbios", gpu.label, found=gpu.vbios, usual=usual)


def _compare_identity(gpu: Gpu, wanted: Accelerator, result: Result) -> None:
    for tag, found, allowed in (
        ("product_name", gpu.name, wanted.models),
        ("pci_device_id", gpu.pci_id, wanted.pci_ids),
    ):
        if allowed and not found:
            result.error("gpu.unreported", gpu.label, what=tag)
        elif allowed and as_typed(found) not in map(as_typed, allowed):
            result.fail("gpu.model", gpu.label, found=found, expected=" or ".join(allowed))
            return


def _measure(name: str, value: float | None, floor: float | None, gpu: Gpu, result: Result) -> None:
    """A figure that the profile has a floor for has to be there."""
    if value is not None:
        limit = Limit(min=floor, source=survey.source(result)) if floor else None
        result.measure(name, value, gpu.label, limit=limit)
    elif floor:
        result.error("gpu.unreported", gpu.label, what=name)


def _judge_memory(gpu: Gpu, result: Result) -> None:
    memory = gpu.memory
    _judge_ecc_mode(gpu, result)
    ecc.judge_at_rest("gpu", ecc_of(gpu), gpu.label, result)
    _measure("gpu_remapped_rows", memory.remapped_rows, None, gpu, result)
    _measure("gpu_retired_pages", memory.retired_pages, None, gpu, result)
    for flag in memory.pending_repairs:
        result.fail("gpu.repair_pending", gpu.label, flag=flag)
    for flag in memory.beyond_repair:
        result.fail("gpu.beyond_repair", gpu.label, flag=flag)


def ecc_of(gpu: Gpu) -> Ecc:
    now, ever = gpu.memory.volatile, gpu.memory.lifetime
    return Ecc(now.corrected, now.uncorrectable, ever.corrected, ever.uncorrectable)


def _judge_ecc_mode(gpu: Gpu, result: Result) -> None:
    memory, wanted = gpu.memory, result.accelerator
    mode = {True: "Enabled", False: "Disabled", None: ""}[wanted.ecc if wanted else None]
    if mode == "Enabled" and not memory.ecc:
        result.error("gpu.unreported", gpu.label, what="ECC mode")
    elif mode and memory.ecc not in (mode, ""):
        result.fail("gpu.ecc_mode", gpu.label, found=memory.ecc, expected=mode)
    elif not wanted and memory.ecc == "Disabled":
        result.warn("gpu.ecc_off", gpu.label)
    counted = memory.volatile.uncorrectable, memory.lifetime.uncorrectable
    if memory.ecc == "Enabled" and counted == (None, None):
        result.error("gpu.unreported", gpu.label, what="ECC counters")
    if memory.ecc and memory.pending_ecc not in (memory.ecc, ""):
        result.warn("gpu.ecc_changing", gpu.label, pending=memory.pending_ecc)


def _judge_state(gpu: Gpu, result: Result) -> None:
    _judge_power_limit(gpu, result)
    _measure("gpu_idle_temperature", gpu.celsius, None, gpu, result)
    _measure("gpu_idle_power", gpu.watts, None, gpu, result)
    slowdowns = [reason for reason in HARDWARE_SLOWDOWNS if reason in gpu.clock_reasons]
    if "hw_thermal_slowdown" in slowdowns or (gpu.headroom is not None and gpu.headroom <= 0):
        result.fail("gpu.hot_at_rest", gpu.label, celsius=gpu.celsius or "?")
    elif slowdowns:
        result.fail("gpu.slowed_at_rest", gpu.label, reason=slowdowns[-1])
    elif "sw_thermal_slowdown" in gpu.clock_reasons:
        result.warn("gpu.slowed_at_rest", gpu.label, reason="sw_thermal_slowdown")
    if gpu.recovery_action:
        result.fail("gpu.needs_recovery", gpu.label, action=gpu.recovery_action)
    if gpu.mig:
        result.note(Status.ERROR if result.in_run else Status.WARN, "gpu.mig", gpu.label)


def _judge_power_limit(gpu: Gpu, result: Result) -> None:
    wanted = result.accelerator
    floor = wanted.power_limit_w if wanted else None
    _measure("gpu_power_limit", gpu.power_limit, floor, gpu, result)
    watts, default = gpu.power_limit, gpu.default_power_limit
    if not floor and watts and default and watts < default:
        result.warn("gpu.power_lowered", gpu.label, watts=watts, default=default)


def _judge_width(gpu: Gpu, result: Result) -> None:
    """In a run, the pcie stage judges this from both ends of the link."""
    wanted = result.accelerator
    ordered = wanted.pcie_width if wanted else None
    width, expected = gpu.link.width, ordered or gpu.link.max_width
    if width and expected and not tray.has_c2c(gpu):
        result.record("link_width", width, gpu.label)
        if width < expected:
            # A sleeping GPU may give up lanes, and some cloud slots have only eight.
            status = Status.FAIL if ordered and gpu.pstate == "P0" else Status.WARN
            result.note(status, "gpu.narrow", gpu.label, width=width, expected=expected)
