"""A host's standing, from runs that are told in a few words."""

from datetime import date

import pytest

from acceptance.config import profile
from acceptance.model import CheckResult, Limit, Measurement, Part, Repair, Status, Waiver
from tests.support.histories import DISK_SPEED, PROFILE, TODAY, Story, finding, fitted, slot, spec

GPU = slot(0)
SHORT = {"burn": {"seconds": 60}}
LONG = {"burn": {"seconds": 6 * 3600}}


def standing(*steps, **required):
    """Each step is a run, told by its stages' outcomes, or else a repair or a waiver."""
    story = Story()
    for day, step in enumerate(steps, 1):
        if isinstance(step, dict):
            tell(story, f"202701{day:02}T000000Z", **step)
        else:
            story.decide(step)
    return story.standings(spec(**required))[0]


def tell(story, run, using=None, gpu="A", firmware="1", chassis="1", host=None, **outcomes):
    parts = outcomes.pop("parts", None) or fitted(chassis, [gpu, "spare"], firmware)
    own = spec(using=using, **{"profile": outcomes.pop("profile", PROFILE)} | (host or {}))
    story.start(run)
    story.judge(run, own, parts, {"preflight": "pass", "postflight": "pass"} | outcomes)


def verdict(*steps, **required):
    return standing(*steps, **required).report.verdict


def repair(*codes):
    ids = [finding(code).defect_id("h") for code in codes]
    return Repair(host="h", at="20270102T120000Z", note="reseated", name="Wei", defects=ids)


def waiver(code, **terms):
    usual = {"finding": code, "subject": GPU, "expires": TODAY}
    return Waiver(host="h", reason="r", name="n", **usual | terms)


GOOD = {"disk": "pass", "burn": "pass"}
SLOW = GOOD | {"burn": "burn.slow"}
WRONG = GOOD | {"burn": "burn.wrong_results"}


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        pytest.param([{"disk": "pass"}, {"burn": "pass"}], "ACCEPTED", id="stages add up"),
        pytest.param([GOOD | {"using": SHORT}], "PARTIAL", id="short is not full"),
        pytest.param([GOOD | {"using": LONG}], "ACCEPTED", id="longer is"),
        pytest.param([GOOD | {"using": {"burn": {"gpus": [0]}}}], "PARTIAL", id="nor is one GPU"),
        pytest.param([GOOD, GOOD | {"using": SHORT}], "ACCEPTED", id="short voids nothing"),
        pytest.param([SLOW, GOOD], "ACCEPTED", id="a full pass clears"),
        pytest.param([SLOW, GOOD | {"using": SHORT}], "REJECTED", id="a short one does not"),
        pytest.param([SLOW | {"using": LONG}, GOOD], "REJECTED", id="nor a shorter one"),
        pytest.param([GOOD, SLOW | {"using": SHORT}], "REJECTED", id="any plan's FAIL counts"),
        pytest.param([SLOW, {"burn": "skip.excluded"}], "REJECTED", id="a SKIP hides no FAIL"),
        pytest.param([SLOW, {"burn": "tool.hung"}], "REJECTED", id="nor does an ERROR"),
        pytest.param([GOOD, {"burn": "tool.hung"}], "INCOMPLETE", id="a newer ERROR counts"),
        pytest.param([GOOD, {"burn": "skip.stopped"}], "ACCEPTED", id="a newer SKIP does not"),
        pytest.param([GOOD | {"burn": "skip.excluded"}], "PARTIAL", id="a flag excuses no stage"),
        pytest.param([GOOD, {"burn": "host.locked"}], "ACCEPTED", id="a run that could not begin"),
        pytest.param([WRONG, GOOD | {"gpu": None}], "REJECTED", id="taking out closes nothing"),
        pytest.param([WRONG, GOOD | {"gpu": "B"}, GOOD], "REJECTED", id="a bad GPU comes back"),
        pytest.param([WRONG | {"host": {"name": "old"}}, GOOD], "REJECTED", id="a new name"),
        pytest.param([GOOD | {"host": {"name": "old"}}, {}], "ACCEPTED", id="loses no pass"),
        pytest.param([GOOD, {"chassis": "2"}], "PARTIAL", id="another machine has none"),
        pytest.param(
            [WRONG | {"host": {"name": "other"}, "chassis": "2"}, GOOD],
            "REJECTED",
            id="a moved GPU",
        ),
        pytest.param([GOOD, {"disk": "pass", "gpu": "B"}], "PARTIAL", id="a new GPU voids"),
        pytest.param([GOOD, {"firmware": "2"}], "PARTIAL", id="so does firmware"),
        pytest.param([GOOD, {"burn": "pass", "gpu": "B"}], "ACCEPTED", id="but not the disk"),
        pytest.param([GOOD, {"gpu": ""}], "ACCEPTED", id="an unread serial is no change"),
        pytest.param([WRONG, GOOD, GOOD], "REJECTED", id="wrong results last"),
        pytest.param([WRONG, GOOD | {"firmware": "2"}], "REJECTED", id="also past firmware"),
        pytest.param([WRONG, {"gpu": "B"}], "REJECTED", id="a new GPU has to pass"),
        pytest.param([WRONG, GOOD | {"gpu": "B"}], "ACCEPTED", id="and then clears them"),
        pytest.param(
            [GOOD | {"postflight": "nvlink.retrained"}, {"disk": "pass"}],
            "REJECTED",
            id="a light run's postflight clears no burn's",
        ),
        pytest.param(
            [GOOD | {"postflight": "skip.pending"}, {"disk": "pass"}],
            "INCOMPLETE",
            id="nor stands in for it",
        ),
    ],
)
def test_the_verdict_across_runs(runs, expected):
    assert verdict(*runs) == expected


