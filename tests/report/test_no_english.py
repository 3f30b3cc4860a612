"""Finds English of ours in the Chinese pages and terminal output of real runs.

A word may stay where a tool or a command has it beside the same neighbour, where the Chinese
wording itself borrows it, and in a name or a code.
"""

import gzip
import html
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
import yaml

import acceptance
from acceptance.config.stages import STAGES
from acceptance.language import Language
from acceptance.report import pages, text
from acceptance.report.text import documents
from acceptance.report.wording import pieces
from tests.support import faults

_COMMAND = r"`[^`]*`"
_WORD = re.compile(r"[A-Z]?[a-z]{2,}")
_TOKEN = re.compile(r"(?a)\w+(?:[-./=:+]+\w+)*")
"""A code, an address or a path is one token, and so no word."""


def values(document):
    if isinstance(document, dict):
        return " ".join(map(values, document.values()))
    return re.sub(rf"{_COMMAND}|{{.*?}}", " ", str(document))


@cache
def borrowed():
    source = Path(acceptance.__file__).parent
    files = [*source.rglob("zh*.yml"), *source.rglob("zh/*.yml")]
    wording = " ".join(values(yaml.load(path.read_bytes(), yaml.CSafeLoader)) for path in files)
    return {*_TOKEN.findall(wording), *STAGES}


def english(shown, theirs, names=()):
    """The stretches of Latin text in `shown` that hold a word which `theirs` does not excuse."""
    found = set()
    for stretch in set(
        re.findall(r"[!-{}~]+(?: [!-{}~]+)*", re.sub(f"{_COMMAND}|[;,] ", "|", shown))
    ):
        tokens = list(_TOKEN.finditer(stretch))
        for place, token in enumerate(tokens):
            if _WORD.fullmatch(word := token[0]) and word not in borrowed() and word not in names:
                around = pairwise(tokens[max(place - 1, 0) : place + 2])
                quoted = [stretch[first.start() : last.end()] for first, last in around] or [word]
                if not any(own in theirs for own in quoted):
                    found.add(f"{word}: {stretch}")
    return found


def readable(page):
    """Its text and tooltips, with a bar at the end of each element."""
    bare = re.sub(r"(?s)<(style|script|code|samp)\b.*?</\1>", "|", page.read_text())
    tips = re.findall(r' (?:title|aria-label|placeholder)="([^"]*)"', bare)
    return html.unescape("|".join([re.sub(r"<[^>]*>", "|", bare), *tips]))


def printed_in(run):
    outputs = (gzip.decompress(path.read_bytes()) for path in run.path.rglob("*.gz"))
    lines = {line for output in outputs for line in output.splitlines()}
    spaced = b"\n".join(b" ".join(line.split()) for line in lines)
    return spaced.decode(errors="replace") + (run.path / "commands.log").read_text()


def fragments(run, report, folder):
    pages.write(report, folder)
    shown = [
        *map(readable, folder.rglob("*.html")),
        text.fleet_table(report),
        documents.defects(report),
        *(text.checks_table(host.checks) for host in report.hosts),
    ]
    names = {report.inventory, report.plan}
    names |= {name for host in report.hosts for name in (host.name, host.profile)}
    return sorted(english("|".join(shown), printed_in(run), names))


def test_our_words_are_told_from_a_tools():
    theirs = "NVRM: GPU has fallen off the bus\nInlet Temp | 24\nlink with errors"
    shown = "错误\uff1aGPU has fallen off the bus|Inlet Temp|burn 阶段 pcie.narrow `accept run`"
    assert not english(shown, theirs)
    assert english(f"{shown}|gpu01 with gpu02|共 3 spares", theirs) == {
        "with: gpu01 with gpu02",
        "spares: 3 spares",
    }


@pytest.mark.parametrize("name", [name for name, run in faults.RUNS.items() if not run.marks])
def test_a_run_is_chinese_throughout(catalogued, name, speak, tmp_path, monkeypatch):
    done = catalogued(name)
    monkeypatch.setenv("COLUMNS", "5000")
    speak(Language.ZH)
    assert fragments(done.run, done.report, tmp_path) == []


def test_the_heat_stop_is_told_in_chinese(speak):
    speak(Language.ZH)
    assert not english(pieces.detail("temperature reached 93, above the limit of 90", "said"), "")
