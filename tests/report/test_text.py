import pytest
from markdown_it import MarkdownIt

from acceptance.model import Limit
from acceptance.report import text
from tests.report.builders import BLOCKED, NARROW, check, fleet, host, mixed_rack, readings, saying


@pytest.fixture(autouse=True)
def wide_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")


def row(table, name):
    return next(line for line in table.splitlines() if line.lstrip("| ").startswith(name))


@pytest.mark.parametrize("render", [text.fleet_table, text.markdown])
class TestFleet:
    def test_each_host_has_its_verdict_and_the_reason(self, render):
        table = render(mixed_rack())
        assert "1 of 4 hosts accepted" in table
        assert "REJECTED" in row(table, "gpu02")
        assert "serial SN1650123: link is x8" in row(table, "gpu02")
        assert "p2p, burn: not run, because of a failed fan" in row(table, "gpu03")
        assert "not asked for: p2p, burn" in row(table, "gpu04")

    def test_it_says_what_to_do_about_the_hosts_and_the_room(self, render):
        table = render(mixed_rack())
        assert "Reseat it, then read `lspci -vv`." in table
        assert "Call the facility." in table

    def test_a_verdict_comes_with_every_departure_from_the_plan(self, render):
        eased = host("gpu01", "ACCEPTED", overrides={"cpu.seconds": "1"})
        table = render(fleet(eased, excluded=["p2p"], overrides={"burn.seconds": "60"}))
        for term in ("Plan: full", "Excluded: p2p", "burn.seconds=60", "on gpu01: cpu.seconds=1"):
            assert term in table

    def test_only_a_simulated_run_says_so(self, render):
        assert "SIMULATED" in render(mixed_rack(simulated=True))[:80]
        assert "SIMULATED" not in render(mixed_rack())

    def test_control_characters_are_not_passed_on(self, render):
        table = render(saying("a\x1b[2J\x9b\r\x07\u202eb"))
        assert table.replace("\n", "").isprintable()


@pytest.mark.parametrize("columns", [50, 80, 100])
def test_tables_fit_the_terminal(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    rack = saying("long" * 40)
    lines = f"{text.fleet_table(rack)}\n{text.checks_table(rack.hosts[0].checks)}".splitlines()
    assert max(map(len, lines)) == columns


def test_a_rack_that_is_only_partial_is_not_headlined_as_a_failure():
    partial = [host(name, "PARTIAL", check("pcie")) for name in ("a", "b")]
    table = text.fleet_table(fleet(*partial))
    assert table.startswith("rack9: nothing wrong in what ran; 0 of 2 hosts accepted so far")
    assert row(table, "b ").endswith("as a")
    assert "nothing wrong" not in text.fleet_table(fleet(*partial, host("c", "INCOMPLETE")))


def test_one_sick_part_takes_one_line_and_a_remedy_is_given_once():
    slow = NARROW.model_copy(update={"code": "limit.below", "params": {"metric": "h2d_bandwidth"}})
    alike = NARROW.model_copy(update={"code": "pcie.slow"})
    hosts = [
        host("a", "REJECTED", check("pcie", slow), check("p2p", NARROW), check("burn", BLOCKED)),
        host("b", "REJECTED", check("pcie", alike)),
    ]
    table = text.fleet_table(fleet(*hosts))
    assert row(table, "a ").endswith(f"p2p: {NARROW.subject}: {NARROW.message} (and 2 more)")
    assert table.count(NARROW.action) == 1


def test_a_large_fleet_has_a_row_for_each_kind_of_host_with_the_worst_first():
    sound = [host(f"n{n}", "ACCEPTED", check("pcie")) for n in range(200)]
    rack = fleet(*sound, host("bad", "REJECTED", check("pcie", NARROW)), stages=["pcie"])
    table = text.fleet_table(rack)
    assert table.index("bad ") < table.index("n0 ") < table.index("and 196 more")


def test_a_name_that_looks_like_a_number_is_left_alone():
    assert "1e3 " in text.fleet_table(fleet(host("1e3", "ACCEPTED")))


def test_reasons_that_are_left_out_are_counted():
    links = [NARROW.model_copy(update={"subject": f"GPU {n}"}) for n in range(8)]
    assert "and 7 more" in text.fleet_table(fleet(host("gpu01", "REJECTED", check("pcie", *links))))


@pytest.mark.parametrize(
    "markup", ["<img src=x>", "[a](b) ![a](b)", "*a* _b_ ~~c~~", "a | b", "a\n# b", "\\<b>", "&lt;"]
)
def test_markup_stays_text_in_markdown(markup):
    def tags(said):
        tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(text.markdown(saying(said)))
        return [inner.type for token in tokens for inner in token.children or [token]]

    assert tags(markup) == tags("plain")


def test_a_judged_file_shows_its_status_advice_and_figures():
    judged = check("pcie", NARROW, evidence=["\x1bsaved.txt"], measurements=readings(55, 26))
    table = text.checks_table([judged])
    assert table.startswith("FAIL  pcie.main  \ufffdsaved.txt")
    for expected in (NARROW.message, NARROW.causes, NARROW.action):
        assert expected in table
    assert "26 to 55 GB/s, worst: GPU 1" in row(table, "Copy speed")
    assert "≥ 50 (purchase order 7)" in row(table, "Copy speed")


def test_a_row_of_several_devices_names_the_one_whose_limit_it_shows():
    figures = [
        *readings(48, limit=Limit(min=50, source="order")),
        readings(0, 30, limit=Limit(min=20, source="slow slot"))[1],
    ]
    said = " ".join(text.checks_table([check("p2p", measurements=figures)]).split())
    assert "GPU 0 = 48 ≥ 50 (order)" in said