def with_floor(floor):
    return {"limits": {DISK_SPEED.name: Limit(min=floor, source="the contract")}}


@pytest.mark.parametrize(
    ("change", "to_repeat"),
    [
        ({"name": "renamed", "description": "Other words."}, set()),
        (with_floor(2000), set()),
        (with_floor(4000), {"disk"}),
        ({"accelerator": PROFILE.accelerator.model_copy(update={"count": 16})}, {"burn"}),
    ],
)
def test_a_pass_counts_under_a_changed_profile_only_if_it_proves_as_much(change, to_repeat):
    changed = PROFILE.model_copy(update=change)
    host = standing(GOOD, {"profile": changed}, profile=changed)
    assert host.to_repeat() == to_repeat
    assert host.report.verdict == ("PARTIAL" if to_repeat else "ACCEPTED")


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ({"models": ["NVIDIA H100 80GB HBM3"], "memory_mib": 81559}, "ACCEPTED"),
        ({"models": ["NVIDIA H200"]}, "PARTIAL"),
        ({"ecc": None}, "PARTIAL"),
    ],
)
def test_a_dropped_figure_or_an_added_name_voids_no_result(earlier, expected):
    def changed(keys):
        own = profile.load("h100-sxm-8")
        return own.model_copy(update={"accelerator": own.accelerator.model_copy(update=keys)})

    now = changed({"models": ["NVIDIA H100 80GB HBM3", "NVIDIA H100"], "memory_mib": None})
    assert verdict(GOOD | {"profile": changed(earlier)}, profile=now) == expected


def test_a_profile_without_gpus_excuses_no_burn_of_a_host_that_has_them():
    plain = GOOD | {"burn": "skip.not_applicable", "profile": profile.load("cpu-only")}
    assert verdict(plain, profile=plain["profile"]) == "ACCEPTED"
    assert verdict(plain, {"disk": "pass"}) == "PARTIAL"


def test_a_repair_clears_wrong_results_only_by_name_and_with_a_pass_after_it():
    named = repair("burn.wrong_results")
    assert verdict(WRONG, GOOD, named) == "REJECTED"
    assert verdict(WRONG, named, GOOD) == "ACCEPTED"
    assert verdict(WRONG, repair(), GOOD) == "REJECTED"
    assert verdict(WRONG, named, WRONG, GOOD) == "REJECTED"


def late(at, *codes):
    return repair(*codes).model_copy(
        update={"at": f"202701{at}00Z", "recorded": "20270109T000000Z"}
    )


@pytest.mark.parametrize(
    ("runs", "at", "expected"),
    [
        ((WRONG, GOOD), "01T1200", "ACCEPTED"),
        ((WRONG, GOOD, {}), "01T1200", "ACCEPTED"),
        ((WRONG, GOOD), "02T0000", "REJECTED"),  # The retest must begin after it.
        ((WRONG, GOOD, {}), "02T1200", "REJECTED"),
        ((WRONG, GOOD | {"using": SHORT}), "01T1200", "REJECTED"),
        (({}, WRONG, GOOD), "01T1200", "REJECTED"),  # It was done before the FAIL.
        ((WRONG, WRONG, GOOD), "01T1200", "REJECTED"),
        ((WRONG, GOOD, WRONG, GOOD), "01T1200", "REJECTED"),
    ],
)
def test_a_back_dated_repair_counts_where_its_date_puts_it(runs, at, expected):
    assert verdict(*runs, late(at, "burn.wrong_results")) == expected


