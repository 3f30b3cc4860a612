"""The kernel logs no hardware fault: before the run, during each load, or in between."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from acceptance.checks import registry
from acceptance.checks.host import ANY_EXIT, Host, last_words
from acceptance.checks.platform import xid
from acceptance.checks.registry import check, saved_output, watches
from acceptance.checks.result import Result, Unchecked
from acceptance.config.stages import STAGES
from acceptance.model import Status
from acceptance.parsers import ParseError, kernel_log
from acceptance.parsers.kernel_log import Event
from acceptance.phrases import phrase
from acceptance.store.output import Output, Step

BOOT_SECONDS = 60
"""A log that begins later than this has lost more than the firmware's tables."""


class Era(Enum):
    FORGIVEN = auto()
    """The past, under `preflight.old_kernel_errors: warn`."""
    PAST = auto()
    RUN = auto()
    LOAD = auto()
    GPU_LOAD = auto()


class Rule(NamedTuple):
    past: Status
    run: Status
    load: Status


DEFECT = Rule(Status.FAIL, Status.FAIL, Status.FAIL)
SIGN = Rule(Status.WARN, Status.WARN, Status.WARN)
DEFECT_IF_NEW = Rule(Status.WARN, Status.FAIL, Status.FAIL)
"""Before the run, someone may have pulled a disk or a cable."""
_UNKNOWN = ("kernel.driver_error", "xid.other")
RULES = {
    "gpu_off_bus": DEFECT,
    "gpu_init_failed": DEFECT,
    "gpu_needs_reset": DEFECT,
    "pcie_uncorrected": DEFECT,
    "memory_uncorrected": DEFECT,
    "machine_check": DEFECT,
    "crash": DEFECT,
    "pcie_link_down": DEFECT_IF_NEW,
    "disk_error": DEFECT_IF_NEW,
    "nic_fault": DEFECT_IF_NEW,
    "npu_heartbeat": DEFECT_IF_NEW,
    "iommu_fault": DEFECT_IF_NEW,
    "driver_error": Rule(Status.ERROR, Status.ERROR, Status.ERROR),
    "driver_mismatch": SIGN,
    "pcie_corrected": SIGN,
    "memory_corrected": SIGN,
    "corrected_check": SIGN,
    "cpu_hot": SIGN,
    "stall": SIGN,
    "cgroup_oom": SIGN,
    "oom": Rule(Status.WARN, Status.WARN, Status.ERROR),
}


@check("preflight.kernel")
@watches("preflight.kernel")
def nothing_failed_since_boot(host: Host, result: Result) -> None:
    text = _whole_log(host, "preflight")
    era = Era.PAST if host.settings["old_kernel_errors"] == "fail" else Era.FORGIVEN
    _judge(kernel_log.parse(text, _vendors_lines()), era, result, host)
    if (uptime := kernel_log.begins_at(text) or 0) > BOOT_SECONDS:
        result.warn("kernel.overwritten", minutes=round(uptime / 60))


def nothing_fails_under_load(host: Host, result: Result) -> None:
    events: list[Event] = []
    for name in _loads(host):
        with result.attempt():
            sampler = host.step(f"{name}.kernel", exits=ANY_EXIT)
            events += kernel_log.events(sampler.lines(), _vendors_lines())
            _require_access(sampler, result)
    on_gpus = STAGES[host.stage].needs == "accelerator"
    _judge(events, Era.GPU_LOAD if on_gpus else Era.LOAD, result, host)


def _loads(host: Host) -> list[str]:
    loads = (step for step in host.records() if step.load and step.outcome != "missing")
    return [step.name.removeprefix(host.prefix) for step in loads]


for _stage in STAGES.values():
    if _stage.loads:
        check(f"{_stage.name}.kernel", when=lambda h: bool(_loads(h)))(nothing_fails_under_load)


