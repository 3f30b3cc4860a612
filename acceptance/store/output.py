"""What a tool printed, from a run's evidence or from a file that someone saved."""

import gzip
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, TextIO, TypeVar, cast

from acceptance.store.records import StepRecord

T = TypeVar("T")
MAX_LINE = 1 << 20
_COLOUR = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\([AB0]|\][^\a\x1b\n]*(?:\a|\x1b\\))")
"""Also the choice of a character set that `tput sgr0` makes, and a prompt's window title."""
_SAMPLE_MARK = re.compile(r"\n@sample (\d+(?:\.\d+)?)$", re.MULTILINE)


def _open(path: Path) -> TextIO:
    if path.suffix == ".gz":
        return gzip.open(path, "rt", encoding="utf-8-sig", errors="replace")
    return path.open(encoding="utf-8-sig", errors="replace")


def _read(path: Path | None) -> str:
    if path is None:
        return ""
    return plain(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())


def plain(data: bytes) -> str:
    return _plain(data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n"))


def _plain(text: str) -> str:
    return _COLOUR.sub("", text) if "\x1b" in text else text


@dataclass(frozen=True)
class Output:
    """Text without colour codes, in which CR and CRLF have become LF."""

    out_path: Path | None
    err_path: Path | None
    exit: int | None
    """None for a saved file, whose stdout and stderr are both in `text`."""

    @cached_property
    def text(self) -> str:
        return _read(self.out_path)

    @cached_property
    def stderr(self) -> str:
        return _read(self.err_path)

    @property
    def both(self) -> str:
        return f"{self.text}\n{self.stderr}" if self.stderr else self.text

    def lines(self) -> Iterator[str]:
        """The lines of stdout and then of stderr, without holding them in memory."""
        for path in filter(None, (self.out_path, self.err_path)):
            with _open(path) as stream:
                for line in iter(partial(stream.readline, MAX_LINE), ""):
                    yield _plain(line.rstrip("\n"))

    def once(self, read: Callable[..., T], *args: object) -> T:
        """`read(self, *args)`, remembered for the stage's other checks. They must not change it."""
        if (key := (read, *args)) not in self._remembered:
            self._remembered[key] = read(self, *args)
        return cast(T, self._remembered[key])

    @cached_property
    def _remembered(self) -> dict[tuple[object, ...], Any]:
        return {}


class Sample(NamedTuple):
    seconds: float
    """Since the sampled step began."""
    text: str


@dataclass(frozen=True)
class Step(Output):
    record: StepRecord

    @property
    def seconds(self) -> float:
        return self.record.end - self.record.start

    def samples(self) -> Iterator[Sample]:
        """For a sampler: what each of its calls printed, less those that printed nothing."""
        return iter(self._samples)

    @cached_property
    def _samples(self) -> list[Sample]:
        pieces = ["0", *_SAMPLE_MARK.split(f"\n{self.text}")]
        texts = ("\n".join(filter(None, piece.split("\n"))) for piece in pieces[1::2])
        return [
            Sample(float(at), text) for at, text in zip(pieces[::2], texts, strict=True) if text
        ]
