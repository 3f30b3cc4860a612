"""One schedule, whichever program keeps it."""

import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field, ValidationError

from acceptance.config.documents import suggest
from acceptance.model import Record, UsageError

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVEN = (1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30, *(60 * hours for hours in (1, 2, 3, 4, 6, 8, 12)))
"""The intervals, in minutes, that fall on the same places of the clock each hour or each day."""
_MARK = "# accept schedule "


class When(Record):
    """By the controller's clock and time zone."""

    hour: int
    minute: int
    days: list[int]
    """Monday is 0. None is every day."""
    every: int = Field(default=0, exclude_if=lambda every: not every)
    """Minutes between starts, in place of the time and the days."""

    @classmethod
    def repeating(cls, seconds: int) -> "When":
        if seconds < 60 or seconds % 60:
            raise UsageError("--every: expected whole minutes, and at least 1m.")
        return cls(hour=0, minute=0, days=[], every=seconds // 60)

    @classmethod
    def parse(cls, at: str, days: Iterable[str]) -> "When":
        if not (clock := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", at.strip())):
            raise UsageError(f"--at '{at}': expected a time from 00:00 to 23:59.")
        numbers = set[int]()
        for word in days:
            first, dash, last = word.partition("-")
            start, end = _day(first), _day(last if dash else first)
            numbers |= {(start + step) % 7 for step in range((end - start) % 7 + 1)}
        return cls(hour=int(clock[1]), minute=int(clock[2]), days=sorted(numbers))

    @property
    def day_names(self) -> str:
        return ",".join(DAYS[day][:3].title() for day in self.days)

    def __str__(self) -> str:
        if self.every:
            return f"every {interval(self.every)}"
        return f"{self.day_names or 'daily'} {self.hour:02}:{self.minute:02}"


def interval(minutes: int) -> str:
    return f"{minutes}m" if minutes % 60 else f"{minutes // 60}h"


def _day(word: str) -> int:
    for number, day in enumerate(DAYS):
        if len(word) >= 3 and day.startswith(word.lower()):
            return number
    raise UsageError(f"--on: '{word}' is no day. {suggest(word, (day[:3] for day in DAYS))}")


class Label(Record):
    """Stands in a comment above what we wrote, and tells it from everybody else's."""

    inventory: str
    plan: str
    when: When
    folder: str
    """The working folder."""

    @property
    def name(self) -> str:
        words = f"accept-{self.inventory}-{self.plan}"
        return re.sub(r"[^\w.-]", lambda c: f"_{ord(c[0]):x}", words, flags=re.ASCII)

    @property
    def comment(self) -> str:
        return _MARK + self.model_dump_json()

    @classmethod
    def of(cls, text: str) -> "Label | None":
        line = text.partition("\n")[0]
        try:
            return cls.model_validate_json(line[len(_MARK) :]) if line.startswith(_MARK) else None
        except ValidationError:
            return None

    def require_same(self, other: "Label | None", where: object) -> None:
        """A schedule replaces only an earlier one of its own."""
        if not other or other.model_copy(update={"when": self.when}) != self:
            whose = f"is for {other.inventory} in {other.folder}" if other else "is not accept's"
            raise UsageError(f"{where} exists, and {whose}. Remove it first.")


@dataclass(frozen=True)
class Entry:
    label: Label
    argv: list[str]
    env: dict[str, str]
    log: Path
    """For cron, which has no journal."""

    def __post_init__(self) -> None:
        for word in (self.label.folder, *self.argv, *self.env.values()):
            if not word.isprintable():
                raise UsageError(f"{word!r} has a control character, which no timer can hold.")

    @property
    def resuming(self) -> list[str]:
        return [*self.argv, "--resume"]


def call(*argv: str, stdin: str = "") -> str:
    done = subprocess.run(argv, input=stdin, capture_output=True, errors="surrogateescape")
    if done.returncode:
        raise UsageError(f"`{' '.join(argv[:3])}` failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout
