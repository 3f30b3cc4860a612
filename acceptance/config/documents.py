"""Reading the user's YAML documents, with errors that name the file, the key and the remedy."""

import difflib
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BeforeValidator, ConfigDict, ValidationError, model_validator

from acceptance.config import SHIPPED, yaml_text
from acceptance.model import Record, UsageError

MAX_BYTES = 1_000_000

Document = dict[str, Any]
any_case = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


def as_typed(text: str) -> str:
    """For comparing a name that was pasted from a PDF: plain spaces, and no trade marks."""
    bare = unicodedata.normalize("NFKC", re.sub(r"(?i)[®™\u200b\ufeff]|\((r|tm)\)", "", text))
    return " ".join(re.sub(r"[\u2010-\u2015]", "-", bare).lower().split())


def suggest(word: object, known: Iterable[str]) -> str:
    options = sorted(set(known))
    if close := difflib.get_close_matches(str(word).lower(), options, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(options)}."


class Section(Record):
    """A mapping that a user writes: an unknown key is an error with a suggestion."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggest(key, cls.model_fields)}")
        return data


S = TypeVar("S", bound=Record)


def validate(model: type[S], data: object, where: object) -> S:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = ((str(where), ".".join(map(str, e["loc"])), _said(e)) for e in error.errors())
        raise UsageError("\n".join(": ".join(filter(None, p)) for p in problems)) from None


def _said(error: Mapping[str, Any]) -> str:
    if error["type"] == "missing":
        return "is missing. Add it"
    if error["input"] is None:
        return "has no value. Give it one, or delete the line"
    if error["type"].startswith("date_"):
        return "write the day as 2027-03-31"
    return str(error["msg"]).removeprefix("Value error, ")


def read(path: Path) -> Document:
    if not isinstance(document := parse(path), dict):
        slip = yaml_text.slip(path.read_bytes())
        raise UsageError(f"{path}: expected `key: value` lines at the top level.{slip}")
    return document


def parse(path: Path) -> Any:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes")
    try:
        return yaml_text.parse(data)
    except ValueError as error:
        raise UsageError(f"{path}: not valid YAML: {error}.{yaml_text.slip(data)}") from None


def merge(base: Document, extra: Document) -> Document:
    merged = dict(base)
    for key, value in extra.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both else value
    return merged


def lineage(kind: str, name: str, near: Sequence[Path] = ()) -> list[tuple[Path, Document]]:
    """The profile or plan called `name`, after all that it `extends`."""
    chain: list[tuple[Path, Document]] = []
    while name:
        path = find(kind, name, near, taken=[path.resolve() for path, _ in chain])
        document = read(path)
        name, near = str(document.pop("extends", None) or ""), [path.parent, *near]
        chain.insert(0, (path, document))
    return chain


def find(kind: str, name: str, near: Sequence[Path], taken: Sequence[Path] = ()) -> Path:
    """A path, or a name in the site's folders, or a shipped one: a site's may extend its twin."""
    bases = [*near, Path()]
    folders = _folders(kind, near)
    is_path = "/" in name or name.lower().endswith((".yml", ".yaml"))
    candidates = (
        [base / os.path.expanduser(name) for base in bases]
        if is_path
        else [f / f"{n}.{end}" for f in folders for n in (name, name.lower()) for end in _ENDINGS]
    )
    found = [path for path in candidates if os.path.isfile(path)]
    if fresh := [path for path in found if path.resolve() not in taken]:
        return fresh[0]
    if found:
        raise UsageError(f"{found[0]}: extends itself. Remove one `extends`.")
    raise UsageError(f"There is no {kind} '{name}'. {suggest(name, names(kind, near))}")


def names(kind: str, near: Sequence[Path]) -> set[str]:
    """All that `find` knows."""
    paths = (path for folder in _folders(kind, near) for path in folder.glob("[!.]*"))
    return {path.stem for path in paths if path.suffix[1:] in _ENDINGS and path.is_file()}


def _folders(kind: str, near: Sequence[Path]) -> list[Path]:
    return [base / f"{kind}s" for base in (*near, Path(), SHIPPED)]


_ENDINGS = ("yml", "yaml")
