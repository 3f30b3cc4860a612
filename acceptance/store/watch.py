"""What the watch remembers, in `reports/NAME/validation/watch.json`. It does not grow with time."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from acceptance.model import Record, Versioned
from acceptance.store import files


class Counted(Record):
    """One counter of one part."""

    value: int = 0
    growth: list[tuple[float, int]] = []
    """In the last day, hour by hour: when that hour's first growth was read, and how much."""


class PartCounters(Record):
    read: float
    counters: dict[str, Counted] = {}
    """By metric. One that stands at 0 is left out."""


class Watched(Record):
    """A host as the last watch left it."""

    read: float | None = None
    """When a watch last read all of it."""
    unread: dict[str, str] = {}
    """What kept the last one from that: a finding for each code."""
    parts: str = ""
    """A digest."""
    warnings: list[str] = []
    """Their ids."""
    rejected: bool = False
    """A watch saw a fault, and a FAIL has stood ever since."""
    bmc_refused: float = 0
    """When its BMC refused the password."""


class WatchMemory(Versioned):
    hosts: dict[str, Watched] = {}
    parts: dict[str, PartCounters] = {}
    """By serial, wherever the part is. One without is known by its host and place."""
    rests_until: float = 0
    """Before then, a watch that finds no change need not work out the whole fleet's standing."""


@dataclass(frozen=True)
class WatchStore:
    reports: Path

    @property
    def _path(self) -> Path:
        return self.reports / "validation" / "watch.json"

    def alone(self, *, wait: bool) -> AbstractContextManager[bool]:
        """False if another watch is going."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        return files.locked(self._path.with_name(".watch.lock"), wait=wait)

    def load(self) -> WatchMemory:
        return files.load_if_there(self._path, WatchMemory) or WatchMemory()

    def save(self, memory: WatchMemory) -> None:
        files.save(self._path, memory)
