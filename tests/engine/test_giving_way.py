"""Somebody's job comes to a simulated host in the middle of a run."""

import os
import signal
from contextlib import suppress

import pytest

from acceptance.config import plan, settings
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.model import Status
from acceptance.store.run import RunFolder
from acceptance.store.validation import ValidationState
from acceptance.verdict.fleet import Rack
from acceptance.verdict.peers.settle import AWAITING
from tests.support.site import Finished


def job_in(load):
    return {"kind": "job_arrives", "after": load, "seconds": 120}


@pytest.fixture
def site(site):
    yield site
    for path in site.folder.rglob("job.pid"):
        with suppress(OSError):
            pid = int(path.read_text())
            with open(f"/proc/{pid}/cmdline") as stream:
                if str(path) in stream.read():
                    os.kill(pid, signal.SIGTERM)


def only(site, *stages, **more):
    demo = plan.load("demo").settings
    site.write(
        "plans/own.yml",
        {
            "exclude": [stage for stage in STAGES if stage not in (*ALWAYS, *stages)],
            "settings": {k: v for k, v in demo.items() if k in ("preflight", *stages)} | more,
        },
    )


def standing(site):
    return {host.name: host.verdict for host in Rack(site.reports).report().hosts}


def failures(done, host):
    return {finding.code for finding in done.findings(host) if finding.status is Status.FAIL}


def in_run(done, host, stage):
    checks = done.run.host(host).results().checks
    return [(c.status, f.code) for c in checks if c.stage == stage for f in c.findings]


@pytest.mark.slow
def test_a_figure_beside_a_job_counts_for_nothing_and_wrong_data_counts(site):
    slow = {"kind": "host_copy_slow", "gpu": 1, "share": 0.2}
    wrong = {"kind": "sm_miscomputes", "gpu": 2, "sm": 17, "unit": "fp64"}
    site.simulated({"slow": [job_in("bandwidth"), slow], "wrong": [job_in("integrity"), wrong]})
    done = site.run("--stage=integrity,bandwidth,p2p,burn")
    assert done.verdicts == {"slow": "INCOMPLETE", "wrong": "REJECTED"}
    assert failures(done, "wrong") == {"probe.wrong_result"}
    assert done.check("slow", "integrity.cold").measurements
    assert in_run(done, "slow", "bandwidth") == [("ERROR", "host.busy")]
    assert not any(c.measurements for c in done.checks("slow") if c.stage == "bandwidth")
    for stage in ("p2p", "burn"):
        assert in_run(done, "slow", stage) == [("SKIP", "skip.blocked")]
        assert not done.steps("slow", stage)


@pytest.mark.slow
def test_a_host_that_gave_way_keeps_its_verdict_and_goes_first_next_time(site):
    def night(*args, **faults):
        site.simulated({"a": [], "b": []} | faults, accept_plan="own")
        site.accept("validate", "rack", "--plan=own", *args)
        return RunFolder.find(site.reports)

    only(site, "integrity")
    first = night()
    assert standing(site) == {"a": "ACCEPTED", "b": "ACCEPTED"}
    second = night(b=[job_in("integrity")])
    assert standing(site) == {"a": "ACCEPTED", "b": "ACCEPTED"}
    assert "somebody's job" in ValidationState(site.reports).note("b").passed_over
    third = night("--max-hosts=1")
    assert third.spec.hosts == ["b"]
    seeds = [
        {a.seed for c in run.host("b").results().checks for a in c.answers}
        for run in (first, third)
    ]
    assert seeds == [{first.spec.seed}, {third.spec.seed}]
    assert len({run.spec.seed for run in (first, second, third)}) == 3


@pytest.mark.slow
@pytest.mark.parametrize(("stage", "others"), [("cluster", "b"), ("cluster", "bcd"), ("burn", "b")])
def test_its_partners_keep_their_verdicts_too(site, stage, others):
    """`a` leads its trial: a simulated host that follows does not wait for the ranks."""
    stages = [stage, "rdma"] if stage == "burn" else [stage]
    only(site, *stages, burn={"seconds": 10, "load_steps": 0, "beside": ["rdma"]})
    hosts = {name: [] for name in "a" + others}
    site.simulated(hosts, accept_plan="own")
    before = site.run().verdicts
    slow = {"kind": "nccl_slow", "share": 0.1}
    site.simulated(hosts | {"a": [job_in(stage), slow]}, accept_plan="own")
    done = site.run()
    assert in_run(done, "a", stage) == [("ERROR", "host.busy")]
    assert not done.report.findings
    assert not any(failures(done, host) for host in others)
    assert standing(site) == before
    told = {code for host in others for _, code in in_run(done, host, stage)}
    if stage == "cluster":
        assert told == ({"partner.busy"} if others == "b" else set())
    else:
        assert {code for _, code in in_run(done, "b", "rdma")} == {"partner.busy"}
    again = Finished(site, site.accept("resume", "rack", f"--run={done.run.id}"))
    assert again.verdicts == done.verdicts


@pytest.mark.slow
def test_a_host_that_gave_way_before_a_doubtful_speed_was_measured_again_keeps_its_verdict(site):
    only(site, "bandwidth", "p2p")
    site.simulated({"a": []}, accept_plan="own")
    before = site.run().verdicts
    doubtful = {"kind": "host_copy_slow", "gpu": 1, "share": 0.85}
    site.simulated({"a": [doubtful, job_in("p2p")]}, accept_plan="own")
    codes = {code for _, code in in_run(site.run(), "a", "bandwidth")}
    assert "host.busy" in codes
    assert codes.intersection(AWAITING)
    assert standing(site) == before


@pytest.mark.slow
def test_an_ascend_host_gives_way(site):
    site.simulated({"a": [job_in("burn")]}, "atlas-800t-a2", accept_profile="atlas-800t-a2")
    done = site.run("--stage=burn", set=["burn.seconds=600"])
    assert in_run(done, "a", "burn") == [("ERROR", "host.busy")]


@pytest.mark.slow
def test_an_xid_from_before_the_job_stands(site):
    xid = {"kind": "xid", "gpu": 2, "code": 119, "after": "burn"}
    site.simulated({"a": [job_in("burn"), xid]})
    done = site.run("--stage=burn", set=["burn.seconds=600", "burn.load_steps=0"])
    assert (done.verdicts, "host.busy" in done.codes("a")) == ({"a": "REJECTED"}, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "setting",
    ["run.give_way=false", "run.heed_preflight=false", "run.harmless_processes=python,python3"],
)
def test_a_site_may_share_its_hosts(site, setting):
    site.simulated({"a": [job_in("integrity")]})
    assert site.run("--stage=integrity", set=[setting]).exit == 0


def test_another_seed_is_the_same_test():
    usual = settings.defaults()
    replayed = settings.overlay(usual, {"integrity": {"seed": 7}})
    assert not settings.weaker("integrity", replayed, usual)
    assert not settings.weaker("integrity", usual, replayed)
