"""The pages as people use them: opened as files in Chromium, with a mouse and a keyboard."""

import re
from urllib.parse import urlsplit

import pytest

from acceptance.config.stages import STAGES
from acceptance.language import Language
from acceptance.model import Change, CheckResult, Limit, Measurement, Part, Tally, Trend
from acceptance.report import pages
from tests.report.builders import (
    BLOCKED,
    GPU3,
    NARROW,
    check,
    fleet,
    host,
    mixed_rack,
    readings,
    saying,
)
from tests.report.test_fabric import four_hosts
from tests.report.test_pages import MARKUP

pytestmark = pytest.mark.needs("chromium")
FIELD, CHOICE, ROWS = ".filter input", ".filter select", ".grid tbody th"
RED = "rgb(179, 34, 27)"


@pytest.fixture(scope="module")
def faulty(simulate):
    """The page of a host that has been through a real run."""
    faults = [
        {"kind": "gpu_throttled", "gpu": 3, "reason": "hw_thermal_slowdown"},
        {"kind": "peer_copy_slow", "gpu": 5, "share": 0.7},
        {"kind": "xid", "gpu": 2, "code": 48},
    ]
    return simulate({"node": faults}, "p2p,burn").run.reports / "hosts/node.html"


def figure(title):
    return f"figure:has(svg[aria-label^='{title}'])"


def test_a_finding_leads_to_the_lines_that_show_it(browser, faulty):
    browser.open(faulty, script=False)
    [xid] = [card for card in browser.texts(".finding") if "xid.memory" in card]
    assert "NVRM: Xid (PCI:0000:3a:00): 48" in xid

    browser.click(".finding a[href='#burn']")
    assert 0 < browser.boxes("#burn .fault")[0]["top"] < 200
    assert any("NVRM: Xid" in line for line in browser.texts("#burn .fault samp"))
    assert not browser.texts("a[href$='.gz']"), "the downloads are folded away"


def test_a_throttled_gpu_leads_its_stage_and_is_picked_out_in_the_curves(browser, faulty):
    browser.open(faulty, script=False)
    assert any(re.search("GPU 3 .* thermal slowdown", own) for own in browser.texts("#burn .fault"))
    assert re.match(r"Burn speed.* GPU 3 .*✕", browser.texts("#burn .row:not(.head)")[0])
    clock = next(row for row in browser.texts("#burn .row") if row.startswith("SM clock"))
    assert "GPU 3" in clock
    assert "✓" not in clock

    speed = figure("Burn speed")
    drawn = browser.each(f"{speed} polyline", "[e.textContent, getComputedStyle(e).stroke]")
    assert len(drawn) == 8
    assert [name[:5] for name, colour in drawn if colour == RED] == ["GPU 3"]
    assert len({colour for _, colour in drawn}) == 2
    assert re.fullmatch(r"✕ GPU 3 \S+ 7 others limit ≥ .*", browser.texts(f"{speed} .key")[0])


def test_a_curve_has_its_limit_at_the_height_of_that_figure(browser, faulty):
    browser.open(faulty, script=False)
    heat = figure("GPU temperature")
    [line] = browser.boxes(f"{heat} path.limit")
    zero, *_, hundred = (box["top"] for box in browser.boxes(f"{heat} .rule") if box["width"] > 99)
    assert browser.texts(f"{heat} text[text-anchor=end]")[-1] == "100"
    assert 100 * (zero - line["top"]) / (zero - hundred) == pytest.approx(87, abs=0.5)
    assert "limit ≤ 87 °C" in browser.texts(f"{heat} .key")[0]


def test_a_slow_nvlink_is_marked_though_it_meets_the_floor(browser, faulty):
    browser.open(faulty, script=False)
    assert re.match("✕ GPU 5 .*Bandwidth over NVLink", browser.texts("#p2p > :not(header)")[0])
    first = browser.texts("#p2p .row:not(.head)")[0]
    assert re.match(r"Bandwidth over NVLink 2\d\d.*GPU 5.*✕ far from its peers' 3\d\d", first)
    speed = re.search(r"NVLink is (\d+\.?\d*)", browser.texts("#p2p .fault")[0])[1]
    assert any(speed in line for line in browser.texts("#p2p .fault samp"))
    assert set(browser.texts("#p2p .heat .outside")) == {"✕ GPU 5"}


