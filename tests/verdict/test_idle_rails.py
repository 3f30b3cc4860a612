"""A burn whose rails had no load is missing evidence, and clears no fault of a loaded rail."""

import pytest

from acceptance import catalogue
from acceptance.checks.platform.burn_ports import RAIL_SPEED
from acceptance.model import CheckResult, Measurement, Status
from tests.support.histories import PROFILE, Story, finding, fitted, spec

ALONE = catalogue.finding(Status.WARN, "soak.alone")
NO_PARTNERS = catalogue.finding(Status.WARN, "soak.no_partners", rails="rail3")
FEW_RAILS = catalogue.finding(Status.WARN, "soak.few_rails", found=7, expected=8)
NOISY = catalogue.finding(Status.WARN, "soak.noisy", turns=8)
WENT_DOWN = finding("soak.went_down")
PASSED = {"status": Status.PASS}


def standing(*burns, **required):
    """Each burn is told by its findings."""
    story = Story()
    for run, found in enumerate(burns):
        usual = None if {ALONE.code, NO_PARTNERS.code} & {f.code for f in found} else 390
        figure = Measurement(name=RAIL_SPEED, value=390, unit="Gb/s", usual=usual)
        burn = CheckResult.of("burn.ports", str(run), *found)
        burn = burn.model_copy(update={"measurements": [figure]} | ({} if found else PASSED))
        story.start(str(run))
        outcomes = dict.fromkeys(spec().stages, "pass") | {"burn": burn}
        story.judge(str(run), spec(), fitted("1", ["A"]), outcomes)
    return story.standings(spec(**required))[0]


@pytest.mark.parametrize("idle", [ALONE, NO_PARTNERS, FEW_RAILS])
def test_the_host_is_partial_and_is_told_why(idle):
    own = standing([idle])
    note = [check for check in own.report.checks if check.stage == "burn"][-1].findings[0]

    assert (own.report.verdict, own.to_repeat()) == ("PARTIAL", {"burn"})
    assert idle.message in note.message
    assert "--failed" in note.action


@pytest.mark.parametrize(
    "required",
    [
        {"using": {"burn": {"beside": []}}},
        {"profile": PROFILE.model_copy(update={"rdma": None})},
        {"excluded": ["burn"]},
    ],
)
def test_load_that_is_not_required_is_not_missed(required):
    assert standing([ALONE], **required).report.verdict == "ACCEPTED"


@pytest.mark.parametrize(
    ("burns", "expected"),
    [
        pytest.param([[NOISY]], "ACCEPTED", id="noisy rails were loaded"),
        pytest.param([[ALONE], []], "ACCEPTED", id="partners settle it"),
        pytest.param([[], [ALONE], [ALONE]], "ACCEPTED", id="a lone pass takes nothing away"),
        pytest.param([[], [ALONE, finding("tool.hung")]], "INCOMPLETE", id="a lone ERROR does"),
        pytest.param([[], [finding("tool.hung")], [ALONE]], "PARTIAL", id="and stays between"),
        pytest.param([[WENT_DOWN], [ALONE]], "REJECTED", id="a port's fault needs partners"),
        pytest.param([[WENT_DOWN, NO_PARTNERS], [ALONE]], "REJECTED", id="though a rail was idle"),
        pytest.param([[WENT_DOWN, NO_PARTNERS], []], "ACCEPTED", id="and closes with them"),
        pytest.param([[WENT_DOWN, ALONE], [ALONE]], "PARTIAL", id="unless it showed alone"),
    ],
)
def test_burn_after_burn(burns, expected):
    assert standing(*burns).report.verdict == expected