def test_a_clock_that_was_set_back_lets_no_back_dated_repair_cover_a_later_fail():
    story = Story()
    for day, outcomes in (("01", WRONG), ("05", GOOD), ("02", WRONG)):
        tell(story, f"202701{day}T000000Z", **outcomes)
    story.decide(late("03T0000", "burn.wrong_results"))
    assert story.standings(spec())[0].report.verdict == "REJECTED"


def test_a_fault_of_a_load_needs_that_load_again_even_after_a_repair():
    steps = GOOD | {"postflight": "aer.uncorrected"}, repair("aer.uncorrected"), {}
    assert standing(*steps).to_repeat() >= {"disk", "burn"}
    assert (verdict(*steps), verdict(*steps, GOOD)) == ("REJECTED", "ACCEPTED")


def test_a_gpu_without_a_serial_is_known_by_its_uuid():
    def with_gpu(uuid):
        return {"parts": [Part(kind="accelerator", slot=GPU, uuid=uuid)]}

    assert verdict(GOOD | with_gpu("GPU-1f"), with_gpu("GPU-2e")) == "PARTIAL"
    assert verdict(WRONG | with_gpu("GPU-1f"), GOOD | with_gpu("GPU-2e")) == "ACCEPTED"


@pytest.mark.parametrize(
    ("required", "code"),
    [
        ({"acceptance": False}, "skip.no_acceptance"),
        ({"endpoint": "elsewhere"}, "skip.other_host"),
        ({"serial": "SN-2"}, "skip.other_host"),
        ({"using": LONG}, "skip.weaker"),
    ],
)
def test_the_inventory_counts_as_it_is_now(required, code):
    report = standing(GOOD, **required).report
    assert report.verdict == "PARTIAL"
    assert code in {found.code for check in report.checks for found in check.findings}


def test_only_a_plan_leaves_a_stage_out_and_it_cannot_leave_out_all():
    assert verdict({"disk": "pass"}, excluded=["burn"]) == "ACCEPTED"
    assert verdict({}, excluded=["disk", "burn"]) == "PARTIAL"


@pytest.mark.parametrize(
    ("limit", "expected"), [(None, "PARTIAL"), (Limit(min=1, source="x"), "ACCEPTED")]
)
def test_a_gpus_speed_has_to_meet_a_limit(limit, expected):
    speed = Measurement(name="burn_fp32_rate", value=9, unit="Gflop/s", limit=limit)
    burn = CheckResult(stage="burn", check="burn.speed", status=Status.PASS, measurements=[speed])
    assert verdict(GOOD | {"burn": burn}) == expected


def test_a_waiver_covers_one_part_and_nothing_worse():
    def slow(rate):
        return GOOD | {"burn": finding("burn.slow", rate=rate)}

    steps = slow(100), waiver("burn.slow")
    assert [verdict(*steps, slow(rate)) for rate in (120, 99, 80)] == [
        *["ACCEPTED"] * 2,
        "REJECTED",
    ]
    assert verdict(*steps, slow(100) | {"gpu": "B"}) == "REJECTED"


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({}, "ACCEPTED"),
        ({"expires": date(2027, 1, 9)}, "REJECTED"),
        ({"subject": "GPU 4"}, "REJECTED"),
        ({"finding": "burn.slow"}, "REJECTED"),
    ],
)
def test_a_waiver_covers_its_own_finding_until_it_expires(terms, expected):
    assert verdict(WRONG, waiver("burn.wrong_results", **terms)) == expected


def test_a_fixed_fail_stays_on_record_with_its_part():
    [defect] = standing(WRONG, WRONG, GOOD | {"gpu": "B"}).report.defects
    days = [run[6:8] for run in (defect.first_run, defect.last_run, defect.fixed_in)]
    assert (days, defect.part.serial) == (["01", "02", "03"], "GPU-A")


def test_only_what_is_not_passing_is_to_be_repeated():
    host = standing(SLOW)
    assert host.to_repeat() == {"burn"}


def test_an_outlier_is_not_cleared_by_a_run_without_peers():
    assert verdict(GOOD | {"burn": "peers.outlier"}, GOOD) == "REJECTED"
