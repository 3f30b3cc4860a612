"""What validation asks of a scheduler: Slurm, Kubernetes, or the site's own scripts."""

import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from acceptance.config.variables import Variables
from acceptance.model import UsageError
from acceptance.scheduling.outcomes import Outcome
from acceptance.store.validation import ValidationState

T = TypeVar("T")

COMMANDS_AT_ONCE = 16
COMMAND_SECONDS = 120


class SchedulerError(UsageError):
    """It does not answer, or refuses us. Validation ends, and the next one finishes its work."""


class NotKeptOut(Exception):
    """The trouble is with one host, so the others go on."""


class Scheduler(ABC):
    """It is asked only about its own `hosts`. Any call may come twice, or from a new process."""

    def __init__(self, hosts: Mapping[str, Variables], book: ValidationState) -> None:
        self.hosts, self._book = hosts, book

    def own(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name in self.hosts]

    @abstractmethod
    def hold(self, names: Sequence[str]) -> dict[str, str]:
        """Keep new work off those that are free. Returns why each of the others is not."""

    @abstractmethod
    def release(self, names: Sequence[str]) -> None:
        """End the hold on these, if there is one. A host that is kept out stays out."""

    @abstractmethod
    def release_all(self, results: Mapping[str, Outcome]) -> None:
        """End every hold, also those of a process that died."""

    @abstractmethod
    def can_keep_out(self, name: str) -> bool:
        """Whether the site lets it."""

    @abstractmethod
    def keep_out(self, name: str, reason: str, result: Outcome | None) -> None:
        """Keep new work off the host until `let_in`, and let its running work go on."""

    @abstractmethod
    def let_in(self, names: Sequence[str]) -> None:
        """Undo our `keep_out`, and nobody else's."""

    @property
    def lapsed(self) -> bool:
        """A hold has ended without us, so others may have the hosts."""
        return False

    def open_drained(self, names: Sequence[str]) -> list[str]:
        """Let srun start on hosts that we keep out. Returns those on which it still cannot."""
        return []


def call(variable: str, *argv: str, stdin: str = "") -> str:
    """The output of a scheduler's own program, which the inventory's `variable` asks for."""
    try:
        done = subprocess.run(
            argv, input=stdin, capture_output=True, errors="replace", timeout=COMMAND_SECONDS
        )
    except FileNotFoundError:
        raise SchedulerError(f"{variable} needs {argv[0]} on the controller's PATH.") from None
    except subprocess.TimeoutExpired:
        raise SchedulerError(f"{argv[0]} did not answer in {COMMAND_SECONDS} s.") from None
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).split())
        raise SchedulerError(f"`{' '.join(argv[:3])}` failed: {said}")
    return done.stdout


def each(action: Callable[[str], T], names: Iterable[str]) -> list[T]:
    with ThreadPoolExecutor(COMMANDS_AT_ONCE) as pool:
        return list(pool.map(action, names))
