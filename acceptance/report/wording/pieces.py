"""Translates what checks put into findings and figures: phrases by their ids, and parts' names."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import yaml

from acceptance import language
from acceptance.config import documents
from acceptance.language import Language
from acceptance.model import Record
from acceptance.phrases import Phrase, Said

ANY_PARAMETER = "*"


class Pieces(Record):
    subjects: dict[str, str] = {}
    stages: dict[str, str] = {}
    units: dict[str, str] = {}
    details: dict[str, str] = {}
    parameters: dict[str, dict[str, str]] = {}


@dataclass(frozen=True)
class Pattern:
    fixed: list[str]
    """The English around each `{}`."""
    translation: str

    def gaps(self, text: str) -> list[str] | None:
        """What fills each `{}`. No regular expression: a host's text must not make this slow."""
        first, *middle, last = self.fixed
        if not (text.startswith(first) and text[len(first) :].endswith(last)):
            return None
        rest, found = text[len(first) : len(text) - len(last)], []
        for piece in middle:
            gap, met, rest = rest.partition(piece)
            if not met:
                return None
            found.append(gap)
        # The `)` that ends `A (x) to B (y)` does not close the `(` of the pattern `A ({})`.
        closes_early = any(")" in gap.partition("(")[0] for gap in (*found, rest))
        return None if closes_early else [*found, rest]


def subject(text: str) -> str:
    """A part, a place or the name of a version. It is stored as text alone, being an identity."""
    return "; ".join(_named(one, language.current()) for one in text.split("; "))


def stage(name: str) -> str:
    """What stands beside a stage's name, which commands take in English. Often nothing."""
    return load(language.current()).stages.get(name, "")


def unit(text: str) -> str:
    return load(language.current()).units.get(text, text)


def detail(text: str, parameter: str = "") -> str:
    """A limit's source, a model or a version, or what fills that `parameter` of a finding."""
    if isinstance(text, Said):
        return _worded(text.phrase)
    for table in filter(None, (parameter, ANY_PARAMETER)):
        if (named := _named(text, language.current(), table)) != text:
            return named
    return _worded(text)


def _worded(phrase: Phrase | str) -> str:
    """What has no translation stays as it is, as a tool's own words must."""
    known = load(language.current()).details
    if isinstance(phrase, str):
        return known.get(phrase, phrase)
    return known.get(phrase.id, phrase.id).format(*map(_worded, phrase.params))


@cache
def load(wanted: Language) -> Pieces:
    if wanted is Language.EN:
        return Pieces()
    here, merged = Path(__file__), documents.Document()
    of_topics = sorted(here.parents[2].glob(f"catalogue/{wanted}.*.yml"))
    of_vendors = sorted(here.parents[2].glob(f"vendors/*/messages/{wanted}.*.yml"))
    for path in (here.with_name(f"{wanted}.pieces.yml"), *of_topics, *of_vendors):
        merged = documents.merge(merged, yaml.load(path.read_bytes(), yaml.CSafeLoader))
    return Pieces.model_validate(merged)


def _table(wanted: Language, parameter: str) -> dict[str, str]:
    """Of that parameter, or of subjects."""
    return load(wanted).parameters.get(parameter, {}) if parameter else load(wanted).subjects


@cache
def _patterns(wanted: Language, parameter: str) -> list[Pattern]:
    """The one with the most fixed text comes first."""
    known = _table(wanted, parameter).items()
    found = [Pattern(english.split("{}"), own) for english, own in known if "{}" in english]
    return sorted(found, key=lambda pattern: -len("".join(pattern.fixed)))


@lru_cache(maxsize=4096)
def _named(text: str, wanted: Language, parameter: str = "", depth: int = 12) -> str:
    whole = _table(wanted, parameter)
    if text in whole or not (whole and depth):
        return whole.get(text, text)
    for pattern in _patterns(wanted, parameter):
        if gaps := pattern.gaps(text):
            inner = (_named(gap, wanted, parameter, depth - 1) for gap in gaps)
            return pattern.translation.format(*inner)
    return text
