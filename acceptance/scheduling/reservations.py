"""Takes hosts from their scheduler, and gives them back or keeps them out of service.

Each step is on record and may be taken twice, so that whoever comes after a crash can finish.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from acceptance.config.inventory import Inventory
from acceptance.scheduling import commands, outcomes, slurm
from acceptance.scheduling.outcomes import Outcome
from acceptance.store.validation import ScheduledRun, ValidationState

T = TypeVar("T")

COMMANDS_AT_ONCE = 16
SPARE_SECONDS = 1800
"""How long a hold outlasts the budget: a run that is stopped still has its postflight."""
REASON_LENGTH = 200


class NodeReservation:
    def __init__(
        self,
        inventory: Inventory,
        book: ValidationState,
        scheduled: ScheduledRun,
        say: Callable[[str], None],
    ) -> None:
        self._hosts, self._book, self._shift, self._say = inventory.everyone, book, scheduled, say
        self._reservation = slurm.Reservation(scheduled.reservation)
        self._in_slurm = bool(scheduled.reservation) and any(
            own.accept_slurm for own in self._hosts.values()
        )
        self._held: list[str] = []
        """In the reservation, by this process."""

    @property
    def lapsed(self) -> bool:
        """Slurm may have given the nodes to others."""
        return self._in_slurm and not self._reservation.exists

    def take(self, names: Sequence[str]) -> list[str]:
        """Returns those that are ours now. The others are passed over."""
        refused = self._reserve([name for name in names if self._hosts[name].accept_slurm])
        free = [name for name in names if name not in refused]
        answers = zip(free, _each(self._before, free), strict=True)
        refused |= {name: why for name, why in answers if why}
        self.pass_over(refused)
        return [name for name in names if name not in refused]

    def pass_over(self, reasons: Mapping[str, str]) -> None:
        """Give these hosts back at once, untested."""
        for name, why in reasons.items():
            self._book.update(name, passed_over=why)
            self._say(f"{name} is passed over: {why}")
        if reasons.keys() & self._held:
            self._held = [name for name in self._held if name not in reasons]
            self._reservation.keep_only(self._nodes(self._held))
        _each(self._after, list(reasons))

    def open_drained(self, names: Sequence[str]) -> list[str]:
        """srun starts nothing on a drained node, so ours are opened within a hold that never ends.

        Returns the hosts that stay drained, because such a hold is not to be had.
        """
        drained = self._drained_by_us(names)
        if not drained or not self._reservation.make_endless():
            return drained
        for name in drained:
            self._book.update(name, opened=True)
            slurm.resume(self._node(name))
        return []

    def give_back(self, results: Mapping[str, Outcome]) -> None:
        with self._book.changing_service():
            ours = [name for name in self._hosts if self._book.note(name).taken]
            nodes = slurm.nodes() if self._in_slurm else {}
            # First those that make room.
            for name in (name for name in ours if name in results and results[name].cleared):
                self._clear(name, nodes)
            self._reject({name: results[name] for name in ours if name in results}, nodes)
            for name in (name for name in ours if self._book.note(name).opened):
                self._keep_out(name, self._book.note(name).out, nodes)
            _each(lambda name: self._after(name, results.get(name)), ours)
            if self._in_slurm:
                self._reservation.release()

    def keep_out(self, results: Mapping[str, Outcome]) -> None:
        """Take rejected hosts out of service, although they were not taken. Their jobs go on."""
        with self._book.changing_service():
            rejected = {
                name: result
                for name, result in results.items()
                if result.failures and name in self._hosts and not self._book.note(name).opened
            }
            self._reject(rejected, slurm.nodes() if any(map(self._drains, rejected)) else {})
            out = [name for name in rejected if self._book.note(name).out]
            _each(lambda name: self._after(name, rejected[name]), out)

    def _reject(self, results: Mapping[str, Outcome], nodes: Mapping[str, slurm.Node]) -> None:
        """The gravest go first, should there not be room for all."""
        rejected = [name for name in results if results[name].failures]
        rejected.sort(key=lambda name: outcomes.gravity(results[name].failures[0]))
        out = {name for name in self._hosts if rejected and self._book.note(name).out}
        for name in filter(self._may_go_out, rejected):
            room = len(out) < self._hosts[name].drain_limit(len(self._hosts))
            self._book.update(name, spared=not room and name not in out)
            if room or name in out:
                out.add(name)
                self._keep_out(name, self._reason(results[name]), nodes)
            else:
                self._say(
                    f"{name} is rejected, and stays in service: accept_drain_limit is reached"
                )

    def _reserve(self, names: Sequence[str]) -> dict[str, str]:
        """Returns why each of the hosts that it could not hold is not to be had."""
        refused = self._not_free(names, "idle")
        wanted = [name for name in names if name not in refused]
        seconds = self._shift.deadline - time.time() + SPARE_SECONDS
        got = self._reservation.extend(self._nodes(self._held), self._nodes(wanted), seconds)
        held = [name for name in wanted if self._node(name) in got]
        self._held += held
        booked = dict.fromkeys(set(wanted) - set(held), "another Slurm reservation is coming")
        return refused | booked | self._not_free(held, "idle", "reserved")

    def _not_free(self, names: Sequence[str], *states: str) -> dict[str, str]:
        nodes, refused = slurm.nodes() if names else {}, {}
        for name in names:
            if not (node := nodes.get(self._node(name))):
                refused[name] = f"Slurm has no node {self._node(name)}. Set accept_slurm_node"
            elif node.state not in states and not (
                node.state == "drained" and self._is_our_drain(name, nodes)
            ):
                refused[name] = str(node)
        return refused

    def _before(self, name: str) -> str:
        if time.time() >= self._shift.deadline:
            return "the time was up"
        held = self._book.note(name).taken
        self._book.update(name, taken=True)
        failure = self._command(name, "accept_before", held="1" if held else "")
        if failure and not (failure.hung or held):
            # It may be somebody else's, and then `accept_after` would put it into service.
            self._book.update(name, taken=False)
        return failure.text if failure else ""

    def _after(self, name: str, result: Outcome | None = None) -> None:
        note = self._book.note(name)
        if not note.taken or (note.out and note.announced):
            return
        facts = {"run": result.run, "verdict": result.verdict.value} if result else {}
        if note.out:
            failure = self._command(name, "accept_on_rejection", reason=note.out, **facts)
            self._book.update(name, announced=not failure)
        else:
            failure = self._command(name, "accept_after", **facts)
            self._book.update(name, taken=bool(failure))
        self._book.update(name, trouble=failure.text if failure else "")
        if failure:
            self._say(f"{name}: {failure.text}. The next validation tries again")

    def _command(self, name: str, variable: str, **facts: str) -> commands.Failure | None:
        usual = dict.fromkeys(("held", "run", "verdict", "reason"), "")
        usual |= {"inventory": self._book.reports.name, "host": name}
        return commands.run(variable, getattr(self._hosts[name], variable), usual | facts)

    def _may_go_out(self, name: str) -> bool:
        return self._drains(name) or bool(self._hosts[name].accept_on_rejection)

    def _drains(self, name: str) -> bool:
        return self._hosts[name].accept_slurm and self._hosts[name].accept_slurm_drain

    def _keep_out(self, name: str, reason: str, nodes: Mapping[str, slurm.Node]) -> None:
        node = nodes.get(self._node(name))
        # Somebody else's reason stays, and with it the node is theirs to resume.
        if self._drains(name) and node and (not node.reason or self._is_our_drain(name, nodes)):
            slurm.drain(self._node(name), reason)
        if not self._book.note(name).out:
            self._say(f"{name} is out of service: {reason}")
        self._book.update(name, out=reason, opened=False, taken=True)

    def _clear(self, name: str, nodes: Mapping[str, slurm.Node]) -> None:
        if self._is_our_drain(name, nodes):
            slurm.resume(self._node(name))
        if self._book.note(name).out:
            self._say(f"{name} has passed, and is no longer kept out of service")
        self._book.update(name, out="", opened=False, announced=False, spared=False)

    def _reason(self, result: Outcome) -> str:
        first = result.failures[0]
        whole = f"accept {self._book.reports.name}: {first.code}: {outcomes.told(first)}"
        return whole[:REASON_LENGTH].rstrip()

    def _drained_by_us(self, names: Sequence[str]) -> list[str]:
        nodes = slurm.nodes() if self._in_slurm else {}
        return [name for name in names if self._is_our_drain(name, nodes)]

    def _is_our_drain(self, name: str, nodes: Mapping[str, slurm.Node]) -> bool:
        node = nodes.get(self._node(name)) if self._hosts[name].accept_slurm else None
        return bool(node and node.reason and node.reason == self._book.note(name).out)

    def _node(self, name: str) -> str:
        return self._hosts[name].accept_slurm_node or name

    def _nodes(self, names: Iterable[str]) -> list[str]:
        return list(map(self._node, names))


def _each(action: Callable[[str], T], names: Sequence[str]) -> list[T]:
    with ThreadPoolExecutor(COMMANDS_AT_ONCE) as pool:
        return list(pool.map(action, names))
