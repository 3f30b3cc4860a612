"""Each case of catalogue.yml gives its findings, and each host its verdict and no other FAIL."""

import re

import pytest
import yaml

from acceptance.config.stages import STAGES
from acceptance.store.output import Output
from tests.faults import page
from tests.support.faults import CATALOGUE, RUNS

HOSTS = [(run, host) for run in RUNS.values() for host in run.hosts]
CASES = [(run, host, case) for run, host in HOSTS for case in host.cases]


def told(findings):
    return "\n".join(f"{f.status} {f.code} {f.subject}: {f.message}" for f in findings)


@pytest.mark.parametrize(
    ("run", "host", "case"),
    [pytest.param(r, h, c, marks=r.marks, id=f"{r.name}/{h.name}/{c.title}") for r, h, c in CASES],
)
def test_a_case_shows_where_it_should(catalogued, run, host, case):
    done = catalogued(run.name)
    for wanted in case.finds:
        of_rack = wanted.check == "rack"
        findings = done.report.findings if of_rack else done.check(host.name, wanted.check).findings
        assert any(
            wanted.covers(f) and f.status == wanted.status
            for f in findings
            if wanted.metric in ("", f.params.get("metric"))
        ), f"{wanted} is not among:\n{told(findings)}"
    for step, pattern in case.shows:
        path = done.run.host(host.name).path / f"{step}.out.gz"
        assert re.search(pattern, Output(path, None, None).text)
    if not case.finds:
        assert done.verdicts[host.name] == "PARTIAL"


@pytest.mark.parametrize(
    ("run", "host"), [pytest.param(r, h, marks=r.marks, id=f"{r.name}/{h.name}") for r, h in HOSTS]
)
def test_a_host_gets_its_verdict_and_no_other_part_is_blamed(catalogued, run, host):
    done = catalogued(run.name)
    allowed = [e for case in host.cases for e in (*case.finds, *case.may) if e.status == "FAIL"]
    bad = [f for f in done.findings(host.name) if f.status in ("FAIL", "ERROR")]
    unjust = [f for f in bad if f.status == "FAIL" and not any(e.covers(f) for e in allowed)]
    assert told(unjust) == ""
    assert done.verdicts[host.name] == host.verdict, told(bad)
    assert "check.crashed" not in done.codes(host.name), told(bad)


def test_no_two_files_give_a_run_one_name():
    assert sum(len(yaml.load(path.read_bytes(), yaml.CSafeLoader)) for path in CATALOGUE) == len(
        RUNS
    )


def test_every_stage_catches_a_fault():
    finds = (find for _, _, case in CASES for find in case.finds if find.status == "FAIL")
    assert {page.stage_of(find) for find in finds} == set(STAGES) - {"site"}
