"""Two hosts exchange pings, full-sized packets, TCP and UDP, in both directions."""

from acceptance.checks.host import ANY_EXIT, Host, last_words
from acceptance.checks.multi_node import Place, Trial, multi_node
from acceptance.checks.platform import iperf3 as transfers
from acceptance.checks.platform import ping as pings
from acceptance.checks.result import Result, Unchecked
from acceptance.parsers import ParseError, interface, iperf3, ping
from acceptance.phrases import phrase

SAFE_MTU = 1280
"""What every IPv6 link carries, and in practice every other."""
LARGEST_PROBE = 9216
_PING_EXITS = (0, 1)


def discover_endpoints(host: Host, result: Result) -> dict[str, Place]:
    port, address = interface.parse(host.step("interface").text), host.folder.spec.address
    if port.mtu:
        result.measure("interface_mtu", port.mtu, port.name)
    else:
        result.warn("network.no_interface", address=address, mtu=SAFE_MTU)
    if port.mbps:
        result.measure("interface_speed", port.mbps / 1000, port.name)
    if port.half_duplex:
        result.warn("network.half_duplex", port.name)
    place = {
        "label": port.name,
        "mtu": min(port.mtu or SAFE_MTU, LARGEST_PROBE),
        "mbps": port.mbps,
        "headers": 48 if port.ipv6 else 28,
        # Partners may resolve a name to another of this host's addresses.
        "bind": address if address == port.address else "",
    }
    return {"": place}


@multi_node(
    "network",
    metric="tcp_bandwidth",
    discover_endpoints=discover_endpoints,
    corrupting=("network.corrupted",),
)
def traffic_flows_both_ways(trial: Trial, result: Result) -> float | None:
    one, other = (place["name"] for place in trial.places)
    out, back = f"{one} to {other}", f"{other} to {one}"
    _compare_interfaces(trial, result)
    for host, way in zip(trial.hosts, (out, back), strict=True):
        with result.attempt(way):
            _pings_return(host, way)
            _large_packets_pass(host, way, min(place["mtu"] for place in trial.places))
    speeds = {}
    for name, way in (("tcp", back), ("tcp-back", out), ("udp", back), ("udp-back", out)):
        with result.attempt(way):
            speeds[name] = _transfer(trial, name, way).gbps
    return min(speeds["tcp"], speeds["tcp-back"]) if {"tcp", "tcp-back"} <= set(speeds) else None


def _compare_interfaces(trial: Trial, result: Result) -> None:
    for key, code in (("mtu", "network.mtus_differ"), ("mbps", "network.speeds_differ")):
        low, high = sorted(trial.places, key=lambda place: place[key] or 0)
        if low[key] and low[key] != high[key]:
            result.warn(code, one=low["name"], low=low[key], other=high["name"], high=high[key])


def _ping(host: Host, name: str) -> ping.Run:
    step = host.step(name, exits=_PING_EXITS)
    run, argv = ping.parse(step.both)[0], step.record.argv
    if run.sent < (planned := int(argv[argv.index("-c") + 1])) and not run.announced_mtu:
        raise ParseError(phrase("ping sent only {} of {} packets", run.sent, planned))
    return run


def _pings_return(host: Host, way: str) -> None:
    run = _ping(host, "ping")
    if not run.received:
        # The hosts have just met over TCP, so the path itself works.
        host.result.error("network.ping_filtered", way)
        raise Unchecked
    pings.judge(run, host.result, way, host.settings["max_loss_percent"])


def _large_packets_pass(host: Host, way: str, usual: int) -> None:
    run, result, required = _ping(host, "mtu"), host.result, host.settings["mtu"]
    if run.corrupted:
        result.fail("network.corrupted", way)
    if run.announced_mtu:
        result.measure("path_mtu", run.announced_mtu, way)
        note = result.fail if required else result.warn
        note("network.small_mtu", way, mtu=run.announced_mtu, expected=required or usual)
    elif run.received:
        result.measure("path_mtu", required or usual, way)
    else:
        result.fail("network.black_hole", way, mtu=required or usual)


def _transfer(trial: Trial, name: str, way: str) -> iperf3.Transfer:
    server, client = trial.hosts
    result, served = client.result, server.peek(f"server-{name}")
    step = client.step(name, exits=ANY_EXIT)
    try:
        transfer = iperf3.parse(step.both)[0]
    except ParseError as error:
        said = str(error)
        if served and served.exit and served.stderr:
            said = phrase("{}. Its server said: {}", said, last_words(served))
        result.error("network.no_transfer", way, protocol=name[:3].upper(), said=said)
        raise Unchecked from None
    client.step(name)
    ports = [place["mbps"] for place in trial.places]
    floor = transfers.tcp_floor(min(ports)) if all(ports) else None
    transfers.judge(transfer, result, way, client.settings["max_udp_loss_percent"], floor)
    return transfer
