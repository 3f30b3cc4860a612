"""The burn loads the rails too: on simulated hosts, and for real between hosts in namespaces."""

import json
import sys
from pathlib import Path

import pytest

from acceptance.config import plan
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.sim import rack
from acceptance.store.output import Output
from tests.support.lab import PYTHON_36, needs_lab
from tests.support.site import wait_for

SAGGING = [{"kind": "rail_slow", "rail": 3, "percent": 40, "only": "burn"}]
TCP_WRITE_BW = Path(__file__).parents[1] / "support/tcp_write_bw.py"


def entries(done, host):
    lines = Output(done.run.host(host).path / "burn/burn.rails.out.gz", None, None).lines()
    return list(map(json.loads, lines))


def standing(site):
    hosts = json.loads(site.accept("report", "rack", "--format=json").stdout)["hosts"]
    return {host["name"]: host["verdict"] for host in hosts}


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"kind": "rail_slow", "rial": 3}, "unknown key of the fault rail_slow 'rial'. Try: rail"),
        ({"kind": "rail_slow", "gpu": 3}, "unknown key of the fault rail_slow 'gpu'"),
        ({"kind": "rail_slow", "only": "diag"}, "unknown `only` 'diag'. Try: burn"),
    ],
)
def test_a_key_that_a_fault_does_not_know_is_refused(fault, said):
    with pytest.raises(ValueError, match=said):
        rack.validate({"hardware": "hgx-h100", "faults": [fault]})


def test_a_plan_that_leaves_a_stage_out_has_no_load_of_it_in_the_burn(site):
    path = site.write("own.yml", {"extends": "soak-8h", "exclude": ["rdma", "diag"]})
    burn = plan.load(str(path)).settings["burn"]
    assert (burn["seconds"], burn["beside"], burn["diag_level"]) == (28800, ["cpu", "p2p"], 0)


@pytest.mark.slow
def test_a_rail_that_sags_in_the_burn_stays_on_record_until_a_like_burn_with_partners(site):
    hosts = {"a": [], "b": SAGGING, "c": [], "d": []}
    site.simulated(hosts)
    done = site.run()
    assert done.verdicts == dict.fromkeys("acd", "ACCEPTED") | {"b": "REJECTED"}
    assert [f.subject[:6] for f in done.findings("b") if f.status == "FAIL"] == ["mlx5_3"]

    site.simulated(hosts | {"b": []})
    site.run("--stage=burn", set=["burn.seconds=3"])
    assert standing(site)["b"] == "REJECTED"
    alone = site.run("--stage=burn", "--limit=b")
    assert "soak.alone" in alone.codes("b")
    assert standing(site)["b"] == "REJECTED"
    site.run("--failed")
    assert set(standing(site).values()) == {"ACCEPTED"}


@pytest.mark.slow
def test_a_host_that_burnt_alone_is_partial_until_it_is_lent_one_partner(site):
    kept = ("burn", "rdma", *ALWAYS)
    site.write(
        "plans/lean.yml", {"extends": "demo", "exclude": [s for s in STAGES if s not in kept]}
    )
    site.simulated({name: [] for name in "abc"}, accept_plan="lean")
    site.run("--stage=rdma")
    site.run("--stage=burn", "--limit=b,c")
    alone = site.run("--stage=burn", "--limit=a")
    assert (alone.exit, alone.verdicts) == (0, {"a": "PARTIAL"})
    assert "it burnt alone" in alone.stdout

    again = site.run("--failed")
    assert [name for name in "abc" if again.steps(name, "burn")] == ["a", "b"]
    assert set(standing(site).values()) == {"ACCEPTED"}


@pytest.mark.slow
def test_a_switch_is_blamed_for_what_all_its_hosts_show_together(site):
    site.simulated({name: [{"kind": "rail_spell", "rail": 2}] for name in "abcd"})
    done = site.run("--stage=links,burn")

    assert [(f.code, f.subject, f.hosts) for f in done.report.findings] == [
        ("soak.switch", "rail2", list("abcd"))
    ]
    assert (done.exit, set(done.verdicts.values())) == (1, {"INCOMPLETE"})


@pytest.mark.slow
def test_partners_burn_together_within_the_rack_limit(site):
    site.simulated({name: [] for name in "abcd"})
    done = site.run("--stage=burn", set=["run.rack_limit=2"])
    burns = {h: next(s for s in done.steps(h, "burn") if s.name == "burn") for h in "abcd"}

    assert [{e.get("partner") for e in entries(done, h)} for h in "ac"] == [
        {None, "b"},
        {None, "d"},
    ]
    assert max(burns[h].end for h in "ab") < min(burns[h].start for h in "cd")


@pytest.mark.slow
@needs_lab
@pytest.mark.needs(PYTHON_36)
def test_the_rotation_goes_on_without_its_controller_and_a_lost_host(lab):
    """All but the rails' load is simulated, and TCP stands in for RDMA."""
    site, own = lab.site, {}
    for host in lab.add("n1", "n2", "n3", "n4"):
        tools = rack.install(site.folder / "sim" / host.name, host.name, {"hardware": "hgx-h100"})
        (tools / "accept-soak").unlink()
        pace = (
            '$(case "$*" in *mlx5_1*) echo 200;; *) echo 390;; esac)' if host.name == "n2" else 390
        )
        run = f'exec {sys.executable} -IS {TCP_WRITE_BW} --pace={pace} "$@"'
        (tools / "ib_write_bw").write_text(f"#!/bin/sh\n{run}\n")
        own[host.name] = {"accept_tool_path": str(tools), "ansible_python_interpreter": PYTHON_36}
    two_rails = {"extends": "h100-sxm-8", "rdma": {"count": 2, "devices": ["mlx5_0", "mlx5_1"]}}
    site.write("profiles/two-rails.yml", two_rails)
    lab.inventory(own, accept_profile="two-rails", accept_plan="demo")
    light = ["burn.beside=rdma", "burn.load_steps=0", "run.reconnect_seconds=1"]
    controller = site.start("--stage=burn", "--skip=bmc", set=["burn.seconds=168", *light])

    def turns(host):
        logs = lab.hosts[host].disk.rglob("burn.rails.out")
        return sum(log.read_text().count('"turn"') for log in logs)

    wait_for(lambda: all(map(turns, lab.hosts)))
    controller.kill()
    wait_for(lambda: turns("n4") > 15)
    lab.hosts["n4"].power_off()
    lab.hosts["n4"].power_on()
    done = site.resume()

    assert [(f.code, f.subject[:6]) for f in done.check("n2", "burn.rails").findings] == [
        ("soak.slow", "mlx5_1")
    ]
    for host in ("n1", "n3"):
        assert done.check(host, "burn.rails").status == "PASS"
        assert done.check(host, "burn.ports").status == "PASS"
        start, *taken, end = entries(done, host)
        assert {turn["partner"] for turn in taken if turn["writes"]} == set(lab.hosts) - {host}
        assert {turn["partner"] for turn in taken[-3:] if not turn["writes"]} == {"n4"}
        assert [call["exit"] for one in (start, end) for call in one["writes"].values()] == [0] * 4
    assert "host.rebooted" in done.codes("n4")
    assert not any(host.is_running("python3") for host in lab.hosts.values())
