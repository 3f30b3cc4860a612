"""What unattended runs remember, in `reports/NAME/validation/`."""

import time
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field

from acceptance.model import Record, Versioned
from acceptance.store import files


class ScheduledRun(Versioned):
    """One `accept validate`, from before it takes a host until it has given them all back."""

    deadline: float
    reservation: str = ""
    """In Slurm. It is on record before it exists."""
    run: str = ""


class HostNote(Versioned):
    since: float = Field(default_factory=time.time)
    """When validation first knew of the host."""
    turn: str = ""
    """The last run in which it was neither passed over nor cut off."""
    passed_over: str = ""
    """Why it has had no turn since."""
    unclear: dict[str, str] = {}
    """What left that turn INCOMPLETE: a finding for each code."""
    taken: bool = False
    """It is ours until `accept_after` has run."""
    out: str = ""
    """Why we keep it out of service. In Slurm this is the reason, to the letter."""
    opened: bool = False
    """Its drain is lifted for a test."""
    announced: bool = False
    """`accept_on_rejection` has run."""
    spared: bool = False
    """It is rejected, and in service only because of `accept_drain_limit`."""
    trouble: str = ""
    """Why it could not be given back, or kept out."""


Kind = Literal[
    "rejected", "out", "spared", "unread", "incomplete", "overdue", "command", "validation", "watch"
]


class Concern(Record):
    """Something that people should know."""

    host: str
    """Empty if it is about the whole inventory."""
    kind: Kind
    identity: str = ""
    """It is news again only when this changes: the text may hold a reading or an age."""
    text: str


class Told(Versioned):
    concerns: list[Concern] = []


@dataclass(frozen=True)
class ValidationState:
    reports: Path

    @property
    def path(self) -> Path:
        return self.reports / "validation"

    def alone(self) -> AbstractContextManager[bool]:
        """False if another validation is going."""
        return self._locked(".lock", wait=False)

    def changing_service(self) -> AbstractContextManager[bool]:
        """One process at a time moves hosts into or out of service, so that the limit holds."""
        return self._locked(".service.lock")

    def telling(self) -> AbstractContextManager[bool]:
        """So that a watch and a validation do not both send the same news."""
        return self._locked(".told.lock")

    def _locked(self, name: str, *, wait: bool = True) -> AbstractContextManager[bool]:
        self.path.mkdir(parents=True, exist_ok=True)
        return files.locked(self.path / name, wait=wait)

    def scheduled(self) -> ScheduledRun | None:
        return files.load_if_there(self.path / "shift.json", ScheduledRun)

    def save_scheduled(self, scheduled: ScheduledRun) -> ScheduledRun:
        files.save(self.path / "shift.json", scheduled)
        return scheduled

    def close_scheduled(self) -> None:
        (self.path / "shift.json").unlink()

    def note(self, host: str) -> HostNote:
        path = self.path / "hosts" / f"{host}.json"
        if not path.exists():
            self.update(host)
        return files.load(path, HostNote)

    def update(self, host: str, **changes: object) -> None:
        """Safe beside other threads and processes."""
        path = self.path / "hosts" / f"{host}.json"
        with self._locked(".notes.lock"):
            before = files.load_if_there(path, HostNote)
            if (note := (before or HostNote()).model_copy(update=changes)) != before:
                files.save(path, note)

    def told(self, listener: str) -> list[Concern]:
        stored = files.load_if_there(self.path / "told" / f"{listener}.json", Told)
        return stored.concerns if stored else []

    def save_told(self, listener: str, concerns: list[Concern]) -> None:
        files.save(self.path / "told" / f"{listener}.json", Told(concerns=concerns))
