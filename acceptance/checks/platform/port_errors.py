"""No rail drops its link or counts damaged packets during the run."""

from collections.abc import Collection, Mapping

from acceptance.checks.host import Host
from acceptance.checks.platform import rails
from acceptance.checks.registry import check
from acceptance.checks.result import Result
from acceptance.model import Limit, Status
from acceptance.parsers import rdma_ports, sysfs
from acceptance.parsers.rdma_ports import Port
from acceptance.store.output import Output

# Each counter with its width in bits: it sticks at its maximum.
_BROKEN = {
    "link_downed": 8,
    "link_error_recovery": 8,
    "local_link_integrity_errors": 4,
    "excessive_buffer_overrun_errors": 4,
}
_DAMAGED = {"symbol_error": 16, "port_rcv_errors": 16}
# These also grow for a fault elsewhere on the path, or on the partner.
_LOST = (
    "port_rcv_remote_physical_errors",
    "port_xmit_discards",
    "out_of_sequence",
    "packet_seq_err",
    "local_ack_timeout_err",
)


@check("postflight.ports", when=lambda host: host.profile.has_host_ports)
def ports_counted_no_errors(host: Host, result: Result) -> None:
    judge_growth(host, rails.at_rest(host), host.step("ports"))


def judge_growth(host: Host, before: Output, after: Output) -> None:
    """Judge what the host's rails counted between two `run_ports` steps, into `host.result`."""
    result, earlier = host.result, rails.of(host, before)
    later = {port.key: port for port in rdma_ports.ports(sysfs.parse(after.text))}
    if not earlier:
        result.lacks("port_counters", "ports.unwatched")
    for rail in earlier:
        if (now := later.get(rail.key)) is None:
            result.fail("ports.vanished", rail.label)
            continue
        if rail.active and not now.active:
            result.fail("ports.went_down", rail.label, state=now.state, physical=now.physical)
        limit = host.folder.spec.settings["links"]["max_port_errors"]
        judge_counters(rail.label, rail, now, limit, result)


def count(port: Port) -> int:
    """Of its own link's errors."""
    return sum(port.counters.get(name, 0) for name in _BROKEN | _DAMAGED)


def record_totals(port: Port, result: Result) -> None:
    """For a watch. A link that drops may count a failed recovery too, and that is one flap."""
    result.record("port_flaps", max(port.counters.get(name, 0) for name in _BROKEN), port.label)
    result.record("port_damaged", sum(port.counters.get(name, 0) for name in _DAMAGED), port.label)
    if full := _saturated(port):
        result.error("ports.saturated", port.label, counters=full)


def _saturated(port: Port) -> str:
    bits = _BROKEN | _DAMAGED
    return ", ".join(name for name in bits if port.counters.get(name) == 2 ** bits[name] - 1)


def judge_counters(subject: str, then: Port, now: Port, limit: int, result: Result) -> None:
    watched = [name for name in (*_BROKEN, *_DAMAGED, *_LOST) if name in then.counters]
    if not watched:
        result.lacks("port_counters", "ports.unwatched", subject)
        return
    growth = {name: now.counters.get(name, -1) - then.counters[name] for name in watched}
    if any(grown < 0 for grown in growth.values()):
        result.error("ports.reset", subject)
    if full := _saturated(then):
        result.error("ports.saturated", subject, counters=full)

    broken, damaged, lost = (_grown(growth, names) for names in (_BROKEN, _DAMAGED, _LOST))
    if broken:
        result.fail("ports.unstable", subject, counters=_listed(broken), count=sum(broken.values()))
    if damaged:
        total, names = sum(damaged.values()), _listed(damaged)
        status = Status.FAIL if total > limit else Status.WARN
        result.note(status, "ports.damaged", subject, counters=names, count=total, limit=limit)
    if sum(lost.values()) > limit:
        result.warn("ports.lost", subject, counters=_listed(lost))
    ceiling = Limit(max=limit, source="links.max_port_errors")
    result.record("port_errors", sum(damaged.values()), subject, limit=ceiling)


def _grown(growth: Mapping[str, int], names: Collection[str]) -> dict[str, int]:
    return {name: growth[name] for name in names if growth.get(name, 0) > 0}


def _listed(growth: Mapping[str, int]) -> str:
    return ", ".join(f"{name} +{count}" for name, count in growth.items())
