"""Slurm, through its own commands on the controller."""

import getpass
import math
import re
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from acceptance.config.variables import Variables
from acceptance.scheduling.outcomes import Outcome
from acceptance.scheduling.scheduler import NotKeptOut, Scheduler, SchedulerError, call
from acceptance.store.validation import ScheduledRun, ValidationState

SPARE_SECONDS = 1800
"""How long a hold outlasts the budget: a run that is stopped still has its postflight."""
_CONFLICT = re.compile(r"overlaps with another reservation|nodes are busy", re.IGNORECASE)


@dataclass(frozen=True)
class Node:
    state: str
    """As sinfo words it. A sign at its end means that the node is silent, asleep or rebooting."""
    reason: str
    """Why it is drained or down."""

    def __str__(self) -> str:
        return f"{self.state} in Slurm" + (f" ({self.reason})" if self.reason else "")


def _call(*argv: str) -> str:
    return call("accept_slurm", *argv)


def nodes(only: str = "") -> dict[str, Node]:
    which = [f"--nodes={only}"] if only else []
    text = _call("sinfo", "--all", "--Node", "--noheader", "--format=%N|%T|%E", *which)
    rows = re.findall(r"(?m)^([^|\s]+)\|([^|\s]+)\|(.*)$", text)
    return {name: Node(state, "" if why == "none" else why) for name, state, why in rows}


def drain(node: str, reason: str) -> None:
    _call("scontrol", "update", f"NodeName={node}", "State=DRAIN", f"Reason={reason}")


def resume(node: str) -> None:
    """Unlike RESUME, UNDRAIN leaves a node down that has gone down meanwhile."""
    _call("scontrol", "update", f"NodeName={node}", "State=UNDRAIN")


@dataclass(frozen=True)
class Reservation:
    """Keeps jobs off nodes. Unlike a drain it ends by itself, should we never come back."""

    name: str

    @property
    def exists(self) -> bool:
        listed = _call("scontrol", "--oneliner", "show", "reservation")
        return f"ReservationName={self.name}" in listed.split()

    def extend(self, held: Sequence[str], wanted: Sequence[str], seconds: float) -> list[str]:
        """Returns those of `wanted` that it got: the others have a reservation coming."""
        if not wanted or self._hold([*held, *wanted], seconds):
            return list(wanted)
        if len(wanted) == 1:
            return []
        first = self.extend(held, wanted[: len(wanted) // 2], seconds)
        return first + self.extend([*held, *first], wanted[len(wanted) // 2 :], seconds)

    def keep_only(self, held: Collection[str]) -> None:
        if held:
            _call("scontrol", "update", self._which, f"Nodes={','.join(held)}")
        elif self.exists:
            _call("scontrol", "delete", self._which)

    def make_endless(self) -> bool:
        return _unless_conflict("update", self._which, "Duration=infinite")

    def release(self) -> None:
        """Slurm does not delete one in which a job still runs, such as a collective that hung."""
        if self.exists:
            _call("scancel", f"--reservation={self.name}")
            self.keep_only([])

    @property
    def _which(self) -> str:
        return f"ReservationName={self.name}"

    def _hold(self, held: Sequence[str], seconds: float) -> bool:
        listed = f"Nodes={','.join(held)}"
        if self.exists:
            return _unless_conflict("update", self._which, listed)
        return _unless_conflict(
            "create",
            self._which,
            listed,
            "StartTime=now",
            f"Duration={math.ceil(seconds / 60)}",
            f"Users={','.join(sorted({'root', getpass.getuser()}))}",
            # A job may land at any moment, so the nodes are looked at again afterwards.
            "Flags=IGNORE_JOBS",
        )


def _unless_conflict(*words: str) -> bool:
    try:
        _call("scontrol", *words)
    except SchedulerError as error:
        if _CONFLICT.search(str(error)):
            return False
        raise
    return True


class Slurm(Scheduler):
    """A drain is ours while its reason is the one on record, whatever runs on the node."""

    def __init__(
        self, everyone: Mapping[str, Variables], book: ValidationState, scheduled: ScheduledRun
    ) -> None:
        super().__init__({name: own for name, own in everyone.items() if own.accept_slurm}, book)
        self._deadline, self._reservation = scheduled.deadline, Reservation(scheduled.reservation)
        self._reserves = bool(scheduled.reservation and self.hosts)
        self._held: list[str] = []
        """In the reservation, by this process."""

    def hold(self, names: Sequence[str]) -> dict[str, str]:
        refused = self._not_free(names, "idle")
        wanted = [name for name in names if name not in refused]
        seconds = self._deadline - time.time() + SPARE_SECONDS
        got = self._reservation.extend(self._nodes(self._held), self._nodes(wanted), seconds)
        held = [name for name in wanted if self._node(name) in got]
        self._held += held
        booked = dict.fromkeys(set(wanted) - set(held), "another Slurm reservation is coming")
        return refused | booked | self._not_free(held, "idle", "reserved")

    def release(self, names: Sequence[str]) -> None:
        if leaving := set(names).intersection(self._held):
            self._held = [name for name in self._held if name not in leaving]
            self._reservation.keep_only(self._nodes(self._held))

    def release_all(self, results: Mapping[str, Outcome]) -> None:
        if self._reserves:
            self._reservation.release()

    def can_keep_out(self, name: str) -> bool:
        return self.hosts[name].accept_slurm_drain

    def keep_out(self, name: str, reason: str, result: Outcome | None) -> None:
        if not (node := nodes(self._node(name)).get(self._node(name))):
            raise NotKeptOut(self._unknown(name))
        # Somebody else's reason stays, and with it the node is theirs to resume.
        if node.reason != reason and (not node.reason or self._is_our_drain(name, node)):
            drain(self._node(name), reason)

    def let_in(self, names: Sequence[str]) -> None:
        for name in self._drained_by_us(names):
            resume(self._node(name))

    @property
    def lapsed(self) -> bool:
        return self._reserves and not self._reservation.exists

    def open_drained(self, names: Sequence[str]) -> list[str]:
        """srun starts nothing on a drained node, so ours are opened in a hold that never ends."""
        drained = self._drained_by_us(names)
        if not drained or not self._reservation.make_endless():
            return drained
        for name in drained:
            self._book.update(name, opened=True)
            resume(self._node(name))
        return []

    def _not_free(self, names: Sequence[str], *states: str) -> dict[str, str]:
        found, refused = nodes() if names else {}, {}
        for name in names:
            if not (node := found.get(self._node(name))):
                refused[name] = self._unknown(name)
            elif node.state not in states and not (
                node.state == "drained" and self._is_our_drain(name, node)
            ):
                refused[name] = str(node)
        return refused

    def _drained_by_us(self, names: Sequence[str]) -> list[str]:
        out = [name for name in names if self._book.note(name).out]
        found = nodes() if out else {}
        return [name for name in out if self._is_our_drain(name, found.get(self._node(name)))]

    def _is_our_drain(self, name: str, node: Node | None) -> bool:
        return bool(node and node.reason and node.reason == self._book.note(name).out)

    def _node(self, name: str) -> str:
        return self.hosts[name].accept_slurm_node or name

    def _nodes(self, names: Iterable[str]) -> list[str]:
        return list(map(self._node, names))

    def _unknown(self, name: str) -> str:
        return f"Slurm has no node {self._node(name)}. Set accept_slurm_node"
