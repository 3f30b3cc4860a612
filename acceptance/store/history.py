"""`reports/NAME/history.jsonl`: what happened to an inventory's hosts, one event a line.

Lines are only ever added, and the file outlives the folders of the runs that it tells of.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from acceptance.config.settings import Settings
from acceptance.model import Digested, Finding, Part, Record, Versioned
from acceptance.store import files

NAME = "history.jsonl"


class Started(Versioned):
    """A controller has started a run, or resumed it."""

    event: Literal["started"] = "started"
    number: int
    """From a counter that all inventories under `reports/` share."""
    run: str
    key: str
    """Tells the run from any other that the clock gave the same id."""
    inventory_path: str
    relative_path: str
    """The inventory as seen from the report folder, which holds when both are moved."""
    simulated: bool = False
    rejudges: str = ""
    begun: dict[str, list[str]] = {}
    """By host: the stages that had begun before this."""


Result = Literal["complete", "incomplete", "not begun", "left out", "watched"]
"""A stage is complete if every check could tell good from bad. A watch passes none."""


class StageOutcome(Record):
    result: Result
    loaded: bool = False
    tool_absent: bool = False
    alone: bool = False
    """The host burnt with no partner, so its rails were only watched."""
    compared: list[str] = []
    """The metrics that were held against other hosts'."""
    tests: list[str] = []
    """The ids of a site's own tests."""


class HostOutcome(Digested):
    """What a run did on a host, without its figures. Most nights repeat an earlier one."""

    endpoint: str = ""
    settings: Settings = {}
    stages: dict[str, StageOutcome] = {}
    parts: dict[str, list[Part]] = {}
    """By the check that listed them."""


class Failed(Record):
    stage: str
    check: str
    finding: Finding
    evidence: list[str] = []


class Judged(Record):
    """A host's results in a run. A later line for the same host and run takes its place."""

    event: Literal["judged"] = "judged"
    run: str
    host: str
    digest: str
    outcome: HostOutcome | None = None
    """None if an earlier line has the same `digest`."""
    failures: list[Failed] = []


class Ended(Record):
    event: Literal["ended"] = "ended"
    run: str


class Decided(Record):
    """A waiver or a repair was first seen. It counts for as long as its file is there."""

    event: Literal["decided"] = "decided"
    number: int
    digest: str


Event = Started | Judged | Ended | Decided
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])


def read(reports: Path) -> list[Event]:
    """A last line without its end is still being written, or was cut off by a crash."""
    if not (path := reports / NAME).exists():
        return []
    events = []
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.endswith(b"\n") and line.strip():
                    events.append(_EVENT.validate_json(line))
            except ValidationError as error:
                raise files.unreadable(f"{path}, line {number},", error) from None
    return events


def neighbours(reports: Path) -> list[Path]:
    """The report folders of the site's other inventories."""
    logs = sorted(reports.parent.glob(f"*/{NAME}"))
    return [log.parent for log in logs if log.parent != reports and os.access(log, os.R_OK)]


@contextmanager
def appending(reports: Path) -> Iterator[list[Event]]:
    """The events, under a lock. What is added to the list is stored, unless this is read-only."""
    path, lock = reports / NAME, reports / f".{NAME}.lock"
    if not all(os.access(own, os.W_OK) for own in (reports, path, lock) if own.exists()):
        yield read(reports)
        return
    with files.locked(lock):
        events = read(reports)
        stored = len(events)
        yield events
        if len(events) > stored:
            _append(path, events[stored:])


def _append(path: Path, events: list[Event]) -> None:
    with path.open("a+b") as log:
        log.seek(0)
        log.truncate(sum(len(line) for line in log if line.endswith(b"\n")))
        for event in events:
            log.write(event.model_dump_json().encode() + b"\n")
        log.flush()
        os.fsync(log.fileno())
