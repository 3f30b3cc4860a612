"""The certificate's facts, and then its sheets, as a PDF and as Chromium prints the host's page."""

import re
import subprocess
from datetime import UTC, date, datetime

import pytest

from acceptance import catalogue, cores
from acceptance.language import Language
from acceptance.model import (
    Limit,
    Measurement,
    Part,
    RackReport,
    Series,
    Signature,
    Status,
    UsageError,
    Waiver,
)
from acceptance.report import (
    certificate,
    headlines,
    pages,
    pdf,
    pdf_text,
    rack_summary,
    record,
    wording,
)
from acceptance.report.digest import Fleet
from acceptance.report.paper import Items, Table
from acceptance.report.wording import say
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.peers import Norm
from acceptance.verdict.peers.settle import settle
from tests.report.builders import (
    BLOCKED,
    NARROW,
    check,
    fleet,
    host,
    mixed_rack,
    readings,
    saying,
)

MARKUP = '</style><b>&amp;</b><img src="x"/>) Tj \\ {0} {{ 7 * 7 }}'
LI_WEI = Signature(
    name="李伟", role="buyer", time=datetime(2026, 12, 26, tzinfo=UTC), key="SHA256:k"
)
WAIVER = Waiver(host="h", finding="pcie.narrow", reason="Riser due", name="Ann", expires=date.max)


def paper(*checks, verdict="ACCEPTED", **fields):
    return certificate.of(Fleet(fleet(host("h", verdict, *checks), **fields)).hosts[0])


def rows(document, name):
    tables = [block for own in document.sections if own.name == name for block in own.blocks]
    return [
        [" ".join(filter(None, (cell.text, cell.note))) for cell in row]
        for table in tables
        if isinstance(table, Table)
        for row in table.rows
    ]


def figure(*measurements, findings=()):
    [row] = rows(paper(check("p2p", *findings, measurements=list(measurements))), "figures")
    return row[1:]


def test_a_figure_is_one_devices_value_beside_that_devices_limit():
    slowest, _ = readings(30, 0, limit=Limit(min=10, source="x8 slot"))
    _, tightest = readings(0, 52, limit=Limit(min=50, source="x16 slot"))
    shown = ["Copy speed GPU 1, worst of 2", "52 GB/s", "≥ 50", "x16 slot", "MET"]
    assert figure(slowest, tightest) == shown


def test_a_speed_that_nobody_judged_is_no_pass_even_beside_one_that_was():
    [judged], [_, bare] = readings(55), readings(0, 70, limit=None)
    document = paper(check("p2p", measurements=[judged, bare]))

    assert rows(document, "figures")[0][2:] == ["70 GB/s", "none", "", "NOT JUDGED"]
    assert rows(document, "stages")[1][:2] == ["p2p", "NOT JUDGED"]
    assert [gap for stage, gap in rows(document, "untested") if stage == "p2p"] == [
        say("certificate.not_judged", names="Copy speed")
    ]


def test_a_minor_speed_shows_only_if_nobody_judged_it():
    name = "reduce_busbw"
    unjudged = catalogue.finding(Status.WARN, "limit.none", names=name)
    assert figure(*readings(9, name=name, limit=None), findings=[unjudged])[-1] == "NOT JUDGED"
    assert not rows(paper(check("p2p", measurements=readings(55, name=name))), "figures")


def test_every_sheet_of_a_sound_tray_says_that_its_rack_is_not_accepted():
    rack = RackReport(name="a", verdict="REJECTED", trays=18, hosts=["h"])
    assert paper(check("pcie"), racks=[rack]).verdict.note == "Its rack: REJECTED"


def test_a_limit_that_peers_gave_says_so():
    alone = check("p2p", measurements=readings(55, limit=None))
    norm = Norm(median=56, bound=50, count=7, of_others=True)
    [settled] = settle([alone], {"speed": [norm]})
    assert figure(*settled.measurements)[2:] == [
        "≥ 50",
        "Peers: 7 like readings, whose median is 56",
        "MET",
    ]


def test_a_figure_within_its_limit_and_behind_its_peers_is_not_met():
    own = [one.model_copy(update={"usual": 99}) for one in readings(99, 60)]
    own[0] = own[0].model_copy(update={"limit": Limit(min=98, source="tighter")})
    params = {"metric": "speed", "value": 60, "median": 99, "count": 56}
    slow = catalogue.finding(Status.FAIL, "peers.outlier", "GPU 1", **params)
    assert figure(*own, findings=[slow])[1:] == [
        *("60 GB/s", "≥ 50", "purchase order 7; its peers' median is 99", "FAIL")
    ]
    waived = slow.model_copy(update={"waiver": WAIVER})
    assert figure(*own, findings=[waived])[-1] == "FAIL waived"


