"""Every link has trained as wide and as fast as both of its ends allow."""

from dataclasses import replace

from acceptance.checks.host import Host
from acceptance.checks.platform import pcie_peers, pcie_tree
from acceptance.checks.platform.pcie_tree import Namer, carries_work, is_accelerator, is_display
from acceptance.checks.registry import check, saved_output, watches
from acceptance.checks.result import Result
from acceptance.config.profile import Accelerator
from acceptance.model import Limit, Status
from acceptance.parsers import ParseError, lspci
from acceptance.parsers.lspci import Function, Link, Rate, Tree
from acceptance.store.output import Output

GIGATRANSFERS = {1: 2.5, 2: 5, 3: 8, 4: 16, 5: 32, 6: 64, 7: 128}
"""By generation."""

_SIGNATURE = r"^\s*(?:LnkCap:\s|!!! Unknown header type|Capabilities: (?:<access denied>|\[\w+\] ))"
_HYPERVISORS = ("1b36", "15ad")
# Probing for a function that is not there sets this on healthy hosts.
_HARMLESS_ERRORS = ("UnsupReq",)


@check("pcie.links")
@watches("pcie.links")
def links_are_fully_trained(host: Host, result: Result) -> None:
    if not host.profile.accelerator and _has_no_bus(host):
        result.not_applicable("this machine has no PCI bus")
    elif not _judge(pcie_tree.read(host), pcie_tree.namer(host), result, host.facts.virtual):
        if host.profile.accelerator:
            raise ParseError("lspci shows no PCIe link")
        result.not_applicable("this machine has no PCIe link")


@saved_output("lspci", "pcie.links", signature=_SIGNATURE)
def saved_listing(output: Output, result: Result) -> None:
    tree, name = lspci.parse(output.text), pcie_tree.namer(None)
    if not _judge(tree, name, result, virtual=False):
        raise ParseError("the output shows no PCIe link: run `lspci -D -nn -vvv` as root")
    pcie_peers.judge_acs(tree, result)


def _has_no_bus(host: Host) -> bool:
    """There lspci prints nothing, and may exit 1."""
    listing = host.peek("lspci")
    return not pcie_tree.known_to_kernel(host) and not (listing and listing.text)


def _judge(tree: Tree, name: Namer, result: Result, virtual: bool) -> bool:
    """Returns whether there was anything to say."""
    if denied := sum(function.denied for function in tree.functions):
        result.lacks("root", "pcie.denied", count=denied)
    for function in tree.functions:
        if function.slot and not virtual:
            result.seats[function.address] = f"slot {function.slot}"
        if errors := [error for error in function.errors if error not in _HARMLESS_ERRORS]:
            subject = pcie_tree.place(function, tree, name)
            result.warn("pcie.latched", subject, errors=", ".join(errors))
    for link in tree.links:
        # A hypervisor makes its ports up, and only a card that it passes through is real.
        if link.upper and (virtual or link.upper.vendor in _HYPERVISORS):
            link = replace(link, upper=None)
        if not (virtual and link.lower.secondary_bus):
            _judge_link(link, pcie_tree.name_with_cards(link.lower, link, name), result)
    return bool(result.measurements or result.findings)


def _judge_link(link: Link, subject: str, result: Result) -> None:
    card = link.lower
    # Where the profile has no accelerator, a GPU may be a laptop's that is off, or a virtual one.
    spare = is_display(card) and result.profile is not None and not result.profile.accelerator
    if card.dead:
        result.note(Status.WARN if spare else Status.FAIL, "pcie.dead", subject)
    elif is_accelerator(card) and (ordered := _ordered(link, result)) and ordered.c2c:
        # It carries only control traffic, and may have one lane by design.
        if card.trained:
            result.record("link_width", card.trained.width, card.address)
    elif card.capable and card.trained and card.trained.width:
        vital = any(map(carries_work, link.served)) and not spare
        if_bad = Status.FAIL if vital else Status.WARN
        _judge_width(link, card.capable.width, card.trained.width, subject, if_bad, result)
        _judge_speed(link, card.capable, card.trained, subject, if_bad, result)
    elif (card.capable and not card.trained) or (_needs_link(card) and not spare):
        result.error("pcie.no_link", subject)


