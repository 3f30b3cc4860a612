"""Each NPU's own RoCE port has its link, its address and sound optics, and counts no errors."""

from collections import Counter
from collections.abc import Mapping

from acceptance.checks.host import Host
from acceptance.checks.platform.counters import growth
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.model import Limit, Part
from acceptance.parsers import ParseError
from acceptance.store.records import Device
from acceptance.vendors.ascend.checks import answers
from acceptance.vendors.ascend.checks.npu_growth import SNAPSHOTS
from acceptance.vendors.ascend.parsers import hccn_tool
from acceptance.vendors.ascend.parsers.hccn_tool import Module

DAMAGE = (
    "mac_rx_fcs_err_pkt_num",
    "mac_rx_bad_pkt_num",
    "mac_tx_bad_pkt_num",
    "roce_rx_err_pkt_num",
    "roce_tx_err_pkt_num",
)
RESENDING = ("roce_new_pkt_rty_num", "roce_out_of_order_num")
"""These also grow when another host, or a switch, drops packets."""
UNPROBED = "Init"
"""The health of a port that has been given no address to probe."""


def label(npu: Device) -> str:
    return f"port {npu.physical} of {npu.label}"


def _npus(host: Host) -> list[Device]:
    if not host.facts.devices:
        raise ParseError("preflight found no NPU, so no port could be asked")
    return host.facts.devices


@check("links.ports", vendor="ascend")
def ports_are_up(host: Host, result: Result) -> None:
    if (found := len(_npus(host))) < host.accelerator.count:
        result.error("npu_port.too_few", found=found, expected=host.accelerator.count)
    links = answers.of_chips(host, "port-link", hccn_tool.link_is_up)
    speeds = answers.of_chips(host, "port-speed", hccn_tool.speed_mbps)
    healths = answers.of_chips(host, "port-health", hccn_tool.net_health)
    result.record("npu_ports_up", sum(links.values()))
    for npu, up in links.items():
        if not up:
            result.fail("npu_port.down", label(npu))
            continue
        if npu in speeds:
            judge_speed(speeds[npu], label(npu), result)
        judge_health(healths.get(npu, []), label(npu), result)


def judge_speed(mbps: int, subject: str, result: Result) -> None:
    rate = result.profile.rdma.rate_gbps if result.profile and result.profile.rdma else None
    if not mbps:
        result.error("output.unreadable", subject, said="hccn_tool does not know the port's speed")
    else:
        floor = Limit(min=1000 * rate, source="rdma.rate_gbps") if rate else None
        result.measure("npu_port_speed", mbps, subject, limit=floor)


def judge_health(states: list[str], subject: str, result: Result) -> None:
    for state in states:
        if state not in ("Success", UNPROBED):
            result.warn("npu_port.probe", subject, state=state)


@check("links.settings", vendor="ascend")
def ports_are_set_up_alike(host: Host, result: Result) -> None:
    _npus(host)
    addresses = answers.of_chips(host, "port-ip", hccn_tool.address)
    uses = Counter(addresses.values())
    for npu, address in addresses.items():
        if not address:
            result.error("npu_port.no_address", label(npu))
        elif uses[address] > 1:
            result.error("npu_port.same_address", label(npu), address=address)
    judge_tls({label(npu): on for npu, on in tls_switches(host).items()}, result)


def tls_switches(host: Host) -> dict[Device, bool]:
    said = answers.of_chips(host, "port-tls", hccn_tool.tls_switches)
    return {npu: any(switches.values()) for npu, switches in said.items()}


def judge_tls(switches: Mapping[str, bool], result: Result) -> None:
    for usual, _ in Counter(switches.values()).most_common(1):
        for subject, on in switches.items():
            if on != usual:
                result.fail("npu_port.tls", subject, state="on" if on else "off")


@check("links.optics", vendor="ascend")
def optics_are_within_their_limits(host: Host, result: Result) -> None:
    _npus(host)
    links = answers.of_chips(host, "port-link", hccn_tool.link_is_up)
    for npu, [module, *_] in answers.of_chips(host, "port-optical", hccn_tool.modules).items():
        judge_module(module, label(npu), result, up=links.get(npu, False))
        if module.present:
            part = Part(kind="cable", slot=label(npu), model=module.model, serial=module.serial)
            result.parts.append(part)


def judge_module(module: Module, subject: str, result: Result, *, up: bool) -> None:
    """A link can be up without a module, over a backplane."""
    if not module.present and not up:
        result.fail("npu_port.no_module", subject)
    outside = [r for r in module.readings if module.present and not r.low <= r.value <= r.high]
    # One lane speaks for the others: a pulled fibre darkens them all.
    for reading in {r.name.rstrip("0123456789"): r for r in reversed(outside)}.values():
        result.fail("npu_port.optics", subject, **vars(reading))
    if received := [r.value for r in module.readings if r.name.startswith("Rx Power")]:
        result.measure("npu_port_light", min(received), subject)
    if module.present and module.alarms:
        note = result.warn if up else result.fail
        note("npu_port.no_signal", subject, flags=", ".join(module.alarms))


def _has_ports(host: Host) -> bool:
    return host.profile.rdma is not None and bool(host.facts.devices)


@check("postflight.ports", vendor="ascend", when=_has_ports)
def ports_are_no_worse(host: Host, result: Result) -> None:
    was_up, is_up = (
        answers.of_chips(host, "port-link", hccn_tool.link_is_up, s) for s in SNAPSHOTS
    )
    for npu, up in is_up.items():
        if was_up.get(npu) and not up:
            result.fail("npu_port.went_down", label(npu))
    before, after = (answers.of_chips(host, "port-stat", _whole_counters, s) for s in SNAPSHOTS)
    most = host.folder.spec.settings["links"]["max_port_errors"]
    for npu in filter(after.__contains__, before):
        grown = {name: growth(n, after[npu].get(name, n)) for name, n in before[npu].items()}
        damaged = max(grown.get(name, 0) for name in DAMAGE)
        result.measure("npu_port_new_errors", damaged, label(npu))
        if said := listed(grown):
            note = result.fail if damaged > most else result.warn
            note("npu_port.errors", label(npu), counters=said, when="during the run")


@watches("links.ports", vendor="ascend", when=_has_ports)
def ports_in_use_are_up(host: Host, result: Result) -> None:
    for npu, up in answers.of_chips(host, "port-link", hccn_tool.link_is_up, "preflight").items():
        if not up:
            result.fail("npu_port.down", label(npu))
    for npu, counts in answers.of_chips(host, "port-stat", _whole_counters, "preflight").items():
        result.record("port_damaged", max(counts.get(name, 0) for name in DAMAGE), label(npu))


def _whole_counters(text: str) -> dict[str, int] | None:
    counters = hccn_tool.counters(text)
    return counters if counters and set(counters) & set(DAMAGE) else None


def listed(counters: Mapping[str, int]) -> str:
    """Those that tell of trouble. Pause and congestion frames do not."""
    return ", ".join(f"{name} {n}" for name in DAMAGE + RESENDING if (n := counters.get(name)))
