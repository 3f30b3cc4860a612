"""From the logs of a group's hosts to each one's result."""

import json
from array import array

import pytest

from acceptance.config import profile, settings
from acceptance.pairing import rotation
from acceptance.parsers import ParseError, soak
from acceptance.store.records import HostSpec, SoakHost, SoakRail
from acceptance.verdict.rail_logs import RailLog
from acceptance.verdict.slow_rails import Fleet

TABLE = (
    "#bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]\n"
    " 1048576    93000            0.00               {}             0.046500\n" + "-" * 87
)
RETRIES = "Link type       : {}\n Completion with error at client\n Failed status 12: wr_id 0"
SAME = {"port": 1, "pci": "", "cpus": "", "route": [], "gbps": 400}
RAILS = {f"rail{n}": SoakRail(index=n, label=f"mlx5_{n}", device="", **SAME) for n in range(8)}


def judged(hosts, write, lasting=lambda host: 240):
    """`write` gives a turn's Gb/s, or what perftest said, from the turn, the pair and the rail."""
    logs = []
    for host in hosts:
        end = SoakHost(name=host, address=host, rails=RAILS)
        logs.append(log := RailLog(end, {rail: array("f") for rail in RAILS}))
        cycle = rotation.partners(hosts, host)
        for turn in range(lasting(host)):
            other = cycle[turn % len(cycle)]
            met = other and turn <= lasting(other)
            writes = {rail: call(write(turn, host + other, rail)) for rail in RAILS if met}
            told = {"number": turn, "seconds": 60 * turn, "partner": other, "writes": writes}
            log.add(soak.Entry(event="turn", ports="", trouble="" if met else "absent", **told))
    usual = {"profile": profile.load("h100-sxm-8"), "settings": settings.defaults(), "stages": []}
    fleet = Fleet([logs], dict.fromkeys(hosts, HostSpec(name="", **usual)))
    found = {
        host: [(f.status, f.code, f.subject) for f in check.findings]
        for host, check in fleet.checks("run").items()
    }
    return {host: own for host, own in found.items() if own}, [f.code for f in fleet.shared]


def call(written):
    if isinstance(written, str):
        return soak.Call(exit=1, said=written)
    return soak.Call(exit=0, said=TABLE.format(written))


def test_one_direction_is_enough_and_the_partners_are_clear():
    def write(turn, pair, rail):
        return 200 if (pair[0], rail) == ("b", "rail2") and 90 <= turn < 100 else 390

    assert judged("abcd", write) == ({"b": [("FAIL", "soak.slow", "mlx5_2")]}, [])


@pytest.mark.parametrize("hosts", ["ab", "abcd"])
def test_hosts_whose_rails_share_their_pcie_evenly_or_nearly_so_pass(hosts):
    assert judged(hosts, lambda turn, pair, rail: 200 if rail < "rail4" else 160) == ({}, [])


@pytest.mark.parametrize(("hosts", "slow"), [("ab", ["rail1"]), ("abcd", RAILS)])
def test_what_is_grossly_slow_on_every_host_does_not_become_usual(hosts, slow):
    found, shared = judged(hosts, lambda turn, pair, rail: 100 if rail in slow else 390)

    assert found == {host: [("ERROR", "fabric.involved", rail) for rail in slow] for host in hosts}
    assert set(shared) == {"soak.undecided"}


@pytest.mark.parametrize("slow", [["rail1"], ["rail1", "rail2", "rail6"]])
def test_in_a_lone_pair_a_rail_is_held_against_the_other_rails(slow):
    found, shared = judged("ab", lambda turn, pair, rail: 310 if rail in slow else 390)

    assert found["a"] == found["b"] == [("ERROR", "fabric.involved", rail) for rail in slow]
    assert shared == ["soak.undecided"] * len(slow)


def test_a_host_that_is_lost_in_a_turn_costs_its_partner_nothing():
    def write(turn, pair, rail):
        return RETRIES.format("IB") if "b" in pair and turn == 120 else 390

    assert judged("abcd", write, lambda host: 120 if host == "b" else 240) == ({}, [])


def test_a_host_whose_only_partner_was_soon_lost_is_told_so():
    found, _ = judged("ab", lambda *_: 390, lambda host: 20 if host == "b" else 240)
    assert found["a"] == [("WARN", "soak.no_partners", "")]


@pytest.mark.parametrize(
    ("link", "since", "status", "code"),
    [
        ("IB", 0, "FAIL", "rdma.unanswered"),
        ("Ethernet", 0, "ERROR", "rdma.no_route"),
        ("Ethernet", 100, "FAIL", "soak.slow"),
    ],
)
def test_silence_on_roce_is_a_defect_only_on_a_rail_that_had_worked(link, since, status, code):
    def write(turn, pair, rail):
        return RETRIES.format(link) if "c" in pair and rail == "rail0" and turn >= since else 390

    assert judged("abcd", write) == ({"c": [(status, code, "mlx5_0")]}, [])


@pytest.mark.parametrize("said", ["Couldn't connect to a:18601", "Couldn't allocate MR", "?"])
def test_a_rail_that_perftest_could_not_try_is_an_error(said):
    found, shared = judged("abcd", lambda turn, pair, rail: said if rail == "rail7" else 390)
    assert (found, shared) == ({host: [("ERROR", "rdma.failed", "")] for host in "abcd"}, [])


def test_a_damaged_line_ends_a_log_after_the_turns_before_it():
    line = json.dumps({"event": "start", "seconds": 0, "ports": "", "writes": {}})
    entries = soak.entries([line, line.replace("start", "turn"), line[:20]])

    assert [next(entries).event, next(entries).event] == ["start", "turn"]
    with pytest.raises(ParseError, match="damaged"):
        next(entries)
