"""`accept defects` on simulated hosts, and what `repair` and `waive` make of its ids."""

import csv
import io
import shlex

import pytest

from tests.support.site import Site

NARROW = {"kind": "pcie_narrow", "gpu": 3, "width": 8}
XID = {"kind": "xid", "gpu": 2, "code": 48}
TERMS = ["--reason=spare due", "--name=Li", "--expires=2999-01-01"]


def rows(site):
    text = site.accept("defects", "rack", "--format=csv").stdout.removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text)))


def test_three_faults_make_three_rows_and_a_waiver_takes_only_what_it_names(tmp_path):
    site = Site(tmp_path)
    short = [{"kind": "gpu_missing", "gpu": 6}, XID | {"after": "boot"}]
    site.simulated({"a": [NARROW], "b": short})
    site.run("--stage=devices,pcie,bandwidth")

    narrow, missing, xid = rows(site)

    assert (narrow["Slot"], narrow["Code"]) == ("module 3, GPU 3 (0000:5d:00.0)", "pcie.narrow")
    assert "Width x8" in narrow["Shown by"]
    assert (missing["Slot"], missing["Code"]) == ("module 6, GPU 0000:ba:00.0", "gpu.missing")
    assert "0000:18:00.0" not in str(missing)
    assert (xid["Code"], "48" in xid["Shown by"]) == ("xid.memory", True)
    for row in narrow, missing:
        assert "baseboard" in row["What to do"]
        assert "reseat" not in row["What to do"].lower()

    said = site.accept("waive", "rack", "a", narrow["ID"], *TERMS).stdout
    assert [row["State"] for row in rows(site) if row["Host"] == "a"] == ["open", "waived"]
    site.accept(*shlex.split(said.partition("To waive these too: accept ")[2]))
    assert [row["State"] for row in rows(site) if row["Host"] == "a"] == ["waived"]


@pytest.mark.slow
def test_a_repair_that_names_a_row_lets_a_rerun_close_its_symptoms_too(tmp_path):
    site = Site(tmp_path)
    site.simulated({"a": [XID]})
    site.run("--stage=burn", set=["burn.seconds=3"])
    [row] = rows(site)
    assert "gpu.new_ecc_errors" in row["Symptoms"]

    site.simulated({"a": []})
    site.accept("repair", "rack", "a", f"--finding={row['ID']}", "--note=reset", "--name=Li")
    site.run("--stage=burn", set=["burn.seconds=3"])

    assert [(own["ID"], own["State"]) for own in rows(site)] == [(row["ID"], "fixed")]
