"""Busy hosts are read too, on simulated hosts and through the real playbooks."""

import json

import pytest

from acceptance.store.run import RunFolder
from acceptance.store.validation import ValidationState
from acceptance.store.watch import WatchStore
from tests.cli.test_validate import COMMANDS, calls, describe
from tests.support.listener import Listener

BUSY = {"kind": "gpu_busy", "gpu": 1}
LOST = {"kind": "xid", "gpu": 2, "code": 79, "after": "boot"}
BUG = {"kind": "xid", "gpu": 2, "code": 31, "after": "boot"}
NARROW = {"kind": "pcie_narrow", "gpu": 3, "width": 8}


def watch(site, faults=None, **variables):
    if faults:
        site.simulated(faults, **variables)
    return site.accept("validate", "rack", "--plan=watch")


def standing(site):
    report = json.loads(site.accept("report", "rack", "--format=json").stdout)
    return {
        host["name"]: (
            host["verdict"],
            [d["finding"]["code"] for d in host["defects"] if not d["fixed_in"]],
        )
        for host in report["hosts"]
    }


def test_a_busy_host_with_a_lost_gpu_is_rejected_and_one_that_is_only_busy_is_left_alone(site):
    with Listener() as listener:
        describe(
            site, "burn", {"bad": [BUSY, LOST], "busy": [BUSY, BUG]}, accept_webhooks=listener.url
        )
        done = site.accept("validate", "rack")
        assert listener.changes() == [("bad", "rejected", False), ("bad", "out", False)]
    assert done.returncode == 1, done.stderr
    assert standing(site) == {"bad": ("REJECTED", ["xid.lost"]), "busy": ("UNTESTED", [])}
    assert "on_rejection bad" in calls(site)
    assert "after bad" not in calls(site)
    [run] = RunFolder.all(site.reports)
    assert not any(step.load for host in run.hosts for job in host.jobs() for step in job.steps)
    assert site.accept("verify", "rack").returncode == 0


@pytest.mark.slow
def test_a_watch_keeps_only_what_changed_and_passes_nothing(site):
    describe(site, "pcie", {"a": [], "b": []})
    assert site.accept("run", "-i", "rack").returncode == 0
    accepted = {"a": ("ACCEPTED", []), "b": ("ACCEPTED", [])}
    own = {"accept_plan": "nightly", **COMMANDS}

    with ValidationState(site.reports).alone():
        assert watch(site, {"a": [BUSY], "b": [BUSY, BUG]}, **own).returncode == 0
    assert (standing(site), len(RunFolder.all(site.reports))) == (accepted, 1)

    assert watch(site, {"a": [BUSY], "b": [BUSY, NARROW]}, **own).returncode == 1
    assert watch(site).returncode == 1
    assert [run.spec.hosts for run in RunFolder.all(site.reports)] == [["a", "b"], ["b"]]
    assert calls(site) == ["on_rejection b"]

    assert watch(site, {"a": [], "b": []}, **own).returncode == 1
    assert standing(site) == accepted | {"b": ("REJECTED", ["pcie.narrow"])}
    assert site.accept("validate", "rack").returncode == 0
    assert standing(site) == accepted
    assert "after b" in calls(site)


@pytest.mark.slow
def test_a_part_that_was_swapped_in_service_has_not_been_tested(site):
    describe(site, "pcie", {"a": []})
    site.accept("run", "-i", "rack")
    watch(site)
    watch(site, {"a": [{"kind": "replaced", "part": "gpu", "slot": 3}]}, accept_plan="nightly")
    assert standing(site) == {"a": ("PARTIAL", [])}


@pytest.mark.slow
def test_counters_are_judged_between_watches(site):
    def errors(count):
        return {"a": [{"kind": "ecc_correctable", "gpu": 2, "count": count}]}

    assert watch(site, errors(5_000_000)).returncode == 0
    assert watch(site, errors(5_900_000)).returncode == 0
    assert watch(site, errors(6_100_000)).returncode == 1
    assert standing(site) == {"a": ("REJECTED", ["rate.device"])}


@pytest.mark.slow
def test_what_a_site_does_on_purpose_is_no_defect(site):
    faults = [BUSY, {"kind": "mig_on", "gpu": 0}, {"kind": "spare_ports"}, {"kind": "aer_history"}]
    assert watch(site, {"a": faults}).returncode == 0
    assert not RunFolder.all(site.reports)


@pytest.mark.slow
def test_a_watch_forgives_what_the_plan_of_the_host_forgives(site):
    faults = {"a": [{"kind": "sel_old_error"}]}
    site.write("plans/repaired.yml", {"settings": {"bmc": {"old_errors": "warn"}}})
    assert watch(site, faults, accept_plan="repaired").returncode == 0
    assert watch(site, faults, accept_plan="full").returncode == 1


@pytest.mark.slow
def test_a_host_that_cannot_be_read_is_not_taken_for_sound(site):
    with Listener() as listener:
        site.env["no_proxy"] = "*"
        done = watch(site, {"a": [{"kind": "dmesg_denied"}]}, accept_webhooks=listener.url)
        assert listener.changes() == [("a", "unread", False)]
    assert done.returncode == 3
    assert WatchStore(site.reports).load().hosts["a"].read is None


@pytest.mark.slow
def test_npus_are_watched(site):
    site.write(
        "inventory/rack.yml",
        {
            "all": {
                "vars": {"accept_profile": "atlas-800t-a2", "ansible_connection": "local"},
                "hosts": {
                    name: {"accept_simulate": {"hardware": "atlas-800t-a2", "faults": faults}}
                    for name, faults in {
                        "a": [{"kind": "npu_busy", "npu": 1}],
                        "b": [{"kind": "npu_health", "npu": 5, "health": "Alarm"}],
                        "c": [{"kind": "npu_port_down", "npu": 2}],
                    }.items()
                },
            }
        },
    )
    assert "Hosts read: 3." in watch(site).stderr
    assert standing(site) == {
        "a": ("UNTESTED", []),
        "b": ("REJECTED", ["npu.unhealthy"]),
        "c": ("REJECTED", ["npu_port.down"]),
    }