@check("postflight.kernel")
def nothing_failed_since_preflight(host: Host, result: Result) -> None:
    after = _whole_log(host, "postflight").splitlines()
    before = _whole_log(host, "preflight").splitlines()
    new = _without(after, before)
    _judge(kernel_log.events(new, _vendors_lines()), Era.RUN, result, host)
    if before[-1] not in after:
        if not new:
            raise ParseError("the kernel log ends earlier than it did in preflight")
        result.lacks("kernel_log", "kernel.gap")


@saved_output("kernel-log", "preflight.kernel", signature=kernel_log.SIGNATURE)
def saved_log(output: Output, result: Result) -> None:
    _judge(kernel_log.parse(output.text, _vendors_lines()), Era.PAST, result)


def _vendors_lines() -> dict[str, str]:
    return {k: v for own in registry.vendors().values() for k, v in own.kernel_lines.items()}


def _whole_log(host: Host, stage: str) -> str:
    step = host.step("kernel-log", stage, exits=ANY_EXIT)
    _require_access(step, host.result)
    if not step.text.strip():
        host.result.lacks("root", "kernel.empty")
        raise Unchecked
    if not step.text.endswith("\n"):
        raise ParseError(phrase("the kernel log of {} is cut short", stage))
    return step.text


def _require_access(step: Step, result: Result) -> None:
    if step.record.outcome != "exited" or step.exit == 0:
        return
    said = last_words(step)
    if kernel_log.is_refusal(step.stderr):
        result.lacks("root", "kernel.refused", said=said)
    else:
        result.error("tool.failed", tool="dmesg", exit=step.exit or 0, said=said)
    raise Unchecked


def _without(lines: list[str], old: list[str]) -> list[str]:
    """Lines are counted, because without time stamps a new one can equal an old one."""
    return list((Counter(lines) - Counter(old)).elements())


class Trouble(NamedTuple):
    """One fault logs many lines. They are told as one."""

    status: Status
    finding: str
    device: str
    code: int = 0
    meaning: str = ""


def _judge(events: Iterable[Event], era: Era, result: Result, host: Host | None = None) -> None:
    counts, first = Counter[Trouble](), dict[Trouble, str]()
    harmless = host.folder.spec.settings["preflight"].get("harmless_lines", []) if host else []
    for event in events:
        trouble = _trouble(event, era)
        excused = trouble.finding in _UNKNOWN and any(text in event.text for text in harmless)
        if trouble.finding and not excused:
            counts[trouble] += 1
            first.setdefault(trouble, event.text)
    if any(own.status is Status.FAIL for own in counts):  # Such a fault brings a flood of them.
        counts = Counter({own: n for own, n in counts.items() if own.finding != _UNKNOWN[0]})
    result.measure("kernel_fault_lines", counts.total())
    for trouble, count in counts.items():
        status = Status.ERROR if host and _is_the_tests(trouble, counts, host) else trouble.status
        result.note(
            Status.WARN if era is Era.FORGIVEN else status,
            trouble.finding,
            host.label(trouble.device) if host else trouble.device,
            number=trouble.code,
            meaning=trouble.meaning,
            count=count,
            said=first[trouble],
        )


def _is_the_tests(trouble: Trouble, troubles: Iterable[Trouble], host: Host) -> bool:
    """A program's fault that every device shows is the test's own, and accuses none of them."""
    alike = {other.device for other in troubles if other.finding == trouble.finding}
    by_program = trouble.finding == "xid.program" and trouble.status is Status.FAIL
    return by_program and alike >= {device.address for device in host.facts.devices}


def _trouble(event: Event, era: Era) -> Trouble:
    if event.code is not None:
        row = xid.look_up(event)
        status = (era is Era.GPU_LOAD and row.under_test) or row.status
        return Trouble(status, row.finding, event.device, event.code, row.codes.get(event.code, ""))
    rule = RULES[event.kind]
    status = {Era.PAST: rule.past, Era.RUN: rule.run}.get(era, rule.load)
    return Trouble(status, f"kernel.{event.kind}", event.device)