def test_a_figure_that_was_measured_again_shows_both_readings():
    [cleared], [low] = ([m.model_copy(update={"again": n}) for m in readings(49)] for n in (55, 48))
    assert figure(cleared)[1::3] == ["49 GB/s then 55", "MET ON RETEST"]
    assert figure(low)[1::3] == ["49 GB/s then 48", "NOT MET"]


def test_a_figure_that_is_no_headline_shows_only_outside_its_limit():
    def fans(value):
        floor = Limit(min=500, source="BMC")
        fan = Measurement(name="bmc_fan_speed", value=value, unit="RPM", limit=floor)
        return rows(paper(check("pcie", measurements=[fan])), "figures")

    assert (fans(4000), fans(499.999)[0][2:]) == ([], ["499.999 RPM", "≥ 500", "BMC", "NOT MET"])


def test_the_figures_of_health_are_in_the_catalogue():
    named = {name for names in headlines.HEALTH.values() for name in names}
    assert named <= catalogue.load().metrics.keys()


def test_what_was_not_tested_has_each_gap_and_its_reason():
    absent = catalogue.finding(Status.SKIP, "skip.not_applicable", reason="no BMC")
    checks = check("pcie"), check("pcie", absent), check("p2p", BLOCKED)
    stages = ["pcie", "p2p", "burn", "disk", "cpu"]
    assert rows(
        paper(*checks, verdict="PARTIAL", stages=stages, excluded=["burn"]), "untested"
    ) == [
        ["pcie", "pcie.main: not applicable: no BMC"],
        ["p2p", "p2p.main: not run, because of a failed fan"],
        ["burn", say("state_meaning.EXCLUDED")],
        ["disk, cpu", "not asked for"],
    ]


def test_a_subset_has_the_verdict_of_no_rack_that_it_lacks_a_tray_of():
    racks = [
        RackReport(name=name, verdict="REJECTED", trays=2, hosts=hosts)
        for name, hosts in (("a", ["gpu01", "gpu02"]), ("b", ["gpu03", "gpu04"]))
    ]
    whole = mixed_rack(racks=racks)
    one, three = (record.only(whole, set(h)) for h in (["gpu01"], ["gpu01", "gpu03", "gpu04"]))

    assert (one.racks, one.findings, three.racks, three.findings) == (
        *([], [], racks[1:], whole.findings),
    )
    for document in (rack_summary.of(Fleet(one)), certificate.of(Fleet(one).hosts[0])):
        assert document.verdict.note == "SUBSET"
        assert "REJECTED" not in repr(document)


def full_size(verdict, **fields):
    """As many speeds, parts and stages as an eight-GPU server has, with a burn of four hours."""
    metrics = catalogue.load().metrics
    speeds = [name for name, own in metrics.items() if own.better and not own.incidental][:36]
    kinds = {"chassis": 1, "dimm": 32, "accelerator": 8, "nic": 8, "cable": 8}
    parts = [
        Part(kind=kind, slot=f"{kind} {n}", model="Model 9", serial=f"SN-{kind}-{n}")
        for kind, count in kinds.items()
        for n in range(count)
    ]
    heat = [(60.0 * minute, 70 + minute % 3) for minute in range(241)]
    burn = check(
        "burn",
        series=[Series(name="gpu_temperature", subject="GPU 0", unit="°C", points=heat)],
        measurements=readings(72, name="gpu_temperature", limit=Limit(max=87, source="order 7")),
    )
    own = host(
        "gpu01",
        verdict,
        check("pcie", NARROW.model_copy(update={"waiver": WAIVER}), parts=parts),
        check("p2p", measurements=[m for name in speeds for m in readings(55, 52.5, name=name)]),
        burn,
        digest="5e" * 32,
        durations={"burn": 14460},
    )
    stages = ["pcie", "p2p", "burn", *(f"stage{n}" for n in range(19))]
    return fleet(own, stages=stages, signature=LI_WEI, **fields)


def sheets(path, order="-raw"):
    text = subprocess.check_output(["pdftotext", order, path, "-"], text=True)
    return [squeezed(sheet) for sheet in text.split("\f")[:-1]]


def squeezed(text):
    return re.sub(r"\s", "", text)


