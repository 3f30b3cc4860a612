"""One unattended run, from choosing its hosts to giving them back."""

import secrets
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from acceptance.config import plan
from acceptance.config.credentials import Credentials
from acceptance.engine import controller, discovery, prepare
from acceptance.scheduling import outcomes
from acceptance.scheduling.reservations import NodeReservation
from acceptance.scheduling.watch import Look, Watch
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.records import HostSpec
from acceptance.store.run import RunFolder, require_no_run
from acceptance.store.validation import ScheduledRun, ValidationState
from acceptance.store.watch import WatchStore
from acceptance.verdict import fleet


@dataclass(frozen=True)
class Validation:
    """The caller holds the lock on `book`."""

    request: prepare.Request
    credentials: Credentials
    book: ValidationState
    say: Callable[[str], None]
    shown: Callable[[RunFolder], AbstractContextManager[None]]
    equip: discovery.Equip

    @property
    def only_watches(self) -> bool:
        return plan.load(self.request.plan or "nightly", self.request.inventory.near).watch

    def watch(self) -> Look:
        """Read every host, and take those that show a fault out of service.

        The caller holds the watch's lock.
        """
        request = self.request if self.only_watches else replace(self.request, plan="watch")
        store = WatchStore(self.book.reports)
        look = Watch(request, self.credentials, store, self.say, self.equip).look()
        if look.rejected:
            self._reservation(ScheduledRun(deadline=0)).keep_out(look.rejected)
        return look

    def begin(self, budget: float, most: int | None = None) -> RunFolder | None:
        """None if no host was free."""
        prepare.resolve(self.request)  # Bad configuration shows before any host is taken.
        require_no_run(self.book.reports)
        in_slurm = any(own.accept_slurm for own in self.request.inventory.hosts.values())
        name = f"accept-{secrets.token_hex(4)}" if in_slurm else ""
        scheduled = self.book.save_scheduled(
            ScheduledRun(deadline=time.time() + budget, reservation=name)
        )
        reservation = self._reservation(scheduled)
        try:
            if hosts := self._choose(reservation, scheduled, most):
                run = RunFolder.create(self.book.reports)
                scheduled = self.book.save_scheduled(scheduled.model_copy(update={"run": run.id}))
                self._store(run, self.request.only(hosts), scheduled.reservation)
        except BaseException:
            self._close(scheduled, None)
            raise
        return self.finish(scheduled)

    def finish(self, scheduled: ScheduledRun) -> RunFolder | None:
        """An interruption leaves the run open and its hosts held, for they may be under load."""
        run = next(
            (run for run in RunFolder.all(self.book.reports) if run.id == scheduled.run), None
        )
        if run and (not run.results().finished or run.may_be_running):
            if time.time() >= scheduled.deadline or self._reservation(scheduled).lapsed:
                self._stop(run)
            timer = threading.Timer(scheduled.deadline - time.time(), self._stop, [run])
            try:
                timer.start()
                with run.controlled(), self.shown(run):
                    self._drive(run)
            finally:
                timer.cancel()
        self._close(scheduled, run)
        return run

    def _drive(self, run: RunFolder) -> None:
        with controller.connections_of(run, self.credentials) as connections:
            controller.Controller(run, connections).drive()

    def _stop(self, run: RunFolder) -> None:
        if not run.stop_requested:
            self.say(f"Run {run.id} is being stopped: its time is up, or its reservation is gone.")
            run.request_stop()

    def _close(self, scheduled: ScheduledRun, run: RunFolder | None) -> None:
        results = {}
        if run:
            required = prepare.required(self.request.name, self.request.inventory)
            rack = fleet.Rack(self.book.reports, required)
            results = outcomes.of_run(
                rack.of_run(run, rack.report(MeasurementCache()), MeasurementCache())
            )
        for name, result in results.items():
            self.book.update(name, passed_over=result.passed_over)
            if not result.passed_over:
                self.book.update(name, turn=result.run, unclear=result.unclear)
        self._reservation(scheduled).give_back(results)
        self.book.close_scheduled()

    def _choose(
        self, reservation: NodeReservation, scheduled: ScheduledRun, most: int | None
    ) -> list[str]:
        """Whoever has waited longest goes first, and a busy host's place goes to the next."""
        waiting = sorted(self.request.inventory.hosts, key=lambda name: self.book.note(name).turn)
        chosen, most, misses = list[str](), most or len(waiting), 0
        while waiting and (room := most - len(chosen)) and time.time() < scheduled.deadline:
            # Each look takes its time, so in a busy fleet it takes in more and more hosts.
            taken, waiting = reservation.take(waiting[: room + misses]), waiting[room + misses :]
            busy = self._busy(taken) if taken else {}
            free, misses = [name for name in taken if name not in busy], misses + len(busy)
            reservation.pass_over(busy | dict.fromkeys(free[room:], "enough hosts were free"))
            chosen += free[:room]
        if not chosen or time.time() >= scheduled.deadline:
            reservation.pass_over(dict.fromkeys(chosen, "the time was up"))
            return []
        _, specs = prepare.resolve(self.request.only(chosen))
        closed = reservation.open_drained([spec.name for spec in specs if _uses_srun(spec)])
        reservation.pass_over(
            dict.fromkeys(closed, "drained, and another Slurm reservation is coming")
        )
        return [name for name in chosen if name not in closed]

    def _busy(self, names: Sequence[str]) -> dict[str, str]:
        """A look that is not kept: in a run, being busy would cost a host its verdict."""
        with tempfile.TemporaryDirectory(prefix="accept-") as scratch:
            look = RunFolder.create(Path(scratch))
            self._store(look, replace(self.request.only(names), stages=["preflight"]))
            self._drive(look)
            reasons = {
                host.name: outcomes.busy_with(f for c in host.results().checks for f in c.findings)
                for host in look.hosts
            }
        return {name: why for name, why in reasons.items() if why}

    def _store(self, run: RunFolder, request: prepare.Request, reservation: str = "") -> None:
        with controller.connections_to(request.inventory, request.forks, self.credentials) as own:
            spec, hosts = prepare.resolve(discovery.by_playbook(request, own, self.equip))
        hosts = [host.model_copy(update={"slurm_reservation": reservation}) for host in hosts]
        prepare.store(run, spec, self.equip(run, hosts))

    def _reservation(self, scheduled: ScheduledRun) -> NodeReservation:
        return NodeReservation(self.request.inventory, self.book, scheduled, self.say)


def _uses_srun(host: HostSpec) -> bool:
    stages = host.asked if host.profile.auto else host.stages
    return "cluster" in stages and host.settings["cluster"]["launcher"] == "srun"
