"""ECC hides errors from every test program. Only the kernel's counters show them."""

from acceptance.checks.host import Host
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.model import Limit, Status
from acceptance.parsers import memory_counters
from acceptance.parsers.memory_counters import Counters

STRAY_SWAPPED_PAGES = 16384
"""The kernel pushes a few idle pages out whenever memory fills."""


@check("memory.counters")
def nothing_grows_under_load(host: Host, result: Result) -> None:
    before, after = _read(host, "counters-before"), _read(host, "counters-after")
    if not after.corrected:
        result.lacks("edac", "memory.no_edac")
    for part, count in (+before.uncorrected).items():
        result.fail("memory.old_uncorrected", part, count=count)
    for part, count in before.corrected.items():
        if count > _tolerated(host):
            result.warn("memory.old_corrected", part, count=count)
    growth = after - before
    _judge(host, growth, has_edac=bool(after.corrected))
    if growth.oom_kills:
        # stress-ng's workers ask to be killed first, and its report need not show that they were.
        result.error("memory.oom", count=growth.oom_kills)
    if growth.swapped_pages > STRAY_SWAPPED_PAGES:
        result.warn("memory.swapped", count=growth.swapped_pages)


@check("postflight.memory")
def nothing_grew_during_the_run(host: Host, result: Result) -> None:
    before, after = _read(host, "counters", "preflight"), _read(host, "counters")
    growth = after - before
    _judge(host, growth, has_edac=bool(after.corrected))
    if growth.oom_kills:
        result.warn("memory.oom", count=growth.oom_kills)


@watches("postflight.memory")
def errors_are_counted(host: Host, result: Result) -> None:
    counters = _read(host, "counters", "preflight")
    for part, count in (+counters.uncorrected).items():
        result.fail("memory.old_uncorrected", part, count=count)
    for part, count in counters.corrected.items():
        result.record("dimm_corrected", count, part)


def _read(host: Host, step: str, stage: str | None = None) -> Counters:
    return memory_counters.parse(host.step(step, stage).text)


def _tolerated(host: Host) -> int:
    return int(host.folder.spec.settings["memory"]["max_corrected_errors"])


def _judge(host: Host, growth: Counters, *, has_edac: bool) -> None:
    result, limit = host.result, Limit(max=_tolerated(host), source="memory.max_corrected_errors")
    if has_edac:
        worst = max(growth.corrected.values(), default=0)
        result.record("memory_corrected_errors", worst, limit=limit)
        result.record("memory_uncorrected_errors", growth.uncorrected.total())
    for part, count in growth.uncorrected.items():
        result.fail("memory.uncorrected", part, count=count)
    for part, count in growth.corrected.items():
        status = Status.WARN if limit.allows(count) else Status.FAIL
        result.note(status, "memory.corrected", part, count=count, limit=_tolerated(host))
    result.record("memory_oom_kills", growth.oom_kills)
    result.record("memory_swapped", growth.swapped_pages)
