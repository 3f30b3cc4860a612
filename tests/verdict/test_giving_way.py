"""What is kept of a stage in which a host gave way."""

import pytest

from acceptance import catalogue
from acceptance.model import CheckResult, Measurement, Status
from acceptance.store.records import Job, StepRecord
from acceptance.store.run import RunFolder
from acceptance.verdict import giving_way, rules

SEEN = StepRecord(
    stage="burn", name="give-way", argv=[], sampler=True, outcome="guarded", start=0, end=0
)


def check(status, code, **params):
    return CheckResult.of("burn.rails", "run", catalogue.finding(status, code, **params))


def test_only_faults_that_no_job_can_cause_are_kept_and_no_figure():
    figure = Measurement(name="burn_errors", value=3, unit="")
    wrong = check(Status.FAIL, "burn.wrong_results", count=3)
    checks = [
        CheckResult(stage="burn", check="burn.speed", status=Status.PASS, measurements=[figure]),
        wrong.model_copy(update={"measurements": [figure]}),
        check(Status.FAIL, "xid.program", number=31, meaning="", count=1, said=""),
        check(Status.ERROR, "tool.interrupted", tool="gpu_burn"),
        stuck := check(Status.ERROR, "tool.stuck", tool="gpu_burn", said=""),
    ]
    assert list(giving_way.faults_only(checks)) == [wrong, stuck]


@pytest.mark.parametrize("steps", [[], [SEEN]])
def test_a_rail_that_broke_off_is_excused_only_if_a_partner_gave_way(tmp_path, steps):
    run = RunFolder(tmp_path)
    job = Job(name="soak", wave="soak", stages=["burn"], soak={"group": ["a", "b"]})
    run.host("b").save_job(job.model_copy(update={"steps": steps}))
    rails = giving_way.rails_left_idle(run, job, check(Status.ERROR, "rdma.failed", said="reset"))
    assert any(code.endswith(rules.BUSY) for code in rules.codes([rails])) == bool(steps)
    sound = CheckResult(stage="burn", check="burn.rails", status=Status.PASS)
    assert giving_way.rails_left_idle(run, job, sound) == sound
