"""Whom `--failed` has burn again, beside the hosts that must."""

from types import SimpleNamespace

import pytest

from acceptance.engine import reruns
from acceptance.model import CheckResult
from tests.support.histories import Story, finding, fitted, spec

RAIL = CheckResult.of("burn.rails", "1", finding("soak.slow"))
SLOW_GPU = {"burn": "burn.slow"}


def burning(troubles, hosts="abcdefgh", using=None, racks=(), busy=""):
    """`troubles` has the outcomes that were no pass, by host. `busy` is so in the new run."""
    specs = [spec(name, using, rack=dict(racks).get(name, ""), endpoint=name) for name in hosts]
    specs = [host.model_copy(update={"asked": host.stages}) for host in specs]
    (story := Story()).start("1")
    for host in specs:
        outcomes = dict.fromkeys(host.stages, "pass") | troubles.get(host.name, {})
        story.judge("1", host, fitted(host.name, [host.name]), outcomes)
    standings = dict(zip(hosts, story.standings(*specs), strict=True))
    in_use = SimpleNamespace(checks=[CheckResult.of("preflight.x", "2", finding("preflight.busy"))])
    rack = SimpleNamespace(
        standing=standings.get,
        to_repeat={name: own.to_repeat() for name, own in standings.items()},
        newest=SimpleNamespace(
            spec=SimpleNamespace(hosts=list(busy)),
            results=lambda: SimpleNamespace(finished=False),
            host=lambda name: SimpleNamespace(results=lambda: in_use),
        ),
    )
    chosen = reruns.narrow(rack, reruns.choose(rack, specs, specs))
    return "".join(sorted(host.name for host in chosen if "burn" in host.stages))


@pytest.mark.parametrize(
    ("troubles", "expected"),
    [
        pytest.param({"a": {"disk": "tool.failed"}}, "", id="no burn is due"),
        pytest.param({"a": SLOW_GPU}, "ab", id="one partner loads the rails"),
        pytest.param({"a": SLOW_GPU, "e": SLOW_GPU}, "ae", id="two load each other"),
        pytest.param({"a": {"burn": RAIL}}, "abcd", id="a doubted rail takes three"),
        pytest.param({"a": {"burn": RAIL}, "h": SLOW_GPU}, "abch", id="of which one is due too"),
        pytest.param(
            {"h": {"burn": RAIL}} | {name: {"disk": "tool.failed"} for name in "abc"},
            "defh",
            id="other suspects are spared",
        ),
    ],
)
def test_only_as_many_burn_as_are_needed(troubles, expected):
    assert burning(troubles) == expected


def test_a_suspect_is_a_partner_where_no_host_is_accepted():
    assert burning({"a": SLOW_GPU, "b": {"disk": "tool.failed"}}, "ab") == "ab"


def test_a_busy_host_is_no_partner():
    assert burning({"a": SLOW_GPU}, busy="b") == "ac"


def test_nobody_is_lent_to_a_burn_that_loads_no_rail():
    assert burning({"a": SLOW_GPU}, using={"burn": {"beside": ["cpu"]}}) == "a"


@pytest.mark.parametrize(
    ("limit", "racks", "due", "expected"),
    [(1, {}, "a", "a"), (1, {"h": "other"}, "a", "ah"), (2, {}, "abc", "abcd")],
)
def test_partners_are_those_that_the_rack_limit_lets_burn_with_it(limit, racks, due, expected):
    using = {"run": {"rack_limit": limit}}
    assert burning(dict.fromkeys(due, SLOW_GPU), using=using, racks=racks) == expected