def as_pdf(report, folder):
    return pdf.write(report, folder, MeasurementCache())[1]


@pytest.fixture(params=["pdf", pytest.param("page", marks=pytest.mark.needs("chromium"))])
def printed(request, tmp_path):
    """Gives the text of each sheet of a report's first host."""

    def from_page(report, folder):
        pages.write(report, folder)
        browser = request.getfixturevalue("browser")
        browser.open(next(folder.glob("hosts/*.html")))
        (folder / "page.pdf").write_bytes(browser.pdf())
        return folder / "page.pdf"

    def printed(report):
        path = (as_pdf if request.param == "pdf" else from_page)(report, tmp_path)
        assert "(A4)" in subprocess.check_output(["pdfinfo", path], text=True)
        return sheets(path)

    return printed


def texts(document):
    for section in document.sections:
        yield section.title
        for block in section.blocks:
            if isinstance(block, Table | Items):
                cells = block.cells if isinstance(block, Items) else sum(block.rows, [])  # noqa: RUF017
                yield from (text for cell in cells for text in (cell.text, cell.note))


@pytest.mark.needs("pdftotext")
@pytest.mark.parametrize(
    ("lang", "verdict", "length"),
    [(Language.EN, "REJECTED", "4 h 0 min"), (Language.ZH, "PARTIAL", "4 小时 0 分")],
)
def test_the_sheets_say_all_that_the_certificate_does(printed, speak, lang, verdict, length):
    speak(lang)
    report = full_size(verdict, simulated=True)

    found = printed(report)

    assert 2 <= len(found) <= 3
    for sheet in found:
        head = sheet[:200]
        assert squeezed(say("report.simulated_note")) in head
        assert ("gpu01" in head, say(f"verdict.{verdict}") in head) == (True, True)
    whole = "".join(found)
    facts = (length, "52.5 GB/s", "≥ 50", "purchase order 7", "SN-dimm-31", "Riser due", "李伟")
    expected = [*facts, "5e" * 32, "SHA256:k", *texts(certificate.of(Fleet(report).hosts[0]))]
    assert [text for text in expected if squeezed(text) not in whole] == []
    assert squeezed(say("heading.details")) not in whole


@pytest.mark.needs("pdftotext")
def test_text_from_a_host_stays_text(printed):
    assert "".join(printed(saying(MARKUP))).count(squeezed(MARKUP)) > 10


@pytest.mark.needs("pdftotext")
def test_the_pdf_embeds_its_font_and_loses_no_character(tmp_path):
    name = "Łukasz Юлия 李偉 م\x1b" + "9" * 9000
    path = as_pdf(
        fleet(host("h", "ACCEPTED"), signature=Signature(name=name, time=LI_WEI.time)), tmp_path
    )

    whole = "".join(sheets(path))

    assert "ŁukaszЮлия李偉[U+0645]" in whole
    assert sum(map(len, re.findall("9{5,}", whole))) > 8990
    fonts = subprocess.check_output(["pdffonts", path], text=True).splitlines()[2:]
    assert {tuple(line.split()[-5:-2]) for line in fonts} == {("yes", "yes", "yes")}


def test_the_font_has_every_word_of_ours():
    words = [(wording.phrases(own), catalogue.entries(own)) for own in Language]
    said = repr([words, wording.pieces.load(Language.ZH)])
    assert {c for c in said if ord(c) not in pdf_text.load()} <= set("✕✓○")


def test_a_font_that_has_changed_is_refused(monkeypatch):
    monkeypatch.setattr(pdf_text, "_FILE", "paperang_p2_fonts_cjk/__init__.py")
    with pytest.raises(UsageError, match="Install accept again"):
        pdf_text.load.__wrapped__()


@pytest.mark.needs("pdftotext")
def test_every_host_has_a_certificate_and_a_line_in_the_summary(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "BATCH", 2)
    rack = mixed_rack()
    rack.hosts.append(host("../summary", "UNTESTED"))

    summary, *others = pdf.write(rack, tmp_path / "out", MeasurementCache())

    assert {summary, *others} == set(tmp_path.rglob("*.pdf"))
    assert [sheets(path)[0][:23] for path in others[:2]] == [
        "Testcertificategpu01ACC",
        "Testcertificategpu02REJ",
    ]
    in_order = "1of5hostsaccepted.*41C.*gpu02REJECTED.*linkisx8.*UNTESTED.*gpu01ACCEPTED"
    assert re.search(in_order, sheets(summary)[0])
