"""The site's own commands for a host: `accept_before`, `accept_after`, `accept_on_rejection`."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from acceptance.config.variables import Variables
from acceptance.scheduling.outcomes import Outcome
from acceptance.scheduling.scheduler import NotKeptOut, Scheduler, each
from acceptance.store.validation import ValidationState

SECONDS = 300


@dataclass(frozen=True)
class Failure:
    text: str
    hung: bool = False
    """It may have done part of its work."""


def run(variable: str, command: str, facts: Mapping[str, str]) -> Failure | None:
    """The script goes by a nameless file, as it may hold a token, and the facts by ACCEPT_*."""
    if not command:
        return None
    env = os.environ | {f"ACCEPT_{name.upper()}": value for name, value in facts.items()}
    with tempfile.TemporaryFile() as script:
        script.write(command.encode())
        script.seek(0)
        shell = subprocess.Popen(
            ["/bin/sh", "-e", f"/dev/fd/{script.fileno()}"],
            env=env,
            pass_fds=[script.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=2,
            start_new_session=True,
        )
    try:
        status = shell.wait(SECONDS)
    except subprocess.TimeoutExpired:
        os.killpg(shell.pid, signal.SIGKILL)
        shell.wait()
        return Failure(f"{variable} did not end in {SECONDS} s", hung=True)
    return Failure(f"{variable} exited with status {status}") if status else None


class SiteCommands(Scheduler):
    """It has every host, with or without scripts, and notes which of them are `taken`."""

    def __init__(
        self,
        hosts: Mapping[str, Variables],
        book: ValidationState,
        deadline: float,
        say: Callable[[str], None],
    ) -> None:
        super().__init__(hosts, book)
        self._deadline, self._say = deadline, say

    def hold(self, names: Sequence[str]) -> dict[str, str]:
        answers = zip(names, each(self._before, names), strict=True)
        return {name: why for name, why in answers if why}

    def release(self, names: Sequence[str]) -> None:
        each(self._after, names)

    def release_all(self, results: Mapping[str, Outcome]) -> None:
        each(lambda name: self._after(name, results.get(name)), self.hosts)

    def can_keep_out(self, name: str) -> bool:
        return bool(self.hosts[name].accept_on_rejection)

    def keep_out(self, name: str, reason: str, result: Outcome | None) -> None:
        if (note := self._book.note(name)).announced:
            return
        if failure := self._run(name, "accept_on_rejection", result, reason, held=note.taken):
            raise NotKeptOut(failure.text)
        self._book.update(name, announced=True, taken=True)

    def let_in(self, names: Sequence[str]) -> None:
        """`accept_after` does that, when the hold ends."""

    def _before(self, name: str) -> str:
        if time.time() >= self._deadline:
            return "the time was up"
        held = self._book.note(name).taken
        self._book.update(name, taken=True)
        failure = self._run(name, "accept_before", held=held)
        if failure and not (failure.hung or held):
            # It may be somebody else's, and then `accept_after` would put it into service.
            self._book.update(name, taken=False)
        return failure.text if failure else ""

    def _after(self, name: str, result: Outcome | None = None) -> None:
        note = self._book.note(name)
        if not note.taken or note.out:
            return
        failure = self._run(name, "accept_after", result)
        self._book.update(name, taken=bool(failure), trouble=failure.text if failure else "")
        if failure:
            self._say(f"{name}: {failure.text}. The next validation tries again")

    def _run(
        self,
        name: str,
        variable: str,
        result: Outcome | None = None,
        reason: str = "",
        *,
        held: bool = False,
    ) -> Failure | None:
        facts = {
            "inventory": self._book.reports.name,
            "host": name,
            "held": "1" if held else "",
            "run": result.run if result else "",
            "verdict": result.verdict.value if result else "",
            "reason": reason,
        }
        return run(variable, getattr(self.hosts[name], variable), facts)
