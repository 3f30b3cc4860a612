"""Each rail's port, cable and optics hold up through the burn, and it can still be connected."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from acceptance.checks.host import Host
from acceptance.checks.platform import inlet, links_cables, port_errors, rails, rdma_endpoints
from acceptance.checks.platform.stress import ENOUGH_OF_THE_TIME
from acceptance.checks.registry import check
from acceptance.checks.result import Result
from acceptance.model import CheckResult, Finding
from acceptance.parsers import ParseError, mlxlink, rdma_ports, soak, sysfs
from acceptance.parsers.rdma_ports import Port
from acceptance.store.records import HostSpec, SoakRail

RAILS = "burn.rails"
"""The step, and the check of its speeds, which takes the logs of all partners."""
CHECKS = (RAILS, "burn.ports")
RAIL_SPEED = "burn_rail_bandwidth"
ALONE = "soak.alone"
_IDLE = (ALONE, "soak.no_partners", "soak.few_rails")


def loads_rails(spec: HostSpec) -> bool:
    return spec.profile.has_host_ports and "rdma" in spec.settings["burn"].get("beside", ())


def idle_rails(checks: Iterable[CheckResult]) -> Finding | None:
    """Why some rail had little or no load in that burn."""
    return next((f for check in checks for f in check.findings if f.code in _IDLE), None)


def usable_rails(host: Host) -> dict[str, SoakRail]:
    traffic_class = rails.expected(host).roce.traffic_class
    return {
        f"rail{rail.index}": SoakRail(
            index=rail.index,
            label=rail.label,
            device=rail.device,
            port=rail.port,
            pci=rail.address or rail.device,
            cpus=rail.cpus,
            route=rdma_endpoints.route(rail, traffic_class),
            gbps=rail.rate or 0,
        )
        for rail in rails.of(host)
        if rail.active and (rail.gid or rail.link_layer == "infiniband")
    }


def _is_due(host: Host) -> bool:
    return loads_rails(host.folder.spec) and host.peek("burn") is not None


@check("burn.ports", when=_is_due)
def ports_hold_up(host: Host, result: Result) -> None:
    """Why a rail is not up is for `links` to say."""
    planned = (job.soak["rails"].items() for job in host.jobs if job.soak)
    found = {name: SoakRail(**rail) for name, rail in next(planned, ())}
    count = rails.expected(host).count
    if len(found) < count:
        result.warn("soak.few_rails", found=len(found), expected=count)
    if not found:
        return
    step, log = host.step(RAILS), list[soak.Entry]()
    with result.attempt():
        for entry in soak.entries(step.lines()):
            log.append(entry.model_copy(update={"writes": {}}) if entry.event == "turn" else entry)
    if not log:
        raise ParseError("the rails' log does not begin with its first line")
    states = [(entry.seconds, _ports(entry.ports)) for entry in log if entry.ports]
    for name, rail in found.items():
        _judge_port(
            host, rail, [(at, own.get((rail.device, rail.port))) for at, own in states], log
        )
        _judge_cable(host, rail, [(e.seconds, e.cables[name]) for e in log if name in e.cables])
        if log[-1].event == "end":
            _judge_connection(rail, log[0].writes.get(name), log[-1].writes.get(name), result)
    planned_seconds, lasted = host.settings["seconds"], min(log[-1].seconds, step.seconds)
    if log[-1].event != "end" or lasted < ENOUGH_OF_THE_TIME * planned_seconds:
        result.error("soak.cut_short", seconds=lasted, planned=planned_seconds)


def _ports(text: str) -> dict[tuple[str, int], Port]:
    return {port.key: port for port in rdma_ports.ports(sysfs.parse(text))}


def _judge_port(
    host: Host, rail: SoakRail, states: Sequence[tuple[float, Port | None]], log: list[soak.Entry]
) -> None:
    result, seen = host.result, [(at, port) for at, port in states if port]
    if not states or not states[0][1] or not states[0][1].active:
        result.error("soak.down_before", rail.label)
        return
    if len(seen) < len(states):
        result.fail("ports.vanished", rail.label)
    if down := [(at, port) for at, port in seen if not port.active]:
        result.fail("soak.went_down", rail.label, state=down[0][1].state, seconds=down[0][0])
    if slow := [(at, p.rate) for at, p in seen if p.active and p.rate and p.rate < rail.gbps]:
        at, rate = slow[0]
        result.fail("soak.rate_fell", rail.label, rate=rate, usual=rail.gbps, seconds=at)
    first, limit = seen[0][1], host.folder.spec.settings["links"]["max_port_errors"]
    port_errors.judge_counters(rail.label, first, seen[-1][1], limit, result)
    counts = [(at, port_errors.count(port) - port_errors.count(first)) for at, port in seen]
    result.curve("burn_port_errors", rail.label, [*counts, (log[-1].seconds, counts[-1][1])])


def _judge_cable(host: Host, rail: SoakRail, calls: Iterable[tuple[float, soak.Call]]) -> None:
    """Optics fail when they are hot, and may be sound again by the time that `links` looks."""
    result, gauges, said, bers = host.result, defaultdict(list), "nothing", []
    for at, call in calls:
        cable, said = mlxlink.parse(call.said), call.last_words
        bers += [] if cable.ber is None else [cable.ber]
        for gauge in cable.gauges:
            gauges[gauge.quantity].append((at, gauge))
    if not bers:
        result.warn("soak.cables_unread", said=said)
        return
    exponent = host.folder.spec.settings["links"]["ber_exponent"]
    links_cables.judge_errors(bers[-1], exponent, rail.label, result)
    for quantity, own in gauges.items():
        values = tuple(value for _, gauge in own for value in gauge.values)
        whole = mlxlink.Gauge(quantity, values, own[0][1].low, own[0][1].high)
        if quantity == "temperature":
            result.curve("cable_temperature", rail.label, [(at, g.values[0]) for at, g in own])
            if max(values) > whole.high and (hot_room := inlet.hot_inlet(host)):
                result.error("burn.hot_room", rail.label, what=_TOO_HOT, inlet=hot_room)
                continue
        links_cables.judge_optics(whole, rail.label, result)


_TOO_HOT = "its optics were above their limit"


def _judge_connection(
    rail: SoakRail, before: soak.Call | None, after: soak.Call | None, result: Result
) -> None:
    """A card can carry its old connections at full speed, with its port Active, and make no new."""
    if not (before and after):
        raise ParseError("a line of the rails' log is damaged")
    if after.gbps:
        return
    if before.gbps and after.gbps == 0:
        result.fail("soak.no_new_connection", rail.label, said=after.last_words)
    else:
        result.warn("soak.no_loopback", said=after.last_words)
