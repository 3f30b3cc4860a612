import ast
import io
import json
import re
from pathlib import Path
from string import Formatter

import openpyxl
import pytest
import yaml
from wcwidth import wcswidth

import acceptance
from acceptance import catalogue
from acceptance.language import Language
from acceptance.model import Finding, Limit, Part, Status
from acceptance.parsers import ParseError
from acceptance.phrases import phrase
from acceptance.report import exports, junit, pages, sheets, text, wording
from acceptance.report.text import cells
from acceptance.report.wording import pieces, sentence, words
from tests.report.builders import GPU3, check, fleet, host, readings

SOURCE = Path(acceptance.__file__).parent
HAN = re.compile("[\u4e00-\u9fff]")
XID = catalogue.finding(
    Status.FAIL,
    "xid.memory",
    GPU3,
    number=48,
    meaning="double-bit ECC error",
    count=1,
    said="DBE",
)


@pytest.fixture(autouse=True)
def chinese(speak):
    speak(Language.ZH)


def fields(phrase):
    forms = phrase.values() if isinstance(phrase, dict) else [phrase]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form)} - {None}


@pytest.mark.parametrize("section", ["metrics", "findings"])
def test_the_whole_catalogue_is_translated_with_the_same_fields(section):
    def shape(wanted):
        return {
            (name, key): fields(entry[key])
            for name, entry in catalogue.entries(wanted)[section].items()
            for key in ("title", "message", "causes", "action")
            if entry.get(key)
        }

    assert shape(Language.ZH) == shape(Language.EN)


def test_every_fixed_phrase_is_translated_with_the_same_fields():
    english, chinese = (
        {(s, k): fields(v) for s, own in wording.phrases(wanted).items() for k, v in own.items()}
        for wanted in Language
    )
    assert english.keys() == chinese.keys()
    assert [key for key in english if english[key] - {"count"} != chinese[key] - {"count"}] == []


def written_in_checks():
    """The literal English that is a phrase, a ParseError, a reason or a source. No f-string is."""
    for path in [*SOURCE.glob("**/checks/**/*.py"), *SOURCE.glob("**/parsers/*.py")]:
        for call in (n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Call)):
            given = [k.value for k in call.keywords if k.arg in ("said", "source", "when")]
            if ast.unparse(call.func).endswith(("ParseError", "not_applicable")):
                given += call.args
            if ast.unparse(call.func) == "phrase":
                given = call.args[:1]
            for node in given:
                parts = node.values if isinstance(node, ast.JoinedStr) else [node]
                text = "".join(p.value if isinstance(p, ast.Constant) else "?" for p in parts)
                yield re.sub(r"{.*?}", "{}", text)


def test_the_english_that_checks_write_is_translated():
    xids = yaml.safe_load((SOURCE / "checks/platform/xid.yml").read_text())["xid"]
    meanings = [said for row in xids if "finding" in row for said in row.get("codes", {}).values()]
    profiles = "".join(path.read_text() for path in SOURCE.parent.glob("profiles/*.yml"))
    sources = re.findall(r"source: (.*\w \w.*)", profiles)
    english = [said for said in written_in_checks() if re.search(r"[a-z]{3,} | [a-z]{3}", said)]

    assert len(english) > 150
    untranslated = [s for s in english + meanings + sources if not HAN.search(pieces.detail(s))]
    assert not untranslated, f"Add to report/wording/zh.pieces.yml: {untranslated}"


def test_each_translated_piece_keeps_all_that_fills_it():
    known = pieces.load(Language.ZH)
    for english, own in [*known.subjects.items(), *known.details.items()]:
        gaps = [f"<{n}>" for n in range(english.count("{}"))]
        assert sorted(re.findall(r"<\d>", own.format(*gaps))) == gaps, english


def test_a_tools_own_words_stay_as_they_are():
    said = "failed to open /data/模型1: port 3 with {0} from x; exit status 2"
    failed = catalogue.finding(Status.ERROR, "tool.failed", tool="fio", exit=1, said=said)
    assert words(failed).message.endswith(said)
    assert "退出码为 1" in words(failed).message


