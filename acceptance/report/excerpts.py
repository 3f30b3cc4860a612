"""Picks the lines of output that speak of a finding: its part, its figures, words of trouble."""

import heapq
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from acceptance.model import Finding
from acceptance.store.output import Output

MOST_LINES = 8
MOST_FILES = 12
MOST_READ = 20_000
"""Lines of one file."""
MAX_LINE = 240
_TROUBLE = re.compile(
    r"(?i)(?<!no )(?<!\b0 )\b(errors?|fail(ed|ure|s)?|faulty|downgraded|xid|mismatch\w*"
    r"|uncorrect\w*|critical|timed out)\b(?![+-]|\W*(0|none|n/a)\b)"
)


class Line(NamedTuple):
    of_part: bool
    score: int
    path: str
    number: int
    text: str


def showing(finding: Finding, reports: Path, evidence: Sequence[str], most: int = 4) -> list[Line]:
    """The few lines that show a finding. None where no line does, or the files are gone."""
    lines = behind(finding, reports, evidence[:MOST_FILES])
    best = heapq.nlargest(most, lines, key=lambda line: line.score)
    return [line._replace(text=line.text[:MAX_LINE]) for line in lines if line in best]


def behind(finding: Finding, reports: Path, evidence: Sequence[str]) -> list[Line]:
    """In the order of the files. Lines that are much less telling than the best are left out."""
    clues = _Clues(finding)
    lines = (line for path in evidence for line in clues.lines(reports, path))
    best = heapq.nlargest(MOST_LINES, lines, key=lambda line: line.score + line.of_part / 2)
    kept = [
        line
        for line in best
        if line.score > best[0].score * 0.6 and line.of_part >= best[0].of_part
    ]
    return sorted(kept, key=lambda line: (evidence.index(line.path), line.number))


class _Clues:
    def __init__(self, finding: Finding) -> None:
        # The kernel leaves the function off an address, and nvidia-smi writes a longer domain.
        addresses = re.findall(r"(?i)\b[0-9a-f]{4}:([0-9a-f]{2}:[0-9a-f]{2})\.", finding.subject)
        names = [finding.subject.partition(" (")[0], *addresses]
        self._part = _any_of([re.escape(name).replace(r"\ ", r"\W?") for name in names if name])
        values = [value for key, value in finding.params.items() if key != "metric"]
        self._quotes = [value for value in values if isinstance(value, str) and " " in value]
        values += map(float, re.findall(r"(?<![\w.:])\d+\.\d+(?![\w.])", " ".join(self._quotes)))
        # A word or a whole number may be there by chance. A fraction hardly is.
        self._values = {
            _any_of([_pattern(value)]): 3 if isinstance(value, float) and value % 1 else 2
            for value in values
            if value not in ("", 0)
        }

    def lines(self, reports: Path, path: str) -> Iterator[Line]:
        if not (reports / path).is_file():
            return
        under_part, previous = False, ""
        for number, text in enumerate(
            islice(Output(reports / path, None, None).lines(), MOST_READ), 1
        ):
            of_part = bool(self._part.search(text))
            # An indented line belongs to the last one that is not.
            under_part = under_part if text[:1].isspace() else of_part
            said = " ".join(text.split())
            score = (
                3 * (of_part or under_part)
                + 3 * bool(_TROUBLE.search(text))
                + sum(weight for value, weight in self._values.items() if value.search(text))
                + 6 * any(len(said) > 12 and said in quote for quote in self._quotes)
            )
            if score > 2 and said != previous:
                yield Line(of_part or under_part, score, path, number, said)
            previous = said


def _pattern(value: str | float) -> str:
    if isinstance(value, str):
        return re.escape(value)
    # A figure that was rounded is known by its first digits.
    whole, _, fraction = str(value).removesuffix(".0").partition(".")
    return rf"x?(?<![.:]){whole}" + (rf"\.{fraction[0]}\d*" if fraction else "")


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![^\W_])({'|'.join(patterns) or '(?!)'})(?![^\W_])")
