"""Through the real command: every output has the one verdict, under the inventory as it is now."""

import json
import re
import shutil
import time
from datetime import datetime, timedelta, timezone

import pytest

from acceptance.config.stages import ALWAYS, STAGES
from acceptance.store.run import began

WRONG_DATA = {"kind": "nccl_wrong", "size": 1 << 20}


def only(site, *stages):
    left_out = [stage for stage in STAGES if stage not in (*stages, *ALWAYS)]
    site.write("plans/short.yml", {"extends": "demo", "exclude": left_out})


def verdict(site, inventory="rack"):
    done = site.accept("report", inventory, "--format=json")
    return json.loads(done.stdout)["hosts"][0]["verdict"] if done.stdout else done.stderr


def test_wrong_data_stands_until_a_repair_names_it(site):
    only(site, "collective")
    site.simulated({"gpu01": [WRONG_DATA]}, accept_plan="short")
    shutil.rmtree(site.run().run.path)
    site.simulated({"gpu01": []}, accept_plan="short")

    rerun = site.run()

    assert (rerun.exit, rerun.verdicts, verdict(site)) == (1, {"gpu01": "REJECTED"}, "REJECTED")
    assert "ACCEPTED" not in rerun.stdout
    assert "missing: the whole run" in site.accept("verify", "rack").stdout

    repair = ["repair", "rack", "gpu01", "--note=GPU reseated", "--name=Li"]
    assert "Not repaired without --finding D-" in site.accept(*repair).stdout
    assert "Repairs D-" in site.accept(*repair, "--finding=nccl.wrong_data").stdout
    assert (site.run("--failed").exit, verdict(site)) == (0, "ACCEPTED")

    shutil.copytree(site.folder / "inventory", site.folder / "elsewhere")
    assert "has no run of" in verdict(site, "elsewhere/rack.yml")

    only(site, "collective", "burn")
    assert verdict(site) == "PARTIAL"


@pytest.mark.slow
def test_a_repair_that_is_recorded_after_its_retest_needs_no_new_run(site):
    site.env["TZ"] = "CST-8"
    only(site, "collective")
    site.simulated({"gpu01": [WRONG_DATA]}, accept_plan="short")
    failed = site.run()
    named = re.findall(r"(?m)^ +accept repair rack gpu01 --finding (D-\w+)$", failed.stdout)
    time.sleep(1)
    done = datetime.now(timezone(timedelta(hours=8)))
    time.sleep(1)
    site.simulated({"gpu01": []}, accept_plan="short")
    assert site.run("--failed").verdicts == {"gpu01": "REJECTED"}

    repair = ["repair", "rack", "gpu01", "--note=GPU reseated", "--name=Li"]
    repair += [f"--finding={defect}" for defect in named]
    during = site.accept(*repair, f"--date={began(failed.run.id) + timedelta(seconds=1)}")
    assert (during.returncode, "only what failed before it" in during.stderr) == (2, True)
    assert not (site.reports / "repairs").exists()

    said = site.accept(*repair, f"--date={done:%F %T}").stdout
    assert re.search(r"(?s)Closed by run .*gpu01 is ACCEPTED.*accept sign rack", said)
    assert "done by then, and recorded by Li on" in " ".join(
        site.accept("report", "rack").stdout.split()
    )


@pytest.mark.slow
def test_what_a_profile_leaves_out_is_still_tested_and_compared(site):
    only(site, "bmc", "links")
    faults = [{"kind": "rail_down", "rail": 2}, {"kind": "psu_missing", "psu": 2}]
    site.simulated(
        {"bad": faults, "good": []}, "l40s", accept_profile="l40s-8", accept_plan="short"
    )

    done = site.run()

    assert done.verdicts == {"bad": "REJECTED", "good": "ACCEPTED"}
    assert {"links.down", "sameness.fewer_psus"} <= done.codes("bad")
