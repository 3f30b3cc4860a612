import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from acceptance.cli import repair_date
from acceptance.model import Defect, UsageError
from tests.support.histories import finding

NOW = datetime(2027, 1, 6, 4, tzinfo=UTC)
RUN = "20270104T010000Z"
ENDED = datetime(2027, 1, 4, 5, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _in_beijing():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CST-8")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("2027-01-04 14:30", ("04 06:30", "04 06:30")),
        (" 2027/01/04t14:30 ", ("04 06:30", "04 06:30")),
        ("2027-01-04 14:30 UTC", ("04 14:30", "04 14:30")),
        ("2027-01-04T14:30-05:00", ("04 19:30", "04 19:30")),
        ("2027-01-04", ("03 16:00", "04 15:59")),
        ("2027-01-06", ("05 16:00", "06 04:00")),
    ],
)
def test_a_date_is_in_local_time_and_a_day_is_all_of_it_so_far(text, span):
    assert tuple(f"{end:%d %H:%M}" for end in repair_date.parse(text, NOW)) == span


@pytest.mark.parametrize(
    "text", ["", "Monday", "04-01-2027", "2027-02-30", "2027-01-04 UTC", "0001-01-01", "20270104"]
)
def test_any_other_form_is_refused(text):
    with pytest.raises(UsageError, match="write it as"):
        repair_date.parse(text, NOW)


def test_the_future_is_refused():
    with pytest.raises(UsageError, match=r"in the future.*12:00:00 \+0800"):
        repair_date.parse("2027-01-06 12:01", NOW)


@pytest.fixture
def recorded(monkeypatch, tmp_path):
    """Dates the repair of a FAIL in a run that lasted from 09:00 to 13:00, local time."""
    host = SimpleNamespace(jobs=lambda: [SimpleNamespace(seen=ENDED.timestamp())])
    runs = [SimpleNamespace(id=RUN, host=lambda _: host)]
    monkeypatch.setattr(repair_date.RunFolder, "all", lambda _: runs)

    def call(text, run=RUN):
        found = {"stages": [], "check": "", "finding": finding("xid.memory"), "evidence": []}
        defect = Defect(id="D-1", first_run=run, last_run=run, **found)
        repair_date.require_after(repair_date.parse(text, NOW), [defect], tmp_path, "h")

    return call


def test_a_repair_must_be_known_to_follow_the_end_of_the_run_that_failed(recorded):
    recorded("2027-01-04 13:01")
    recorded("2027-01-05")
    for text in ("2027-01-03", "2027-01-04 12:59"):
        with pytest.raises(UsageError, match=r"until 2027-01-04 13:00.*only what failed before"):
            recorded(text)
    with pytest.raises(UsageError, match="--date '2027-01-04 HH:MM'"):
        recorded("2027-01-04")
    with pytest.raises(UsageError, match="Leave out --date"):
        recorded("2027-01-05", run="20270101T000000Z")