def test_a_stage_that_nobody_configured_or_missed_is_not_shown(browser, faulty):
    for page in (faulty, faulty.parents[1] / "index.html"):
        browser.open(page, script=False)
        assert "site" not in re.findall(r"\w+", " ".join(browser.texts(".terms, th, h3")))


def test_a_row_sets_a_value_beside_the_limit_of_the_same_device(browser, tmp_path):
    sensors = [
        Measurement(name="heat", subject=name, value=now, unit="C", limit=Limit(max=top, source=""))
        for name, now, top in [("CPU", 70, 100), ("Inlet", 39, 40), ("DIMM", 20, 85)]
    ]
    index = pages.write(fleet(host("a", "ACCEPTED", check("burn", measurements=sensors))), tmp_path)
    browser.open(tmp_path / "hosts/a.html")
    _, value, limit = browser.texts("#burn summary.row > *")
    assert (value, limit[:8]) == ("39 C Inlet", "✓ ≤ 40 C")

    browser.open(index)
    browser.click(".rest > summary")
    assert browser.texts(".spread td")[-3:] == ["a Inlet", "39", "≤ 40"]
    assert not browser.each(".spread .bound", "e.getTotalLength()")[0], "no limit is everybody's"


def test_whatever_fails_a_stage_comes_first_in_it(browser, tmp_path):
    sound = check("pcie", measurements=readings(60, 61, name="delay", limit=None))
    slow = check("pcie", NARROW, measurements=readings(55, 40))
    index = pages.write(fleet(host("a", "REJECTED", sound, slow)), tmp_path)
    browser.open(index)
    browser.click(".grid td a")
    browser.wait_for(tmp_path / "hosts/a.html")
    fault, row, *_ = browser.texts(":target .fault, :target .row:not(.head)")
    assert fault.startswith(f"✕ {GPU3}: link is x8")
    assert re.match(r"Copy speed .* 40 GB/s GPU 1 ✕ outside ≥ 50", row)


def fault(subject, message, action=None):
    said = {"subject": subject, "message": message, "action": action or f"Fix {subject}."}
    return NARROW.model_copy(update=said)


def test_the_summary_shows_the_main_reason_of_every_host_in_full(browser, tmp_path):
    long = "is lost " * 60
    reasons = {f"n{n}": fault(f"GPU {n}", f"{long}{n}") for n in range(9)}
    reasons |= {f"m{n}": fault("GPU 0", f"is slow by {n}") for n in range(4)}
    hosts = [host(name, "REJECTED", check("pcie", found)) for name, found in reasons.items()]
    hosts += [host("half", "PARTIAL", check("pcie")), host("new", "UNTESTED")]
    browser.open(pages.write(fleet(*hosts), tmp_path), script=False)

    lines = {line.split()[0]: line for line in browser.texts(".remedy li")}
    assert all(found.told in lines[name] for name, found in reasons.items())
    assert "not asked for: p2p, burn" in lines["half"]
    assert "has been in no run" in lines["new"]
    assert not any(
        browser.each(".remedy *", "e.clientHeight && e.scrollHeight > e.clientHeight + 2")
    )
    assert len(browser.texts(ROWS)) == len(hosts)
    assert not browser.texts(".filter"), "it would do nothing without its script"


XID = fault("GPU 30 (0000:03:00.0)", "Xid 48 in 3 of 8 samples")
RAIL = fault("mlx5_3", "rail3 is slow, and gpu1 did well with others")


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    def disk(serial):
        return Part(kind="disk", slot="nvme0", serial=serial)

    swapped = Change(run="20261225T101500Z", before=disk("OLD77001"), after=disk("S6ECC4410"))
    rack = fleet(
        host("gpu1", "REJECTED", check("pcie", NARROW), check("burn", BLOCKED)),
        host("gpu2", "REJECTED", check("pcie"), check("burn", XID), rack="R12"),
        host("gpu3", "ACCEPTED", check("pcie", parts=[swapped.after]), changes=[swapped]),
        host("gpu4", "REJECTED", check("burn", RAIL), rack="R1"),
        host("gpu5", "PARTIAL", check("burn")),
    )
    return pages.write(rack, tmp_path_factory.mktemp("filtered"))