def _needs_link(card: Function) -> bool:
    """The ATI graphics chip of an old server is plain PCI."""
    return is_accelerator(card) and not card.denied and card.vendor != pcie_tree.AMD


def _judge_width(
    link: Link, capable: int, width: int, subject: str, if_bad: Status, result: Result
) -> None:
    port = link.upper and link.upper.capable
    expected = min(capable, port.width) if port else None
    accelerator = _ordered(link, result)
    ordered = accelerator.pcie_width if accelerator else None
    result.record("link_width", width, link.lower.address, limit=_floor(expected, ordered))
    if expected and width < expected:
        result.note(if_bad, "pcie.narrow", subject, width=width, expected=expected)
    elif ordered and width < ordered:
        result.fail("pcie.below_profile", subject, has=f"x{width}", expected=f"x{ordered}")
    elif not ordered and width < capable and _wants_full_slot(link.lower):
        code = "pcie.lesser_slot" if port else "pcie.below_card"
        # With no port and no profile to excuse it, a narrow accelerator is a defect.
        shown = not port and not result.profile and is_accelerator(link.lower)
        status = Status.FAIL if shown else Status.WARN
        result.note(status, code, subject, has=f"x{width}", expected=f"x{capable}")


def _judge_speed(
    link: Link, capable: Rate, trained: Rate, subject: str, if_bad: Status, result: Result
) -> None:
    port = link.upper and link.upper.capable
    offered = port.speed if port else None
    if _idles_down(link):
        if trained.speed:
            result.record("link_speed", trained.speed, link.lower.address)
        best = min(filter(None, (capable.speed, offered)), default=0)
        if not result.in_run and trained.speed and trained.speed < best:
            result.warn("pcie.idle", subject, speed=trained.speed, expected=best)
        # Some GPUs lower even their LnkCap at rest, so only the port's is trusted.
        _judge_ceiling(link, offered, capable.speed, subject, result)
    elif trained.speed and capable.speed:
        expected = min(capable.speed, offered) if offered else None
        result.record("link_speed", trained.speed, link.lower.address, limit=_floor(expected))
        if expected and trained.speed < expected:
            result.note(if_bad, "pcie.slow", subject, speed=trained.speed, expected=expected)
        else:
            _judge_ceiling(link, trained.speed, capable.speed, subject, result)
    elif if_bad is Status.FAIL:
        result.error("pcie.speed_unknown", subject)


def _judge_ceiling(
    link: Link, speed: float | None, capable: float | None, subject: str, result: Result
) -> None:
    """The most that the link can do, against the profile or else the card."""
    accelerator = _ordered(link, result)
    ordered = accelerator and GIGATRANSFERS.get(accelerator.pcie_generation or 0)
    if not speed or speed >= (expected := ordered or capable or 0):
        return
    rates = {"has": f"{speed:g} GT/s", "expected": f"{expected:g} GT/s"}
    if ordered:
        result.fail("pcie.below_profile", subject, **rates)
    elif _wants_full_slot(link.lower):
        result.warn("pcie.lesser_slot" if link.upper else "pcie.below_card", subject, **rates)


def _ordered(link: Link, result: Result) -> Accelerator | None:
    """The profile's accelerator, if this link is on the way to one."""
    wanted = result.accelerator
    if not wanted:
        return None
    ids = {pci_id.lower() for pci_id in wanted.pci_ids}
    cards = filter(is_accelerator, link.served)
    return wanted if any(not ids or card.pci_id in (*ids, "") for card in cards) else None


def _idles_down(link: Link) -> bool:
    """GPUs do, and NPUs do not. Some GPUs have a switch on the card, which rests with them."""
    card = link.lower
    gpus = [f for f in link.served if is_display(f) or f.vendor == pcie_tree.AMD]
    return card.asleep or not card.class_code or any(gpu.vendor == card.vendor for gpu in gpus)


def _wants_full_slot(card: Function) -> bool:
    """Drives and onboard chips are given less than they could use by design."""
    fast_nic = pcie_tree.is_network(card) and pcie_tree.lanes(card) >= 8
    return is_accelerator(card) or fast_nic or not card.class_code


def _floor(both_ends: float | None, ordered: float | None = None) -> Limit | None:
    if ordered and ordered > (both_ends or 0):
        return Limit(min=ordered, source="accelerator.pcie_width")
    return Limit(min=both_ends, source="LnkCap of both ends") if both_ends else None
