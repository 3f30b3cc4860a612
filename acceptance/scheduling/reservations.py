"""Takes hosts from their schedulers, and gives them back or keeps them out of service.

Each step is on record and may be taken twice, so that whoever comes after a crash can finish.
"""

from collections.abc import Callable, Mapping, Sequence

from acceptance.config.inventory import Inventory
from acceptance.scheduling import commands, kubernetes, outcomes, slurm
from acceptance.scheduling.outcomes import Outcome
from acceptance.scheduling.scheduler import NotKeptOut, Scheduler, SchedulerError, each
from acceptance.store.validation import ScheduledRun, ValidationState

REASON_LENGTH = 200
INTERRUPTED = "it may still get jobs: taking it out of service has not been finished"


class NodeReservation:
    def __init__(
        self,
        inventory: Inventory,
        book: ValidationState,
        scheduled: ScheduledRun,
        say: Callable[[str], None],
    ) -> None:
        self._hosts, self._book, self._say = inventory.everyone, book, say
        self._schedulers: list[Scheduler] = [
            slurm.Slurm(self._hosts, book, scheduled),
            *kubernetes.clusters(self._hosts, book),
            commands.SiteCommands(self._hosts, book, scheduled.deadline, say),
        ]
        """They hold in this order, and release in reverse: the site's scripts find a host held."""

    @property
    def lapsed(self) -> bool:
        """A scheduler may have given the hosts to others."""
        return any(scheduler.lapsed for scheduler in self._schedulers)

    def take(self, names: Sequence[str]) -> list[str]:
        """Returns those that are ours now. The others are passed over."""
        refused: dict[str, str] = {}
        with self._book.changing_service():
            for scheduler in self._schedulers:
                if wanted := scheduler.own(name for name in names if name not in refused):
                    refused |= scheduler.hold(wanted)
        self.pass_over(refused)
        return [name for name in names if name not in refused]

    def pass_over(self, reasons: Mapping[str, str]) -> None:
        """Give these hosts back at once, untested."""
        for name, why in reasons.items():
            self._book.update(name, passed_over=why)
            self._say(f"{name} is passed over: {why}")
        with self._book.changing_service():
            for scheduler in reversed(self._schedulers):
                if names := scheduler.own(reasons):
                    scheduler.release(names)

    def open_drained(self, names: Sequence[str]) -> list[str]:
        """Before a test that needs srun. Returns the hosts that stay drained."""
        with self._book.changing_service():
            return [name for s in self._schedulers for name in s.open_drained(s.own(names))]

    def give_back(self, results: Mapping[str, Outcome]) -> None:
        """If a scheduler fails to keep a rejected host out, no hold ends."""
        with self._book.changing_service():
            tested = {
                name: results[name]
                for name in self._hosts
                if name in results and self._book.note(name).taken
            }
            # First those that make room.
            self._let_in([name for name, result in tested.items() if result.cleared])
            reasons = self._unfinished() | self._within_limit(tested)
            each(lambda name: self._keep_out(name, reasons[name], tested.get(name)), reasons)
            for scheduler in reversed(self._schedulers):
                scheduler.release_all(tested)

    def keep_out(self, results: Mapping[str, Outcome]) -> None:
        """Take rejected hosts out of service, although they were not taken. Their jobs go on."""
        names = [name for name in results if results[name].failures and name in self._hosts]
        if not names:  # A validation that takes a large fleet has the lock for minutes.
            return
        with self._book.changing_service():
            rejected = {name: results[name] for name in names if not self._book.note(name).opened}
            reasons = self._within_limit(rejected)
            each(lambda name: self._keep_out(name, reasons[name], rejected[name]), reasons)

    def _unfinished(self) -> dict[str, str]:
        """The reason for each host that is out on record, but perhaps not in fact."""
        notes = {name: self._book.note(name) for name in self._hosts}
        return {
            name: note.out
            for name, note in notes.items()
            if note.out and (note.opened or note.trouble)
        }

    def _within_limit(self, results: Mapping[str, Outcome]) -> dict[str, str]:
        """The reason for each rejected host that there is room for, gravest first."""
        rejected = [name for name in results if results[name].failures and self._keepers(name)]
        rejected.sort(key=lambda name: outcomes.gravity(results[name].failures[0]))
        out = {name for name in self._hosts if rejected and self._book.note(name).out}
        for name in rejected:
            if len(out) < self._hosts[name].drain_limit(len(self._hosts)):
                out.add(name)
            self._book.update(name, spared=name not in out)
            if name not in out:
                self._say(
                    f"{name} is rejected, and stays in service: accept_drain_limit is reached"
                )
        return {name: self._reason(results[name]) for name in rejected if name in out}

    def _keep_out(self, name: str, reason: str, result: Outcome | None) -> None:
        if is_new := not self._book.note(name).out:
            # On record first, so that a step that half worked counts towards the limit.
            self._book.update(name, out=reason, announced=False, trouble=INTERRUPTED)
        trouble = ""
        try:
            for scheduler in self._keepers(name):
                try:
                    scheduler.keep_out(name, reason, result)
                except NotKeptOut as error:
                    trouble = str(error)
        except SchedulerError as error:
            if self._book.note(name).trouble:
                self._book.update(name, trouble=f"it may still get jobs: {error}")
            raise
        self._book.update(name, out=reason, opened=False, trouble=trouble)
        if trouble:
            self._say(f"{name}: {trouble}. The next validation tries again")
        elif is_new:
            self._say(f"{name} is out of service: {reason}")

    def _let_in(self, names: Sequence[str]) -> None:
        for scheduler in self._schedulers:
            if own := scheduler.own(names):
                scheduler.let_in(own)
        for name in names:
            if self._book.note(name).out:
                self._say(f"{name} has passed, and is no longer kept out of service")
            self._book.update(name, out="", opened=False, announced=False, spared=False)

    def _keepers(self, name: str) -> list[Scheduler]:
        return [s for s in self._schedulers if name in s.hosts and s.can_keep_out(name)]

    def _reason(self, result: Outcome) -> str:
        first = result.failures[0]
        whole = f"accept {self._book.reports.name}: {first.code}: {outcomes.told(first)}"
        return whole[:REASON_LENGTH].rstrip()
