"""The list of defects, and the report as CSV, xlsx and JUnit."""

import csv
import io
from datetime import date
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook

from acceptance.model import Defect, Finding, Part, Status, Verdict, Waiver
from acceptance.report import defect_list, exports, junit, sheets
from acceptance.report.text import documents
from tests.report.builders import check, fleet, host

WAIVER = Waiver(host="a", finding="x", reason="spare due", name="Li", expires=date(2030, 1, 1))
HOSTILE = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1+1", "#N/A", "a\0\x1b\r\n\uffff<b>&]]>", "机柜一"]


def found(code="pcie.narrow", status=Status.FAIL, text="x8", **fields):
    return Finding(code=code, status=status, subject=text, message=text, action="fix", **fields)


def defect(finding, serial="S1", **fields):
    part = Part(kind="accelerator", slot=finding.subject, serial=serial)
    runs = {"first_run": "1", "last_run": "1", "stages": ["pcie"], "check": "pcie.links"}
    return Defect(id="D-1", finding=finding, part=part, evidence=["a.gz"], **runs | fields)


def rack_that_says(text):
    finding = found(text=text)
    return fleet(
        host(text, Verdict.REJECTED, check("pcie", finding), defects=[defect(finding, text)])
    )


def rows_of(sheet):
    return list(csv.DictReader(io.StringIO(sheets.as_csv(sheet).decode("utf-8-sig"))))


def test_open_defects_come_before_waived_and_fixed_ones():
    fixed, waived = defect(found(text="a"), fixed_in="2"), defect(found(text="b", waiver=WAIVER))
    defects = [fixed, waived, defect(found())]
    lines = defect_list.defects(fleet(host("a", Verdict.REJECTED, defects=defects)))
    assert [(line.state, line.closure) for line in lines] == [
        ("open", ""),
        ("waived", "waived by Li until 2030-01-01: spare due"),
        ("fixed", "gone in run 2"),
    ]


def test_the_vendor_is_not_sent_the_sites_problems():
    no_tool, no_power = found("tool.missing", Status.ERROR), found("site.lost_together")
    hosts = [
        host(n, Verdict.INCOMPLETE, check("cpu", no_tool, no_power), defects=[defect(no_power)])
        for n in "ab"
    ]
    report = fleet(*hosts)
    assert not defect_list.defects(report)
    assert [(line.owner, line.hosts, line.code) for line in defect_list.site_problems(report)] == [
        ("set-up", "a, b", "tool.missing"),
        ("site", "a, b", "site.lost_together"),
    ]


@pytest.mark.parametrize("text", HOSTILE)
def test_text_from_a_host_stays_text(text):
    report = rack_that_says(text)

    for sheet in (exports.checks(report), defect_list.sheets(report)[0]):
        cells = [cell for row in rows_of(sheet) for cell in row.values()]
        assert all(c.isprintable() and not c.strip().startswith(tuple("=+-@")) for c in cells)
    book = load_workbook(io.BytesIO(sheets.as_xlsx(exports.workbook(report))))
    assert {c.data_type for page in book for row in page for c in row if c.value} == {"s"}
    assert ElementTree.fromstring(junit.render(report)).get("failures") == "1"
    assert all(map(str.isprintable, documents.defects(report).split("\n")))


def test_excel_can_read_chinese_and_keeps_every_digit_of_a_serial():
    data = sheets.as_csv(
        sheets.Sheet("parts", ["host", "part_serial"], [["机柜", "0324218045612"]])
    )
    assert data == "\ufeffHost,Part serial\r\n机柜,0324218045612\t\r\n".encode()


@pytest.mark.parametrize(
    ("finding", "tag"),
    [
        (found(), "failure"),
        (found(waiver=WAIVER), "skipped"),
        (found("tool.missing", Status.ERROR), "error"),
        (found("skip.blocked", Status.SKIP), "error"),
        (found("skip.excluded", Status.SKIP), "skipped"),
        (found(status=Status.WARN), "system-out"),
    ],
)
def test_junit_is_green_only_where_nothing_is_open(finding, tag):
    xml = junit.render(fleet(host("a", Verdict.PARTIAL, check("pcie", finding))))
    cases = ElementTree.fromstring(xml).iter("testcase")
    assert [case[0].tag for case in cases if case.get("name").startswith("pcie")] == [tag]
