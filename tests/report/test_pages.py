import re
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag

import pytest

from acceptance import cores
from acceptance.language import Language
from acceptance.report import pages
from tests.report.builders import check, fleet, host, mixed_rack, readings, saying

MARKUP = "\"'></style></title></svg><script>document.title=1</script><img src=x>{{ 7 * 7 }}"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text().partition("</style>")[2])
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, [name for name, _ in attrs]))
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def assert_in_order(text, *phrases):
    assert re.search(".*".join(map(re.escape, phrases)), text), text


def test_the_index_says_how_many_pass_which_do_not_why_and_what_to_do(tmp_path):
    assert_in_order(
        Page(pages.write(mixed_rack(), tmp_path)).text,
        "1 of 4 hosts accepted",
        "1 REJECTED gpu02",
        "the inlet air is at 41 C",
        "gpu02 GPU 3 (0000:3b:00.0), serial SN1650123: link is x8",
        "Reseat it, then read lspci -vv.",
        "Hosts by stage",
        "1 speed was measured but not judged",
    )


def test_a_host_page_has_the_verdict_then_findings_then_the_proof(tmp_path):
    pages.write(mixed_rack(), tmp_path)
    assert_in_order(
        Page(tmp_path / "hosts/gpu02.html").text,
        *("REJECTED", "link is x8", "A badly seated card.", "4 h 1 min", "H100", "SN1650123"),
        *("550.90.07", "Signatures"),
        *(
            "Copy speed",
            "3 readings: 52.5 to 55",
            "52.5 GB/s GPU 1",
            "≥ 50 GB/s",
            "purchase order 7",
        ),
        *("From row to column", "hours"),
    )


def test_a_host_page_says_what_kept_each_stage_from_running(tmp_path):
    pages.write(mixed_rack(), tmp_path)
    blocked, partly = (Page(tmp_path / f"hosts/gpu0{n}.html").text for n in (3, 4))
    assert_in_order(blocked, "the inlet air", "Stages", "burn", "NOT RUN", "a failed fan")
    assert_in_order(partly, "Stages", "burn", "NOT ASKED")


def test_every_page_names_the_plan_its_departures_and_a_simulation(tmp_path):
    eased = host("gpu01", "ACCEPTED", overrides={"cpu.seconds": "1"})
    rack = fleet(eased, simulated=True, excluded=["p2p"], overrides={"burn.seconds": "60"})
    for path in (pages.write(rack, tmp_path), tmp_path / "hosts/gpu01.html"):
        text = Page(path).text
        assert text.startswith("SIMULATED")
        assert_in_order(text, "Planfull", "Excludedp2p", "burn.seconds=60", "cpu.seconds=1")


def test_a_real_run_does_not_say_simulated(tmp_path):
    assert "SIMULATED" not in pages.write(mixed_rack(), tmp_path).read_text()


def test_every_link_leads_to_a_page_or_to_evidence(tmp_path):
    rack = mixed_rack()
    rack.hosts.extend(host(name, "PARTIAL") for name in ("../up", "fe80::1%eth0", "a #?b"))
    pages.write(rack, tmp_path)
    written = set(tmp_path.rglob("*.html"))
    targets = {
        (path.parent / (unquote(urldefrag(link).url) or path.name)).resolve()
        for path in written
        for link in Page(path).links
    }
    assert len(list(tmp_path.glob("hosts/*.html"))) == 7
    assert targets == written | {tmp_path / "runs/1/gpu02/pcie/lspci.out.gz"}


def test_pages_of_hosts_that_left_are_removed_and_nothing_else(tmp_path):
    pages.write(mixed_rack(), tmp_path)
    (tmp_path / "hosts/notes.txt").touch()
    pages.write(fleet(host("gpu01", "ACCEPTED")), tmp_path)
    assert {path.name for path in (tmp_path / "hosts").iterdir()} == {"gpu01.html", "notes.txt"}


@pytest.mark.parametrize("lang", Language)
def test_markup_from_a_host_stays_text(tmp_path, speak, lang):
    speak(lang)

    def rendered(said, folder):
        index = pages.write(saying(said), tmp_path / folder)
        return [Page(path) for path in (index, *index.parent.glob("hosts/*"))]

    for page, plain in zip(rendered(MARKUP, "a"), rendered("plain", "b"), strict=True):
        assert page.tags == plain.tags
        assert MARKUP in page.text


def test_pages_are_the_same_however_the_hosts_are_shared_among_cores(tmp_path, monkeypatch):
    speeds = [55, 41, 60, 52, 30, 60, 54]
    checks = (check("p2p", measurements=readings(speed, 53)) for speed in speeds)
    rack = fleet(*(host(f"gpu{n}", "ACCEPTED", own) for n, own in enumerate(checks)))

    def written(folder):
        pages.write(rack, folder)
        return {path.name: path.read_text() for path in folder.rglob("*.html")}

    whole = written(tmp_path / "whole")
    monkeypatch.setattr(cores, "BATCH", 2)
    assert written(tmp_path / "shared") == whole
