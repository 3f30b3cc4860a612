"""The probe through the playbooks."""

import re

import pytest

from acceptance.store.output import Output
from tests.support.cuda import fault
from tests.support.probe import PTXAS
from tests.support.site import Site


@pytest.mark.needs("g++", PTXAS)
def test_the_real_probe_travels_with_its_job(probe, site):
    site.env |= probe.environment("gpus=1")
    without = [fault("tool_missing", tool=tool) for tool in ("accept-probe", "deviceQuery")]
    site.simulated({"vm": without}, "vm-h100", accept_profile="auto")
    done = site.run("--stage=runtime")

    printed = Output(done.run.host("vm").path / "runtime/probe.out.gz", None, None).text
    assert '"test": "memory", "known": true, "planted": true' in printed
    assert done.check("vm", "runtime.devices").tool == "accept-probe"


def test_the_finding_names_gpu_sm_unit_and_seed_and_the_page_says_what_was_covered(catalogued):
    done = catalogued("integrity")
    findings = done.check("silent", "integrity.cold").findings
    [found] = [finding for finding in findings if finding.code == "probe.wrong_result"]
    page = (done.run.reports / "hosts/healthy.html").read_text()

    assert found.subject.startswith("GPU 3 ")
    assert f"SM 17 computed a wrong fp64 result with seed {done.run.spec.seed}." in found.message
    certificate, _, details = page.partition('<div class="details">')
    assert "rounds on every SM of fp32, fp64, integer" in certificate
    assert details.count("rounds on every SM of fp32, fp64, integer") == 2  # Cold and hot.
    assert "Tested with accept-probe" in page


def test_repro_gives_the_seed_of_the_run(catalogued):
    done = catalogued("integrity")
    script = Site(done.run.reports.parents[1]).accept("repro", "rack", "silent", "burn.integrity")

    seeds = re.findall(r"(?:--seed|--set=integrity\.seed)=(\d+)", script.stdout)
    assert seeds == [str(done.run.spec.seed)] * 2


@pytest.mark.slow
def test_a_wrong_bit_outlasts_a_clean_run_with_a_new_seed(site):
    site.simulated({"a": [fault("sm_miscomputes", gpu=3, sm=17, unit="fp64")]})
    first = site.run("--stage=integrity")
    replay = site.accept("repro", "rack", "a", "integrity.cold", "--execute")
    site.simulated({"a": []})
    second = site.run("--stage=integrity")

    assert replay.returncode == 1, replay.stdout + replay.stderr
    assert f"seed {first.run.spec.seed}" in replay.stdout
    assert first.run.spec.seed != second.run.spec.seed
    own = {check.check: check.status for check in second.run.host("a").results().checks}
    assert own["integrity.cold"] == "PASS"
    assert (second.exit, second.verdicts) == (1, {"a": "REJECTED"})
    assert "never: a" in site.accept("report", "rack").stdout


@pytest.mark.slow
def test_leaving_out_integrity_leaves_out_the_hot_run_and_says_so(site):
    site.simulated({"a": []})
    done = site.run("--stage=burn", "--skip=integrity", set=["burn.seconds=2"])

    assert {step.name for step in done.steps("a", "burn")} == {"burn", "burn.cpu", "burn.rails"}
    assert [f.code for f in done.check("a", "burn.integrity").findings] == ["skip.excluded"]


@pytest.mark.slow
def test_hosts_with_only_their_driver_are_accepted(site):
    simulate = {"hardware": "hgx-h100", "installed": "driver"}
    site.local(
        {"a": {}, "b": {}}, accept_simulate=simulate, accept_profile="auto", accept_plan="demo"
    )
    done = site.run("--stage=all")

    assert done.verdicts == {"a": "ACCEPTED", "b": "ACCEPTED"}
    assert {check.tool for check in done.checks("a")} == {"", "accept-probe"}


@pytest.mark.slow
def test_the_figures_of_two_tools_are_no_peers(site):
    slower = [fault("tool_missing", tool="*bandwidth*"), fault("local_copy_slow", share=0.8)]
    site.simulated({"a": [], "b": [], "probe": slower})
    done = site.run("--stage=bandwidth")

    assert done.check("probe", "bandwidth.copies").tool == "accept-probe"
    assert done.verdicts["probe"] == "PARTIAL"
