"""A fleet whose verdicts the test dictates, for everything that validation does around a run."""

import time

from acceptance.config.inventory import Inventory
from acceptance.config.variables import Variables
from acceptance.model import Finding, Status, Verdict
from acceptance.scheduling.outcomes import Outcome
from acceptance.scheduling.reservations import NodeReservation
from acceptance.store.validation import ScheduledRun, ValidationState


def failure(code="pcie.narrow", message="link is x8"):
    return Finding(code=code, status=Status.FAIL, subject="GPU 3", message=message, action="")


def rejected(*args):
    return Outcome("RUN", Verdict.REJECTED, True, [failure(*args)], {}, "")


PASSED = Outcome("RUN", Verdict.ACCEPTED, True, [], {}, "")
UNCLEAR = Outcome("RUN", Verdict.INCOMPLETE, False, [], {"tool.missing": "no fio"}, "")


class Fleet:
    def __init__(self, folder, names, **common):
        self.book, self.said = ValidationState(folder / "rack"), []
        hosts = {n: Variables(accept_profile="cpu-only", accept_address=n, **common) for n in names}
        self.inventory = Inventory(folder / "rack.yml", hosts, hosts)
        self.scheduled = ScheduledRun(deadline=time.time() + 3600, reservation="accept-test")

    def reservation(self):
        """Each is as a new process finds things."""
        return NodeReservation(self.inventory, self.book, self.scheduled, self.said.append)

    def night(self, **results):
        """Returns the hosts that were taken."""
        taken = self.reservation().take(list(results))
        self.reservation().give_back({name: results[name] for name in taken})
        return taken

    def watch(self, **results):
        """A look at hosts that were not taken."""
        unheld = ScheduledRun(deadline=0)
        NodeReservation(self.inventory, self.book, unheld, self.said.append).keep_out(results)
