import re

import pytest
from wcwidth import wcswidth

from acceptance import catalogue
from acceptance.language import Language
from acceptance.model import Defect, Repair, Status
from acceptance.report.text import ending
from tests.report.builders import GPU3, NARROW, check, fleet, host, mixed_rack, saying

RUN = "20261225T101500Z"
XID = catalogue.finding(
    Status.FAIL,
    "xid.memory",
    GPU3,
    number=48,
    meaning="double-bit ECC error",
    count=1,
    said="D " * 90,
)
ABSENT = catalogue.finding(Status.ERROR, "tool.missing", tool="dcgmi")
WARM = NARROW.model_copy(update={"status": Status.WARN, "code": "own.said", "message": "is warm"})


def summary(report):
    return ending.summary(report, report)


def commands(report, **how):
    return re.findall(r"(?m)^ +accept (.*)", ending.next_steps(report, "rack 9", " -K", **how))


def whole(name, verdict, *findings, **fields):
    return host(name, verdict, check("pcie", *findings), check("p2p"), check("burn"), **fields)


def rejected(found, **fields):
    seen = {
        "stages": ["pcie"],
        "check": "pcie.main",
        "evidence": [],
        "first_run": RUN,
        "last_run": RUN,
    }
    defect = Defect(id=found.defect_id("bad"), finding=found, **seen)
    return whole("bad", "REJECTED", found, defects=[defect], **fields)


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("columns", [80, 120])
def test_each_faulty_part_has_one_line_or_two_narrow_ones(monkeypatch, speak, columns, language):
    speak(language)
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    other = NARROW.model_copy(update={"subject": "GPU 4 (0000:9a:00.0)"})
    symptom = XID.model_copy(update={"code": "gpu.new_ecc_errors", "message": "counted errors"})
    said = summary(fleet(whole("bad", "REJECTED", XID, symptom, other), whole("ok", "ACCEPTED")))

    rows = said.split("\n\n")[0]
    assert sorted(re.findall(r"GPU \d|\nok", rows)) == ["\nok", "GPU 3", "GPU 4"]
    assert len(rows.splitlines()) == {80: 4, 120: 3}[columns]
    assert max(map(wcswidth, said.splitlines())) <= columns


def test_a_log_gets_the_whole_line():
    assert XID.message.strip() in summary(fleet(whole("bad", "REJECTED", XID)))


def test_warnings_and_errors_are_spelt_out_once_for_all_their_hosts():
    said = summary(fleet(*(whole(name, "INCOMPLETE", ABSENT, WARM) for name in "abc")))
    assert f"a, b, c: {GPU3}: is warm" in said
    assert f"a, b, c: pcie: {ABSENT.message}" in said
    assert [said.count(words) for words in ("is warm", "dcgmi", "Install it")] == [1, 1, 1]


def test_a_fault_of_no_one_host_and_what_was_not_asked_for_are_told():
    said = summary(mixed_rack())
    assert "the inlet air is at 41 C" in said
    assert "gpu04: not asked for: p2p, burn" in said


def test_a_large_fleet_ends_on_about_a_screen_and_counts_every_host():
    def hosts(verdict, count, found):
        for n in range(count):
            yield whole(f"{verdict}{n}", verdict, found.model_copy(update={"message": f"is {n}"}))

    said = summary(fleet(*hosts("REJECTED", 40, NARROW), *hosts("ACCEPTED", 500, WARM)))
    assert len(said.splitlines()) < 55
    assert re.search(r"(?m)^8 hosts +REJECTED.*\n500 hosts +ACCEPTED", said)
    assert "497 more like that" in said


def test_text_from_hosts_stays_text():
    report = saying("x\x1b[2J\ry")
    assert not re.search("[\x1b\r]", summary(report) + ending.next_steps(report, "\x1b", ""))


def test_only_a_lasting_defect_with_no_repair_since_asks_for_one():
    listed, again, name = "defects 'rack 9'", "run 'rack 9' --failed -K", XID.defect_id("bad")
    repair = f"repair 'rack 9' bad --finding {name}"
    assert commands(fleet(rejected(NARROW))) == [listed, again]
    assert commands(fleet(rejected(XID))) == [listed, repair, again]
    assert commands(fleet(rejected(XID)), scheduled=True) == [listed, repair]
    for day, expected in (("26", [listed, again]), ("24", [listed, repair, again])):
        done = Repair(host="bad", at=f"202612{day}T000000Z", note="n", name="n", defects=[name])
        assert commands(fleet(rejected(XID, repairs=[done]))) == expected


def test_signing_is_offered_only_when_every_host_is_accepted():
    good, again = whole("a", "ACCEPTED"), ["run 'rack 9' --failed -K"]
    assert commands(fleet(good)) == ["sign 'rack 9' --name \"YOUR NAME\""]
    assert commands(fleet(good, host("b", "UNTESTED"))) == again
    assert commands(fleet(good, findings=[NARROW])) == again
    assert commands(fleet(good), scheduled=True) == []


def test_no_run_is_offered_where_only_another_plan_would_help():
    quick = catalogue.finding(Status.SKIP, "skip.no_acceptance", plan="quick")
    report = fleet(whole("a", "PARTIAL", quick))
    assert commands(report) == []
    assert "Set `accept_plan` to `full`" in summary(report)
