"""No PCIe device logs errors during the run, or leaves the bus."""

from collections import Counter, defaultdict
from contextlib import suppress

from acceptance.checks.host import Host
from acceptance.checks.platform import pcie_tree
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.model import Limit, Status
from acceptance.parsers import ParseError, lspci, sysfs

# Both come from probing for what is not there. NonFatalErr is the advisory, corrected kind.
_HARMLESS = ("UnsupReq", "NonFatalErr")

Counts = Counter[tuple[str, str]]
"""By severity and kind of error."""


@check("postflight.aer")
def no_errors_were_logged(host: Host, result: Result) -> None:
    before, after = _counters(host, "preflight"), _counters(host, "postflight")
    if not before:
        if host.profile.accelerator:
            result.lacks("aer", "aer.unwatched")
        else:
            result.not_applicable("the kernel counts no PCIe errors on this machine")
        return
    growth = {address: after[address] - before[address] for address in before if address in after}
    for address in before:
        if address not in after:
            result.fail("aer.vanished", _name(host, address))
        elif before[address] - after[address]:
            result.error("aer.reset", _name(host, address))
        if growth.get(address):
            _judge_growth(growth[address], _name(host, address), host, result)
    total = sum(growth.values(), Counts())
    corrected = sum(_kinds(total, "correctable").values())
    result.record("aer_corrected", corrected)
    result.record("aer_uncorrected", total.total() - corrected, limit=Limit(max=0, source="accept"))


@watches("pcie.errors")
def errors_are_counted(host: Host, result: Result) -> None:
    """The kernel log tells of those that were not corrected."""
    for address, counts in _counters(host, "preflight").items():
        result.record("aer_total", _kinds(counts, "correctable").total(), host.label(address))


def _judge_growth(growth: Counts, subject: str, host: Host, result: Result) -> None:
    if kinds := _kinds(growth, "nonfatal") + _kinds(growth, "fatal"):
        result.fail("aer.uncorrected", subject, count=kinds.total(), kinds=_listed(kinds))
    if kinds := _kinds(growth, "correctable"):
        count, limit = kinds.total(), host.folder.spec.settings["pcie"]["max_corrected_errors"]
        status = Status.FAIL if count > limit else Status.WARN
        result.note(
            status, "aer.corrected", subject, count=count, kinds=_listed(kinds), limit=limit
        )


def _counters(host: Host, stage: str) -> dict[str, Counts]:
    files = sysfs.parse(host.step("counters", stage).text)
    devices: dict[str, Counts] = defaultdict(Counter)
    for match, _ in files.matching(rf"{pcie_tree.DEVICES}/aer_dev_(\w+)"):
        for kind, count in files.numbers(match[0]).items():
            if kind not in _HARMLESS and not kind.startswith("TOTAL"):
                devices[match[1]][match[2], kind] = count
    return dict(devices)


def _kinds(counts: Counts, severity: str) -> Counter[str]:
    return Counter({kind: count for (its, kind), count in counts.items() if its == severity})


def _listed(kinds: Counter[str]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in kinds.most_common())


def _name(host: Host, address: str) -> str:
    """Where the stage pcie ran, a port is named by the card below it."""
    if listing := host.peek("lspci", "pcie"):
        with suppress(ParseError):
            tree = lspci.parse(listing.text)
            if function := next((f for f in tree.functions if f.address == address), None):
                return pcie_tree.place(function, tree, pcie_tree.namer(host))
    return host.label(address)
