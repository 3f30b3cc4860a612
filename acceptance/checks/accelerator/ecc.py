"""An accelerator's memory has had no uncorrectable error, and gets none during the run."""

from collections.abc import Mapping

from acceptance.checks import registry
from acceptance.checks.accelerator.presence import any_found
from acceptance.checks.host import Host
from acceptance.checks.platform.counters import growth
from acceptance.checks.registry import ANY_VENDOR, check, watches
from acceptance.checks.result import Result
from acceptance.checks.vendor import Ecc
from acceptance.model import Status

MANY_CORRECTED = 1_000_000
"""A weak cell gives far fewer ECC errors before its row is replaced."""


def _is_counted(host: Host) -> bool:
    return any_found(host) and registry.vendor_of(host).ecc is not None


def _counts(host: Host, stage: str) -> Mapping[str, Ecc]:
    read = registry.vendor_of(host).ecc
    counts = read(host, stage) if read else {}
    if not counts and not host.result.findings:
        host.result.not_applicable("this model does not count ECC errors")
    return counts


@check("devices.memory", vendor=ANY_VENDOR, when=_is_counted)
@watches("devices.memory", vendor=ANY_VENDOR, when=_is_counted)
def memory_is_sound(host: Host, result: Result) -> None:
    for label, ecc in _counts(host, "preflight").items():
        judge_at_rest(registry.vendor_of(host).kind, ecc, label, result)


@check("postflight.ecc", vendor=ANY_VENDOR, when=_is_counted)
def memory_counted_no_errors(host: Host, result: Result) -> None:
    before, after = _counts(host, "preflight"), _counts(host, "postflight")
    for label in filter(after.__contains__, before):
        judge_growth(registry.vendor_of(host).kind, before[label], after[label], label, result)


def judge_at_rest(kind: str, ecc: Ecc, label: str, result: Result) -> None:
    if ecc.lifetime_corrected is not None:
        result.measure(f"{kind}_ecc_corrected", ecc.lifetime_corrected, label)
    if ecc.lifetime_uncorrectable is not None:
        result.measure(f"{kind}_ecc_uncorrectable", ecc.lifetime_uncorrectable, label)
    if ecc.uncorrectable:
        result.fail(f"{kind}.ecc_errors", label, count=ecc.uncorrectable)
    elif ecc.lifetime_uncorrectable:
        result.warn(f"{kind}.ecc_history", label, count=ecc.lifetime_uncorrectable)
    if (count := ecc.lifetime_corrected or ecc.corrected or 0) > MANY_CORRECTED:
        result.warn(f"{kind}.many_corrected", label, count=count)


def judge_growth(kind: str, old: Ecc, new: Ecc, label: str, result: Result) -> None:
    """Counts restart when the driver unloads, and lifetime counts are saved late."""

    def grown(what: str) -> int:
        pairs = [(getattr(old, name), getattr(new, name)) for name in (what, f"lifetime_{what}")]
        return largest_growth(kind, f"{kind}_new_ecc_{what}", label, result, *pairs)

    pages = {} if old.lost_pages is None else {"pages": growth(old.lost_pages, new.lost_pages or 0)}
    if (count := grown("uncorrectable")) or pages.get("pages"):
        result.fail(f"{kind}.new_ecc_errors", label, count=count, **pages)
    if count := grown("corrected"):
        status = Status.FAIL if count > MANY_CORRECTED else Status.WARN
        result.note(status, f"{kind}.new_corrected", label, count=count)


def largest_growth(
    kind: str, metric: str, label: str, result: Result, *counters: tuple[int | None, int | None]
) -> int:
    """Records it, among counters of one thing, each as before and after."""
    known = [(before, after) for before, after in counters if before is not None]
    growths = [growth(before, after) for before, after in known if after is not None]
    if growths:
        result.measure(metric, max(growths), label)
    elif known:
        result.error(f"{kind}.unreported", label, what=metric)
    return max(growths, default=0)
