"""What users stored with a release opens, whole, in every later one. Never edit these folders.

Each is a simulated site as that format version wrote it. `stored.tar.xz` holds its `reports`, with
two runs, a waiver, a repair and a signed record, and the `report.json` that they then gave.
"""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from acceptance.config import profile
from acceptance.model import SCHEMA
from acceptance.store.run import RunFolder
from tests.support.site import Site

VERSIONS = sorted(Path(__file__).parent.glob("[0-9]*"))
MAY_CHANGE = {"message", "causes", "action", "title", "generated", "schema"}


@pytest.fixture(scope="module", params=VERSIONS, ids=lambda path: path.name)
def stored(request, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("stored"))
    shutil.copytree(request.param, site.folder, dirs_exist_ok=True)
    with tarfile.open(request.param / "stored.tar.xz") as archive:
        archive.extractall(site.folder, filter="data")
    return site


def succeeds(site, *args):
    done = site.accept(*args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def is_added(item):
    is_note = isinstance(item, dict) and item.get("status") == "SKIP" and "check" in item
    if is_note:
        return item["findings"][0]["code"] == "skip.unjudged" or item["stage"] == "site"
    return item in ("integrity", "site")


def assert_kept(then, now, path="report"):
    """Keys, stages and notes on a stage may be added, and the wording may change."""
    if isinstance(then, dict):
        for key in then.keys() - MAY_CHANGE:
            assert_kept(then[key], now[key], f"{path}.{key}")
    elif isinstance(then, list):
        now = [item for item in now if item in then or not is_added(item)]
        assert len(then) == len(now), path
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            assert_kept(old, new, f"{path}[{index}]")
    else:
        assert then == now, path


def failures(run):
    findings = (f for check in run.host("gpu02").results().checks for f in check.findings)
    return {finding.code for finding in findings if finding.status == "FAIL"}


def test_the_current_format_has_its_sample():
    assert VERSIONS[-1].name == str(SCHEMA)


def test_the_report_still_says_all_that_it_said(stored):
    then = json.loads((stored.folder / "report.json").read_text())

    assert_kept(then, json.loads(succeeds(stored, "report", "rack", "--format=json")))
    assert "Riser ships in March" in (stored.reports / "hosts/gpu02.html").read_text()


def test_the_signed_record_is_intact_and_opens(stored):
    assert succeeds(stored, "verify", "rack").count("intact") == 3
    assert "gpu02" in succeeds(stored, "report", "rack", "--record=latest")
    summary, _ = succeeds(stored, "report", "rack", "--record=latest", "--format=pdf").split()
    assert Path(summary).read_bytes().startswith(b"%PDF")


def test_the_evidence_can_be_judged_again(stored, tmp_path):
    shutil.copytree(stored.folder, tmp_path, dirs_exist_ok=True)
    first = min((stored.reports / "runs").iterdir()).name

    Site(tmp_path).accept("rejudge", "rack", f"--run={first}", "--profile=order")

    old, new = RunFolder.all(Site(tmp_path).reports)[:2]
    assert failures(new) == failures(old) >= {"pcie.narrow"}


def test_the_inventory_plan_and_profiles_load(stored):
    assert "burn, 6 h" in succeeds(stored, "run", "--inventory=rack", "--stage=burn", "--dry-run")
    baseline = profile.load(str(stored.folder / "profiles/baseline.yml"))
    assert baseline.limits["local_copy_bandwidth"].min == 1226


def test_a_fail_of_that_format_outlives_its_folder(stored, tmp_path):
    shutil.copytree(stored.folder, tmp_path, dirs_exist_ok=True)
    copy = Site(tmp_path)
    succeeds(copy, "report", "rack")

    shutil.rmtree(RunFolder.all(copy.reports)[0].path)

    assert "limit.below" in succeeds(copy, "defects", "rack", "--format=csv")