def test_names_within_names_are_translated_whole():
    one, other = (f"NPU {n} (card {n} chip 0, 0000:9d:00.{n})" for n in (0, 1))
    assert pieces.subject(f"{one} to {other}") == " → ".join(map(pieces.subject, (one, other)))
    assert " on " not in pieces.subject("rank 0 on a GPU 0; rank 1 on a GPU 1 and 8 more")
    assert pieces.detail("a or b or c", "tool") == "a 或 b 或 c"
    assert pieces.detail("a or b or c", "said") == "a or b or c"


def test_a_phrase_is_translated_by_its_id_and_never_by_its_words():
    error = ParseError(phrase("npu-smi's row is unreadable: {}", "the profile {0}"))
    ours = catalogue.finding(Status.ERROR, "output.unreadable", said=str(error))
    stored = Finding.model_validate_json(ours.model_dump_json())
    assert words(stored).message.endswith("这一行\uff1athe profile {0}")
    theirs = catalogue.finding(Status.ERROR, "output.unreadable", said=stored.params["said"])
    assert words(theirs).message.endswith(stored.params["said"])


def test_a_finding_within_another_is_translated_with_its_advice():
    params = {"stage": "rdma", "partners": "b", "cause": XID.code, "said": XID.message}
    accused = catalogue.finding(Status.FAIL, "fabric.host", **params).quoting(XID)
    accused = accused.model_copy(update={"causes": XID.causes, "action": XID.action})

    assert "双比特 ECC 错误" in words(accused).message
    assert words(accused).action == words(XID).action != XID.action


def test_a_finding_of_another_version_keeps_its_stored_words():
    for change in ({"code": "gone.code"}, {"params": {}}):
        assert XID.message in sentence(XID.model_copy(update=change))


def rack():
    slow = catalogue.finding(
        Status.FAIL,
        "limit.below",
        "GPU 0 to GPU 1",
        metric="p2p_bandwidth",
        value=40,
        limit=50,
        source="the profile",
    )
    figures = readings(40, 55, name="p2p_bandwidth", limit=Limit(min=50, source="the profile"))
    parts = [Part(kind="cpu", slot="socket 0")]
    blocked = catalogue.finding(Status.SKIP, "skip.blocked", cause=XID.message).quoting(XID)
    checks = check("pcie", XID, parts=parts), check("p2p", slow, measurements=figures)
    return fleet(host("gpu01", "REJECTED", *checks, check("burn", blocked)), simulated=True)


def test_no_format_has_an_english_sentence(tmp_path):
    pages.write(report := rack(), tmp_path)
    hidden = r"(?s)<(style|script).*?</\1>|<[^>]*>"
    book = openpyxl.load_workbook(io.BytesIO(sheets.as_xlsx(exports.workbook(report))))
    documents = [
        *(re.sub(hidden, "|", page.read_text()) for page in tmp_path.rglob("*.html")),
        text.fleet_table(report),
        text.markdown(report),
        sheets.as_csv(exports.checks(report)).decode(),
        re.sub(hidden, "|", junit.render(report).decode()),
        str([list(sheet.values) for sheet in book]),
    ]
    for document in documents:
        assert "双比特" in document
        assert not re.findall(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b|the |socket", document)


def test_json_keeps_the_names_that_scripts_read():
    [told] = json.loads(wording.reworded(rack()).model_dump_json())["hosts"]
    [found] = told["checks"][0]["findings"]
    assert (told["verdict"], found["code"], found["status"]) == ("REJECTED", XID.code, "FAIL")
    assert all(HAN.search(found[key]) for key in ("message", "causes", "action"))


@pytest.mark.parametrize("columns", [60, 80])
def test_the_table_fits_the_terminal(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    assert max(map(wcswidth, text.fleet_table(rack()).splitlines())) <= columns


def test_a_line_breaks_between_characters_and_not_before_a_stop():
    assert cells.wrap("更换部件。再测 GPU", 8) == ["更换部", "件。再测", "GPU"]
