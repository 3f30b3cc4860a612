"""Picks the lines of output that speak of a finding: its part, its figures, words of trouble."""

import gzip
import heapq
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from acceptance.model import Finding
from acceptance.store.output import plain

MOST_LINES = 8
MOST_FILES = 8
MAX_LINE = 240
MOST_READ = 32 << 20
"""Bytes of one file."""
MOST_SEARCHED = 256 << 10
"""Characters of one file in which every clue is looked for. In the rest, only a quotation is."""
_TROUBLE = re.compile(
    r"(?i)(?<!no )(?<!\b0 )\b(errors?|fail(ed|ure|s)?|faulty|downgraded|xid|mismatch\w*"
    r"|uncorrect\w*|critical|timed out)\b(?![+-]|\W*(0|none|n/a)\b|[\w ]{0,30}: (0|na)$)"
)
_NUMBER = re.compile(r"(?<![\w.:/#])x?(\d{1,15}(?:\.\d+)?)(?![\d.:/_])")
RARE, QUOTED = 13, 26
"""What a line scores for a figure that is hardly there by chance, and for being quoted."""
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+",?')
_PREPARATION = re.compile(r"-(meet|ssh)\.\w+\.gz$")
_NOT_PRINTED = (
    "metric",
    "usual",
    "seed",
    "median",
    "minutes",
    "turns",
    "on_board",
    "limit",
    "source",
    "present",
    "hosts",
    "partners",
    "rail",
)
"""The parameters that are accept's own, and no tool's."""


class _Heading(NamedTuple):
    """The line that last named a part."""

    number: int
    text: str
    own: bool
    indent: int


_NO_HEADING = _Heading(0, "", own=False, indent=0)


class Line(NamedTuple):
    score: int
    path: str
    number: int
    text: str
    under: _Heading | None = None


def showing(finding: Finding, reports: Path, evidence: Sequence[str], most: int = 4) -> list[Line]:
    """The few lines of one file that show a finding best. None may, or the files may be gone."""
    lines = behind(finding, reports, telling_first(finding, evidence)[:MOST_FILES], most)
    best = max(lines, key=lambda line: line.score, default=None)
    lines = [line for line in lines if best and line.path == best.path]
    if best and (heading := lines[0].under):
        lines[most - 1 :] = []
        lines.insert(0, best._replace(number=heading.number, text=_cut(heading.text)))
    return lines


def telling_first(finding: Finding, evidence: Sequence[str]) -> list[str]:
    """A search among hosts has files for every rail. Those of the other rails are left out."""
    lane = finding.params.get("lane")
    own = [path for path in evidence if f"-{lane}-" in path.rpartition("/")[2]] if lane else []
    return sorted(own or evidence, key=lambda path: bool(_PREPARATION.search(path)))


def behind(
    finding: Finding, reports: Path, evidence: Sequence[str], most: int = MOST_LINES
) -> list[Line]:
    """In the order of the files. Lines that are much less telling than the best are left out."""
    clues = _Clues(finding)
    lines = [line for path in evidence for line in clues.lines(reports, path)]
    alike: dict[str, dict[str, Line]] = defaultdict(dict)
    for line in sorted(lines, key=lambda line: -line.score):
        # Two samples of a series say as much as all of them.
        if len(same := alike[re.sub(r"[\d\W]+", "", line.text)[:80]]) < 2:
            same.setdefault(line.text, line)
    distinct = (line for same in alike.values() for line in same.values())
    best = heapq.nlargest(most, distinct, key=lambda line: line.score)
    kept = [line for line in best if line.score > best[0].score * 0.78]
    return sorted(kept, key=lambda line: (evidence.index(line.path), line.number))


def numbered(lines: Iterable[Line]) -> Iterator[str]:
    """Each file's name, and under it its lines."""
    shown = ""
    for line in lines:
        if line.path != shown:
            yield (shown := line.path)
        yield f"{line.number:>6}| {line.text}"