def test_the_filter_finds_the_hosts_concerned(browser, index):
    wanted = {
        "GPU 3": "gpu1",
        "  gpu  3 ": "gpu1",
        "GPU 30": "gpu2",
        "GPU 4": "",
        "gpu1": "gpu1",
        "burn": "gpu2 gpu4",
        "burn xid 48": "gpu2",
        "xid 4": "",
        "rail 3": "gpu4",
        "R1": "gpu4",
        "0000:3b:00.0": "gpu1",
        "GPU 3 (0000:3b:00.0)": "gpu1",
        "pcie.narrow": "gpu1 gpu2 gpu4",
        "S6ECC4410": "gpu3",
        "4410": "gpu3",
        "ecc": "",
        "old77001": "gpu3",
        XID.defect_id("gpu2"): "gpu2",
        "[*\\": "",
    }
    browser.open(index)
    found = {}
    for text in wanted:
        browser.type(FIELD, text)
        found[text] = " ".join(rows := browser.texts(ROWS))
        assert browser.texts("output") == [f"{len(rows)} of 5 hosts"]
        assert set(browser.texts(".remedy .who")) == set(rows) - {"gpu3"}
    assert found == wanted


def test_the_filter_and_the_rows_agree_after_going_back_or_reloading(browser, index):
    def seen():
        return browser.each(f"{FIELD}, {CHOICE}", "e.value"), browser.texts(ROWS)

    browser.open(index)
    browser.type(FIELD, "burn")
    browser.choose(CHOICE, "REJECTED")
    filtered = (["burn", "REJECTED"], ["gpu2", "gpu4"])
    assert seen() == filtered

    browser.click(f"{ROWS} a")
    browser.wait_for(index.parent / "hosts/gpu2.html")
    browser.back(index)
    assert seen() == filtered

    browser.reload(index)
    assert seen() == filtered


@pytest.mark.parametrize("lang", Language)
def test_at_any_width_the_pages_fit_and_show_every_failure(browser, tmp_path, speak, lang):
    speak(lang)
    runs = ["20261224T101500Z", "20261225T101500Z"]
    past = {"timeline": [Tally(run=run, passed=3, failed=1) for run in runs], "scope": "standing"}
    rack = mixed_rack(simulated=True, stages=list(STAGES), fabric=[four_hosts()], **past)
    rack.hosts[1].trends.append(Trend(stage="p2p", name="speed", runs=runs, values=[55, 52]))
    rack.hosts[1].checks.append(check("postflight", XID))
    index = pages.write(rack, tmp_path)

    for page in (tmp_path / "hosts/gpu02.html", tmp_path / "fabric.html", index):
        browser.open(page)
        for width in (1280, 1010, 800, 360):
            browser.resize(width)
            assert browser.evaluate("document.documentElement.scrollWidth") == width
            assert browser.boxes(".simulated")[0]["top"] == 0
            assert all(box["width"] > 100 for box in browser.boxes("polyline"))
            failures = browser.boxes(".grid td .mark.FAIL")
            assert [box["right"] < width for box in failures] == [True] * 2 * (page == index)
        assert [url for url in browser.fetched if urlsplit(url).scheme != "data"] == [page.as_uri()]
    assert browser.texts(".grid td:has(.FAIL)") == ["✕pcie", "✕postflight"]


def test_markup_from_a_host_does_nothing(browser, tmp_path):
    browser.open(pages.write(saying(MARKUP), tmp_path))
    assert browser.evaluate("[document.scripts.length, document.images.length]") == [1, 0]
    assert MARKUP in browser.evaluate("document.title")


def test_a_fault_that_a_watch_saw_has_its_own_date(browser, tmp_path):
    tested, watched = "20261201T080000Z", "20261225T101500Z"
    passed = check("pcie", run=tested, measurements=readings(55))
    checks = passed, CheckResult.of("pcie.links", watched, NARROW)
    pages.write(fleet(host("a", "REJECTED", *checks), scope="standing"), tmp_path)
    browser.open(tmp_path / "hosts/a.html")
    assert "These figures are from 2026-12-01" in browser.texts("#pcie")[0]
    assert "2026-12-25" in browser.texts("#pcie .fault")[0]
