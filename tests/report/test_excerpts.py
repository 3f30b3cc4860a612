"""The lines that are quoted for a finding."""

import gzip
import json
import time

import pytest

from acceptance.report import excerpts
from tests.report.builders import GPU3
from tests.report.test_troubles import PORT, fail

XID = "Xid (PCI:0000:3b:00): 48, An uncorrectable double bit error (DBE) has been detected"
LSPCI = """\
0000:2a:00.0 3D controller: NVIDIA
\t\tLnkSta:\tSpeed 2.5GT/s (downgraded), Width x8 (downgraded)
0000:3b:00.0 3D controller: NVIDIA
\t\tLnkCap:\tPort #0, Speed 32GT/s, Width x16
\t\tLnkSta:\tSpeed 32GT/s, Width x8 (downgraded)
"""


@pytest.fixture
def shown(tmp_path):
    def shown(finding, files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(gzip.compress(text.encode(), 1))
        return [(n.path, n.number, n.text) for n in excerpts.showing(finding, tmp_path, [*files])]

    return shown


def test_the_lines_are_the_parts_own_under_the_line_that_names_it(shown):
    lines = shown(fail("pcie.narrow", GPU3, width=8, expected=16), {"lspci.gz": LSPCI})
    assert [number for _, number, _ in lines] == [3, 4, 5]


def test_no_line_is_better_than_one_about_something_else(shown):
    files = {"a.gz": "CPU0 VR FAIL | ok\nGPU 3: OK\nGPU 4: FAULTY\n"}
    assert shown(fail("burn.stalled", GPU3, percent=40), files) == []


def test_a_slow_rail_is_shown_by_its_own_files(shown):
    slow = fail("limit.below", metric="rdma_write_bandwidth", unit="Gb/s", value=235.69)
    finding = fail("fabric.host", PORT, lane="rail3").quoting(slow)
    rows = {n: f" 1048576 56192 0.00 {235.69 if n == 3 else 392.1} 0.028\n" for n in range(31)}
    files = {f"r1-rail{n}-forward.out.gz": row for n, row in rows.items()}
    assert excerpts.telling_first(finding, [*files]) == ["r1-rail3-forward.out.gz"]
    assert shown(finding, files) == [("r1-rail3-forward.out.gz", 1, rows[3].strip())]


def test_a_tools_output_is_taken_out_of_the_json_that_holds_it(shown):
    answers = [
        {"device": f"mlx5_{n}", "lines": [f"Symbol BER : {ber}"]}
        for n, ber in ((2, "15E-255"), (3, "4E-9"), (4, "15E-255"))
    ]
    lines = shown(fail("links.bit_errors", PORT), {"cables.gz": json.dumps(answers, indent=1)})
    assert [text for *_, text in lines] == ['"device": "mlx5_3",', "Symbol BER : 4E-9"]


def test_a_quotation_is_found_in_the_middle_of_a_huge_log_and_quickly(shown):
    flood = "[ 12.000000] pcieport 0000:00:01.0: AER: Corrected error received\n" * 100_000
    files = {"log.gz": f"{flood}NVRM: {XID}\n{flood}", "long.gz": '"x\\' * 3_000_000}
    began = time.process_time()
    lines = shown(fail("xid.memory", GPU3, number=48, said=XID), files)
    assert lines == [("log.gz", 100_001, f"NVRM: {XID}")]
    assert time.process_time() - began < 5


def test_evidence_that_is_gone_or_damaged_gives_no_lines(tmp_path):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(LSPCI.encode())[:30])
    (tmp_path / "plain.gz").write_text(LSPCI)
    evidence = ["gone.gz", "cut.gz", "plain.gz", ".", "a\0b"]
    assert excerpts.showing(fail("pcie.narrow", GPU3), tmp_path, evidence) == []


def test_a_small_count_alone_is_no_clue(shown):
    xml = '<gpu id="00000000:3B:00.0">\n\t<module_id>1</module_id>\n'
    assert shown(fail("burn.paused", GPU3, percent=1), {"gpus.gz": xml}) == []


def test_a_long_line_is_never_cut_within_a_word(shown):
    line = f"GPU 3: error {'word ' * 43}TOKEN=hf_0123456789abcdefghij"
    [(*_, text)] = shown(fail("burn.died", GPU3), {"log.gz": line})
    assert text.endswith("word ...")