class _Clues:
    def __init__(self, finding: Finding) -> None:
        shown = finding.quotes or finding
        self._has_part = bool(finding.subject)
        names = _names(finding)
        self._own = _any_of(map(_loosely, names))
        self._alike = _any_of(map(_whatever_its_number, names))
        self._hint = _hint(shown.code) or _hint(str(shown.params.get("metric", "")))
        unprinted = (*_NOT_PRINTED, "count") if "metric" in shown.params else _NOT_PRINTED
        values = [value for key, value in shown.params.items() if key not in unprinted]
        texts = [value for value in values if isinstance(value, str) and value]
        self._quotes = [text for text in texts if " " in text and len(text) > 12]
        self._words = _any_of(map(_loosely, texts))
        self._figures = {abs(own) for own in values if not isinstance(own, str) and abs(own) > 0.01}
        worded = (float(number) for own in self._quotes for number in _NUMBER.findall(own))
        self._figures |= {number for number in worded if number % 1 or number > 10}

    def lines(self, reports: Path, path: str) -> list[Line]:
        """A line about another part would mislead, however like it looks."""
        found, heading, named = list[Line](), _NO_HEADING, set[bool]()
        titles: _Heading | None = None  # Of perftest's columns, without which its row says nothing.
        for number, raw in self._unfolded(_read(reports / path)):
            said, indent = " ".join(raw.split()), len(raw) - len(raw.lstrip())
            if _JSON_STRING.fullmatch(said):
                said = said.removesuffix(",")[1:-1].replace('\\"', '"').strip()
            heading = self._heading(
                _NO_HEADING if raw[:1] == "{" else heading, number, said, indent
            )
            named |= {heading.own} if heading.text else set()
            quoted = len(said) > 12 and any(said in own or own in said for own in self._quotes)
            score = QUOTED * quoted
            if heading.own or not heading.text:
                score += self._score(said, heading.own)
            if score:
                above = heading if heading.own and heading.text != said else titles
                found.append(Line(score, path, number, _cut(said), above))
            titles = _Heading(number, said, False, indent) if said.startswith("#bytes") else None
        only_of_others = named == {False}
        return [line for line in found if line.score >= RARE or not only_of_others]

    def _heading(self, last: _Heading, number: int, said: str, indent: int) -> _Heading:
        """A line is about the part that a less indented one above it names, or else itself."""
        is_key = said.startswith('"')  # In JSON a part is named beside its lines, not above them.
        inside = bool(last.text) and indent > last.indent
        if inside and not is_key:
            return last
        if (own := bool(self._own.search(said))) or self._alike.search(said):
            return _Heading(number, said, own, -1 if is_key else indent)
        return last if inside else _NO_HEADING

    def _score(self, said: str, of_part: bool) -> int:
        """A word or a small number may be there by chance. A fraction hardly is."""
        hinted = bool(self._hint and self._hint.search(said))
        if self._hint and not hinted:
            return 0
        numbers = [float(number) for number in _NUMBER.findall(self._own.sub("", said))]
        found = [own for own in self._figures if any(_is_rounded(n, own) for n in numbers)]
        rare = any(own % 1 or own >= 1000 for own in found)
        worded = bool(self._words.search(said)) + bool(_TROUBLE.search(said))
        signs = worded + sum(own >= 10 or rare or hinted or worded > 0 for own in found)
        if hinted or rare or (of_part and signs) or (not self._has_part and signs > 1):
            return RARE * rare + 3 * (hinted + of_part) + 2 * min(signs, 3)
        return 0

    def _unfolded(self, text: str) -> Iterator[tuple[int, str]]:
        """Our own steps keep the output of tools within JSON."""
        text = re.sub(r'"card": (\d+),\n( *)"chip": (\d+)', r'"card \1 chip \3":\n\2', text)
        for number, line in self._searched(text):
            for piece in (
                re.split(r'(?:\\n|(?="rail\d+": \{)|"ports": ")', line)
                if line[:1] == "{"
                else [line]
            ):
                yield number, piece.replace("\\t", " ") if '"' in line else piece

    def _searched(self, text: str) -> Iterator[tuple[int, str]]:
        """Of a long file its start and its end, and between them what the finding quotes."""
        start, end = 0, len(text)
        spans = [(start, end)]
        if end > MOST_SEARCHED:
            start, end = MOST_SEARCHED // 2, end - MOST_SEARCHED // 2
            hits = sorted({text.find(quote[:40], start, end) for quote in self._quotes} - {-1})
            around = [
                (max(at - MAX_LINE, text.rfind("\n", 0, at) + 1), at + MAX_LINE) for at in hits
            ]
            spans = [(0, start), *around, (end, len(text))]
        for start, end in spans:
            yield from enumerate(text[start:end].split("\n"), text.count("\n", 0, start) + 1)


def _read(path: Path) -> str:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as stream:
            data = stream.read(MOST_READ)
    except (OSError, EOFError, ValueError, zlib.error):
        return ""
    return plain(data)


def _cut(text: str) -> str:
    """At a space: a bundle masks a secret only if it is whole."""
    return f"{text[: MAX_LINE - 3].rpartition(' ')[0]} ..." if text[MAX_LINE:] else text


def _is_rounded(printed: float, figure: float) -> bool:
    """A large figure is often the mean of those printed. A small whole one is a count."""
    if figure >= 10_000:
        return abs(printed - figure) <= figure / 500
    decimals = len(f"{figure:g}".partition(".")[2])
    return abs(printed - figure) <= (0.5 * 10.0**-decimals if decimals or figure >= 100 else 0)


def _names(finding: Finding) -> list[str]:
    """What tools call its part. The kernel leaves the function off an address."""
    subject = finding.subject.partition(" above ")[0]
    patterns = r"\b[0-9a-f]{4}:([0-9a-f]{2}:[0-9a-f]{2})\.", r"^mlx\d_\w+", r"card \d+ chip \d+"
    names = [name for pattern in patterns for name in re.findall(pattern, subject)]
    if "rail" in finding.params:
        names.append(f"rail{finding.params['rail']}")
    return [name for name in (subject.partition(" (")[0].removeprefix("DIMM "), *names) if name]


def _loosely(text: str) -> str:
    return r"\W{0,3}".join(map(re.escape, text.split()))


def _whatever_its_number(name: str) -> str:
    if re.fullmatch(r"[0-9a-f]{2}:[0-9a-f]{2}", name):
        return r"[0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2}|0{8}:[0-9a-f]{2}:[0-9a-f]{2}"
    return r"\W{0,3}".join(re.sub(r"\d+", r"\\d+", re.escape(word)) for word in name.split())


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![^\W_])({'|'.join(filter(None, patterns)) or '(?!)'})(?![^\W_])")


@cache
def hints() -> dict[str, re.Pattern[str]]:
    written = yaml.load(Path(__file__).with_suffix(".yml").read_bytes(), yaml.CSafeLoader)
    return {
        name: re.compile(own, re.IGNORECASE) for key, own in written.items() for name in key.split()
    }


def _hint(name: str) -> re.Pattern[str] | None:
    return next((hint for pattern, hint in hints().items() if fnmatchcase(name, pattern)), None)
